"""The choices made in putting a spell or ability on the stack: modes, X, targets (CR 601.2b-d)."""

from typing import final

from apnap.engine.rules.asking import ask, ask_listed, ask_number, question
from apnap.engine.rules.costs import Bill
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.targeting import TargetBudget, can_choose, choose_targets
from apnap.engine.state.abilities import Modal, Resolvable
from apnap.engine.state.choice import NUMBERS
from apnap.engine.state.context import Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY


@final
class _Affordable(TargetBudget):
    def __init__(self, bill: Bill, purse: Purse) -> None:
        self._bill = bill
        self._purse = purse

    def allows(self) -> bool:
        return self._bill.is_affordable(self._purse)


def can_announce(
    state: State, play: Context, ability: Resolvable, bill: Bill, purse: Purse
) -> bool:
    """Whether there are modes and targets to choose, for some X that can be paid."""
    if has_choices(state, play, ability):
        return True
    is_possible = False
    for x in range(1, bill.largest_x(purse) + 1):
        play.x = x
        if has_choices(state, play, ability):
            is_possible = True
            break
    play.x = 0
    return is_possible


def has_choices(state: State, play: Context, ability: Resolvable) -> bool:
    if not can_choose(state, play, ability.targets):
        return False
    modal = ability.modal
    if modal is None:
        return True
    for mode in play.modes:
        if not can_choose(state, play, modal.modes[mode].targets):
            return False
    available = len(_available_modes(state, play, modal))
    return available >= modal.least.value(state, play) or (modal.repeat and available > 0)


def _available_modes(state: State, play: Context, modal: Modal) -> list[int]:
    """A mode that could not get its targets cannot be chosen (CR 700.2a)."""
    count = len(modal.modes)
    return [mode for mode in range(count) if can_choose(state, play, modal.modes[mode].targets)]


def _modes_for_any_x(state: State, play: Context, modal: Modal, bill: Bill | None) -> list[int]:
    """Modes are chosen before X is, and their targets may depend on it (CR 601.2b)."""
    modes = _available_modes(state, play, modal)
    if bill is None or not bill.may_have_x():
        return modes
    for x in range(1, bill.largest_x(Purse(state, play.controller)) + 1):
        if len(modes) == len(modal.modes):
            break
        play.x = x
        modes += [mode for mode in _available_modes(state, play, modal) if mode not in modes]
    play.x = 0
    return sorted(modes)


def choose_modes(state: State, play: Context, ability: Resolvable, bill: Bill | None) -> bool:
    """They are asked for in printed order, so that each set of modes is reached one way."""
    modal = ability.modal
    if modal is None:
        return True
    least = modal.least.value(state, play)
    most = modal.most.value(state, play)
    left = _modes_for_any_x(state, play, modal, bill)
    while len(play.modes) < most and left:
        still_needed = least - len(play.modes)
        options = left.copy()
        if still_needed <= 0:
            options.append(NOBODY)
        elif not modal.repeat:
            options = options[: max(len(left) - still_needed + 1, 1)]
        mode = ask_listed(state, play, play.controller, "mode", list(modal.modes), options)
        if mode == NOBODY:
            break
        play.modes = (*play.modes, mode)
        left = left[left.index(mode) + (0 if modal.repeat else 1) :]
    return len(play.modes) >= least


def choose_x(state: State, play: Context, ability: Resolvable, bill: Bill) -> bool:
    """CR 107.3a. Values of X that would leave it without legal targets are not offered."""
    if not bill.may_have_x():
        return True
    largest = bill.largest_x(Purse(state, play.controller))
    if largest < 0:
        return True
    values = []
    if ability.targets or ability.modal is not None:
        for x in range(largest + 1):
            play.x = x
            if has_choices(state, play, ability):
                values.append(x)
        if not values:
            return False
    play.x = 0
    if values and len(values) <= largest:
        play.x = ask(state, question(play, play.controller, "x", NUMBERS, values))
    else:
        play.x = ask_number(state, play, play.controller, "x", 0, largest)
    return True


def choose_all_targets(state: State, play: Context, ability: Resolvable, bill: Bill | None) -> bool:
    if not ability.targets and ability.modal is None:
        return True
    budget = None
    if bill is not None and bill.is_adjustable():
        budget = _Affordable(bill, Purse(state, play.controller))
    play.forget_targets()
    if not choose_targets(state, play, ability.targets, budget):
        return False
    if ability.modal is not None:
        for mode in play.modes:
            play.first_slot = len(play.targets)
            if not choose_targets(state, play, ability.modal.modes[mode].targets, budget):
                return False
        play.first_slot = 0
    return True
