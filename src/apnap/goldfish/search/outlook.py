"""Proves that a line cannot reach what a property needs, by playing a kinder game ahead.

What cannot be reached there cannot be reached at all. If anything wild can be done, nothing is
proved. Every way to spend that game's mana is tried, and if those are too many, none is spent.
"""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.rules.mana_abilities import can_tap
from apnap.engine.state.card import Card
from apnap.engine.state.flags import LANDS_PLAYED, PHASED_OUT
from apnap.engine.state.hashing import KEY_MASK, mix
from apnap.engine.state.mana_cost import PLENTY, total_of, types_in
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    BATTLEFIELD,
    COMMAND,
    DRAW,
    EXILE,
    GRAVEYARD,
    HAND,
    LAND,
    LIBRARY,
    MAIN1,
    MAIN2,
    NOBODY,
    PAST,
    SIDEBOARD,
)
from apnap.goldfish.search.chronicle import CAST, ENTER, OPPONENT, PLAYER, entries
from apnap.goldfish.search.gains import NEXT_TURN, Promises, source_of, union
from apnap.goldfish.search.needs import LANDS, MANA, PERMANENTS, TO_HOLD, Need
from apnap.goldfish.search.sketch import Sketch

_MOST_SKETCHES: Final = 400
_SKETCHES_IF_WILD: Final = 40  # They only decide how soon the line is tried.


