"""Changing the targets or the controller of a spell, and what several targets must share."""

from dataclasses import dataclass
from typing import cast

from apnap.engine.mechanics.measures import Measure, mana_value
from apnap.engine.mechanics.rare.play_facts import targets_for_all
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.moving import move_all, planned_move
from apnap.engine.rules.questions import applies
from apnap.engine.rules.resolution import copy_onto_stack, counter
from apnap.engine.rules.retargeting import (
    change_target,
    choose_new_targets,
    other_targets,
    replace_target,
)
from apnap.engine.rules.targeting import announce_targets, is_legal, slots_of
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import Resolvable, TargetGroup
from apnap.engine.state.context import Context
from apnap.engine.state.event import COUNTER, TO_BOTTOM
from apnap.engine.state.flags import ABILITY, COPY, RELAYER
from apnap.engine.state.keywords import CHANGELING
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_BE_COUNTERED
from apnap.engine.state.subtypes import CREATURE_TYPES
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CARD_TYPES,
    LIBRARY,
    NOBODY,
    STACK,
    bounded,
    index_of,
)
from apnap.engine.state.words import Amount, Effect, Filter, Selector

_QUALITIES = (
    "controller",
    "name",
    "mana_value",
    "toughness",
    "card_type",
    "creature_type",
    "color",
)


@dataclass(eq=False)
class ChangeTargets(Effect):
    """You may choose new targets for spells or abilities (CR 115.7d).

    With `one`, you change one target if you can, to one of `to` if that is given (CR 115.7b).
    With `every`, you change all of them or, if you cannot, none (CR 115.7a). With `at_random`, each
    is selected again by chance, and may stay as it is. A `chooser` takes your place.
    """

    what: Selector
    one: bool = False
    to: Selector | None = None
    every: bool = False
    at_random: bool = False
    chooser: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for item in self.what.present_in(state, ctx, STACK):
            before = state.play(item)
            if before is None or not isinstance(before.ability, Resolvable):
                continue
            play = before.copy()
            play.controller = state.controller(item)
            allowed = None if self.to is None else self.to.present(state, ctx)
            for chooser in self.chooser.players(state, ctx)[:1]:
                if self.one:
                    change_target(state, play, item, chooser, allowed)
                elif not self.every and not self.at_random:
                    choose_new_targets(state, play, item, chooser)
                elif not self._change_each(state, play, item, chooser, allowed):
                    play.targets, play.notes = before.targets, before.notes
            changed = before.copy()
            changed.targets, changed.notes = play.targets, play.notes
            state.set_play(item, changed)
            old = {ref for slot in before.targets for ref in slot}
            play.targets = tuple(tuple(r for r in slot if r not in old) for slot in play.targets)
            announce_targets(state, item, play, is_played=False)

    def _change_each(
        self, state: State, play: Context, item: int, chooser: int, allowed: list[int] | None
    ) -> bool:
        slots = slots_of(cast(Resolvable, play.ability), play.modes)
        for slot, (first, target) in enumerate(slots[: len(play.targets)]):
            play.first_slot = first
            for place, ref in enumerate(play.targets[slot]):
                others = other_targets(state, play, item, target, slot, place)
                present = state.find(ref)
                if self.at_random and present != NOBODY and is_legal(state, play, target, present):
                    others.append(present)
                others = [each for each in others if allowed is None or each in allowed]
                if not others:
                    return False
                if self.at_random:
                    new = others[state.random_below(len(others))]
                else:
                    new = ask_entity(state, play, chooser, "new_target", others)
                replace_target(state, play, target, slot, place, new)
        return True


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
    if quality in ("card_type", "color"):
        types = int(traits.colors if quality == "color" else traits.types & CARD_TYPES)
        return {bit for bit in range(types.bit_length()) if types >> bit & 1}
    names = CREATURE_TYPES if traits.keywords & CHANGELING else traits.subtypes
    return {name for name in names if name in CREATURE_TYPES}


@dataclass(eq=False)
class AllAlike(TargetGroup):
    """The targets share a `quality` (CR 115.1, 601.2c).

    It is `controller`, `name`, `mana_value`, `toughness`, `card_type`, `creature_type` or `color`.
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
    A `player` takes your place.
    """

    what: Selector
    filter: Filter
    one: bool = False
    player: Selector = YOU

    def resolve(self, state: State, ctx: Context) -> None:
        for original in self.what.last_known(state, ctx):
            play = state.play(original)
            if play is None or state.last_zone(original) != STACK:
                continue
            for player in self.player.players(state, ctx):
                others = targets_for_all(state, play, player)
                others = [each for each in others if self.filter.matches(state, ctx, each)]
                for _ in range(min(len(others), 1) if self.one else len(others)):
                    target = ask_entity(state, ctx, player, "target", others)
                    others.remove(target)
                    copy_onto_stack(state, original, player, False, None, state.ref(target))


@dataclass(eq=False)
class ModesChosen(Measure):
    """How many times a mode was chosen for a spell or ability (CR 700.2)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        play = state.play(entity)
        return 0 if play is None else len(play.modes)


@dataclass(eq=False)
class SetX(Effect):
    """The value of X becomes `amount` for some spells or abilities (CR 107.3)."""

    what: Selector
    amount: Amount

    def resolve(self, state: State, ctx: Context) -> None:
        for item in self.what.present_in(state, ctx, STACK):
            if (play := state.play(item)) is not None:
                changed = play.copy()
                changed.x = self.amount.value(state, ctx)
                state.set_play(item, changed)
        state.add_chore(RELAYER)
        refresh(state)


@dataclass(eq=False)
class CounterAndTake(Effect):
    """Counters spells, whose cards go to the `bottom` of a library or to your `battlefield`.

    That is in place of the graveyard (CR 614.1a, 701.6a).
    """

    what: Selector
    to: str

    def __post_init__(self) -> None:
        index_of(self.to, ("bottom", "battlefield"), "place for a countered card")

    def resolve(self, state: State, ctx: Context) -> None:
        for item in self.what.present_in(state, ctx, STACK):
            ref = state.ref(item)
            if state.has_flag(item, COPY | ABILITY) or applies(state, CANT_BE_COUNTERED, item):
                counter(state, item, ctx)
                continue
            announce(state, COUNTER, ref, ctx.source, state.controller(item))
            move = planned_move(state, item, LIBRARY if self.to == "bottom" else BATTLEFIELD)
            if self.to == "bottom":
                move.flags |= TO_BOTTOM
            else:
                move.player = ctx.controller
            move_all(state, [move], ctx)
            ctx.acted_on(ref)
