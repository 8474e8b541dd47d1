"""Reads each card's promise: the uses that it has, with the most that each can gain."""

import functools
from collections.abc import Sequence

from apnap.engine.mechanics.changes import ChangeTypes, Lose
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.drawing import Search
from apnap.engine.mechanics.filters import AllOf, Among
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import EnterTapped, Modify
from apnap.engine.mechanics.selectors import Noted
from apnap.engine.state import frames
from apnap.engine.state.abilities import Ability, Activated, Cost, ManaAbility, Triggered
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.event import EVENT_NAMES
from apnap.engine.state.keywords import HASTE
from apnap.engine.state.kit import Kit
from apnap.engine.state.mana_cost import total_of
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.records import Active
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CARD_TYPES,
    CREATURE,
    EVERY_ZONE,
    EXILE,
    HAND,
    LAND,
    LEGENDARY,
    LIBRARY,
    STACK,
    names_in,
)
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Amount, Number
from apnap.goldfish.reading.effects import Effects, gain_of, put_off, times, total, wild
from apnap.goldfish.reading.floating import upset_by_any_part
from apnap.goldfish.reading.harmless import REPLACEABLE, is_harmless_rule
from apnap.goldfish.reading.matching import could_match
from apnap.goldfish.reading.triggers import TURNS_A_ROUND, Occasion, occasion_of
from apnap.goldfish.search.gains import AS_OFTEN_AS_PAID, ONCE, Gain, Promise, Use, source_of

_FACE_DOWN_PRICE = 3  # CR 702.37c
_COMMANDER_TAX = 2  # CR 903.8
_PLENTY = 20  # of mana, from a filter that can be used again and again
_FROM_HAND = 1 << HAND | 1 << STACK
_CAST_AGAIN = 1 << frames.OMEN | 1 << frames.PREPARATION


