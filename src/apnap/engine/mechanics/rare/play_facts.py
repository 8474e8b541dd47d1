"""What few cards ask of a spell or ability: its modes, its cost and where it came from."""

from dataclasses import dataclass

from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.plays import play_of
from apnap.engine.rules.casting import FIRST_OF_GAME
from apnap.engine.state.abilities import Activated, ManaAbility, Resolvable, Spell
from apnap.engine.state.context import Context
from apnap.engine.state.event import BOOKKEEPING
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import Filter


@dataclass(eq=False)
class NotedInPlay(Measure):
    """A number noted for a spell, ability or special action, such as `paid life` (CR 601.2h)."""

    name: str

    def of(self, state: State, ctx: Context, entity: int) -> int:
        play = play_of(state, entity)
        return 0 if play is None else play.notes.number(self.name)

    def remembers(self) -> int:
        return BOOKKEEPING if self.name == PAID + "life" else 0


@dataclass(eq=False)
class HasTapCost(Filter):
    """It is an activated ability with {T} in its cost (CR 107.5)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = play_of(state, entity)
        ability = None if play is None else play.ability
        return isinstance(ability, (Activated, ManaAbility)) and ability.cost.tap


@dataclass(eq=False)
class IsOwnAbility(Filter):
    """It is an ability that its source was not granted (CR 113.10)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = play_of(state, entity)
        return (
            play is not None
            and play.ability in state.details(state.recall(play.source)).base.kit.activated
        )


@dataclass(eq=False)
class IsModal(Filter):
    """It is a modal spell or ability (CR 700.2)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = play_of(state, entity)
        ability = None if play is None else play.ability
        if isinstance(ability, Spell):  # splicing adds modes that the card does not have
            ability = state.kit(entity).spell
        return isinstance(ability, Resolvable) and ability.modal is not None


@dataclass(eq=False)
class WasFirstOfGame(Filter):
    """It is the first spell that its caster has cast in this game (CR 601.2i)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = state.play(entity)
        return play is not None and play.cast_from != NOBODY and play.notes.has(FIRST_OF_GAME)

    def remembers(self) -> int:
        return BOOKKEEPING


@dataclass(eq=False)
class IsBorrowed(Filter):
    """Its controller is not its owner (CR 108.3, 109.4)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.controller(entity) != state.owner(entity)


@dataclass(eq=False)
class ModesChosen(Measure):
    """How many times a mode was chosen for a spell or ability (CR 700.2)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        play = state.play(entity)
        return 0 if play is None else len(play.modes)
