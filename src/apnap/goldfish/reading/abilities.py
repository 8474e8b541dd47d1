"""The most that the abilities of a permanent can gain."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from apnap.engine.mechanics.changes import ChangeTypes, Lose
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.counter_effects import PutCounters
from apnap.engine.mechanics.measures import Power
from apnap.engine.mechanics.selectors import Every, You
from apnap.engine.state import frames
from apnap.engine.state.abilities import (
    Ability,
    Activated,
    Cost,
    ManaAbility,
    Triggered,
)
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.event import EVENT_NAMES
from apnap.engine.state.kit import Kit
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.terms import (
    BATTLEFIELD,
    LAND,
    names_in,
)
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Amount, Filter, Word
from apnap.goldfish.reading.harmless import REPLACEABLE
from apnap.goldfish.reading.kits import faces_of, filed, is_near, price_of, triggers_in, uses_up
from apnap.goldfish.reading.matching import (
    could_match,
    counters_read,
    is_host,
    is_of_commanders,
    lands_needed,
)
from apnap.goldfish.reading.statics import Statics
from apnap.goldfish.reading.sums import (
    after_turns,
    as_uses,
    either,
    gain_of,
    given,
    is_productive,
    put_off,
    times,
    total,
    use_of,
    wild,
)
from apnap.goldfish.reading.triggers import (
    TURNS_A_ROUND,
    Occasion,
    chapter_of,
    follows_a_death,
    is_own_death,
    occasion_of,
)
from apnap.goldfish.search.gains import (
    AS_OFTEN_AS_PAID,
    FOR_EACH_SPELL,
    ONCE,
    Gain,
    Promise,
    Use,
    source_of,
)

_PLENTY = 20  # of mana, from a filter that can be used again and again
LARGEST_X = 4  # that is read by itself
_DAMAGING = ("DealDamage", "DealDividedDamage", "DealWithOverflow", "Redirect")
_CASTING = ("CastNow", "MayCastBy")


class Abilities(Statics):
    def _of_permanent(self, traits: Traits, counters: dict[str, int | None]) -> Promise:
        """A number of counters is None if there is no telling."""
        with self._bearing(traits.name or None):
            self._counters = counters
            return self._standing(traits)

    def _standing(self, traits: Traits) -> Promise:
        promise = Promise()
        kit = traits.kit
        tapped = [each for each in kit.mana if each.zone_bits >> BATTLEFIELD & 1]
        promise.tapping = either(self._tapping(e) for e in tapped if not self._is_gated(e))
        for ability in filter(self._is_gated, tapped):
            promise.in_play.add(self._tapping_besides(ability, promise.tapping.flow))
        kinds = {counters_read(getattr(each.adds, "amount", None)) for each in kit.mana} - {None}
        promise.minds_counters = bool(kinds) or any(
            chapter_of(each) or _minds_last_power(each) for each in triggers_in(kit)
        )
        for kind in filter(None, kinds):
            counted = self._count_own_counters(kit, kind)
            promise.in_play.catalysts |= self.sets.changing_counters(kind, counted)
        for each in filed(kit):
            if each.zone_bits >> BATTLEFIELD & 1:
                promise.in_play.add(self._ability(each, traits, promise.tapping.flow))
        for morph in kit.morphs:
            promise.in_play.add(self.of(morph.cost))
        if traits.face == frames.DOWN or traits.layout() == frames.ROOM:
            promise.in_play.is_wild = True  # it can be turned over
        return promise

    def _count_own_counters(self, kit: Kit, kind: str) -> list[Word]:
        """Have those that it puts on itself read as more mana. Gives the words that put them."""
        minding = [e for e in kit.mana if counters_read(getattr(e.adds, "amount", None)) == kind]
        counters, self._counters = self._counters, {kind: 1}
        output = self.output(minding[0].adds)
        self._counters = counters
        if output is None or len(minding) > 1 or not minding[0].cost.tap:
            return []
        sources = (source_of(*output),)
        self._mana_for_counter[kind] = gain_of(flow=output[1], fresh=output[1], sources=sources)
        return [
            each.effect
            for each in triggers_in(kit)
            if isinstance(each.effect, PutCounters) and each.effect.on.is_source()
            if each.zone_bits == 1 << BATTLEFIELD and not occasion_of(each).is_own_arrival
            if not chapter_of(each)
        ]

    def granted(self, abilities: tuple[Ability, ...]) -> Gain:
        traits = Card("", "{0}", abilities=abilities).traits
        kit = traits.kit
        is_far = any(each.zone_bits != 1 << BATTLEFIELD for each in filed(kit))
        if is_far or kit.cast_options or kit.may_cost_less or kit.own_replacements:
            return wild()
        promise = self._of_permanent(traits, {})
        tapping = promise.tapping
        return total([tapping, gain_of(fresh=tapping.flow, uses=as_uses(promise.in_play))])

    def in_force(self, ability: Ability, uses: Amount | None) -> Gain:
        if isinstance(ability, Triggered):
            gain = put_off(self.of_resolving(ability))
            occasion = occasion_of(ability)
            return times(gain, uses) if uses is not None else self._on(occasion, gain)
        return self._ability(ability, None)

    def _ability(self, ability: Ability, bearer: Traits | None, own_flow: int = 0) -> Gain:
        """What it makes possible. What is free and can be done just once is taken as done."""
        if isinstance(ability, ManaAbility):
            return self._mana_ability(ability, bearer is not None)
        if isinstance(ability, Activated):
            return self._activated(ability, bearer, own_flow)
        if isinstance(ability, Triggered):
            if (chapter := chapter_of(ability)) and bearer is not None:
                return self._chapter(ability, chapter)
            occasion = occasion_of(ability)
            is_past = occasion.is_own_arrival and bearer is not None
            return Gain() if is_past else self._triggered(ability, occasion, bearer)
        if isinstance(ability, Continuous):
            return given(self._continuous(ability, bearer), 0, lands_needed(ability.condition))
        if isinstance(ability, Replacement):
            events = set(names_in(ability.kinds, EVENT_NAMES))
            if events == {"create_tokens"}:
                return self._changing_tokens(ability)
            return times(self.of(ability.instead), None) if events <= REPLACEABLE else wild()
        return self._rule(ability)

    def _triggered(self, ability: Triggered, occasion: Occasion, bearer: Traits | None) -> Gain:
        gain = self._on(occasion, self.of_resolving(ability))
        if gain.is_nothing():
            return gain
        if not (is_own_death(ability) and bearer is not None and self._causes.is_sturdy(bearer)):
            return given(gain, self._causes.dying if follows_a_death(ability) else 0)
        growth = self._counters.get("+1/+1", 0)
        if growth is None or any("/" in kind and kind != "+1/+1" for kind in self._counters):
            return gain
        unchanged = self._dying_with(ability, bearer.power + growth)
        if gain.is_wild and not unchanged.is_wild:
            gain = total([unchanged, given(gain, self._causes.growing)])
        stillborn = Gain() if bearer.toughness else self._dying_with(ability, bearer.power)
        return total([given(gain, self._causes.killing), stillborn])

    def _dying_with(self, ability: Triggered, power: int) -> Gain:
        self._power = max(power, 0)
        gain = self.of_resolving(ability)
        self._power = None
        return gain

    def _activated(self, ability: Activated, bearer: Traits | None, own_flow: int) -> Gain:
        outer = self.x
        x_count = ability.cost.mana_cost.x_count if not ability.cost.easings else 0
        values: list[int | None] = [*range(LARGEST_X + 1)] if x_count else []
        whole = Gain()
        self.x = None
        needs = self.needed_by(ability.targets) or self._needed_to_pay(ability.cost)
        for self.x in (*values, None):
            gain = total([self.of_resolving(ability), self.of(ability.cost)])
            price, pips = price_of(ability.cost)
            price += x_count * (len(values) if self.x is None else self.x)
            # Its source cannot be tapped for mana as well.
            is_instead = ability.cost.tap and price > 0 and not (gain.flow or gain.quick_mana())
            if uses_up(ability.cost) and bearer is not None and bearer.types & LAND:
                gain.lands = max(gain.lands - 1, 0)
                if ability.cost.tap and not gain.sleepy:
                    gain.flow = max(gain.flow - own_flow, 0)
                    gain.fresh = min(gain.fresh, gain.flow)
            gain = _activation(ability, gain, (price + own_flow * is_instead, pips), needs)
            for use in gain.uses if is_instead and uses_up(ability.cost) else ():
                use.loss = own_flow
            whole.add(gain)
        self.x = outer
        return whole

    def _chapter(self, ability: Triggered, number: int) -> Gain:
        """A lore counter comes each turn (CR 714.3b), unless some card has a say."""
        gain = self.of_resolving(ability)
        if gain.is_nothing():
            return gain
        lore = self._counters.get("lore", 0)
        if lore is None:
            return wild()
        meddlers = self.sets.changing_counters("lore", ())
        coming = after_turns(gain, number - lore) if number > lore else Gain()
        return total([coming, gain_of(catalysts=meddlers)])

    def _continuous(self, ability: Continuous, bearer: Traits | None) -> Gain:
        affected = ability.affected
        is_wide = not (is_host(affected) or affected.is_source())
        if not is_near(ability) and any(isinstance(c, ChangeTypes) for c in ability.changes):
            return wild()  # A search may find what it otherwise would not.
        if is_wide and any(isinstance(c, Lose) and not c.keywords for c in ability.changes):
            return wild()  # What would have entered tapped may not.
        gain = times(total([self.of(change) for change in ability.changes]), None)
        if not gain.is_wild or not is_near(ability) or bearer is None:
            return gain
        if is_host(affected) and bearer.kit.enchant is not None:
            movers = self.sets.having(lambda word: type(word).__name__ == "Attach")
            return total([self.changing_one(ability.changes), gain_of(catalysts=movers)])
        return self._colouring(ability) if isinstance(affected, Every) else gain

    def _colouring(self, ability: Continuous) -> Gain:
        """To let a permanent tap for one mana only adds colours, if it already taps for as much."""
        changes: Sequence[Any] = ability.changes
        if len(changes) != 1 or type(changes[0]).__name__ != "Gain" or changes[0].keywords:
            return wild()
        abilities = changes[0].abilities
        if not all(isinstance(a, ManaAbility) and a.is_plain and not a.effect for a in abilities):
            return wild()
        tapping = either(map(self._tapping, abilities))
        assert isinstance(ability.affected, Every)
        able = self.sets.able_to_be(ability.affected.filter)
        tapped = self.sets.of(c for c in self.sets.among(able) if self._only_taps(c, tapping.flow))
        return gain_of(sources=tapping.sources * _PLENTY, catalysts=able & ~tapped)

    def _only_taps(self, card: Card, amount: int) -> bool:
        """Whether it taps for so much mana, and makes nothing else that could be affected."""
        mana = [each for each in card.traits.kit.mana if not self._is_gated(each)]
        is_alone = self.sets.bit(card) & ~self.sets.having(lambda w: _makes_permanent(w, card))
        return bool(is_alone) and either(map(self._tapping, mana)).flow >= amount

    def _on(self, occasion: Occasion, gain: Gain) -> Gain:
        if gain.is_nothing() or occasion.is_never:
            return Gain()
        if occasion.cause == "counter":
            return gain_of(catalysts=self.sets.having(partial(self._can_do, "Counter")))
        if occasion.cause == "spells":  # The nth of a turn, which may be the opponent's.
            once = _each(Occasion(each_round=1), gain)
            casters = self.sets.having(lambda word: type(word).__name__ in _CASTING)
            return total([once, given(once, 0 if self._has_instants else casters)])
        if occasion.cause == "draw":
            fed = given(times(gain, None), self._causes.feeding)
            return total([_each(Occasion(each_round=1), gain), fed])
        if occasion.subject is not None:
            return self._on_arrivals(occasion.subject, gain)
        if occasion.cause == "damage":
            pingers = gain_of(catalysts=self.sets.having(_deals_damage))
            second = _each(Occasion(each_round=1), gain)
            strikers = self.sets.having(_strikes_twice)
            return total([pingers, second, given(second, strikers)])
        return _each(occasion, gain)

    def _on_arrivals(self, subject: Filter, gain: Gain) -> Gain:
        faces = (face for card in self._cards for face in faces_of(card))
        has_lands = any(face.types & LAND and could_match(subject, face) for face in faces)
        if has_lands or not gain.adds_up():
            return times(gain, None)
        brought = given(times(gain, None), self._causes.bringing(subject))
        return total([_each(Occasion(for_each=FOR_EACH_SPELL), gain), brought])

    def _needed_to_pay(self, cost: Cost) -> int:
        for part in cost.parts:
            if isinstance(part, PayWith) and part.filter and part.zone == "battlefield":
                if self.amount(part.count):
                    return self.sets.able_to_be(part.filter)
        return 0

    def _is_gated(self, ability: ManaAbility) -> bool:
        return bool(self._needed_for(ability) or lands_needed(ability.condition))

    def _needed_for(self, ability: ManaAbility) -> int:
        """The cards of which one must have been played for it to add mana, or 0."""
        adds: Any = ability.adds
        subjects = [adds.of] if type(adds).__name__ == "ManaOfColors" else []
        subjects += [ability.condition.of] if isinstance(ability.condition, Exists) else []
        for subject in subjects:
            if isinstance(subject, Every) and subject.zones == ("battlefield",):
                return self.sets.able_to_be(subject.filter)
        return self._needed_to_pay(ability.cost)

    def _tapping(self, ability: ManaAbility) -> Gain:
        output = self.output(ability.adds)
        if output is None or not ability.cost.tap or uses_up(ability.cost):
            return Gain()
        net = max(output[1] - price_of(ability.cost)[0], 0)
        return gain_of(flow=net, sources=(source_of(*output),) if output[1] else ())

    def _tapping_besides(self, ability: ManaAbility, flow: int) -> Gain:
        """What it adds to the `flow` of its source's other abilities, once it can be used."""
        tapping = self._tapping(ability)
        if tapping.is_nothing():
            return tapping
        use = Use(gain_of(burst=max(tapping.flow - flow, 0), sources=tapping.sources), times=1)
        use.taps, use.needs = True, self._needed_for(ability)
        use.least_lands = lands_needed(ability.condition)
        return gain_of(uses=(use,))

    def _mana_ability(self, ability: ManaAbility, is_tapping_counted: bool) -> Gain:
        output = self.output(ability.adds)
        besides = total([self.of(ability.effect), self.of(ability.cost)])
        if ability.rider is not None:
            is_for_commander = is_of_commanders(ability.rider.spells)
            needs = self.sets.able_to_be(ability.rider.spells) if is_for_commander else 0
            besides.add(given(self.of(ability.rider), needs))
        price = price_of(ability.cost)
        if output is None:
            return gain_of(uses=(Use(wild(), price[0]),))
        types, most = output
        net = max(most - price[0], 0)
        if uses_up(ability.cost):
            besides.add(gain_of(stock=net, sources=(source_of(types, most),)))
        elif not (ability.cost.tap and is_tapping_counted):
            besides.add(gain_of(burst=net, sources=(source_of(types, _PLENTY),)))
        gain = _activation(ability, besides, (0, 0) if net else price)
        for use in gain.uses if price[0] and not net else ():
            use.refund = most
        return gain


