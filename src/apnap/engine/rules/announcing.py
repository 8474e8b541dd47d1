"""The choices made in putting a spell or ability on the stack: modes, X, targets (CR 601.2b-d)."""

from typing import final

from mypy_extensions import i64

from apnap.engine.rules.asking import ask, ask_entity, ask_listed, ask_number, question
from apnap.engine.rules.costs import Bill
from apnap.engine.rules.mana_abilities import (
    can_pay_besides_mana,
    pay_besides_mana,
)
from apnap.engine.rules.paying import pay_mana
from apnap.engine.rules.purse import Purse, most_from
from apnap.engine.rules.surveying import means_of
from apnap.engine.rules.targeting import TargetBudget, can_choose, choose_targets
from apnap.engine.rules.uses import count_use, uses_ever, uses_this_turn
from apnap.engine.state.abilities import Cost, Modal, Resolvable
from apnap.engine.state.choice import NUMBERS
from apnap.engine.state.context import MODE_CHOOSER, Context
from apnap.engine.state.inputs import STATUS, UNTRACKED
from apnap.engine.state.settings import AUTO_MANA
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_BE_TARGETED, CANT_PLAY, COST_CHANGE, SPLICE
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import Selector


@final
class _Affordable(TargetBudget):
    def __init__(self, bill: Bill, purse: Purse) -> None:
        self._bill = bill
        self._purse = purse

    def allows(self) -> bool:
        return self._bill.is_affordable(self._purse)


def is_plainly_affordable(state: State, play: Context, cost: Cost, purse: Purse) -> bool:
    """Whether the cost is a simple one, as printed, whose mana plain sources can pay."""
    if not cost.is_simple or not purse.is_as_printed:
        return False
    tapped = state.entity_of(play.source) if cost.tap else i64(NOBODY)
    return purse.surely_pays(cost.mana_cost, None, tapped) and can_pay_besides_mana(
        state, play, cost
    )


def is_foregone(state: State, player: i64, card: i64, ability: Resolvable, cost: Cost) -> bool:
    """Whether a play that has been offered will be carried through, whatever is chosen for it."""
    if not cost.is_plain or ability.modal is not None or len(ability.targets) > 1:
        return False
    if len(ability.targets) == 1 and not (
        ability.targets[0].is_single and ability.targets[0].is_steady
    ):
        return False
    if (
        state.roster().inputs & (STATUS | UNTRACKED)
        or state.redraws
        or state.roster().watches_mana()
    ):
        return False
    if state.is_answered(CANT_BE_TARGETED) or state.mana_mode(player) != AUTO_MANA:
        return False
    if state.is_answered(COST_CHANGE) or state.is_answered(SPLICE) or state.observer is not None:
        return False
    if state.roster().widens_options and not Purse(state, player).is_as_printed:
        return False
    spared = most_from(state.kit(card)) if cost.tap else i64(0)
    is_paid = cost.mana_cost.least == 0 or means_of(state, player).surely_pays(
        cost.mana_cost, spared
    )
    return is_paid and not state.is_answered(CANT_PLAY)


def carry_through(state: State, play: Context, ability: Resolvable, cost: Cost) -> None:
    """Choose targets and pay, for a play that `is_foregone`. There is no way back."""
    tapped = state.entity_of(play.source) if cost.tap else i64(NOBODY)
    is_done = (
        choose_targets(state, play, ability.targets, None)
        and pay_mana(state, play.controller, cost.mana_cost, play, tapped)
        and pay_besides_mana(state, play, cost)
    )
    if not is_done:
        raise AssertionError("a play that was thought certain has failed")


def can_announce(
    state: State, play: Context, ability: Resolvable, bill: Bill, purse: Purse
) -> bool:
    """Whether it can be paid for, and has modes and targets to choose, for some X."""
    least = bill.least_x()
    play.x = least
    is_affordable = bill.is_affordable(purse)
    is_possible = is_affordable and _has_choices_within(state, play, ability, bill, purse)
    if not is_possible and bill.may_have_x() and (is_affordable or bill.is_uneven()):
        for x in range(least + 1, bill.largest_x(purse) + 1):
            play.x = x
            if _suits_x(state, play, ability, bill, purse):
                is_possible = True
                break
    play.x = 0
    return is_possible


def _suits_x(state: State, play: Context, ability: Resolvable, bill: Bill, purse: Purse) -> bool:
    if bill.is_uneven() and not bill.is_affordable(purse):
        return False
    return _has_choices_within(state, play, ability, bill, purse)


def _has_choices_within(
    state: State, play: Context, ability: Resolvable, bill: Bill, purse: Purse
) -> bool:
    if not has_choices(state, play, ability):
        return False
    modal = ability.modal
    if modal is None or not modal.is_priced or play.modes or modal.least.value(state, play) == 0:
        return True
    for mode in _available_modes(state, play, modal):
        if _can_pay_for_mode(play, modal, mode, bill, purse):
            return True
    return False


def has_choices(state: State, play: Context, ability: Resolvable) -> bool:
    if not can_choose(state, play, ability.targets):
        return False
    modal = ability.modal
    if modal is None:
        return True
    for mode in play.modes:
        if not can_choose(state, play, modal.modes[mode].targets):
            return False
    if play.modes:
        return True
    if modal.chooser is not None:
        return len(_able_choosers(state, play, modal, modal.chooser)) > 0
    return _has_modes(state, play, modal)


