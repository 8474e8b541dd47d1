"""The most that a static ability can gain."""

from functools import partial
from typing import Any

from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.filters import AllOf, Among
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Modify
from apnap.engine.mechanics.selectors import Noted
from apnap.engine.state.abilities import (
    Ability,
    Resolvable,
    Triggered,
)
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.permissions import MayPlay
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import (
    EXILE,
    LIBRARY,
)
from apnap.goldfish.reading.effects import Effects
from apnap.goldfish.reading.harmless import is_harmless_rule
from apnap.goldfish.reading.matching import (
    could_match,
    is_of_others,
)
from apnap.goldfish.reading.sums import (
    gain_of,
    times,
    wild,
)
from apnap.goldfish.search.gains import (
    Gain,
    Use,
)

_ABILITIES = -1  # among the cards that a discount is for


class Statics(Effects):
    def _changing_tokens(self, ability: Replacement) -> Gain:
        """More of a token gains nothing unless one does. Another token may gain anything."""
        instead = ability.instead
        effect = instead.effect if isinstance(instead, Modify) else None
        if type(effect).__name__ != "AmountInstead":
            return gain_of(catalysts=self.sets.having(lambda w: hasattr(w, "tokens")))
        return gain_of(catalysts=self.sets.having(self._creates_gains))

    def _creates_gains(self, word: Any) -> bool:
        tokens = word.tokens if type(word).__name__ == "CreateTokens" else ()
        return any(not self.arriving(token, False).is_nothing() for token in tokens)

    def _rule(self, rule: Ability) -> Gain:
        if isinstance(rule, CostChange):
            if rule.more:
                return Gain()
            if rule.unit.pips or rule.ability == "mana":
                return wild()
            cards = _ABILITIES if rule.ability else self._cheapened_by(rule)
            return times(gain_of(discounts=(cards,) * rule.unit.generic), rule.amount)
        if type(rule).__name__ == "TriggersAgain":
            return self.reusing(self._gains_by_trigger)
        if isinstance(rule, MayPlay):
            return self._permission(rule)
        if not isinstance(rule, Rule):
            return self.of(rule)
        if rule.rule == "may_play":
            return self.leave_to_play(rule.subject)
        if rule.rule == "extra_lands":
            return gain_of(uses=(Use(times(gain_of(drops=1), rule.amount), times=1),))
        if rule.rule == "extra_copies":
            return gain_of(catalysts=self.sets.having(partial(self._can_do, "CopySpell")))
        if rule.rule == "activates_as_if_hasty":
            return gain_of(hastens=True)
        if rule.rule == "may_look_at" and rule.zones_reached() >> LIBRARY & 1:
            return wild()  # Each shuffle then moves the top card out of the way.
        return Gain() if is_harmless_rule(rule.rule) else wild()

    def _can_do(self, sort: str, word: Any) -> bool:
        """Whether it is an ability with such a word in it, and could have its targets."""
        if not isinstance(word, Resolvable):
            return False
        has_one = any(type(each).__name__ == sort for each in words_within(word))
        return has_one and not any(self._cannot_be_chosen(each, word) for each in word.targets)

    def _cheapened_by(self, rule: CostChange) -> int:
        """A card with other ways to be cast may be a spell of other types."""
        cards = [
            card
            for card in self._everything
            if card.faces
            or card.traits.kit.cast_options
            or card.traits.kit.morphs
            or could_match(rule.of, card.traits)
            if not (
                is_of_others(rule.of) and card.name == self.bearer and self.sets.counts[card] == 1
            )
        ]
        return self.sets.of(cards)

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