def _activation(
    ability: Activated | ManaAbility, gain: Gain, price: tuple[int, int], needs: int = 0
) -> Gain:
    cost = ability.cost
    if gain.is_nothing():
        return gain
    is_unlimited = not (cost.tap or ability.per_turn or getattr(ability, "loyalty", False))
    if is_unlimited and not (uses_up(cost) or is_productive(gain)):
        gain = times(gain, None)
    if uses_up(cost) or not gain.adds_up() or ability.per_object == 1:
        use = use_of(gain, price, ONCE)
    elif cost.tap or getattr(ability, "loyalty", False):
        use = use_of(gain, price, 1)
        use.taps = cost.tap
    else:
        use = use_of(gain, price, ability.per_turn * TURNS_A_ROUND or AS_OFTEN_AS_PAID)
    use.needs = needs
    return gain_of(uses=(use,)) if price[0] or needs or use.times != ONCE else gain


def _each(occasion: Occasion, gain: Gain) -> Gain:
    if not (occasion.each_round or occasion.for_each) or not gain.adds_up():
        return times(gain, occasion.count_in_all())
    use = Use(gain, times=occasion.each_round or occasion.for_each)
    use.waits = occasion.waits
    return gain_of(uses=(use,))


def _minds_last_power(ability: Triggered) -> bool:
    return is_own_death(ability) and any(isinstance(w, Power) for w in words_within(ability))


def _makes_permanent(word: Any, card: Card) -> bool:
    return word is not card and (isinstance(word, Card) or type(word).__name__ == "ChangeTypes")


def _deals_damage(word: Any) -> bool:
    is_damage = type(word).__name__ in _DAMAGING
    return is_damage and not isinstance(getattr(word, "to", None), You)


def _strikes_twice(word: Any) -> bool:
    named = [getattr(word, "kind", ""), *getattr(word, "keywords", ())]
    return "double strike" in named
