"""Battles (CR 310)."""

from dataclasses import dataclass

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.flow import Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.measures import Counters
from apnap.engine.mechanics.patterns import Moves, On, While
from apnap.engine.mechanics.rewrites import EnterWithCounters, Modify
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.rules.asking import ask_entity, ask_yes_no
from apnap.engine.rules.casting import can_cast, cast
from apnap.engine.rules.counters import DEFENSE
from apnap.engine.rules.purse import Purse
from apnap.engine.state import frames
from apnap.engine.state.abilities import Ability, Keyword, Triggered
from apnap.engine.state.choice import WITHOUT_PAYING, way_with
from apnap.engine.state.context import PROTECTOR, Context
from apnap.engine.state.event import ENTERS_AS_CHOSEN
from apnap.engine.state.state import State
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import EXILE
from apnap.engine.state.words import ZERO, Effect, Filter, Number, Selector


@dataclass(eq=False)
class ChooseProtector(Effect):
    """You choose an opponent to protect the battle that is entering (CR 310.8a, 310.11a)."""

    def resolve(self, state: State, ctx: Context) -> None:
        battle = state.find(ctx.source)
        opponents = state.opponents(ctx.controller)
        if ctx.event is not None and opponents:
            protector = ask_entity(state, ctx, ctx.controller, "protector", opponents)
            state.set_notes(battle, state.notes(battle).with_refs(PROTECTOR, (protector,)))
            ctx.event.flags |= ENTERS_AS_CHOSEN


@dataclass(eq=False)
class ProtectedBy(Filter):
    """It is a battle that one of these players protects (CR 310.8e)."""

    players: Selector

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        protectors = state.notes(entity).refs_of(PROTECTOR)
        return any(self.players.includes(state, ctx, player) for player in protectors)


@dataclass(eq=False)
class MayCastTransformed(Effect):
    """You may cast the exiled source transformed, without paying its mana cost (CR 712.11a)."""

    def resolve(self, state: State, ctx: Context) -> None:
        player, way = ctx.controller, way_with(frames.SECOND, WITHOUT_PAYING)
        for card in SOURCE.present_in(state, ctx, EXILE):
            if state.traits(card).layout() != frames.TRANSFORMING or state.is_token(card):
                continue
            is_possible = can_cast(state, player, card, way, Purse(state, player))
            if is_possible and ask_yes_no(state, ctx, player, "may", card):
                cast(state, player, card, way)


@dataclass(eq=False)
class Siege(Keyword):
    """The intrinsic abilities of a Siege with this printed `defense` (CR 310.4b, 310.11)."""

    defense: int

    def keyword(self) -> str:
        return "siege"

    def stands_for(self) -> tuple[Ability, ...]:
        arming = Sequence((EnterWithCounters(DEFENSE, Number(self.defense)), ChooseProtector()))
        is_bare = Compare(Measured(Counters(DEFENSE), SOURCE), "=", ZERO)
        return (
            Replacement(Moves(destinations=("battlefield",)), Modify(arming, True), own=True),
            Triggered(
                While(On(("remove_counters",), ITSELF, label=DEFENSE), is_bare),
                effect=Sequence((Move(SOURCE, "exile", ("battlefield",)), MayCastTransformed())),
                text="When it is defeated, exile it, then you may cast it transformed",
            ),
        )
