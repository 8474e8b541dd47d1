"""Votes (CR 701.38) and auctions."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.rare.secrets import in_secret, secret_picks
from apnap.engine.rules.asking import ask, ask_entity, ask_listed, ask_number, ask_yes_no, question
from apnap.engine.rules.questions import total
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Mode
from apnap.engine.state.choice import LISTED
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.state import State
from apnap.engine.state.statics import EXTRA_VOTES, OPTIONAL_VOTES
from apnap.engine.state.terms import LARGEST_NUMBER, NOBODY
from apnap.engine.state.words import ZERO, Amount, Effect, Selector

_MOST_VOTES = 100
_MOST_BIDS = 1_000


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
    `name`, all of them happen, each with its number of votes and its voters noted as that. Votes
    that are cast `secretly` are revealed together.
    """

    options: tuple[Mode, ...]
    tied: Effect | None = None
    name: str = ""
    secretly: bool = False

    def __post_init__(self) -> None:
        if not self.options:
            raise ValueError("a vote needs options")

    def resolve(self, state: State, ctx: Context) -> None:
        voters: list[list[int]] = [[] for _ in self.options]
        for player, index in self._cast(state, ctx):
            voters[index].append(player)
            announce(state, ACTION, NOBODY, NOBODY, player, index + 1, "vote")
        _finish_voting(state, voters)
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

    def _cast(self, state: State, ctx: Context) -> Iterable[tuple[int, int]]:
        def asking(player: int) -> int:
            return ask_listed(state, ctx, player, "vote", list(self.options))

        if not self.secretly:
            return ((player, asking(player)) for player in _ballots(state, ctx))
        count = len(self.options)
        return in_secret(state, _ballots(state, ctx), asking, lambda _: state.random_below(count))


def _finish_voting(state: State, voters: Iterable[list[int]]) -> None:
    """An event for each player. Its amount has a bit for each who voted as they did, and above
    those one for each who voted otherwise.
    """
    camps = list(voters)
    for player in state.players():
        sides = {
            seat + (0 if player in camp else state.player_count) for camp in camps for seat in camp
        }
        announce(
            state, ACTION, NOBODY, NOBODY, player, sum(1 << at for at in sides), "finish_voting"
        )


@dataclass(eq=False)
class FellowVoters(Selector):
    """In a trigger on a vote: the opponents who voted as you did, or `otherwise` (CR 701.38)."""

    otherwise: bool = False

    def refs(self, state: State, ctx: Context) -> list[int]:
        sides = 0 if ctx.event is None else ctx.event.amount
        sides >>= state.player_count if self.otherwise else 0
        return [seat for seat in state.opponents(ctx.controller) if sides >> seat & 1]


@dataclass(eq=False)
class SecretBallot(Effect):
    """Each player secretly votes for one of some objects or players, or `up_to` one (CR 701.38).

    For `among`, the voter is noted as `voter`. What got votes is noted as `name`, once for each.
    """

    among: Selector
    name: str
    up_to: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        pools = []
        for player in _ballots(state, ctx):
            view = ctx.copy()
            view.notes = ctx.notes.with_refs("voter", (player,))
            pools.append((player, self.among.present(state, view)))
        votes = secret_picks(state, ctx, pools, "vote", self.up_to)
        ballots = [(player, state.ref(each)) for player, each in votes if each != NOBODY]
        for player, ref in ballots:
            announce(state, ACTION, NOBODY, ref, player, 0, "vote_for")
        _finish_voting(state, _camps(ballots))
        ctx.notes = ctx.notes.with_refs(self.name, tuple(ref for _, ref in ballots))


def _camps(ballots: list[tuple[int, int]]) -> list[list[int]]:
    return [[player for player, ref in ballots if ref == choice] for _, choice in ballots]


@dataclass(eq=False)
class VotesFor(Measure):
    """How many votes it got in the ballot that was noted as `name` (CR 701.38)."""

    name: str

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return ctx.notes.refs_of(self.name).count(state.ref(entity))


@dataclass(eq=False)
class Auction(Effect):
    """You open with a bid from `least` to `most`, and the `bidders` top it in turn until it stands.

    The high bidder, and their bid, are noted as `name`.
    """

    bidders: Selector
    name: str
    least: Amount = ZERO
    most: Amount = ZERO

    def resolve(self, state: State, ctx: Context) -> None:
        bidders = [each for each in _voters(state, ctx) if each in self.bidders.players(state, ctx)]
        leader, least = ctx.controller, self.least.value(state, ctx)
        bid = ask_number(state, ctx, leader, "bid", least, max(self.most.value(state, ctx), least))
        for player in itertools.islice(itertools.cycle(bidders), 1, _MOST_BIDS):
            if player == leader or bid >= LARGEST_NUMBER:
                break
            offer = question(ctx, player, "top_bid", LISTED, [0, 1])
            offer.items = [f"Let {bid} stand", f"Bid more than {bid}"]
            if ask(state, offer):
                leader, bid = player, ask_number(state, ctx, player, "bid", bid + 1, LARGEST_NUMBER)
        ctx.notes = ctx.notes.with_refs(self.name, (leader,)).with_number(self.name, bid)


@dataclass(eq=False)
class MostVoted(Selector):
    """Starting with you, each player votes for one of some objects: those with most (CR 701.38)."""

    among: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        nominees = self.among.present(state, ctx)
        votes: Counter[int] = Counter()
        ballots = []
        for player in _ballots(state, ctx) if nominees else []:
            ballot = ctx.copy()  # an object with votes is no longer the twin of one without
            ballot.notes = ctx.notes.with_refs("votes", tuple(votes))
            ref = state.ref(ask_entity(state, ballot, player, "vote", nominees))
            votes[ref] += 1
            ballots.append((player, ref))
            announce(state, ACTION, NOBODY, ref, player, 0, "vote_for")
        _finish_voting(state, _camps(ballots))
        return [ref for ref in votes if votes[ref] == max(votes.values())]

    def finds_any(self, state: State, ctx: Context) -> bool:
        return self.among.finds_any(state, ctx)
