"""Changing the targets of a spell or ability, or of its copies (CR 115.7, 707.10d)."""

from dataclasses import dataclass
from typing import cast

from apnap.engine.mechanics.rare.targets import targets_for_all
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.resolution import copy_onto_stack
from apnap.engine.rules.retargeting import (
    change_target,
    choose_new_targets,
    other_targets,
    replace_target,
)
from apnap.engine.rules.targeting import announce_targets, is_legal, slots_of
from apnap.engine.state.abilities import Resolvable
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    NOBODY,
    STACK,
)
from apnap.engine.state.words import Effect, Filter, Selector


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