class Reader(Effects):
    """`cards` are all of the player's."""

    def __init__(
        self, cards: Sequence[Card], commanders: Sequence[Card], has_instants: bool
    ) -> None:
        super().__init__(cards, commanders, has_instants)
        self._reading: set[Card] = set()
        words = [word for card in self._cards for word in words_within(card)]
        self._sought = [word.filter for word in words if isinstance(word, Search)]
        self.of_card = functools.cache(self._of_card)
        self.of_permanent = functools.lru_cache(maxsize=1024)(self._of_permanent)
        self._lasting = functools.lru_cache(maxsize=1024)(self._of_lasting)

    def acts_from_library(self) -> bool:
        """Whether a card could gain something before it is reached."""
        kits = [face.kit for card in self._cards for face in _faces(card)]
        abilities = [each for kit in kits for each in _filed(kit) if each.zone_bits >> LIBRARY & 1]
        return any(not self.in_force(each, None).is_nothing() for each in abilities) or any(
            option.zone_bits >> LIBRARY & 1 for kit in kits for option in kit.cast_options
        )

    def of_effect(self, active: Active) -> Gain:
        return self._lasting(active.ability, active.uses)

    def _of_lasting(self, ability: Ability, uses: int) -> Gain:
        self.exiles_only_from_library = True  # What it is about has been exiled already.
        gain = self.in_force(ability, Number(uses) if uses else None)
        self.exiles_only_from_library = False
        return gain

    def _of_card(self, card: Card) -> Promise:
        promise = self._of_permanent(card.traits)
        promise.is_sought = any(could_match(each, card.traits) for each in self._sought)
        outer = self.bearer
        unpriced = []  # A token, or a card with no mana cost, can still be copied or be free.
        for face in _faces(card):
            self.bearer = face.name
            if face.cost is None and not face.types & LAND:
                unpriced.append(Use(self._by_playing(face)))
            for use, zones in self._plays_for_any_x(card, face):
                promise.in_hand.append(use)
                if zones & ~_FROM_HAND:
                    promise.in_graveyard.append(use)
                elif card in self._commanders and not use.is_land:
                    again = Use(use.gain, use.price + _COMMANDER_TAX, use.pips, AS_OFTEN_AS_PAID)
                    again.card = card
                    promise.in_hand.append(again)
                    promise.in_graveyard.append(again)
            for ability in _filed(face.kit):
                if ability.zone_bits & ~(1 << BATTLEFIELD | 1 << STACK):
                    uses = _as_uses(self._ability(ability, None))
                    promise.in_hand += uses
                    promise.in_graveyard += uses if ability.zone_bits != 1 << HAND else []
        self.bearer = outer
        whole = gain_of(uses=promise.in_hand + unpriced)
        is_productive = whole.is_productive() or any(use.is_land for use in promise.in_hand)
        promise.replayed = wild() if is_productive else whole.flattened()
        promise.is_wild_as_token = card in self._cards and not promise.replayed.is_nothing()
        abilities = [each for face in _faces(card) for each in _filed(face.kit)]
        promise.acts_unplayed = any(
            isinstance(each, (Activated, ManaAbility)) and each.zone_bits != 1 << BATTLEFIELD
            for each in abilities
        )
        upset = upset_by_any_part(card)
        promise.endangers_lands = upset & (LAND | LEGENDARY) != 0
        is_plain = card.traits.types & CARD_TYPES == LAND and not card.faces
        promise.is_lasting_land = is_plain and not upset and not card.traits.types & LEGENDARY
        return promise

    def _plays_for_any_x(self, card: Card, face: Traits) -> list[tuple[Use, int]]:
        """Where X brings a gain, that takes more mana than the least."""
        plays = self._plays(card, face)
        x_count = 0 if face.cost is None else face.cost.mana_cost.x_count
        if not x_count or face.kit.may_cost_less or face.kit.cast_options:
            return plays
        self.is_x_zero = True
        for_zero = self._plays(card, face)
        self.is_x_zero = False
        for use, _ in plays:
            use.price += x_count
        return for_zero + [(use, zones) for use, zones in plays if use.gain.is_wild]

    def _of_permanent(self, traits: Traits) -> Promise:
        outer = self.bearer, self.is_x_zero
        self.bearer, self.is_x_zero = traits.name, False
        promise = self._standing(traits)
        self.bearer, self.is_x_zero = outer
        return promise

    def _standing(self, traits: Traits) -> Promise:
        promise = Promise()
        kit = traits.kit
        for ability in kit.mana:
            if ability.zone_bits >> BATTLEFIELD & 1:
                promise.tapping.allow(self._tapping(ability))
        for each in _filed(kit):
            if each.zone_bits >> BATTLEFIELD & 1:
                promise.in_play.add(self._ability(each, traits, promise.tapping.flow))
        for morph in kit.morphs:
            promise.in_play.add(self.of(morph.cost))
        if traits.face == frames.DOWN or traits.layout() == frames.ROOM:
            promise.in_play.is_wild = True  # it can be turned over
        return promise

    # What `Effects` asks for

    def arriving(self, card: Card, is_tapped: bool) -> Gain:
        if card in self._reading:
            return wild()
        self._reading.add(card)
        outer, self.bearer = self.bearer, card.name
        gain = self._entering(card.traits, is_tapped)
        self.bearer = outer
        self._reading.remove(card)
        return gain

    def held(self, card: Card) -> list[Use]:
        if card in self._reading:
            return [Use(wild())]
        self._reading.add(card)
        uses = self._of_card(card).in_hand
        self._reading.remove(card)
        return [use for use in uses if use.is_land or not use.gain.is_nothing()]

    def in_force(self, ability: Ability, uses: Amount | None) -> Gain:
        if isinstance(ability, Triggered):
            gain = put_off(self.of_resolving(ability))
            occasion = occasion_of(ability)
            return times(gain, uses) if uses is not None else _on(occasion, gain)
        return self._ability(ability, None)

    # Playing a card

    def _by_playing(self, face: Traits) -> Gain:
        kit = face.kit
        gain = total([self.of_resolving(kit.spell), self._entering(face, False)])
        for trigger in _triggers(kit):
            if not trigger.zone_bits >> BATTLEFIELD & 1 and trigger.zone_bits >> STACK & 1:
                gain.add(times(self.of_resolving(trigger), occasion_of(trigger).count_in_all()))
        for extra in kit.extra_costs:
            parts = [self.of(each) for each in (extra.cost, *extra.instead, extra.then)]
            gain.add(times(total(parts), None if extra.repeatable else 1))
        return gain

    def _plays(self, card: Card, face: Traits) -> list[tuple[Use, int]]:
        """Each with the zones from which it is made."""
        kit = face.kit
        gain = self._by_playing(face)
        if face.types & LAND:
            use = Use(gain)
            use.card, use.is_land = card, True
            return [(use, 1 << HAND)]
        prices = [] if face.cost is None else [self._least(face.cost, kit)]
        prices += [(_FACE_DOWN_PRICE, 0)] * bool(kit.morphs)
        plays = []
        for option in kit.cast_options:
            cost = option.cost or face.cost
            more = total([self.of(each) for each in (option.cost, option.extra, option.then)])
            more.add(Gain() if option.spell is None else self.of_resolving(option.spell))
            price = self._least(cost, kit, option.extra) if cost is not None else (0, 0)
            if option.zone_bits & ~_FROM_HAND:
                count = ONCE if option.exile_after else AS_OFTEN_AS_PAID
                plays.append((Use(total([gain, more]), *price, count), option.zone_bits))
            elif more.is_nothing():
                prices.append(price)
            else:
                plays.append((_use(total([gain, more]), price, ONCE), option.zone_bits))
        if prices:
            is_again = face.name != card.name and _CAST_AGAIN >> card.traits.layout() & 1
            gain.shuffles = gain.shuffles or bool(is_again)
            least = min(price for price, _ in prices), prices[0][1] if len(prices) == 1 else 0
            count, zones = (AS_OFTEN_AS_PAID, EVERY_ZONE) if is_again else (ONCE, 1 << HAND)
            plays.append((Use(gain, *least, count), zones))
        for use, _ in plays:
            use.card = card
        return plays

    def _least(self, cost: Cost, kit: Kit, extra: Cost | None = None) -> tuple[int, int]:
        """The least mana that a spell can cost by its own abilities, and the pips in that."""
        price, pips = _price_of(cost)
        costs = [each.cost for each in kit.extra_costs] + ([extra] if extra else [])
        if kit.may_cut_pips or any(each.may_cut_pips for each in costs):
            return 0, 0
        for rule in kit.own_cost_rules:
            if isinstance(rule, CostChange) and isinstance(rule.amount, Number):
                price -= 0 if rule.more else rule.amount.number * rule.unit.generic
            else:
                price = 0
        return max(0 if any(each.easings for each in costs) else price, total_of(pips)), pips

    def _entering(self, traits: Traits, is_tapped: bool) -> Gain:
        kit = traits.kit
        promise = self._of_permanent(traits)
        gain = total([put_off(promise.in_play), promise.tapping])
        for replacement in kit.own_replacements:
            gain.add(self.of(replacement.instead) if _is_on_entering(replacement) else Gain())
            is_tapped = is_tapped or _always_taps(replacement)
        for trigger in _triggers(kit):
            if occasion_of(trigger).is_own_arrival:
                gain.add(self.of_resolving(trigger))
        if not is_tapped:
            is_sick = traits.types & CREATURE and not traits.keywords & HASTE
            gain.sleepy += promise.tapping.flow if is_sick else 0
            gain.fresh += 0 if is_sick else promise.tapping.flow
        return gain

    # Abilities

    def _ability(self, ability: Ability, bearer: Traits | None, own_flow: int = 0) -> Gain:
        """What it makes possible. What is free and can be done just once is taken as done."""
        if isinstance(ability, ManaAbility):
            return self._mana_ability(ability, bearer is not None)
        if isinstance(ability, Activated):
            outer, self.is_x_zero = self.is_x_zero, False
            gain = total([self.of_resolving(ability), self.of(ability.cost)])
            self.is_x_zero = outer
            if _uses_up(ability.cost) and bearer is not None and bearer.types & LAND:
                gain.lands = max(gain.lands - 1, 0)
                if ability.cost.tap and not gain.sleepy:
                    gain.flow = max(gain.flow - own_flow, 0)
                    gain.fresh = min(gain.fresh, gain.flow)
            return _activation(ability, gain)
        if isinstance(ability, Triggered):
            occasion = occasion_of(ability)
            is_past = occasion.is_own_arrival and bearer is not None
            return Gain() if is_past else _on(occasion, self.of_resolving(ability))
        if isinstance(ability, Continuous):
            is_wide = not (ability.affected.is_host() or ability.affected.is_source())
            is_far = (
                ability.affected.zones_read() & ~(1 << BATTLEFIELD)
                or ability.zone_bits >> LIBRARY & 1
            )
            if is_far and any(isinstance(change, ChangeTypes) for change in ability.changes):
                return wild()  # A search may find what it otherwise would not.
            if is_wide and any(isinstance(c, Lose) and not c.keywords for c in ability.changes):
                return wild()  # What would have entered tapped may not.
            return times(total([self.of(change) for change in ability.changes]), None)
        if isinstance(ability, Replacement):
            is_plain = REPLACEABLE.issuperset(names_in(ability.kinds, EVENT_NAMES))
            return times(self.of(ability.instead), None) if is_plain else wild()
        return self._rule(ability)

    def _rule(self, rule: Ability) -> Gain:
        if isinstance(rule, CostChange):
            if rule.more:
                return Gain()
            is_generic = not rule.unit.pips and rule.ability != "mana"
            return times(gain_of(discount=rule.unit.generic), rule.amount) if is_generic else wild()
        if type(rule).__name__ == "TriggersAgain":
            return self.reusing(self._gains_by_trigger)
        if isinstance(rule, MayPlay):
            return self._permission(rule)
        if not isinstance(rule, Rule):
            return self.of(rule)
        if rule.rule == "extra_lands":
            return gain_of(uses=[Use(times(gain_of(drops=1), rule.amount), times=1)])
        if rule.rule == "activates_as_if_hasty":
            return gain_of(hastens=True)
        if rule.rule == "may_look_at" and rule.zones_reached() >> LIBRARY & 1:
            return wild()  # Each shuffle then moves the top card out of the way.
        return Gain() if is_harmless_rule(rule.rule) else wild()

    def _gains_by_trigger(self, card: Card) -> bool:
        if card in self._reading:
            return True
        self._reading.add(card)
        outer, self.bearer = self.bearer, None
        triggers = [word for word in words_within(card) if isinstance(word, Triggered)]
        gains = not all(self.of_resolving(each).is_nothing() for each in triggers)
        self.bearer = outer
        self._reading.remove(card)
        return gains

    def _permission(self, rule: MayPlay) -> Gain:
        """Cards in exile count as in hand, so leave to play some that were noted adds nothing."""
        parts = rule.cards.filters if isinstance(rule.cards, AllOf) else ()
        is_noted = any(isinstance(each, Among) and isinstance(each.of, Noted) for each in parts)
        is_plain = not (rule.sets_cost or rule.mana_as or rule.then or rule.extra)
        is_fresh = rule.sieve.zones == 1 << EXILE and self.exiles_only_from_library
        return Gain() if is_noted and is_plain and is_fresh else wild()

    def _tapping(self, ability: ManaAbility) -> Gain:
        output = self.output(ability.adds)
        if output is None or not ability.cost.tap or _uses_up(ability.cost):
            return Gain()
        net = max(output[1] - _price_of(ability.cost)[0], 0)
        return gain_of(flow=net, sources=[source_of(*output)] if output[1] else [])

    def _mana_ability(self, ability: ManaAbility, is_tapping_counted: bool) -> Gain:
        output = self.output(ability.adds)
        besides = total([self.of(each) for each in (ability.effect, ability.cost, ability.rider)])
        if output is None:
            return gain_of(uses=[Use(wild(), _price_of(ability.cost)[0])])
        types, most = output
        net = max(most - _price_of(ability.cost)[0], 0)
        if _uses_up(ability.cost):
            besides.add(gain_of(stock=net, sources=[source_of(types, most)]))
        elif not (ability.cost.tap and is_tapping_counted):
            besides.add(gain_of(burst=net, sources=[source_of(types, _PLENTY)]))
        return _activation(ability, besides, is_priced=not net)