def _able_choosers(state: State, play: Context, modal: Modal, choosers: Selector) -> list[int]:
    able = []
    view = play.copy()
    for player in choosers.players(state, play):
        view.notes = play.notes.with_refs(MODE_CHOOSER, (player,))
        if _has_modes(state, view, modal):
            able.append(player)
    return able


def _has_modes(state: State, play: Context, modal: Modal) -> bool:
    available = len(_available_modes(state, play, modal))
    return available >= modal.least.value(state, play) or (modal.repeat and available > 0)


def _available_modes(state: State, play: Context, modal: Modal) -> list[int]:
    """A mode that could not get its targets cannot be chosen (CR 700.2a)."""
    count = len(modal.modes)
    modes = [mode for mode in range(count) if can_choose(state, play, modal.modes[mode].targets)]
    if not modal.unchosen:
        return modes
    source = state.recall(play.source)
    if modal.unchosen == "ever":
        return [mode for mode in modes if not uses_ever(state, source, f"mode {mode}")]
    return [mode for mode in modes if not uses_this_turn(state, source, f"mode {mode}")]


def _modes_for_any_x(state: State, play: Context, modal: Modal, bill: Bill | None) -> list[int]:
    """Modes are chosen before X is, and their targets may depend on it (CR 601.2b)."""
    if bill is None or not bill.may_have_x():
        return _available_modes(state, play, modal)
    play.x = bill.least_x()
    modes = _available_modes(state, play, modal)
    for x in range(play.x + 1, bill.largest_x(Purse(state, play.controller)) + 1):
        if len(modes) == len(modal.modes):
            break
        play.x = x
        modes += [mode for mode in _available_modes(state, play, modal) if mode not in modes]
    play.x = 0
    return sorted(modes)


def _costs_of_mode(play: Context, modal: Modal, mode: i64) -> list[Cost]:
    costs = [modal.modes[mode].cost, modal.escalate if play.modes else None]
    return [cost for cost in costs if cost is not None]


def _can_pay_for_mode(play: Context, modal: Modal, mode: i64, bill: Bill, purse: Purse) -> bool:
    before = bill.costs
    bill.costs = before + _costs_of_mode(play, modal, mode)
    is_affordable = is_payable_for_some_x(play, bill, purse)
    bill.costs = before
    return is_affordable


def is_payable_for_some_x(play: Context, bill: Bill, purse: Purse) -> bool:
    """For X as it is being tried, or else for any that is still to be announced."""
    tried = play.x
    least = max(tried, bill.least_x())
    largest = bill.largest_x(purse) if bill.is_uneven() and not tried else least
    is_payable = False
    for x in range(least, max(largest, least) + 1):
        play.x = x
        is_payable = is_payable or bill.is_affordable(purse)
    play.x = tried
    return is_payable


def choose_modes(state: State, play: Context, ability: Resolvable, bill: Bill | None) -> bool:
    """They are asked for in printed order, so that each set of modes is reached one way."""
    modal = ability.modal
    if modal is None:
        return True
    chooser = play.controller
    if modal.chooser is not None:  # CR 700.2e
        able = _able_choosers(state, play, modal, modal.chooser)
        chooser = ask_entity(state, play, play.controller, "player", able)
        if chooser == NOBODY:
            return False
        play.notes = play.notes.with_refs(MODE_CHOOSER, (chooser,))
    least = modal.least.value(state, play)
    room = modal.most.value(state, play)
    left = _modes_for_any_x(state, play, modal, bill)
    while True:
        left = [mode for mode in left if modal.modes[mode].weight <= room]
        if modal.is_priced and bill is not None:
            purse = Purse(state, play.controller)
            left = [mode for mode in left if _can_pay_for_mode(play, modal, mode, bill, purse)]
        if not left:
            break
        still_needed = least - len(play.modes)
        options = left.copy()
        if still_needed <= 0:
            options.append(NOBODY)
        elif not modal.repeat:
            options = options[: max(len(left) - still_needed + 1, 1)]
        if modal.at_random is not None and modal.at_random.holds(state, play):
            mode = i64(options[state.random_below(len(options))])
        else:
            mode = ask_listed(state, play, chooser, "mode", list(modal.modes), options)
        if mode == NOBODY:
            break
        if bill is not None:
            bill.costs += _costs_of_mode(play, modal, mode)
        if modal.unchosen:
            count_use(state, state.recall(play.source), f"mode {mode}")
        play.modes = (*play.modes, mode)
        room -= modal.modes[mode].weight
        left = left[left.index(mode) + (0 if modal.repeat else 1) :]
    return len(play.modes) >= least


def choose_x(state: State, play: Context, ability: Resolvable, bill: Bill) -> bool:
    """CR 107.3a. Values of X that would leave it without legal targets are not offered."""
    if not bill.may_have_x():
        return True
    purse = Purse(state, play.controller)
    largest = bill.largest_x(purse)
    if largest < 0:
        return True
    least = bill.least_x()
    values = []
    if ability.targets or ability.modal is not None or bill.is_uneven() or largest < least:
        for x in range(least, largest + 1):
            play.x = x
            if _suits_x(state, play, ability, bill, purse):
                values.append(x)
        if not values:
            return False
    play.x = 0
    if values and len(values) <= largest - least:
        play.x = ask(state, question(play, play.controller, "x", NUMBERS, values))
    else:
        play.x = ask_number(state, play, play.controller, "x", least, largest)
    return True


def choose_all_targets(state: State, play: Context, ability: Resolvable, bill: Bill | None) -> bool:
    if not ability.targets and ability.modal is None:
        return True
    budget = None
    if bill is not None and bill.may_vary_by_target():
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
