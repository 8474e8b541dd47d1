"""What is settled before the game: starting life, decks, sideboards and companions."""

from dataclasses import dataclass

from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.rare.designations import Designated, set_designation
from apnap.engine.mechanics.selectors import SOURCE, Those
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Ability, Activated, Cost, Keyword
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.pregame import PregameAction
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, SIDEBOARD
from apnap.engine.state.words import NEEDS_SIDEBOARDS, Amount, Condition, Effect, Selector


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
class OutsideTheGame(Selector):
    """The cards in your sideboard, which no effect can fetch in Commander (CR 400.11, 903.11)."""

    def refs(self, state: State, ctx: Context) -> list[int]:
        cards = [] if state.settings.is_commander else state.cards(ctx.controller, SIDEBOARD)
        return [state.ref(card) for card in cards]

    def needs(self) -> int:
        return NEEDS_SIDEBOARDS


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
