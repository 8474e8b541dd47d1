"""Reads each card's promise: the uses that it has, with the most that each can gain."""

import functools
from collections.abc import Sequence

from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.rewrites import EnterWithCounters
from apnap.engine.rules.commanders import TAX
from apnap.engine.state import frames
from apnap.engine.state.abilities import (
    Ability,
    Activated,
    Cost,
    ManaAbility,
    Triggered,
)
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.keywords import HASTE
from apnap.engine.state.kit import Kit
from apnap.engine.state.mana_cost import total_of
from apnap.engine.state.records import Active, Details
from apnap.engine.state.state import State
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import (
    BATTLEFIELD,
    CARD_TYPES,
    CREATURE,
    EVERY_ZONE,
    HAND,
    LAND,
    LEGENDARY,
    LIBRARY,
    STACK,
)
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Number
from apnap.goldfish.reading.abilities import LARGEST_X, Abilities
from apnap.goldfish.reading.floating import upset_by_any_part
from apnap.goldfish.reading.kits import (
    always_taps,
    faces_of,
    filed,
    is_near,
    is_on_entering,
    is_tapped_for,
    price_of,
    rebounding,
    triggers_in,
)
from apnap.goldfish.reading.picks import options_among
from apnap.goldfish.reading.sums import (
    after_turns,
    as_uses,
    either,
    flattened,
    gain_of,
    is_productive,
    put_off,
    times,
    total,
    use_of,
    wild,
)
from apnap.goldfish.reading.triggers import chapter_of, occasion_of
from apnap.goldfish.search.gains import (
    AS_OFTEN_AS_PAID,
    INTO_PLAY,
    NEXT_TURN,
    ONCE,
    UNKNOWN,
    Gain,
    Promise,
    Promises,
    Use,
)

_FACE_DOWN_PRICE = 3  # CR 702.37c
_MOST_KEPT = 4096  # readings of each sort
_FROM_HAND = 1 << HAND | 1 << STACK
_TURNING = (frames.TRANSFORMING, frames.FLIP, frames.MELD)
_CAST_AGAIN = 1 << frames.OMEN | 1 << frames.PREPARATION


