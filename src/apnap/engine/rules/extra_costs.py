"""Announcing the additional costs of a spell, and what is spliced onto it (CR 601.2b, 702.47)."""

from typing import cast, final

from mypy_extensions import i64

from apnap.engine.rules.announcing import can_announce, is_payable_for_some_x
from apnap.engine.rules.asking import ask, ask_entity, ask_listed, question
from apnap.engine.rules.costs import Bill
from apnap.engine.rules.library import reveal
from apnap.engine.rules.mana_abilities import can_pay_besides_mana, pay_besides_mana
from apnap.engine.rules.mana_pool import note_symbols_in
from apnap.engine.rules.proposals import answering_for_play
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.targeting import can_choose
from apnap.engine.state.abilities import Cost, ExtraCost, Modal, Mode, Spell
from apnap.engine.state.choice import YES_NO, FirstPolicy, Policy
from apnap.engine.state.context import SPLICED, Context
from apnap.engine.state.permissions import Splice
from apnap.engine.state.state import State
from apnap.engine.state.statics import SPLICE
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.words import ZERO


@final
class Extras:
    """The additional costs that a caster has a say in. Only viable choices are offered."""

    def __init__(
        self, state: State, play: Context, bill: Bill, extras: list[ExtraCost], needs_flash: bool
    ) -> None:
        self._state = state
        self._play = play
        self._spell = cast(Spell, play.ability)
        self._bill = bill
        self._needs_flash = needs_flash
        self._open: list[ExtraCost] = []
        self._times: list[int] = []
        for extra in extras:
            if extra.holds(state, play):
                if extra.name or extra.instead:
                    self._open.append(extra)
                else:
                    bill.costs.append(extra.cost)

    def can_finish(self, purse: Purse, start: i64 = 0) -> bool:
        """Whether the spell can be cast, for some choice among the costs from `start` on."""
        if start == len(self._open):
            return can_announce(self._state, self._play, self._spell, self._bill, purse)
        extra = self._open[start]
        if self._may_decline(extra) and self.can_finish(purse, start + 1):
            return True
        for cost in (extra.cost, *extra.instead):
            if self._can_finish_with(purse, start, cost):
                return True
        return False

    def _may_decline(self, extra: ExtraCost) -> bool:
        return extra.name != "" and not (extra.gives_flash and self._needs_flash)

    def _can_finish_with(self, purse: Purse, index: i64, cost: Cost) -> bool:
        notes = self._play.notes
        self._add(self._open[index], cost)
        is_possible = self.can_finish(purse, index + 1)
        self._bill.costs.pop()
        self._play.notes = notes
        return is_possible

    def _add(self, extra: ExtraCost, cost: Cost) -> None:
        self._bill.costs.append(cost)
        note_symbols_in(self._play, cost)
        if extra.name:
            notes = self._play.notes
            self._play.notes = notes.with_number(extra.name, notes.number(extra.name) + 1)

    def choose(self) -> bool:
        for index in range(len(self._open)):
            purse = Purse(self._state, self._play.controller)
            if self._open[index].name:
                self._times.append(self._offer(purse, index))
            elif self._choose_one(purse, index):
                self._times.append(1)
            else:
                return False
        return True

    def _offer(self, purse: Purse, index: i64) -> i64:
        extra = self._open[index]
        times = 0
        while self._may_add(extra, times) and self._can_finish_with(purse, index, extra.cost):
            may_stop = (times > 0 or self._may_decline(extra)) and self.can_finish(purse, index + 1)
            values = [1, 0] if may_stop else [1]
            choice = question(self._play, self._play.controller, "extra_cost", YES_NO, values)
            choice.items = [extra]
            if not ask(self._state, choice):
                break
            self._add(extra, extra.cost)
            times += 1
        return times

    def _may_add(self, extra: ExtraCost, times: i64) -> bool:
        """A bill adds up mana, but checks each of its other costs alone."""
        if not times or not extra.repeatable or not extra.cost.parts:
            return extra.repeatable or not times
        twin = self._state.clone()
        policy: Policy | None = FirstPolicy()
        twin.policies = [policy] * twin.player_count
        play = self._play.copy()
        for _ in range(times + 1):
            is_payable = can_pay_besides_mana(twin, play, extra.cost)
            if not is_payable or not pay_besides_mana(twin, play, extra.cost):
                return False
        return True

    def _choose_one(self, purse: Purse, index: i64) -> bool:
        extra = self._open[index]
        costs = [extra.cost, *extra.instead]
        able = [n for n in range(len(costs)) if self._can_finish_with(purse, index, costs[n])]
        if able:
            play = self._play
            chosen = ask_listed(self._state, play, play.controller, "which_cost", list(costs), able)
            self._add(extra, costs[chosen])
        return len(able) > 0

    def follow_up(self) -> None:
        """The spell has become cast."""
        for index in range(len(self._open)):
            effect = self._open[index].then
            if effect is not None and self._times[index]:
                view = self._play.copy()
                view.notes = view.notes.with_number("times", self._times[index])
                effect.resolve(self._state, view)


def splice(state: State, play: Context, bill: Bill) -> None:
    """Each spliced text becomes one more chosen mode of the spell, with its own targets."""
    offers = answering_for_play(state, SPLICE, play)
    while offers:
        purse = Purse(state, play.controller)
        able = [each for each in offers if _can_splice(state, play, bill, purse, each.ability)]
        cards = [state.entity_of(each.ctx.source) for each in able]
        card = ask_entity(state, play, play.controller, "splice", cards, True)
        if card == NOBODY:
            return
        ability = cast(Splice, able[cards.index(card)].ability)
        offers = [each for each in offers if each.ctx.source != state.ref(card)]
        reveal(state, [card])
        play.notes = play.notes.with_refs(SPLICED, (*play.notes.refs_of(SPLICED), state.ref(card)))
        bill.costs.append(ability.cost)
        _add_mode(play, ability.adds)


def _can_splice(state: State, play: Context, bill: Bill, purse: Purse, offer: object) -> bool:
    ability = cast(Splice, offer)
    bill.costs.append(ability.cost)
    is_affordable = is_payable_for_some_x(play, bill, purse)
    bill.costs.pop()
    return is_affordable and can_choose(state, play, ability.adds.targets)  # CR 702.47b


def _add_mode(play: Context, mode: Mode) -> None:
    spell = cast(Spell, play.ability)
    modes = (mode,) if spell.modal is None else (*spell.modal.modes, mode)
    modal = Modal(modes, ZERO, ZERO)
    play.ability = Spell(effect=spell.effect, targets=spell.targets, modal=modal, text=spell.text)
    play.modes = (*play.modes, len(modes) - 1)
