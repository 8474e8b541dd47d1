"""Words about what has happened in the whole game, or how things stood as the turn began."""

from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules import last_turn
from apnap.engine.state.context import DEALT_DAMAGE, Context
from apnap.engine.state.event import DAMAGE, UNTAP_PERMANENT
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, HAND, bits_of, index_of
from apnap.engine.state.words import Condition, Filter, Selector

_NUMBERS = (last_turn.ATTACKS, last_turn.NONCREATURE_SPELLS)
_LISTS = (last_turn.DAMAGED, last_turn.ARRIVALS_SINCE)
_DEEDS = {
    "attacked": last_turn.LAST_ATTACK,
    "blocked": last_turn.LAST_BLOCK,
    "was_blocked": last_turn.LAST_BLOCKED,
}


@dataclass(eq=False)
class SoFar(Measure):
    """A permanent's `attacks`, or a player's `noncreature spells` since their last turn began.

    Or else `hit by` and a name: 1 if a creature of that name has dealt them combat damage
    (CR 608.2i).
    """

    fact: str

    def __post_init__(self) -> None:
        if not self.fact.startswith(last_turn.HIT_BY):
            index_of(self.fact, _NUMBERS, "number that is kept")

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return last_turn.notes_so_far(state, entity).number(self.fact)

    def remembers(self) -> int:
        return last_turn.LOOKS_AT_GAME


@dataclass(eq=False)
class ListedSoFar(Selector):
    """What a permanent has `damaged`, or the `arrivals since` a player's last turn (CR 608.2i)."""

    fact: str
    of: Selector

    def __post_init__(self) -> None:
        index_of(self.fact, _LISTS, "list that is kept")

    def refs(self, state: State, ctx: Context) -> list[int]:
        rows = self.of.last_known(state, ctx)
        return [
            ref for row in rows for ref in last_turn.notes_so_far(state, row).refs_of(self.fact)
        ]

    def remembers(self) -> int:
        return last_turn.LOOKS_AT_GAME


@dataclass(eq=False)
class FoughtSinceUpkeep(Filter):
    """It `attacked`, `blocked` or `was_blocked` since your last turn's upkeep (CR 608.2i)."""

    deeds: tuple[str, ...]

    def __post_init__(self) -> None:
        bits_of(self.deeds, tuple(_DEEDS), "deed in combat")

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        notes = last_turn.notes_so_far(state, entity)
        since = max(state.notes(ctx.controller).number(last_turn.OWN_TURN), 1)
        return any(notes.number(_DEEDS[deed]) >= since for deed in self.deeds)

    def remembers(self) -> int:
        return last_turn.LOOKS_AT_GAME


@dataclass(eq=False)
class UntappedAsTurnBegan(Selector):
    """The permanents that some players controlled untapped as this turn began (CR 608.2i)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [ref for player in self.of.players(state, ctx) for ref in self._of(state, player)]

    def _of(self, state: State, player: int) -> list[int]:
        if state.notes(player).has(last_turn.UNTAPPED):
            return list(state.notes(player).refs_of(last_turn.UNTAPPED))
        # The game, or the position that it was set up in, began in this turn.
        untapped = [event.card for event in state.turn_log() if event.kind == UNTAP_PERMANENT]
        cards = [card for card in state.cards(player, BATTLEFIELD) if not state.is_tapped(card)]
        return [state.ref(card) for card in cards if state.ref(card) not in untapped]

    def remembers(self) -> int:
        return last_turn.LOOKS_AT_GAME


@dataclass(eq=False)
class HandAsTurnBegan(Measure):
    """How many cards a player had in hand as this turn began (CR 608.2i)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        notes = state.notes(entity)
        is_known = notes.has(last_turn.HAND_SIZE)
        return notes.number(last_turn.HAND_SIZE) if is_known else state.count(entity, HAND)

    def remembers(self) -> int:
        return last_turn.LOOKS_AT_GAME


@dataclass(eq=False)
class IsExtraTurn(Condition):
    """This is an extra turn (CR 500.7)."""

    def holds(self, state: State, ctx: Context) -> bool:
        return state.notes(state.active_player()).number(last_turn.EXTRA_TURN) == state.turn()


@dataclass(eq=False)
class HasDealtDamage(Filter):
    """It has dealt damage at some time (CR 120.2)."""

    def remembers(self) -> int:
        return 1 << DAMAGE

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.notes(entity).has(DEALT_DAMAGE)
