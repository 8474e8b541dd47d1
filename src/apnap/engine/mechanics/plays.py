"""Words about spells and abilities, on the stack or only proposed (CR 113.3, 601.2)."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.measures import Measure, mana_value
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.casting import FIRST_OF_GAME, has_sorcery_timing
from apnap.engine.state.abilities import Activated, ManaAbility, Resolvable, Spell, Triggered
from apnap.engine.state.context import MANA_SOURCES, Context
from apnap.engine.state.event import BOOKKEEPING
from apnap.engine.state.mana_cost import total_of
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, NOBODY, STACK, bits_of
from apnap.engine.state.words import ANYTHING, Filter, Selector

_KINDS: Final[tuple[str, ...]] = ("spell", "activated", "triggered", "mana", "special")


def play_of(state: State, entity: i64) -> Context | None:
    """The play that is proposed for an object, or else the one that it is on the stack."""
    play = state.proposal_of(entity)
    if play is None and state.last_zone(entity) == STACK:
        return state.play(entity)
    return play


def _kind_and_name(play: Context) -> tuple[int, str]:
    ability = play.ability
    if isinstance(ability, Spell):
        return 0, ""
    if isinstance(ability, Activated):
        return 4 if ability.special else 1, "loyalty" if ability.loyalty else ability.name
    if isinstance(ability, ManaAbility):
        return 3, ability.name
    return 2 if isinstance(ability, Triggered) else len(_KINDS), ""


@dataclass(eq=False)
class IsPlay(Filter):
    """It is a `spell`, an `activated`, `triggered` or `mana` ability, or a `special` action.

    It has the `name` if one is given, such as `equip` or `loyalty`, and its `source` and its
    `player` match (CR 113.3, 113.7, 113.8). A spell is its own source.
    """

    kinds: tuple[str, ...]
    name: str = ""
    source: Filter = ANYTHING
    player: Filter = ANYTHING

    def __post_init__(self) -> None:
        self.bits = bits_of(self.kinds, _KINDS, "kind of spell or ability")

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        play = play_of(state, entity)
        if play is None:
            return False
        kind, name = _kind_and_name(play)
        if not self.bits >> kind & 1 or (self.name and self.name != name):
            return False
        is_proposed = state.proposal_of(entity) is not None
        player = play.controller if is_proposed else state.controller(entity)
        source = entity if kind == 0 else state.recall(play.source)
        return self.player.matches(state, ctx, player) and self.source.matches(state, ctx, source)


@dataclass(eq=False)
class IsModal(Filter):
    """It is a modal spell or ability (CR 700.2)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        play = play_of(state, entity)
        ability = None if play is None else play.ability
        if isinstance(ability, Spell):  # splicing adds modes that the card does not have
            ability = state.kit(entity).spell
        return isinstance(ability, Resolvable) and ability.modal is not None


@dataclass(eq=False)
class CostsX(Filter):
    """It is a spell with {X} in its mana cost, or an ability with {X} in its cost (CR 107.3)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        play = play_of(state, entity)
        ability = None if play is None else play.ability
        if isinstance(ability, (Activated, ManaAbility)):
            return ability.cost.mana_cost.x_count > 0
        cost = state.traits(entity).cost
        return isinstance(ability, Spell) and cost is not None and cost.mana_cost.x_count > 0


@dataclass(eq=False)
class Underpaid(Filter):
    """Less mana was spent to cast it than its mana value (CR 601.2h)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        play = state.play(entity)
        return play is not None and total_of(play.mana_spent) < mana_value(state, entity)


@dataclass(eq=False)
class WasFirstOfGame(Filter):
    """It is the first spell that its caster has cast in this game (CR 601.2i)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        play = state.play(entity)
        return play is not None and play.cast_from != NOBODY and play.notes.has(FIRST_OF_GAME)

    def remembers(self) -> i64:
        return BOOKKEEPING


@dataclass(eq=False)
class IsBorrowed(Filter):
    """Its controller is not its owner (CR 108.3, 109.4)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return state.controller(entity) != state.owner(entity)


@dataclass(eq=False)
class OutweighsController(Filter):
    """Its `measure` is greater than its controller's `limit` (CR 109.4)."""

    measure: Measure
    limit: Measure

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        limit = self.limit.of(state, ctx, state.controller(entity))
        return self.measure.of(state, ctx, entity) > limit


@dataclass(eq=False)
class WasOnBattlefield(Filter):
    """It is a permanent, or is being read as the permanent that it last was (CR 608.2h)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return state.last_zone(entity) == BATTLEFIELD


@dataclass(eq=False)
class HasSorceryTiming(Filter):
    """It is a player in their main phase, while the stack is empty (CR 307.1, 307.5)."""

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        return has_sorcery_timing(state, entity)


@dataclass(eq=False)
class NumberOfTargets(Measure):
    """How many targets a spell or ability has, or how many `different` ones (CR 115.9a)."""

    different: bool = False

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        play = play_of(state, entity)
        refs = [] if play is None else [ref for slot in play.targets for ref in slot]
        return len(set(refs)) if self.different else len(refs)


@dataclass(eq=False)
class AnnouncedX(Measure):
    """The value of X for a spell or ability, or for the spell that a permanent was (CR 107.3m)."""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        play = state.proposal_of(entity) or state.play(entity)
        return i64(0) if play is None else play.x


@dataclass(eq=False)
class ManaFrom(Measure):
    """How much of the mana spent on it came from a matching `source` (CR 106.3, 601.2h)."""

    source: Filter

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        play = state.play(entity)
        refs = () if play is None or not play.mana_spent else play.notes.refs_of(MANA_SOURCES)
        return len([ref for ref in refs if self.source.matches(state, ctx, state.recall(ref))])

    def remembers(self) -> i64:
        return BOOKKEEPING


@dataclass(eq=False)
class NotedInCasting(Selector):
    """What was noted as `name`, such as `paid sacrifice`, as some objects were cast (CR 400.7d)."""

    name: str
    of: Selector = SOURCE

    def refs(self, state: State, ctx: Context) -> list[int]:
        refs: list[int] = []
        for row in self.of.last_known(state, ctx):
            play = state.play(row)
            if play is not None:
                refs += play.notes.refs_of(self.name)
        return refs


@dataclass(eq=False)
class TargetsOf(Selector):
    """The targets of some spells or abilities (CR 115.9)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        refs: list[int] = []
        for row in self.of.last_known(state, ctx):
            play = play_of(state, row)
            for slot in () if play is None else play.targets:
                refs += [ref for ref in slot if ref not in refs]
        return refs


@dataclass(eq=False)
class SourceOf(Selector):
    """The sources of some abilities. A spell stands for itself (CR 113.7)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        plays = [play_of(state, row) for row in self.of.last_known(state, ctx)]
        return [play.source for play in plays if play is not None]
