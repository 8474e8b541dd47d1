"""Votes, and other words that matter most at a table of several players."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from apnap.engine.rules.asking import ask_entity, ask_listed, ask_yes_no
from apnap.engine.rules.questions import total
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Mode
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION, STEP, Event
from apnap.engine.state.state import State
from apnap.engine.state.statics import EXTRA_VOTES, OPTIONAL_VOTES
from apnap.engine.state.terms import BEGIN_COMBAT, END_COMBAT, NOBODY
from apnap.engine.state.words import Effect, Pattern, Selector

_MOST_VOTES = 100


def _voters(state: State, ctx: Context) -> list[int]:
    return sorted(state.players(), key=lambda seat: (seat - ctx.controller) % state.player_count)


def _ballots(state: State, ctx: Context) -> Iterator[int]:
    """Each player, once for each vote that they cast (CR 701.38d)."""
    for player in _voters(state, ctx):
        yield from [player] * (1 + min(total(state, EXTRA_VOTES, player), _MOST_VOTES))
        for _ in range(min(total(state, OPTIONAL_VOTES, player), _MOST_VOTES)):
            if ask_yes_no(state, ctx, player, "may"):
                yield player


@dataclass(eq=False)
class Vote(Effect):
    """Starting with you, each player votes for one of the `options` (CR 701.38).

    Those with the most votes happen, or `tied` if that is given and there are several. With a
    `name`, all of them happen, each with its number of votes and its voters noted as that.
    """

    options: tuple[Mode, ...]
    tied: Effect | None = None
    name: str = ""

    def resolve(self, state: State, ctx: Context) -> None:
        voters: list[list[int]] = [[] for _ in self.options]
        for player in _ballots(state, ctx):
            index = ask_listed(state, ctx, player, "vote", list(self.options))
            voters[index].append(player)
            announce(state, ACTION, NOBODY, NOBODY, player, index + 1, "vote")
        votes = [len(each) for each in voters]
        if self.tied is not None and votes.count(max(votes)) > 1:
            self.tied.resolve(state, ctx)
            return
        for option, backers in zip(self.options, voters, strict=True):
            count = len(backers)
            if self.name:
                ctx.notes = ctx.notes.with_number(self.name, count).with_refs(
                    self.name, tuple(backers)
                )
            if self.name or count == max(votes):
                option.effect.resolve(state, ctx)


@dataclass(eq=False)
class MostVoted(Selector):
    """Starting with you, each player votes for one of some objects: those with most (CR 701.38)."""

    among: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        nominees = self.among.present(state, ctx)
        votes: Counter[int] = Counter()
        for player in _ballots(state, ctx) if nominees else []:
            ballot = ctx.copy()  # an object with votes is no longer the twin of one without
            ballot.notes = ctx.notes.with_refs("votes", tuple(votes))
            ref = state.ref(ask_entity(state, ballot, player, "vote", nominees))
            votes[ref] += 1
            announce(state, ACTION, NOBODY, ref, player, 0, "vote_for")
        return [ref for ref in votes if votes[ref] == max(votes.values())]

    def finds_any(self, state: State, ctx: Context) -> bool:
        return self.among.finds_any(state, ctx)


@dataclass(eq=False)
class Neighbor(Selector):
    """The next player in turn order, who is to your left, or the one to your `right` (CR 103.1)."""

    right: bool = False

    def refs(self, state: State, ctx: Context) -> list[int]:
        others = [seat for seat in _voters(state, ctx) if seat != ctx.controller]
        return others[-1:] if self.right else others[:1]


@dataclass(eq=False)
class ThisCombat(Pattern):
    """Of the turn's events, one of this kind since the current combat phase began (CR 506.1)."""

    event: Pattern

    def kinds(self) -> int:
        return self.event.kinds()

    def remembers(self) -> int:
        return 1 << STEP

    def matches(self, state: State, ctx: Context, event: Event) -> bool:
        if not BEGIN_COMBAT <= state.step() <= END_COMBAT:
            return False
        for logged in reversed(state.turn_log()):
            if logged is event:
                return self.event.matches(state, ctx, event)
            if logged.kind == STEP and logged.amount == BEGIN_COMBAT:
                break
        return False
