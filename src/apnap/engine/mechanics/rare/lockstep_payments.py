"""Payments that several players, or one player for several objects, are offered together."""

from apnap.engine.mechanics.cost_parts import PayLife
from apnap.engine.mechanics.flow import MayPay
from apnap.engine.rules.asking import ask, ask_entity, question
from apnap.engine.rules.costs import Bill, offer_to_pay
from apnap.engine.rules.life import can_pay_life, pay_life
from apnap.engine.rules.purse import Purse
from apnap.engine.state.choice import YES_NO
from apnap.engine.state.context import NO_NOTES, Context
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY


class _Till:
    """Takes one player's payments. Life is added up, to be paid once everyone has decided."""

    def __init__(self, state: State, player: int, toll: MayPay) -> None:
        self.state, self.player, self.toll = state, player, toll
        self.life_owed = 0

    def _life(self, view: Context) -> int | None:
        """The life that is due, if nothing else is."""
        cost = self.toll.cost
        part = cost.parts[0] if len(cost.parts) == 1 and not cost.mana else None
        if not isinstance(part, PayLife) or self.toll.chooses_x:
            return None
        return view.x if part.amount is None else max(part.amount.value(self.state, view), 0)

    def can_pay(self, view: Context) -> bool:
        state, player = self.state, self.player
        if (life := self._life(view)) is not None:
            return can_pay_life(state, player, self.life_owed + life, None)
        payer = view.copy()
        payer.controller, payer.ability = player, None
        bill = Bill(state, payer, self.toll.cost)
        bill.times = self.toll.times.value(state, view)
        return bill.is_affordable(Purse(state, player))

    def offer(self, view: Context, must: bool) -> bool:
        state, player, toll = self.state, self.player, self.toll
        if (life := self._life(view)) is None:
            times = toll.times.value(state, view)
            return offer_to_pay(state, view, player, toll.cost, times, toll.chooses_x, must)
        offer = question(view, player, "pay", YES_NO, [1] if must else [1, 0])
        offer.items = [toll.cost]
        is_paying = self.can_pay(view) and ask(state, offer) == 1
        self.life_owed += life if is_paying else 0
        return is_paying


def who_pays(state: State, views: list[Context], toll: MayPay) -> list[bool]:
    """For each round of a loop, whether it is paid for. Players decide in turn order (CR 101.4)."""
    paid = [False] * len(views)
    tills = [_Till(state, player, toll) for player in state.players()]
    for till in tills:
        due = [
            at
            for at, view in enumerate(views)
            if not paid[at] and till.player in toll.player.players(state, view)
        ]
        subjects = _subjects(state, [views[at] for at in due])
        if subjects:
            for at in _pay_for_some(state, till, dict(zip(subjects, due, strict=True)), views):
                paid[at] = True
        else:
            for at in due:
                paid[at] = till.offer(views[at], toll.compulsory)
    for till in tills:
        if till.life_owed:
            pay_life(state, till.player, till.life_owed)
    return paid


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
    state: State, till: _Till, rounds: dict[int, int], views: list[Context]
) -> list[int]:
    """The player names the objects to pay for, one at a time."""
    paid: list[int] = []
    while able := [each for each in rounds if till.can_pay(views[rounds[each]])]:
        view = views[rounds[able[0]]].copy()
        view.notes = NO_NOTES  # which would set one of them apart
        subject = ask_entity(state, view, till.player, "pay_for", able, not till.toll.compulsory)
        if subject == NOBODY:
            break
        at = rounds.pop(subject)
        if till.offer(views[at], True):
            paid.append(at)
    return paid
