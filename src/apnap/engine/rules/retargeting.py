"""Changing the targets of a spell or ability that is on the stack (CR 115.7)."""

from typing import cast

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.targeting import candidates, fits_group, pin_controllers, slots_of
from apnap.engine.state.abilities import Resolvable, Target
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY


def choose_new_targets(state: State, play: Context, item: i64, chooser: i64) -> None:
    """Each target may be left as it is, legal or not, or changed to a legal one (CR 115.7d)."""
    slots = slots_of(cast(Resolvable, play.ability), play.modes)
    for slot in range(min(len(slots), len(play.targets))):
        play.first_slot, target = slots[slot]
        for place in range(len(play.targets[slot])):
            others = other_targets(state, play, item, target, slot, place)
            entity = ask_entity(state, play, chooser, "new_target", others, True)
            if entity != NOBODY:
                replace_target(state, play, target, slot, place, entity)
    play.first_slot = 0


def change_target(
    state: State, play: Context, item: i64, chooser: i64, allowed: list[int] | None
) -> None:
    """One target is changed to another legal one, if any can be (CR 115.7a-b)."""
    slots = slots_of(cast(Resolvable, play.ability), play.modes)
    places: list[tuple[int, int, list[int]]] = []
    for slot in range(min(len(slots), len(play.targets))):
        play.first_slot, target = slots[slot]
        for place in range(len(play.targets[slot])):
            others = other_targets(state, play, item, target, slot, place)
            others = [each for each in others if allowed is None or each in allowed]
            if others:
                places.append((slot, place, others))
    play.first_slot = 0
    for index in range(len(places)):
        slot, place, others = places[index]
        entity = ask_entity(state, play, chooser, "new_target", others, index + 1 < len(places))
        if entity != NOBODY:
            replace_target(state, play, slots[slot][1], slot, place, entity)
            return


def other_targets(
    state: State, play: Context, item: i64, target: Target, slot: i64, place: i64
) -> list[int]:
    refs = play.targets[slot]
    kept = refs[:place] + refs[place + 1 :]
    return [
        entity
        for entity in candidates(state, play, target)
        if entity != item  # CR 115.5
        and state.ref(entity) not in refs
        and fits_group(state, play, target, (*kept, state.ref(entity)))
    ]


def replace_target(
    state: State, play: Context, target: Target, slot: i64, place: i64, new: i64
) -> None:
    refs = list(play.targets[slot])
    refs[place] = state.ref(new)
    play.targets = (*play.targets[:slot], tuple(refs), *play.targets[slot + 1 :])
    pin_controllers(state, play, target, (refs[place],))
