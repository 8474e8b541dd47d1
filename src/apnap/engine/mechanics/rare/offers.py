"""Special actions that an effect offers to a player for a time (CR 116.2c)."""

from dataclasses import dataclass

from apnap.engine.mechanics.conditions import Untrue
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.layers import refresh
from apnap.engine.state.abilities import Activated, Cost, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.context import NO_NOTES, Context
from apnap.engine.state.flags import RELAYER
from apnap.engine.state.state import State
from apnap.engine.state.terms import COMMAND, NOBODY
from apnap.engine.state.words import NOTHING, Condition, Effect, Selector

_AVERTED = "what it averts"
_THERE = ("command",)


@dataclass(eq=False)
class OfferAction(Effect):
    """A player may pay a `cost` any time that they have priority (CR 116.2c).

    Paying ends the lasting effect that `averts` begins now, and is possible for as long as that
    lasts. With no such effect it can be done any number of times this turn: `effect` is then
    followed, with what `about` names noted on its source as `it`. An object in the command zone,
    with this `name`, stands for the offer.
    """

    name: str
    cost: Cost
    player: Selector = YOU
    averts: Effect | None = None
    effect: Effect = NOTHING
    about: Selector | None = None

    def __post_init__(self) -> None:
        is_open = None if self.averts is None else _IsAvertible()
        does = self.effect if self.averts is None else _Avert()
        action = Activated(self.cost, special=True, effect=does, condition=is_open, zones=_THERE)
        ending = Triggered(
            StepBegins(("cleanup",)),
            immediate=True,
            effect=Lapse(),
            condition=None if is_open is None else Untrue(is_open),
            zones=_THERE,
        )
        self.offer = Card(self.name, abilities=(action, ending))

    def resolve(self, state: State, ctx: Context) -> None:
        notes = NO_NOTES.with_refs(IT, tuple(self.about.refs(state, ctx)) if self.about else ())
        if self.averts is not None:
            before = state.clock()
            self.averts.resolve(state, ctx)
            begun = [each.timestamp for each in state.lasting() if each.timestamp > before]
            if not begun:
                return
            notes = notes.with_number(_AVERTED, begun[-1])
        for player in self.player.players(state, ctx):
            state.set_notes(state.create(self.offer, player, COMMAND, 0), notes)
        state.add_chore(RELAYER)
        refresh(state)


def _averted(state: State, ctx: Context) -> int:
    return state.notes(state.recall(ctx.source)).number(_AVERTED)


@dataclass(eq=False)
class _IsAvertible(Condition):
    def holds(self, state: State, ctx: Context) -> bool:
        return any(each.timestamp == _averted(state, ctx) for each in state.lasting())


@dataclass(eq=False)
class _Avert(Effect):
    def resolve(self, state: State, ctx: Context) -> None:
        averted = _averted(state, ctx)
        state.set_lasting(tuple(each for each in state.lasting() if each.timestamp != averted))
        Lapse().resolve(state, ctx)


@dataclass(eq=False)
class Lapse(Effect):
    """The source ceases to exist, if it stands for an effect in the command zone (CR 611.2a)."""

    def resolve(self, state: State, ctx: Context) -> None:
        card = state.find(ctx.source)
        if card != NOBODY and state.zone(card) == COMMAND and not state.traits(card).types:
            state.cease(card)
            state.add_chore(RELAYER)
            refresh(state)
