"""What few cards ask of a spell or ability: its targets, its cost, and what was paid for it."""

from dataclasses import dataclass
from typing import cast

from apnap.engine.mechanics.cost_parts import PAID
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.plays import play_of
from apnap.engine.mechanics.selectors import SOURCE, unique
from apnap.engine.rules.targeting import candidates, slots_of
from apnap.engine.state.abilities import Activated, Keyword, ManaAbility, Resolvable, Target
from apnap.engine.state.context import MANA_SOURCES, Context
from apnap.engine.state.event import BOOKKEEPING
from apnap.engine.state.inputs import PERMANENTS
from apnap.engine.state.mana_cost import types_in
from apnap.engine.state.state import State
from apnap.engine.state.terms import ALL_COLORS, NOBODY, STACK, count_bits
from apnap.engine.state.words import Amount, Filter, Selector


@dataclass(eq=False)
class AsSpell(Selector):
    """Some objects, and the spells that any permanents among them were (CR 400.7d)."""

    of: Selector = SOURCE

    def refs(self, state: State, ctx: Context) -> list[int]:
        plays = [state.play(row) for row in self.of.last_known(state, ctx)]
        spells = [play.source for play in plays if play is not None]
        return unique(self.of.refs(state, ctx) + spells)


@dataclass(eq=False)
class EveryTarget(Selector):
    """All that this spell or ability targets, or only what its `earlier_modes` do (CR 700.2c)."""

    earlier_modes: bool = False

    def refs(self, state: State, ctx: Context) -> list[int]:
        slots = ctx.targets[: ctx.first_slot] if self.earlier_modes else ctx.targets
        return unique([ref for slot in slots for ref in slot if ref != NOBODY])


@dataclass(eq=False)
class PossibleTargets(Selector):
    """Whatever in `zones` matches, and could be a target of this spell or ability (CR 115.2)."""

    filter: Filter
    zones: tuple[str, ...] = ("battlefield",)

    def __post_init__(self) -> None:
        self.target = Target(self.filter, self.zones)

    def refs(self, state: State, ctx: Context) -> list[int]:
        return [state.ref(each) for each in candidates(state, ctx, self.target)]


@dataclass(eq=False)
class CouldBeTargetOf(Filter):
    """One of some spells or abilities could have it as each of its targets (CR 115.2)."""

    of: Selector

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        plays = [play_of(state, row) for row in self.of.last_known(state, ctx)]
        return any(
            entity in targets_for_all(state, play, play.controller) for play in plays if play
        )


def targets_for_all(state: State, play: Context, controller: int) -> list[int]:
    """What could take the place of every one of a play's targets, for some controller."""
    view = play.copy()
    view.controller = controller
    found: list[int] | None = None
    ability = cast(Resolvable, play.ability)
    for (first, target), refs in zip(slots_of(ability, play.modes), play.targets, strict=True):
        view.first_slot = first
        if refs:
            legal = [
                each for each in candidates(state, view, target) if state.ref(each) not in refs
            ]
            found = legal if found is None else [each for each in found if each in legal]
    return found or []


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
class ColorsSpentOnThis(Amount):
    """How many colours of mana were spent to activate this ability (CR 602.2b)."""

    def value(self, state: State, ctx: Context) -> int:
        return count_bits(types_in(ctx.mana_spent) & ALL_COLORS)


@dataclass(eq=False)
class SpentOnThis(Amount):
    """How much mana from a matching `source` was spent to activate this ability (CR 106.3)."""

    source: Filter

    def value(self, state: State, ctx: Context) -> int:
        refs = ctx.notes.refs_of(MANA_SOURCES) if ctx.mana_spent else ()
        return sum(self.source.matches(state, ctx, state.recall(ref)) for ref in refs)

    def remembers(self) -> int:
        return BOOKKEEPING


@dataclass(eq=False)
class SharesColorWithMana(Filter):
    """It is a colour of the mana spent on this ability, or else `produced` (CR 106.1a, 106.12a)."""

    produced: bool = False

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        mana = ctx.event.amount if self.produced and ctx.event is not None else ctx.mana_spent
        return types_in(mana) & state.traits(entity).colors != 0


@dataclass(eq=False)
class HasTapCost(Filter):
    """It is an activated ability with {T} in its cost (CR 107.5)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = play_of(state, entity)
        ability = None if play is None else play.ability
        return isinstance(ability, (Activated, ManaAbility)) and ability.cost.tap


@dataclass(eq=False)
class IsAbilityOf(Filter):
    """It is an ability that its source has by a `keyword`, such as `backup` (CR 702.1)."""

    keyword: str

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = play_of(state, entity)
        if play is None:
            return False
        return any(
            isinstance(each, Keyword)
            and each.keyword() == self.keyword
            and play.ability in each.abilities
            for each in state.kit(state.recall(play.source)).abilities
        )


@dataclass(eq=False)
class HasTypeNotedInCasting(Filter):
    """It has the creature type that was chosen as the source was cast (CR 400.7d, 607.2d)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        play = state.play(state.recall(ctx.source))
        name = "" if play is None else play.notes.word(PAID + "type")
        return name != "" and state.traits(entity).has_subtype(name)

    def reads(self) -> int:
        return PERMANENTS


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
class IsResolving(Filter):
    """It is the spell or ability that is resolving (CR 608.1)."""

    def matches(self, state: State, ctx: Context, entity: int) -> bool:
        return state.ref(entity) == state.resolving


@dataclass(eq=False)
class SymbolsInThisCost(Amount):
    """How many symbols of a `color` are in this spell's mana cost or ability's cost (CR 107.4)."""

    color: str

    def value(self, state: State, ctx: Context) -> int:
        cost = state.traits(state.recall(ctx.source)).cost
        if isinstance(ctx.ability, (Activated, ManaAbility)):
            cost = ctx.ability.cost
        return 0 if cost is None else cost.mana.count(self.color)


@dataclass(eq=False)
class LastOrItsSpell(Selector):
    """The last of some cards, and the spell that it is being cast as (CR 400.7, 601.2a)."""

    of: Selector

    def refs(self, state: State, ctx: Context) -> list[int]:
        refs = self.of.refs(state, ctx)[-1:]
        later = [state.find(state.successor(ref)) for ref in refs]
        spells = [state.ref(card) for card in later if card != NOBODY and state.zone(card) == STACK]
        return unique(refs + spells)
