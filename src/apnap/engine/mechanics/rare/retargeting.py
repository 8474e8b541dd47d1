"""Changing the targets or the controller of a spell, and what several targets must share."""

from dataclasses import dataclass
from typing import cast

from apnap.engine.mechanics.measures import Measure, mana_value
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.resolution import copy_onto_stack
from apnap.engine.rules.retargeting import change_target, choose_new_targets
from apnap.engine.rules.targeting import announce_targets, candidates, slots_of
from apnap.engine.state.abilities import Resolvable, TargetGroup
from apnap.engine.state.context import Context
from apnap.engine.state.flags import RELAYER
from apnap.engine.state.keywords import CHANGELING
from apnap.engine.state.state import State
from apnap.engine.state.subtypes import CREATURE_TYPES
from apnap.engine.state.terms import CARD_TYPES, STACK, bounded, index_of
from apnap.engine.state.words import Amount, Effect, Filter, Selector

_QUALITIES = ("controller", "name", "mana_value", "toughness", "card_type", "creature_type")


@dataclass(eq=False)
class ChangeTargets(Effect):
    """You may choose new targets for spells or abilities (CR 115.7d).

    With `one`, you change one target if you can, to one of `to` if that is given (CR 115.7b).
    """

    what: Selector
    one: bool = False
    to: Selector | None = None

    def resolve(self, state: State, ctx: Context) -> None:
        for item in self.what.present_in(state, ctx, STACK):
            before = state.play(item)
            if before is None or not isinstance(before.ability, Resolvable):
                continue
            play = before.copy()
            play.controller = state.controller(item)
            if self.one:
                allowed = None if self.to is None else self.to.present(state, ctx)
                change_target(state, play, item, ctx.controller, allowed)
            else:
                choose_new_targets(state, play, item, ctx.controller)
            changed = before.copy()
            changed.targets, changed.notes = play.targets, play.notes
            state.set_play(item, changed)
            old = {ref for slot in before.targets for ref in slot}
            play.targets = tuple(tuple(r for r in slot if r not in old) for slot in play.targets)
            announce_targets(state, item, play, is_played=False)


@dataclass(eq=False)
class ControlSpell(Effect):
    """A player gains control of spells (CR 110.2b, 112.2)."""

    what: Selector
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx)[:1]:
            for item in self.what.present_in(state, ctx, STACK):
                state.set_controller(item, player)
                ctx.acted_on(state.ref(item))
        state.add_chore(RELAYER)
        refresh(state)


def _values(state: State, entity: int, quality: str) -> set[object]:
    traits = state.traits(entity)
    if quality == "controller":
        return {state.controller(entity)}
    if quality == "name":
        return set(traits.names())
    if quality == "mana_value":
        return {mana_value(state, entity)}
    if quality == "toughness":
        return {state.toughness(entity)}
    if quality == "card_type":
        types = int(traits.types & CARD_TYPES)
        return {bit for bit in range(types.bit_length()) if types >> bit & 1}
    names = CREATURE_TYPES if traits.keywords & CHANGELING else traits.subtypes
    return {name for name in names if name in CREATURE_TYPES}


@dataclass(eq=False)
class AllAlike(TargetGroup):
    """The targets share a `quality` (CR 115.1, 601.2c).

    It is `controller`, `name`, `mana_value`, `toughness`, `card_type` or `creature_type`.
    """

    quality: str

    def __post_init__(self) -> None:
        index_of(self.quality, _QUALITIES, "quality of targets")

    def allows(self, state: State, ctx: Context, entities: list[int]) -> bool:
        values = [_values(state, entity, self.quality) for entity in entities]
        return len(values) < 2 or bool(set.intersection(*values))


@dataclass(eq=False)
class AllUnlike(TargetGroup):
    """No two of the targets share a `quality`, as for `all_alike` (CR 115.1, 601.2c).

    With `per_player`, each is chosen for its controller, and must keep that one (CR 608.2b).
    """

    quality: str
    per_player: bool = False

    def __post_init__(self) -> None:
        index_of(self.quality, _QUALITIES, "quality of targets")

    def pins_controllers(self) -> bool:
        return self.per_player

    def allows(self, state: State, ctx: Context, entities: list[int]) -> bool:
        values = [_values(state, entity, self.quality) for entity in entities]
        return sum(map(len, values)) == len(set().union(*values))


@dataclass(eq=False)
class TotalAtMost(TargetGroup):
    """A `measure` of the targets adds up to `amount` or less (CR 115.1, 601.2c)."""

    measure: Measure
    amount: Amount

    def allows(self, state: State, ctx: Context, entities: list[int]) -> bool:
        total = sum(self.measure.of(state, ctx, entity) for entity in entities)
        return not entities or total <= self.amount.value(state, ctx)


@dataclass(eq=False)
class DoubleX(Effect):
    """Doubles the value of X for some spells (CR 107.3, 701.10)."""

    what: Selector

    def resolve(self, state: State, ctx: Context) -> None:
        for item in self.what.present_in(state, ctx, STACK):
            play = state.play(item)
            if play is not None:
                doubled = play.copy()
                doubled.x = bounded(play.x * 2)
                state.set_play(item, doubled)
        state.add_chore(RELAYER)
        refresh(state)


@dataclass(eq=False)
class CopyForEachTarget(Effect):
    """You copy a spell or ability for each other matching thing that it could target (CR 707.10d).

    Each copy has a different one as all of its targets. With `one`, you choose just one of them.
    """

    what: Selector
    filter: Filter
    one: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        for original in self.what.last_known(state, ctx):
            play = state.play(original)
            if play is None or state.last_zone(original) != STACK:
                continue
            others = self._others(state, ctx, play)
            for _ in range(min(len(others), 1) if self.one else len(others)):
                target = ask_entity(state, ctx, ctx.controller, "target", others)
                others.remove(target)
                copy_onto_stack(state, original, ctx.controller, False, None, state.ref(target))

    def _others(self, state: State, ctx: Context, play: Context) -> list[int]:
        view = play.copy()
        view.controller = ctx.controller
        found: list[int] | None = None
        ability = cast(Resolvable, play.ability)
        for (first, target), refs in zip(slots_of(ability, play.modes), play.targets, strict=True):
            view.first_slot = first
            if refs:
                legal = [
                    each for each in candidates(state, view, target) if state.ref(each) not in refs
                ]
                found = legal if found is None else [each for each in found if each in legal]
        return [each for each in found or [] if self.filter.matches(state, ctx, each)]


@dataclass(eq=False)
class ModesChosen(Measure):
    """How many times a mode was chosen for a spell or ability (CR 700.2)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        play = state.play(entity)
        return 0 if play is None else len(play.modes)