def _activation(ability: Activated | ManaAbility, gain: Gain, is_priced: bool = True) -> Gain:
    cost = ability.cost
    if gain.is_nothing():
        return gain
    price = _price_of(cost) if is_priced else (0, 0)
    if _uses_up(cost) or not gain.adds_up() or ability.per_object == 1:
        return gain_of(uses=[_use(gain, price, ONCE)]) if price[0] else gain
    if cost.tap or getattr(ability, "loyalty", False):
        use = _use(gain, price, 1)
        use.taps = cost.tap
    else:
        use = _use(gain, price, ability.per_turn * TURNS_A_ROUND or AS_OFTEN_AS_PAID)
    return gain_of(uses=[use])


def _on(occasion: Occasion, gain: Gain) -> Gain:
    if gain.is_nothing() or occasion.is_never:
        return Gain()
    if not (occasion.each_round or occasion.for_each) or not gain.adds_up():
        return times(gain, occasion.count_in_all())
    use = Use(gain, times=occasion.each_round or occasion.for_each)
    use.waits = occasion.waits
    return gain_of(uses=[use])


def _use(gain: Gain, price: tuple[int, int], count: int) -> Use:
    return Use(gain, *price, count if gain.adds_up() else ONCE)


def _as_uses(gain: Gain) -> list[Use]:
    return [] if gain.is_nothing() else [Use(gain)]


