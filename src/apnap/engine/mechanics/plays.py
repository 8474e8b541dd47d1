"""Words about spells and abilities, on the stack or only proposed (CR 113.3, 601.2)."""

from dataclasses import dataclass
from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.selectors import SOURCE
from apnap.engine.rules.casting import has_sorcery_timing
from apnap.engine.state.abilities import Activated, ManaAbility, Spell, Triggered
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, STACK, bits_of
from apnap.engine.state.words import ANYTHING, Amount, Filter, Selector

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
class AimedAt(Filter):
    """It is a spell or ability with a matching target (CR 115.9b)."""

    target: Filter = ANYTHING

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        play = state.proposal_of(entity) or state.play(entity)
        return play is not None and has_target(state, ctx, play, self.target)


def has_target(state: State, ctx: Context, play: Context, wanted: Filter) -> bool:
    for slot in play.targets:
        for ref in slot:
            if state.find(ref) != NOBODY and wanted.matches(state, ctx, state.find(ref)):
                return True
    return False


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
class OutweighsController(Filter):
    """Its `measure` is greater than its controller's `limit` (CR 109.4)."""

    measure: Measure
    limit: Measure

    def matches(self, state: State, ctx: Context, entity: i64) -> bool:
        limit = self.limit.of(state, ctx, state.controller(entity))
        return self.measure.of(state, ctx, entity) > limit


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
class TargetCount(Amount):
    """How many targets have been chosen for this spell or ability (CR 115.9a)."""

    def value(self, state: State, ctx: Context) -> i64:
        return sum([len(slot) for slot in ctx.targets])


@dataclass(eq=False)
class AnnouncedX(Measure):
    """The value of X for a spell or ability, or for the spell that a permanent was (CR 107.3m)."""

    def of(self, state: State, ctx: Context, entity: i64) -> i64:
        play = state.proposal_of(entity) or state.play(entity)
        return i64(0) if play is None else play.x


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
class SourceOf(Selector):
    """The sources of some abilities. A spell stands for itself (CR 113.7)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        plays = [play_of(state, row) for row in self.of.last_known(state, ctx)]
        return [play.source for play in plays if play is not None]
