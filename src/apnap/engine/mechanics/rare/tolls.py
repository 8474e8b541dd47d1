"""Payments that several players, or one player for several objects, are offered together."""

from apnap.engine.mechanics.flow import MayPay
from apnap.engine.rules.asking import ask_entity
from apnap.engine.rules.costs import Bill, offer_to_pay
from apnap.engine.rules.purse import Purse
from apnap.engine.state.context import NO_NOTES, Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY


def who_pays(state: State, views: list[Context], toll: MayPay) -> list[bool]:
    """For each round of a loop, whether it is paid for. Players decide in turn order (CR 101.4)."""
    paid = [False] * len(views)
    for player in state.players():
        due = [
            at
            for at, view in enumerate(views)
            if not paid[at] and player in toll.player.players(state, view)
        ]
        subjects = _subjects(state, [views[at] for at in due])
        if subjects:
            for at in _pay_for_some(
                state, player, toll, dict(zip(subjects, due, strict=True)), views
            ):
                paid[at] = True
        else:
            for at in due:
                paid[at] = _offer(state, views[at], player, toll, toll.compulsory)
    return paid


def _offer(state: State, view: Context, player: int, toll: MayPay, must: bool) -> bool:
    times = toll.times.value(state, view)
    return offer_to_pay(state, view, player, toll.cost, times, toll.chooses_x, must)


def _subjects(state: State, views: list[Context]) -> list[int]:
    """The objects that tell several rounds apart, if there are such."""
    for name in views[0].notes.refs if len(views) > 1 else ():
        noted = [view.notes.refs_of(name)[-1:] for view in views]
        found = [state.find(ref) for refs in noted for ref in refs]
        are_objects = all(each != NOBODY and not state.is_player(each) for each in found)
        if are_objects and len(set(found)) == len(views):
            return found
    return []


def _pay_for_some(
    state: State, player: int, toll: MayPay, rounds: dict[int, int], views: list[Context]
) -> list[int]:
    """The player names the objects to pay for, one at a time."""
    paid: list[int] = []
    while able := [each for each in rounds if _can_pay(state, views[rounds[each]], player, toll)]:
        view = views[rounds[able[0]]].copy()
        view.notes = NO_NOTES  # which would set one of them apart
        subject = ask_entity(state, view, player, "pay_for", able, not toll.compulsory)
        if subject == NOBODY:
            break
        at = rounds.pop(subject)
        if _offer(state, views[at], player, toll, True):
            paid.append(at)
    return paid


def _can_pay(state: State, view: Context, player: int, toll: MayPay) -> bool:
    payer = view.copy()
    payer.controller, payer.ability = player, None
    bill = Bill(state, payer, toll.cost)
    bill.times = toll.times.value(state, view)
    return bill.is_affordable(Purse(state, player))
