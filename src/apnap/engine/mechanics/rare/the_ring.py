"""The Ring, and its bearer (CR 701.54)."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.changes import ChangeTypes
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.drawing import Discard, Draw
from apnap.engine.mechanics.establishing import IT, Establish
from apnap.engine.mechanics.filters import IS_PLAYER, AllOf, Among, Has, InZone, OwnedBy
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.keyword_abilities import YOURS
from apnap.engine.mechanics.life_totals import LoseLife
from apnap.engine.mechanics.measures import POWER, Measure
from apnap.engine.mechanics.patterns import DamageEvent, On, StepBegins, While
from apnap.engine.mechanics.rare.combat_effects import becomes_blocked_by
from apnap.engine.mechanics.rare.designations import give_inherent, inherent
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    SOURCE,
    YOU,
    ControllerOf,
    Every,
    FromEvent,
    Noted,
    Pick,
    Those,
)
from apnap.engine.mechanics.zone_changes import Sacrifice
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import FOREVER, Ability, Duration, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import BATTLEFIELD, COMMAND, CREATURE, NOBODY
from apnap.engine.state.words import ONE, Effect, Number, Pattern, Selector

TEMPTATIONS: Final = "times tempted"  # the note on a player
_RING_BEARER: Final = "ring-bearer"


@dataclass(eq=False)
class TimesTempted(Measure):
    """How often the Ring has tempted a player (CR 701.54c)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return state.notes(entity).number(TEMPTATIONS)


@dataclass(eq=False)
class RingBearer(Selector):
    """The Ring-bearer of each of some players (CR 701.54e)."""

    of: Selector = YOU

    def refs(self, state: State, ctx: Context) -> list[int]:
        players = self.of.refs(state, ctx)
        bearing = inherent(state, _RING_BEARER)
        return [active.ctx.source for active in bearing if active.ctx.controller in players]

    def reads(self) -> int:
        return PERMANENTS | self.parts_read()


def _once_tempted(times: int, event: Pattern, effect: Effect, text: str) -> Ability:
    is_reached = Compare(Measured(TimesTempted(), YOU), ">=", Number(times))
    return Triggered(While(event, is_reached), effect=effect, zones=("command",), text=text)


_BEARER: Final = Among(RingBearer())


_DISCARD: Final = Discard(Pick(Every(OwnedBy(YOU), ("hand",)), purpose="discard"))


_BLOCKER: Final = Noted(IT)


_BEARING: Final = Continuous(SOURCE, (), text="Ring-bearer")


_WHILE_YOURS: Final = Duration(
    as_long_as=Exists(Those(SOURCE, AllOf((InZone(("battlefield",)), YOURS))))
)


_THE_RING: Final = Card(
    "The Ring",
    abilities=(
        Continuous(RingBearer(), (ChangeTypes(("legendary",)),), zones=("command",)),
        Rule(
            "cant_block",
            Has(POWER, ">", Measured(POWER, RingBearer())),
            _BEARER,
            zones=("command",),
        ),
        _once_tempted(2, On(("attack",), _BEARER), Sequence((Draw(), _DISCARD)), "Loot"),
        _once_tempted(
            3,
            becomes_blocked_by(_BEARER),
            Establish(
                Triggered(
                    StepBegins(("end_combat",)), effect=Sacrifice(_BLOCKER, ControllerOf(_BLOCKER))
                ),
                FOREVER,
                ONE,
                FromEvent("card"),
            ),
            "The blocker is sacrificed at end of combat",
        ),
        _once_tempted(
            4,
            DamageEvent(_BEARER, IS_PLAYER, combat=True),
            LoseLife(Number(3), OPPONENTS),
            "Each opponent loses 3 life",
        ),
    ),
)


def count_temptations(state: State, player: int, more: int) -> int:
    """The first brings the emblem (CR 701.54c). Returns how many there have been."""
    before = state.notes(player).number(TEMPTATIONS)
    state.set_notes(player, state.notes(player).with_number(TEMPTATIONS, before + more))
    if not before:
        state.create(_THE_RING, player, COMMAND, 0)
    return before + more


@dataclass(eq=False)
class RingTempts(Effect):
    """The Ring tempts you: its emblem grows, and you choose a Ring-bearer (CR 701.54)."""

    def resolve(self, state: State, ctx: Context) -> None:
        player = ctx.controller
        if state.has_lost(player):
            return
        times = count_temptations(state, player, 1)
        own = [card for card in state.cards(player, BATTLEFIELD) if state.has_type(card, CREATURE)]
        bearer = ask_entity(state, ctx, player, "ring_bearer", own)
        if bearer != NOBODY:
            old = [each for each in inherent(state, _RING_BEARER) if each.ctx.controller == player]
            state.set_lasting(tuple(each for each in state.lasting() if each not in old))
            give_inherent(state, bearer, _RING_BEARER, (_BEARING,), _WHILE_YOURS)
        refresh(state)
        chosen = NOBODY if bearer == NOBODY else state.ref(bearer)
        announce(state, ACTION, chosen, NOBODY, player, times, "tempt")