class Reader(Abilities):
    """`cards` are all of the player's."""

    def __init__(
        self, cards: Sequence[Card], commanders: Sequence[Card], has_instants: bool
    ) -> None:
        super().__init__(cards, commanders, has_instants)
        self.of_card = functools.cache(self._of_card)
        self._with_counters = functools.lru_cache(maxsize=_MOST_KEPT)(self._of_counted)
        self._lasting = functools.lru_cache(maxsize=_MOST_KEPT)(self._of_lasting)
        self._played_again = functools.cache(self._of_playing_again)

    def promises(self) -> Promises:
        kept = functools.lru_cache(maxsize=_MOST_KEPT)
        return Promises(
            self.of_card,
            self.of_permanent,
            self.of_effect,
            kept(self._of_replaying),
            kept(self._options),
        )

    def of_permanent(self, details: Details) -> Promise:
        is_copy = all(details.base.name != face.name for face in faces_of(details.card))
        return self._with_counters(details.base, frozenset(details.counters.items()), is_copy)

    def _of_counted(
        self, traits: Traits, counters: frozenset[tuple[str, int]], is_copy: bool
    ) -> Promise:
        promise = self._of_permanent(traits, dict[str, int | None](counters))
        promise.bit = UNKNOWN if is_copy else 0
        return promise

    def _options(self, cards: int, wanted: int) -> list[Promise]:
        promises = self._put_into_play if cards & INTO_PLAY else self.of_card
        return options_among(map(promises, self.sets.among(cards)), wanted)

    def _put_into_play(self, card: Card) -> Promise:
        promise = Promise()
        promise.bit = self.sets.bit(card)
        gain = self.arriving(card, False)
        gain.lands += card.traits.types & LAND != 0
        promise.in_hand = (Use(gain),)
        promise.in_hand[0].cards = promise.bit
        promise.acts_unplayed = self.of_card(card).acts_unplayed
        promise.in_hand += self.of_card(card).in_graveyard
        return promise

    def _of_replaying(self, returned: int, revived: int, reused: int) -> Gain:
        among = self.sets.among
        held = tuple(use for card in among(returned) for use in self.of_card(card).in_hand)
        gains = [self._played_again(card) for card in among(revived)]
        gains += [_without_limit(self._played_again(card)) for card in among(reused)]
        return total([gain_of(finds=revived | reused, uses=held), *gains])

    def _of_playing_again(self, card: Card) -> Gain:
        return self._for_free(card, self.of_card(card).in_hand)

    def _for_free(self, card: Card, uses: Sequence[Use]) -> Gain:
        """A token, or a card with no mana cost, can still be copied or be free."""
        gains = [use.gain for use in uses if use.cards]
        for face in faces_of(card):
            with self._bearing(face.name):
                if face.cost is None:
                    lands = gain_of(lands=int(face.types & LAND != 0))
                    gains.append(total([self._by_playing(face), lands]))
        gain = total([either(gains), gain_of(uses=tuple(use for use in uses if not use.cards))])
        gain.picks, gain.top_picks = gain.picks + gain.top_picks, ()  # It may be before the draw.
        return gain if is_productive(gain) else flattened(gain)

    @functools.cached_property
    def _upsets(self) -> dict[Card, int]:
        return {card: upset_by_any_part(card) for card in self._everything}

    def stays_put(self) -> int:
        return self.sets.of(
            card
            for card, upset in self._upsets.items()
            if card.traits.types & (CARD_TYPES | LEGENDARY) == LAND and not (card.faces or upset)
        )

    def endangers(self) -> int:
        return self.sets.of(c for c, upset in self._upsets.items() if upset & (LAND | LEGENDARY))

    def acts_from_library(self) -> bool:
        """Whether a card could gain something before it is reached."""
        kits = [face.kit for card in self._cards for face in faces_of(card)]
        abilities = [each for kit in kits for each in filed(kit) if each.zone_bits >> LIBRARY & 1]
        return any(not self.in_force(each, None).is_nothing() for each in abilities) or any(
            option.zone_bits >> LIBRARY & 1 for kit in kits for option in kit.cast_options
        )

    def of_effect(self, state: State, active: Active) -> Gain:
        source = state.details(state.recall(active.ctx.source))
        name = source.card.name if source.base is source.card.traits else None
        return self._lasting(active.ability, active.uses, len(active.affected) == 1, name)

    def _of_lasting(self, ability: Ability, uses: int, is_on_one: bool, name: str | None) -> Gain:
        with self._bearing(name):
            if is_on_one and isinstance(ability, Continuous) and is_near(ability):
                return self.changing_one(ability.changes)
            self.exiles_only_from_library = True  # What it is about has been exiled already.
            gain = self.in_force(ability, Number(uses) if uses else None)
            self.exiles_only_from_library = False
            return gain

    def _of_card(self, card: Card) -> Promise:
        promise = self._of_permanent(card.traits, {})
        promise.bit = self.sets.bit(card)
        for face in faces_of(card):
            with self._bearing(face.name):
                self._add_uses(promise, card, face)
        is_idle = self._for_free(card, promise.in_hand).is_nothing()
        promise.is_wild_as_token = card in self._cards and not is_idle
        promise.acts_unplayed = any(
            isinstance(each, (Activated, ManaAbility, Triggered))
            and each.zone_bits & ~(1 << BATTLEFIELD | 1 << STACK)
            for face in faces_of(card)
            for each in filed(face.kit)
        )
        return promise

    def _add_uses(self, promise: Promise, card: Card, face: Traits) -> None:
        for use, zones in self._plays_for_any_x(card, face):
            promise.in_hand += (use,)
            if zones & ~_FROM_HAND:
                promise.in_graveyard += (use,)
            elif card in self._commanders and not use.is_land:
                again = Use(use.gain, use.price + TAX, use.pips, AS_OFTEN_AS_PAID)
                again.cards = use.cards
                promise.in_hand += (again,)
                promise.in_graveyard += (again,)
        for ability in filed(face.kit):
            if ability.zone_bits & ~(1 << BATTLEFIELD | 1 << STACK):
                uses = as_uses(self._ability(ability, None))
                promise.in_hand += uses
                promise.in_graveyard += uses if ability.zone_bits != 1 << HAND else ()

    def _plays_for_any_x(self, card: Card, face: Traits) -> list[tuple[Use, int]]:
        """Where X brings a gain, that takes more mana than the least."""
        plays = self._plays(card, face)
        x_count = 0 if face.cost is None else face.cost.mana_cost.x_count
        if not x_count or face.kit.may_cost_less or face.kit.cast_options:
            return plays
        plays = [each for each in plays if not each[0].gain.is_nothing()]
        is_unbounded = any(is_productive(use.gain) for use, _ in plays)
        values = range(LARGEST_X + 1 if is_unbounded else 1)
        for use, _ in plays:
            use.price += x_count * len(values)
        for self.x in reversed(values):
            for use, zones in self._plays(card, face):
                use.price += x_count * self.x
                plays.append((use, zones))
        self.x = None
        return plays

    def arriving(self, card: Card, is_tapped: bool) -> Gain:
        if card in self._reading:
            return wild()
        self._reading.add(card)
        with self._bearing(card.name):
            gain = self._entering(card.traits, is_tapped)
        self._reading.remove(card)
        return gain

    def held(self, card: Card) -> list[Use]:
        if card in self._reading:
            return [Use(wild())]
        self._reading.add(card)
        uses = self._of_card(card).in_hand
        self._reading.remove(card)
        return [use for use in uses if use.is_land or not use.gain.is_nothing()]

    def _by_playing(self, face: Traits) -> Gain:
        kit = face.kit
        gain = total([self.of_resolving(kit.spell), self._entering(face, False)])
        if rebounding(kit):  # CR 702.88a
            again = Use(put_off(self.of_resolving(kit.spell)), times=NEXT_TURN)
            again.gain.picks, again.gain.top_picks = again.gain.picks + again.gain.top_picks, ()
            again.cards = self.sets.of(card for card in self._cards if card.traits is face)
            gain.uses += (again,)
        for trigger in triggers_in(kit):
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
        if face.types & LAND and face.name != card.name and card.traits.layout() in _TURNING:
            return []
        if face.types & LAND:
            use = Use(gain)
            use.cards, use.is_land = self.sets.bit(card), True
            return [(use, 1 << HAND)]
        prices = [] if face.cost is None else [self._least(face.cost, kit)]
        prices += [(_FACE_DOWN_PRICE, 0)] * bool(kit.morphs)
        needs = 0 if kit.cast_options or kit.morphs else self._needed_to_cast(kit)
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
                plays.append((use_of(total([gain, more]), price, ONCE), option.zone_bits))
        if prices:
            is_again = face.name != card.name and _CAST_AGAIN >> card.traits.layout() & 1
            is_prepared = bool(is_again) and card.traits.layout() == frames.PREPARATION
            gain.shuffles = gain.shuffles or (bool(is_again) and not is_prepared)
            least = min(price for price, _ in prices), prices[0][1] if len(prices) == 1 else 0
            count, zones = (AS_OFTEN_AS_PAID, EVERY_ZONE) if is_again else (ONCE, 1 << HAND)
            plays.append((Use(gain, *least, count), zones))
            needs = self.sets.bit(card) if is_prepared else needs
        for use, _ in plays:
            use.cards, use.needs = self.sets.bit(card), needs
        return plays

    def _needed_to_cast(self, kit: Kit) -> int:
        needs = self.needed_by([*kit.spell.targets, *filter(None, [kit.enchant])])
        for extra in kit.extra_costs:
            if not (extra.name or extra.instead or extra.condition):
                needs = needs or self._needed_to_pay(extra.cost)
        return needs

    def _least(self, cost: Cost, kit: Kit, extra: Cost | None = None) -> tuple[int, int]:
        """The least mana that a spell can cost by its own abilities, and the pips in that."""
        price, pips = price_of(cost)
        costs = [each.cost for each in kit.extra_costs] + ([extra] if extra else [])
        if kit.may_cut_pips or any(each.may_cut_pips for each in costs):
            return 0, 0
        for rule in kit.own_cost_rules:
            if isinstance(rule, CostChange) and isinstance(rule.amount, Number):
                price -= 0 if rule.more else rule.amount.number * rule.unit.generic
            else:
                price = 0
        return max(0 if any(each.easings for each in costs) else price, total_of(pips)), pips

    def _counters_on_entering(self, kit: Kit) -> dict[str, int | None]:
        counters: dict[str, int | None] = {}
        for word in (w for each in kit.own_replacements for w in words_within(each)):
            if isinstance(word, EnterWithCounters):
                counters[word.kind] = None if word.kind in counters else self.amount(word.count)
        return counters

    def _entering(self, traits: Traits, is_tapped: bool) -> Gain:
        kit = traits.kit
        counters = self._counters_on_entering(kit)
        promise = self._of_permanent(traits, counters)
        gain = put_off(promise.in_play)
        if is_tapped and not traits.types & LAND and all(map(is_tapped_for, filed(kit))):
            gain = after_turns(gain, 1)
        for replacement in kit.own_replacements:
            gain.add(self.of(replacement.instead) if is_on_entering(replacement) else Gain())
            is_tapped = is_tapped or always_taps(replacement)
        for trigger in triggers_in(kit):
            if occasion_of(trigger).is_own_arrival or 0 < chapter_of(trigger) <= (
                counters.get("lore") or 0
            ):
                gain.add(self.of_resolving(trigger))
        if is_tapped:
            gain.add(gain_of(flow=promise.tapping.flow, resting=promise.tapping.sources))
        else:
            gain.add(promise.tapping)
            is_sick = traits.types & CREATURE and not traits.keywords & HASTE
            gain.sleepy += promise.tapping.flow if is_sick else 0
            gain.fresh += 0 if is_sick else promise.tapping.flow
        return gain


def _without_limit(gain: Gain) -> Gain:
    return wild() if is_productive(gain) else gain
