"""Choices that players make in secret, and numbers that are noted for each player."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.noting import keep_notes, notes_of
from apnap.engine.mechanics.selectors import in_turn_order, unique
from apnap.engine.rules.asking import ask, ask_entity, ask_listed, ask_number, question
from apnap.engine.rules.hidden import SECRET, SECRET_KEEPER, SECRET_OPTIONS
from apnap.engine.rules.triggering import announce
from apnap.engine.state.choice import ENTITIES
from apnap.engine.state.context import CHOSEN, Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import ZERO, Amount, Effect, Filter, Selector

_LARGEST_GUESS: Final = 20  # above the least, for another's secret number in a redrawn game

Secrets = list[tuple[int, int]]


def in_secret(
    state: State, players: Iterable[int], asking: Callable[[int], int], guess: Callable[[int], int]
) -> Secrets:
    """Each player with their answer.

    A redraw for one of them replaces the others' answers so far. `guess` is told an answer's place.
    """
    answers: Secrets = []
    for player in players:
        before = state.redraws_used
        answer = asking(player)
        for redraw in state.redraws[before : state.redraws_used]:
            answers = [
                (who, old if who == redraw.seat else guess(at))
                for at, (who, old) in enumerate(answers)
            ]
        answers.append((player, answer))
    return answers


def secret_picks(
    state: State, ctx: Context, pools: list[tuple[int, list[int]]], kind: str, is_optional: bool
) -> Secrets:
    """Each player's pick out of their pool, or NOBODY. Twins are offered apart: picks may meet."""
    options = [[*pool, NOBODY] if is_optional or not pool else pool for _, pool in pools]
    unasked = iter(options)
    return in_secret(
        state,
        [player for player, _ in pools],
        lambda player: ask(state, question(ctx, player, kind, ENTITIES, next(unasked))),
        lambda at: options[at][state.random_below(len(options[at]))],
    )


@dataclass(eq=False)
class ChooseSecretly(Effect):
    """Each player secretly chooses a number, or one of some `options`, and then all are revealed.

    Each one's number, or their option's place from 0, is noted for them as `name` (CR 101.4).
    """

    players: Selector
    name: str
    least: Amount = ZERO
    most: Amount = ZERO
    options: tuple[str, ...] = ()

    def resolve(self, state: State, ctx: Context) -> None:
        least = self.least.value(state, ctx)
        most = len(self.options) - 1 if self.options else self.most.value(state, ctx)

        def asking(player: int) -> int:
            if self.options:
                return ask_listed(state, ctx, player, "word", list(self.options))
            return ask_number(state, ctx, player, "number", least, most)

        def guessing(place: int) -> int:
            return least + state.random_below(min(most - least, _LARGEST_GUESS) + 1)

        players = in_turn_order(state, self.players.players(state, ctx))
        for player, number in in_secret(state, players, asking, guessing):
            ctx.notes = ctx.notes.with_number(f"{self.name} {player}", number)
            shown = self.options[number] if self.options else number
            announce(state, ACTION, NOBODY, NOBODY, player, 0, f"names {shown}")


@dataclass(eq=False)
class NoteNumberFor(Effect):
    """Works out a number now, and notes it as `name` for each of some players (CR 608.2h)."""

    players: Selector
    amount: Amount
    name: str

    def resolve(self, state: State, ctx: Context) -> None:
        number = self.amount.value(state, ctx)
        for player in self.players.players(state, ctx):
            ctx.notes = ctx.notes.with_number(f"{self.name} {player}", number)


@dataclass(eq=False)
class NumberFor(Measure):
    """The number that this resolution has noted for a player as `name` (CR 608.2c)."""

    name: str

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return ctx.notes.number(f"{self.name} {entity}")


@dataclass(eq=False)
class PickedSecretly(Selector):
    """Each chooser secretly picks one object for each of the `filters` (CR 101.4).

    For a filter, they are noted as `chooser`.
    """

    filters: tuple[Filter, ...]
    choosers: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        pools = []
        for player in in_turn_order(state, self.choosers.players(state, ctx)):
            view = ctx.copy()
            view.notes = ctx.notes.with_refs("chooser", (player,))
            for wanted in self.filters:
                pool = [each for each in state.permanents() if wanted.matches(state, view, each)]
                pools.append((player, pool))
        picks = secret_picks(state, ctx, pools, "choose", False)
        return unique([state.ref(card) for _, card in picks if card != NOBODY])

    def finds_any(self, state: State, ctx: Context) -> bool:
        return True


@dataclass(eq=False)
class KeepSecret(Effect):
    """You secretly choose one of some creature `types` for the source, or else an opponent."""

    types: tuple[str, ...] = ()

    def resolve(self, state: State, ctx: Context) -> None:
        you, rivals = ctx.controller, state.opponents(ctx.controller)
        if self.types:
            secret = ask_listed(state, ctx, you, "type", list(self.types))
        else:
            secret = rivals.index(ask_entity(state, ctx, you, "player", rivals))
        notes = notes_of(state, ctx, True).with_number(SECRET, secret)
        notes = notes.with_number(SECRET_OPTIONS, len(self.types or rivals))
        # With itself among them, it is no other permanent's twin, which would show their secrets.
        notes = notes.with_refs(SECRET_KEEPER, (you, ctx.source, *rivals))
        keep_notes(state, ctx, True, notes.with_word(SECRET_OPTIONS, ",".join(self.types)))


@dataclass(eq=False)
class RevealSecret(Effect):
    """Your secret choice for the source is revealed, as its chosen type or player (CR 607.2d)."""

    def is_possible(self, state: State, ctx: Context) -> bool:
        return notes_of(state, ctx, True).refs_of(SECRET_KEEPER)[:1] == (ctx.controller,)

    def resolve(self, state: State, ctx: Context) -> None:
        if not self.is_possible(state, ctx):
            return
        notes = notes_of(state, ctx, True)
        secret, types = notes.number(SECRET), notes.word(SECRET_OPTIONS)
        if types:
            notes = notes.with_word(CHOSEN + "type", types.split(",")[secret])
        else:
            notes = notes.with_refs(CHOSEN + "player", (notes.refs_of(SECRET_KEEPER)[2 + secret],))
        keep_notes(state, ctx, True, notes.without(SECRET_KEEPER))
