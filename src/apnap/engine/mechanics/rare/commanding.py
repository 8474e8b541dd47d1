"""Words about commanders, starting decks and other things that are settled before the game."""

import re
from dataclasses import dataclass

from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.rare.designations import Designated, set_designation
from apnap.engine.mechanics.selectors import SOURCE, Those
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.rules.commanders import commander_colors, commanders_of, times_cast
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Ability, Activated, Cost, Keyword, ManaOutput
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import COMMANDER
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.mana_cost import mana_of
from apnap.engine.state.pregame import PregameAction
from apnap.engine.state.state import State
from apnap.engine.state.terms import COLOR_NAMES, NOBODY, SIDEBOARD, count_bits
from apnap.engine.state.words import (
    ABILITY_LAYER,
    NEEDS_SIDEBOARDS,
    ONE,
    Amount,
    Condition,
    Effect,
    Filter,
    Selector,
)


@dataclass(eq=False)
class TimesCastAsCommander(Measure):
    """How often a commander, or all of a player's, were cast from the command zone (CR 903.8)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        if state.is_player(entity):
            return sum(times_cast(state, card) for card in commanders_of(state, entity))
        return times_cast(state, entity) if state.has_flag(entity, COMMANDER) else 0


@dataclass(eq=False)
class CommanderColors(Measure):
    """How many colours are in the colour identity of a player's commanders (CR 903.4)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return count_bits(commander_colors(state, entity))


@dataclass(eq=False)
class HasCommander(Condition):
    """You have a commander, wherever it is (CR 903.4f)."""

    def holds(self, state: State, ctx: Context) -> bool:
        return state.settings.is_commander and len(commanders_of(state, ctx.controller)) > 0


@dataclass(eq=False)
class CommanderMana(ManaOutput):
    """Mana of one colour in your commanders' colour identity, if it has any (CR 903.4, 903.4f)."""

    amount: Amount = ONE

    def alternatives(self, state: State, ctx: Context) -> list[int]:
        amount, colors = self.amount.value(state, ctx), commander_colors(state, ctx.controller)
        return [
            mana_of(c, amount) for c in range(len(COLOR_NAMES)) if colors >> c & 1 and amount > 0
        ]


@dataclass(eq=False)
class StartingLife(Amount):
    """The life total that each player began with (CR 103.4)."""

    def value(self, state: State, ctx: Context) -> int:
        return state.settings.starting_life()

    def reads(self) -> int:
        return PERMANENTS


@dataclass(eq=False)
class MinimumDeckSize(Amount):
    """The fewest cards that a deck may have in this variant (CR 100.2a, 903.5a)."""

    def value(self, state: State, ctx: Context) -> int:
        return 100 if state.settings.is_commander else 60


@dataclass(eq=False)
class StartingPlayer(Selector):
    """The player who takes the first turn (CR 103.1)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [state.starting_player()]


@dataclass(eq=False)
class OutsideTheGame(Selector):
    """The cards in your sideboard, which no effect can fetch in Commander (CR 400.11, 903.11)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        cards = [] if state.settings.is_commander else state.cards(ctx.controller, SIDEBOARD)
        return [state.ref(card) for card in cards]

    def needs(self) -> int:
        return NEEDS_SIDEBOARDS


@dataclass(eq=False)
class RepeatsManaSymbol(Filter):
    """Its mana cost has the same symbol more than once (CR 202.1)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        cost = state.traits(entity).cost
        symbols = [] if cost is None else re.findall(r"\{[^}]*\}", cost.mana)
        return len(set(symbols)) < len(symbols)


@dataclass(eq=False)
class HasActivatedAbility(Filter):
    """It has an activated ability, which may be a mana ability unless `no_mana` (CR 602.1).

    The ability has the keyword `name` if one is given and, with `tap`, {T} in its cost.
    """

    no_mana: bool = False
    name: str = ""
    tap: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        kit = state.traits(entity).kit
        found = [(each.name, each.cost) for each in kit.activated if not each.special]
        found += [] if self.no_mana else [(each.name, each.cost) for each in kit.mana]
        return any(self.name in ("", name) and (cost.tap or not self.tap) for name, cost in found)

    def layers_read(self) -> int:
        return 1 << ABILITY_LAYER


@dataclass(eq=False)
class BecomeCompanion(Effect):
    """This card, outside the game, is revealed as your `companion` (CR 103.2b)."""

    def resolve(self, state: State, ctx: Context) -> None:
        card = state.entity_of(ctx.source)
        set_designation(state, card, "companion", True)
        refresh(state)
        announce(state, ACTION, ctx.source, NOBODY, ctx.controller, 0, "companion")


@dataclass(eq=False)
class Companion(Keyword):
    """It can be your companion if `deck` holds of your library and command zone (CR 702.139)."""

    deck: Condition

    def keyword(self) -> str:
        return "companion"

    def stands_for(self) -> tuple[Ability, ...]:
        fetch = Activated(
            Cost("{3}"),
            sorcery_speed=True,
            special=True,
            name="companion",
            effect=Move(SOURCE, "hand"),
            zones=("sideboard",),
            condition=Exists(Those(SOURCE, Designated("companion"))),
            text="Put your companion into your hand",
        )
        return PregameAction("companion", BecomeCompanion(), condition=self.deck), fetch
