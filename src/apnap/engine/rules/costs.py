"""Working out and paying the total cost of a spell or ability (CR 601.2f-h), and other costs."""

from typing import Final, cast, final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.rules.asking import ask, ask_entity, ask_number, question
from apnap.engine.rules.attempts import Attempt
from apnap.engine.rules.commanders import commander_tax
from apnap.engine.rules.mana_abilities import can_pay_besides_mana, pay_besides_mana
from apnap.engine.rules.mana_pool import note_symbols_in
from apnap.engine.rules.paying import pay_mana
from apnap.engine.rules.pricing import (
    adjusted_by,
    adjusted_by_others,
    as_payable,
    freedom_of,
    is_spent_freely,
)
from apnap.engine.rules.proposals import applies_to_play, play_matches
from apnap.engine.rules.purse import Purse
from apnap.engine.rules.snow import SnowPayment, pay_with_snow
from apnap.engine.rules.standing_in import StandIns, free_candidates, set_aside
from apnap.engine.state.abilities import Cost, Resolvable, Spell
from apnap.engine.state.choice import YES_NO
from apnap.engine.state.context import COLORLESS_IN_COST, PROMISED, SET_ASIDE, X_IN_COST, Context
from apnap.engine.state.easing import Contribution, Relief
from apnap.engine.state.inputs import UNTRACKED
from apnap.engine.state.mana_cost import FREE, ManaCost
from apnap.engine.state.permissions import AS_IT_IS, MayPlay
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.statics import (
    CANT_BE_TARGETED,
    CANT_PLAY,
    COST_CHANGE,
    INCREASING,
    MANA_COST_CHANGE,
    REDUCING,
    SETTING,
    SUBSTITUTING,
    CostRule,
    RuleChange,
)
from apnap.engine.state.terms import COMMAND, EXILE, GRAVEYARD, HAND, LARGEST_NUMBER, NOBODY
from apnap.engine.state.words import HURTS, NEEDS_DECISION

_NO_RULES: Final[list[CostRule]] = []


