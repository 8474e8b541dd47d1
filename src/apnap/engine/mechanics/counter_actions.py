"""Keyword actions that are done with counters: blight and earthbend."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.changes import ChangeTypes, Gain, SetSize
from apnap.engine.mechanics.establishing import IT, Apply, Establish
from apnap.engine.mechanics.filters import Among
from apnap.engine.mechanics.naming import resolve_naming
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.selectors import YOU, FromEvent, Noted
from apnap.engine.mechanics.zone_changes import Arrival, Move
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.counters import MINUS_ONE, PLUS_ONE, can_get_counters, put_counters
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import FOREVER, Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, NOBODY
from apnap.engine.state.words import ONE, ZERO, Amount, Change, Effect, Selector

BLIGHTED: Final = "blighted"
_LAND: Final = Noted(IT)
_HASTY_CREATURE: Final[tuple[Change, ...]] = (
    ChangeTypes(("land", "creature")),
    SetSize(ZERO, ZERO),
    Gain(("haste",)),
)


@dataclass(eq=False)
class Blight(Effect):
    """Each of some players puts `count` -1/-1 counters on a creature of theirs (CR 701.68).

    It is noted as `blighted`.
    """

    count: Amount = ONE
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        count = max(self.count.value(state, ctx), 0)
        players = self.player.players(state, ctx)
        cards = [
            ask_entity(state, ctx, each, "blight", _blightable(state, each)) for each in players
        ]
        for player, card in zip(players, cards, strict=True):
            ref = NOBODY if card == NOBODY else state.ref(card)
            if card != NOBODY:
                ctx.notes = ctx.notes.with_refs(BLIGHTED, (ref,))
                ctx.acted_on(ref)
                put_counters(state, card, MINUS_ONE, count, player)
            announce(state, ACTION, ref, NOBODY, player, count, "blight")

    def is_possible(self, state: State, ctx: Context) -> bool:
        for player in self.player.players(state, ctx):
            if _blightable(state, player):
                return True
        return False


def _blightable(state: State, player: i64) -> list[int]:
    found: list[int] = []
    card = state.of_type_from(state.first(player, BATTLEFIELD), CREATURE)
    while card:
        if can_get_counters(state, card, MINUS_ONE):
            found.append(card)
        card = state.of_type_from(state.after(card), CREATURE)
    return found


@dataclass(eq=False)
class Earthbend(Effect):
    """A land becomes a 0/0 creature with `count` +1/+1 counters, and comes back (CR 701.66)."""

    land: Selector
    count: Amount = ONE

    def __post_init__(self) -> None:
        back = Move(FromEvent("other"), "battlefield", ("graveyard", "exile"), YOU, Arrival(True))
        is_lost = Moves(Among(_LAND), ("battlefield",), ("graveyard", "exile"))
        self.animating = Apply(_LAND, _HASTY_CREATURE, FOREVER)
        self.returning = Establish(Triggered(is_lost, effect=back, text="Earthbend"), FOREVER, ONE)

    def resolve(self, state: State, ctx: Context) -> None:
        count = self.count.value(state, ctx)
        for land in self.land.present_in(state, ctx, BATTLEFIELD):
            ref = state.ref(land)
            resolve_naming(state, ctx, IT, [ref], self.animating)
            put_counters(state, land, PLUS_ONE, count, ctx.controller)
            resolve_naming(state, ctx, IT, [ref], self.returning)
            announce(state, ACTION, ref, NOBODY, ctx.controller, count, "earthbend")