@final
class Outlook:
    """For a game that waits between steps, with the stack empty."""

    def __init__(self, state: State, promises: Promises, needs: list[Need]) -> None:
        self._state = state
        self._promises = promises
        self._needs = needs
        self.is_wild = False
        self._unreached: Need | None = None
        self._sketches_left: i64 = _MOST_SKETCHES
        self._tried: set[int] = set()
        self._library = 0  # its cards, once a pick has asked

    def first_hopeless(self) -> Need | None:
        need = self.first_unreached()
        return None if self.is_wild else need

    def first_unreached(self) -> Need | None:
        """As if what is wild gained nothing. `is_wild` then says whether there was any."""
        state = self._state
        if state.has_extra_steps() or state.flagged_from(state.first(0, PAST), PHASED_OUT):
            return None
        if state.count(OPPONENT, BATTLEFIELD):  # The cards were read as if there were none.
            return None
        if self._can_meet(self._sketch(True), self._needs, 0):
            return None
        if self._sketches_left <= 0 and not self.is_wild:
            self._sketches_left, self._unreached = _MOST_SKETCHES, None
            self._tried.clear()
            if self._can_meet(self._sketch(False), self._needs, 0):
                return None
        return self._unreached or self._needs[0]

    def _can_meet(self, sketch: Sketch, needs: list[Need], key: i64) -> bool:
        """`key` sums up how the turn began, and what has been chosen since."""
        self._sketches_left -= 1
        if not sketch.settle():
            return True
        if sketch.sum.is_wild:
            self.is_wild = True
            self._sketches_left = min(self._sketches_left, _SKETCHES_IF_WILD)
        mana = sketch.mana_left()
        needs = [need for need in needs if not self._is_met(need, sketch, mana)]
        if not needs or self._sketches_left <= 0:
            return not needs
        if sketch.sum.picks:
            return self._can_pick(sketch, needs, key)
        may_wait = True
        for index in range(i64(len(sketch.offers))):
            use = sketch.offers[index]
            if self._sketches_left <= 0 or not sketch.can_pay(use, mana):
                continue
            # What spare mana or a spare drop can buy now is no better for being bought later.
            is_spare = mana - sketch.outlay(use) >= sketch.sum.stock
            is_spare = sketch.drops > 0 if use.is_land else is_spare
            may_wait = may_wait and not (is_spare and not use.gain.burst and not use.loss)
            after = key + mix(0, id(use)) & KEY_MASK
            if self._is_new(mix(after, sketch.spent + sketch.outlay(use)), needs):
                bought = sketch.copy()
                bought.pay(index)
                if self._can_meet(bought, needs, after):
                    return True
        for need in needs:
            if need.turn <= sketch.turn:
                if self._unreached is None or self._unreached.turn < need.turn:
                    self._unreached = need
                return False
        if not may_wait:
            return False
        sketch.begin_turn()
        key = mix(mix(sketch.made, sketch.turn), sketch.sum.stock << 8 | sketch.sum.drops)
        return self._is_new(key, needs) and self._can_meet(sketch, needs, key)

    def _can_pick(self, sketch: Sketch, needs: list[Need], key: i64) -> bool:
        """To find nothing is no better than to find something."""
        state = self._state
        card = i64(0) if self._library else state.first(PLAYER, LIBRARY)
        while card:
            self._library |= self._promises.of_card(state.card(card)).bit
            card = state.after(card)
        options = [each for each in sketch.take_pick() if each.bit & self._library]
        for option in options:
            picked = sketch.copy()
            picked.pick(option)
            if self._can_meet(picked, needs, key + mix(0, id(option)) & KEY_MASK):
                return True
            if self._sketches_left <= 0:
                return False
        return not options and self._can_meet(sketch, needs, key)

    def _is_new(self, key: i64, needs: list[Need]) -> bool:
        for need in needs:
            key = mix(key, id(need))
        count = len(self._tried)
        self._tried.add(key)
        return len(self._tried) > count

    def _is_met(self, need: Need, sketch: Sketch, mana: i64) -> bool:
        if need.sort == LANDS:
            return sketch.lands() >= need.count
        if need.sort == MANA:
            return mana >= need.count
        if need.sort == PERMANENTS:
            return sketch.has_any(need.makers) or sketch.may_have(need.bits, need.count)
        is_held = need.sort == TO_HOLD and need.bits & sketch.sum.held != 0
        return is_held or need.bits & sketch.sum.finds != 0

    # Taking stock

    def _sketch(self, is_strict: bool) -> Sketch:
        state, promises = self._state, self._promises
        wanted = 0
        for need in self._needs:
            if not need.bits:
                for each in need.cards:
                    need.bits |= promises.of_card(each).bit
            wanted = union(wanted, union(need.bits, need.makers))
        sketch = Sketch(state, promises, wanted, is_strict)
        sketch.turn = state.turns_taken(PLAYER)
        total = sketch.sum
        for active in state.lasting():
            gain = promises.of_effect(state, active)
            sketch.collect(gain, False)
            if active.changes and gain.fresh and _is_spent(state, state.find(active.affected[0])):
                total.fresh -= gain.fresh  # of an ability that it has been given
        for entry in entries(state, 1 << CAST | 1 << ENTER):
            total.finds |= promises.of_card(entry.card).bit
            total.is_wild = total.is_wild or _is_another_name(entry.traits.name, entry.card)
        card = state.first_permanent()
        while card:
            self._take_permanent(sketch, card)
            card = state.next_permanent(card)
        for zone in (HAND, EXILE, COMMAND, SIDEBOARD, GRAVEYARD):
            self._take_pile(sketch, zone)
        if pooled := state.pool_total(PLAYER):
            pool = state.pool(PLAYER)
            total.burst += pooled
            total.sources += (
                source_of(types_in(pool if total_of(pool) == pooled else PLENTY), pooled),
            )
        if state.active_player() == PLAYER and state.step() <= MAIN2:
            sketch.drops = sketch.all_drops = 1 - min(state.tally(PLAYER, LANDS_PLAYED), 1)
            sketch.draws = 1 if state.step() < DRAW else 0
        return sketch

    def _take_permanent(self, sketch: Sketch, card: i64) -> None:
        state, total = self._state, sketch.sum
        promise = self._promises.of_permanent(state, card)
        printed = self._promises.of_card(state.card(card))
        is_spent = state.is_tapped(card)
        total.finds |= printed.bit if promise is printed else printed.bit | promise.bit
        sketch.count_play(printed.bit)
        total.is_wild = total.is_wild or (printed.is_wild_as_token and state.is_token(card))
        sketch.collect(promise.in_play, is_spent)
        sketch.offer(printed.in_graveyard, False)
        if state.active_player() == PLAYER and state.step() < MAIN1:  # A chapter is yet to come.
            for use in promise.in_play.uses:
                if use.times == NEXT_TURN:
                    sketch.collect(use.gain, False)
        tapping = promise.tapping
        sketch.lands_before += 1 if state.has_type(card, LAND) else 0
        total.flow += tapping.flow
        if is_spent:
            total.resting += tapping.sources
            return
        total.sources += tapping.sources
        if can_tap(state, card):
            total.fresh += tapping.flow
        else:
            total.sleepy += tapping.flow

    def _take_pile(self, sketch: Sketch, zone: i64) -> None:
        """The opponent's cards are blanks."""
        state = self._state
        card = state.first(PLAYER, zone)
        while card:
            promise = self._promises.of_card(state.card(card))
            if zone == COMMAND:  # from where nothing but its own cost plays it
                sketch.offer(promise.in_hand, False)
                sketch.lost |= promise.bit if promise.acts_unplayed else 0
            elif zone == GRAVEYARD:
                sketch.offer(promise.in_graveyard, False)
                sketch.sum.held |= promise.bit
                sketch.lost |= promise.bit
            else:
                sketch.hold(promise)
            card = state.after(card)


def _is_spent(state: State, card: i64) -> bool:
    return card == NOBODY or state.is_tapped(card)


def _is_another_name(name: str, card: Card) -> bool:
    """As that of what it copied, which may be the name that is needed."""
    return name != card.name and not any(face.name == name for face in card.faces)