@final
@mypyc_attr(free_list_len=1)
class Bill:
    """The costs that a spell or ability has gathered so far, and the terms that it is played on."""

    def __init__(self, state: State, play: Context, cost: Cost) -> None:
        self._state = state
        self._play = play
        self.costs = [cost]
        self.times: i64 = 1  # that its mana is due
        self.freedom: i64 = AS_IT_IS
        self.granted_rules: tuple[CostRule, ...] = ()
        self.limits: tuple[Active, ...] = ()  # the permissions that the spell must keep to

    def is_adjustable(self) -> bool:
        return self._has_rules() or self._is_eased()

    def may_vary_by_target(self) -> bool:
        return self._is_eased() or self._rules_read(UNTRACKED)

    def _rules_read(self, inputs: i64) -> bool:
        """Whether a rule that may change it has one of these inputs."""
        for own in self._own_rules():
            if own.inputs & inputs:
                return True
        for active in self._state.roster().rule_changes:
            question = active.ability.question
            if question == COST_CHANGE or question == MANA_COST_CHANGE:
                if cast(RuleChange, active.ability).inputs & inputs:
                    return True
        return False

    def _has_rules(self) -> bool:
        return self._state.roster().cost_stages | self._own_stages() != 0

    def _own_stages(self) -> i64:
        if self.granted_rules or not isinstance(self._play.ability, Spell):
            return -1 if self.granted_rules else 0
        return self._state.kit(self._state.entity_of(self._play.source)).own_cost_stages

    def _is_eased(self) -> bool:
        for cost in self.costs:
            if cost.is_eased:
                return True
        return False

    def _snow(self) -> i64:
        count: i64 = 0
        for cost in self.costs:
            count += cost.snow
        return count * self.times

    def _contribution(self) -> Contribution | None:
        for cost in self.costs:
            for part in cost.easings:
                if isinstance(part, Contribution):
                    return part
        return None

    def _own_rules(self) -> list[CostRule]:
        if not isinstance(self._play.ability, Spell):
            return _NO_RULES
        own = self._state.traits(self._state.entity_of(self._play.source)).kit.own_cost_rules
        return own + list(self.granted_rules) if self.granted_rules else own

    # The total cost

    def total_mana(self) -> ManaCost:
        mana = self.costs[0].mana_cost
        for index in range(1, len(self.costs)):
            mana = mana.plus(self.costs[index].mana_cost)
        if self._play.cast_from == COMMAND:
            mana = mana.with_generic(mana.generic + commander_tax(self._state, self._play))
        for_x = mana.x_count * self._play.x
        if for_x:
            mana = mana.with_generic(mana.generic + for_x)
        if self.times != 1:
            mana = _repeated(mana, self.times)
        if self.is_adjustable():
            outer = self._state.propose(self._play)
            mana = self._adjusted(mana, INCREASING)
            before_reductions = mana.generic
            for cost in self.costs:
                for easing in cost.easings:
                    mana = easing.lessened(self._state, self._play, mana)
            mana = self._adjusted(mana, REDUCING)
            for_x = max(for_x - (before_reductions - mana.generic), 0)
            is_eased = self._is_eased()
            if is_eased and self._snow() > max(mana.generic, 0):  # CR 107.4h
                mana = mana.with_generic(self._snow())
            mana = self._adjusted(self._adjusted(mana, SETTING), SUBSTITUTING)
            contribution = self._contribution() if is_eased else None
            if contribution is not None:
                mana = contribution.left_to_pay(self._state, self._play, mana)
            self._state.propose(outer)
        if for_x and self.costs[0].x_mana:
            mana = mana.with_generic(mana.generic - for_x)
            for _ in range(for_x):
                mana = mana.plus(self.costs[0].x_cost)
        return mana

    def _adjusted(self, mana: ManaCost, stage: i64) -> ManaCost:
        state = self._state
        play = self._play
        if self._own_stages() >> stage & 1:
            for own in self._own_rules():
                if own.stage() == stage and own.holds(state, play):
                    mana = adjusted_by(state, own, play, play, mana)
        if state.roster().cost_stages >> stage & 1:
            return adjusted_by_others(state, play, mana, stage)
        return mana

    def _freedom(self) -> i64:
        if not is_spent_freely(self._state):
            return self.freedom
        return max(self.freedom, freedom_of(self._state, self._play))

    def _tapped_source(self) -> i64:
        for cost in self.costs:
            if cost.tap:
                return self._state.entity_of(self._play.source)
        return NOBODY

    # Whether it can be paid

    def is_affordable(self, purse: Purse) -> bool:
        """Whether the play, as far as it has been announced, is allowed and can be paid for."""
        for cost in self.costs:
            if not can_pay_besides_mana(self._state, self._play, cost):
                return False
        if not self._is_allowed() or not self._can_pay_mana(purse):
            return False
        purse.is_doubtful = purse.is_doubtful or self._is_doubtful(purse)
        return True

    def _is_doubtful(self, purse: Purse) -> bool:
        """Whether the play may yet turn out impossible, which only a rehearsal can tell."""
        if (len(self.costs) > 1 or self.costs[0].parts) and self._may_compete(purse):
            return True
        if purse.may_run_out_of_life(self.costs[0].mana_cost):
            return True
        ability = self._play.ability
        if not isinstance(ability, Resolvable):
            return False
        is_aimed = len(ability.targets) > 0 or ability.modal is not None
        origin = self._play.cast_from
        if is_aimed and self._rules_read(UNTRACKED | (i64(0) if origin == NOBODY else 1 << origin)):
            if not self._is_cheapest_unaimed(ability):
                return True  # the price may depend on the targets, or on where the card is
        if (origin == GRAVEYARD or origin == EXILE) and self._rules_read(1 << origin):
            return True  # the card itself may have been counted there
        if is_aimed and isinstance(ability, Spell):  # on the stack, it may limit its own targets
            for own in self._state.kit(self._state.entity_of(self._play.source)).watching:
                if own.question == CANT_BE_TARGETED:
                    return True
        if origin != NOBODY and self._state.roster().zones_watched >> origin & 1:
            # Moving the card changes a permanent, which a target, the price or mana may depend on.
            return is_aimed or self._has_rules() or not purse.means.is_simple
        return False

    def _is_cheapest_unaimed(self, ability: Resolvable) -> bool:
        """Whether it needs no target, and only its own rules change its price, which they raise."""
        if ability.modal is not None or self._state.is_answered(COST_CHANGE):
            return False
        for target in ability.targets:
            if target.least.value(self._state, self._play) > 0:
                return False
        for own in self._own_rules():
            if own.stage() != INCREASING:
                return False
        return True

    def _may_compete(self, purse: Purse) -> bool:
        """Whether paying one of the costs might use up what another needs."""
        count: i64 = 0
        burdens: i64 = 0
        for cost in self.costs:
            for part in cost.part_list:
                count += 1
                burdens |= 1 << part.burden()
        if count > 1 and burdens >> NEEDS_DECISION & 1:
            return True
        if not count:
            return False
        mana = self.total_mana()
        if not mana.least:
            return False
        if self._taps_others():
            return True
        if not self._is_eased() and purse.surely_pays(mana, self._play, self._tapped_source()):
            return False
        return burdens >> HURTS & 1 != 0 or not purse.means.is_simple  # a source may hurt as well

    def _is_allowed(self) -> bool:
        """CR 601.2e."""
        for active in self.limits:
            wanted = cast(MayPlay, active.ability).spell
            if not play_matches(self._state, active.ctx, wanted, self._play):
                return False
        return not applies_to_play(self._state, CANT_PLAY, self._play)

    def _can_pay_mana(self, purse: Purse) -> bool:
        tapped = self._tapped_source()
        if self._is_eased():
            relief = self._unchosen_relief()
            if relief is not None:
                return self._can_pay_with_some(purse, relief)
            if self._snow():
                payment = SnowPayment(self._state, self._play, tapped)
                total = as_payable(self.total_mana(), self._freedom())
                return payment.payable_way(total, self._snow()) is not None
            stand_ins = StandIns(self._state, self._play, self.costs, tapped, self._freedom())
            if stand_ins.parts:
                return stand_ins.can_cover(self.total_mana())
        return purse.can_pay(as_payable(self.total_mana(), self._freedom()), self._play, tapped)

    def _unchosen_relief(self) -> Relief | None:
        for cost in self.costs:
            for part in cost.easings:
                if isinstance(part, Relief) and not part.stands_in():
                    if not self._play.notes.has(part.note()):
                        return part
        return None

    def _can_pay_with_some(self, purse: Purse, relief: Relief) -> bool:
        cards = free_candidates(self._state, self._play, relief, self._tapped_source())
        if relief.fewest() == 0 and self._can_pay_with(purse, relief, []):
            return True
        for card in cards:
            if self._can_pay_with(purse, relief, self._with_the_rest(relief, card, cards)):
                return True
        return False

    def _with_the_rest(self, relief: Relief, card: i64, cards: list[int]) -> list[int]:
        """A card and as many others as may join it."""
        play = self._play
        room = relief.limit(self._state, play) - len(play.notes.refs_of(relief.note()))
        return [card, *[other for other in cards if other != card]][:room]

    def _can_pay_with(self, purse: Purse, relief: Relief, cards: list[int]) -> bool:
        notes = self._play.notes
        set_aside(self._state, self._play, relief, cards)
        is_payable = self._can_pay_mana(purse)
        self._play.notes = notes
        return is_payable

    # X

    def may_have_x(self) -> bool:
        for cost in self.costs:
            if cost.mana_cost.x_count or cost.parts or cost.most_x is not None:
                return True
        return False

    def is_uneven(self) -> bool:
        """Whether some X may be possible though a smaller one is not."""
        if self.limits or self._state.is_answered(CANT_PLAY):
            return True
        for cost in self.costs:
            for part in cost.part_list:
                if part.is_uneven():
                    return True
        return False

    def least_x(self) -> i64:
        least: i64 = 0
        for cost in self.costs:
            least = max(least, cost.least_x)
        return least

    def largest_x(self, purse: Purse) -> i64:
        """The largest X that can be paid for, or -1 if the costs have no X to announce."""
        play = self._play
        largest: i64 = -1
        has_mana_x = False
        for cost in self.costs:
            has_mana_x = has_mana_x or cost.mana_cost.x_count > 0
            for part in cost.part_list:
                largest = _lesser_limit(largest, part.largest_x(self._state, play))
        for cost in self.costs:
            if cost.most_x is not None:
                largest = _lesser_limit(largest, max(cost.most_x.value(self._state, play), 0))
        if not has_mana_x:
            return largest

        # Double X while it can be paid, then halve the gap.
        announced = play.x
        payable: i64 = 0
        unpayable: i64 = 1
        while (largest < 0 or unpayable <= largest) and self._can_pay_x(purse, unpayable):
            payable = unpayable
            unpayable *= 2
        if largest >= 0:
            unpayable = min(unpayable, largest + 1)
        while unpayable - payable > 1:
            middle = (payable + unpayable) // 2
            if self._can_pay_x(purse, middle):
                payable = middle
            else:
                unpayable = middle
        play.x = announced
        return payable

    def _can_pay_x(self, purse: Purse, x: i64) -> bool:
        self._play.x = x
        return x <= LARGEST_NUMBER and self._can_pay_mana(purse)

    # Paying

    def pay(self) -> bool:
        if self._is_eased():
            return self.pay_in_mana() and self._pay_the_rest()
        mana = as_payable(self.total_mana(), self._freedom())
        if mana.least and self._taps_others():
            return self._pay_either_way(mana)
        return self._pay_mana(mana) and self._pay_the_rest()

    def pay_in_mana(self) -> bool:
        """Pay the mana alone, with whatever eases it."""
        state = self._state
        play = self._play
        if not self._is_eased():
            return self._pay_mana(as_payable(self.total_mana(), self._freedom()))
        contribution = self._contribution()
        if contribution is not None:
            contribution.settle(state, play, self.total_mana, self._can_pay_mana_now)
        reliefs: list[Relief] = []
        relief = self._unchosen_relief()
        while relief is not None:
            if not self._choose_for(relief):
                return False
            reliefs.append(relief)
            relief = self._unchosen_relief()
        stand_ins = StandIns(state, play, self.costs, self._tapped_source(), self._freedom())
        mana = stand_ins.choose(self.total_mana())
        if not self._pay_mana(as_payable(mana, self._freedom())):
            return False
        play.notes = play.notes.with_refs(SET_ASIDE, ()).with_refs(PROMISED, ())
        for each in stand_ins.parts + reliefs:
            cards = [state.find(ref) for ref in play.notes.refs_of(each.note())]
            if NOBODY in cards:
                return False
            each.give_up(state, play, cards)
        return True

    def _choose_for(self, relief: Relief) -> bool:
        state = self._state
        play = self._play
        purse = Purse(state, play.controller)
        set_aside(state, play, relief, [])
        for count in range(relief.limit(state, play)):
            cards = free_candidates(state, play, relief, self._tapped_source())
            options = [
                card
                for card in cards
                if self._can_pay_with(purse, relief, self._with_the_rest(relief, card, cards))
            ]
            may_stop = count >= relief.fewest() and self._can_pay_mana(purse)
            card = ask_entity(state, play, play.controller, relief.kind(), options, may_stop)
            if card == NOBODY:
                return may_stop
            if state.zone(card) == HAND:  # it is about to be public, so a redraw must leave it be
                state.set_seen_by(card, state.every_seat())
            set_aside(state, play, relief, [card])
        return True

    def _can_pay_mana_now(self) -> bool:
        return self._can_pay_mana(Purse(self._state, self._play.controller))

    def _pay_mana(self, mana: ManaCost) -> bool:
        play = self._play
        if self._snow():
            return pay_with_snow(self._state, play, mana, self._snow(), self._tapped_source())
        return pay_mana(self._state, play.controller, mana, play, self._tapped_source())

    def _pay_the_rest(self) -> bool:
        for cost in self.costs:
            if not pay_besides_mana(self._state, self._play, cost):
                return False
        return True

    def _taps_others(self) -> bool:
        for cost in self.costs:
            for part in cost.part_list:
                if part.taps_permanents():
                    return True
        return False

    def _pay_either_way(self, mana: ManaCost) -> bool:
        """If the mana used up what had to be tapped, start again with the tapping."""
        play = self._play
        notes = play.notes
        moved = play.moved
        attempt = Attempt(self._state)
        if attempt.finish(self._pay_mana(mana) and self._pay_the_rest()):
            return True
        play.notes = notes
        play.moved = moved
        return self._pay_the_rest() and self._pay_mana(mana)