def _price_of(cost: Cost) -> tuple[int, int]:
    """The least mana, and the pips in that."""
    mana = cost.mana_cost
    if cost.easings:
        return (0, 0) if cost.may_cut_pips else (total_of(mana.pips), mana.pips)
    return mana.least + sum(min(way.least for way in each) for each in mana.flexible), mana.pips


def _uses_up(cost: Cost) -> bool:
    """Whether the source leaves its zone for one from which it does not come back by itself."""
    return any(
        isinstance(part, PayWith) and part.filter is None and part.action in _ENDINGS
        for part in cost.parts
    )


_ENDINGS = ("sacrifice", "exile", "discard", "cycle")


def _is_on_entering(replacement: Replacement) -> bool:
    when = replacement.when
    return isinstance(when, Moves) and when.destinations == ("battlefield",) and not when.origins


def _always_taps(replacement: Replacement) -> bool:
    instead = replacement.instead
    is_sure = replacement.condition is None and not replacement.optional
    only_taps = isinstance(instead, Modify) and isinstance(instead.effect, EnterTapped)
    return is_sure and only_taps and _is_on_entering(replacement)


def _faces(card: Card) -> list[Traits]:
    sides = card.traits.sides
    return [card.traits] if sides is None else [sides.first, sides.second]


def _filed(kit: Kit) -> list[Ability]:
    """Those that are not about casting the card or its own arrival."""
    leaving = [each for each in kit.own_replacements if not _is_on_entering(each)]
    return [*kit.mana, *kit.activated, *kit.continuous, *kit.watching, *leaving]


def _triggers(kit: Kit) -> list[Triggered]:
    return [each for each in kit.watching if isinstance(each, Triggered)]