def _lesser_limit(first: i64, second: i64) -> i64:
    """Of two limits, where -1 is none."""
    return max(first, second) if first < 0 or second < 0 else min(first, second)


def _repeated(once: ManaCost, times: i64) -> ManaCost:
    if not once.pips and not once.flexible:
        return once.with_generic(once.generic * max(times, 0))
    mana = FREE
    for _ in range(times):
        mana = mana.plus(once)
    return mana


def offer_to_pay(
    state: State,
    ctx: Context,
    player: i64,
    cost: Cost,
    times: i64 = 1,
    chooses_x: bool = False,
    must: bool = False,
) -> bool:
    """Let a player pay a cost during a resolution (CR 118.12). Its mana is due `times` over."""
    payer = ctx.copy()
    payer.controller = player
    payer.ability = None  # it is the cost of no spell or ability
    bill = Bill(state, payer, cost)
    bill.times = times
    payer.notes = payer.notes.without(X_IN_COST).without(COLORLESS_IN_COST)
    note_symbols_in(payer, cost)
    if chooses_x:
        payer.x = cost.least_x
    purse = Purse(state, player)
    if not bill.is_affordable(purse):
        return False
    offer = question(ctx, player, "pay", YES_NO, [1] if must else [1, 0])
    is_as_printed = times == 1 and (chooses_x or not cost.mana_cost.x_count)
    offer.items = [cost] if is_as_printed else [bill.total_mana(), *cost.parts]
    if ask(state, offer) == 0:
        return False
    if chooses_x:  # CR 107.3f
        payer.x = ask_number(state, ctx, player, "x", payer.x, max(bill.largest_x(purse), payer.x))
    attempt = Attempt(state)
    is_paid = bill.pay()
    if is_paid:
        ctx.x = payer.x
        ctx.notes = payer.notes
        for part in cost.easings:  # so that the same cost can be paid again
            if isinstance(part, Relief):
                ctx.notes = ctx.notes.without(part.note())
        ctx.moved = payer.moved
    return attempt.finish(is_paid)
