"""When it can pay to add mana before it is needed.

Otherwise the mana can as well be added as it is spent, and the search asks only then. Each answer
is a bit set of types: it is about the sources of mana that have one of them.
"""

from collections.abc import Sequence
from typing import Any

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.changes import Gain
from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Compare, Exists
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.filters import AllOf, HasStatus
from apnap.engine.mechanics.patterns import DamageEvent, On
from apnap.engine.mechanics.selectors import Opponents, Source
from apnap.engine.state.abilities import (
    Ability,
    Activated,
    Cost,
    ManaAbility,
    Mode,
    Resolvable,
    Target,
)
from apnap.engine.state.card import Card, words_in, words_within
from apnap.engine.state.event import TAP_FOR_MANA
from apnap.engine.state.inputs import BOARD
from apnap.engine.state.kit import Kit
from apnap.engine.state.sieve import Sieve
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, LEGENDARY, PLAYER_TYPE, zone_bits
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import (
    NEEDS_DECISION,
    Change,
    Condition,
    CostPart,
    Effect,
    Filter,
    Number,
    Word,
)
from apnap.goldfish.reading.harmless import names
from apnap.goldfish.reading.matching import Scope, is_just
from apnap.goldfish.search.floats import EVERY_SOURCE, FRAGILE, HURTING, ITSELF

# They leave every permanent as it is, but for what the words in them do.
_QUIET = names(
    "Nothing Sequence If OnlyIf May MayPay Noting Naming Afterwards Perform Announce ForEach "
    "ForEachAtOnce Repeat Note NoteNumber Forget CountUse Choose ChooseWord ChooseName Reveal "
    "LookAt Discard Draw Mill Scry Surveil Shuffle Search GainLife LoseLife AddMana "
    "CreateTokens Counter CopySpell EnterTapped EnterWithCounters Gain PayLife PayFromLibrary "
    "PayByDoing PayByAddingCounters PayCounters Behold Discount WhenYouDo Establish ReadAhead"
)
# They can do away with a creature, and with nothing else that makes mana.
_BRUISING = names(
    "DealDamage DealDividedDamage DamageAtOnce Fight PutCounters DistributeCounters Blight "
    "Boost SetSize Attach Proliferate PayWithPower Apply CountersAtOnce"
)
_ACTING_ON = names("Move Destroy Sacrifice Tap Untap")
_STEADY_MANA = names("Mana CommanderMana ChosenMana ManaInCombination ManaTheyCouldProduce")
_MINDING_MANA = names("KeepsMana UnspentMana ColorsSpent ColorlessSpent ChosenSymbols ManaFrom")
_TAPPING_EVENTS = names("tap untap activate")
_MINDING_LIFE = names("Life LifeLostLastTurn ExchangeLife ExchangeLifeWithSize SetLife")


class Floating:
    """`cards` are all of the player's. The conditions may mind their life or their mana."""

    def __init__(self, cards: Sequence[Card], minds_life: bool, minds_mana: bool) -> None:
        words = [word for card in set(cards) for word in words_within(card)]
        self.minds_life = minds_life or any(type(word).__name__ in _MINDING_LIFE for word in words)
        self._minds_mana = minds_mana

    def _is_eager(self, ability: ManaAbility) -> bool:
        """Whether it may be worth using at any time: it does more than add the same mana."""
        is_kept = ability.rider is not None and ability.rider.until != ""
        if self._minds_mana or ability.burden == NEEDS_DECISION or is_kept:
            return True
        besides = [*ability.cost.parts, *filter(None, [ability.effect])]
        only_hurts = all(type(each).__name__ in ("PayLife", "DealDamage") for each in besides)
        if not only_hurts or (besides and self.minds_life):
            return True
        adds: Any = ability.adds
        is_steady = type(adds).__name__ in _STEADY_MANA and isinstance(adds.amount, Number)
        return not is_steady or ability.inputs & ~BOARD != 0 or not _wants_more(ability.condition)

    def answer(self, subject: object) -> int:
        """The one question that the search asks, of each sort of subject."""
        if isinstance(subject, ManaAbility):
            hurts = subject.effect is not None or bool(subject.cost.parts)
            sort = HURTING * hurts | FRAGILE * (subject.condition is not None)
            return EVERY_SOURCE if self._is_eager(subject) else sort
        if isinstance(subject, Card):
            return _minded_by(subject)
        if isinstance(subject, Kit):
            return _price_upset(subject)
        if isinstance(subject, Traits):
            return _on_arrival(subject.kit) | subject.types & LEGENDARY  # CR 704.5j
        return _upset(subject, ())


def upset_by_any_part(card: Card) -> int:
    """The permanents that any of its abilities or costs may untap, tap or do away with."""
    parts = [w for w in words_within(card) if isinstance(w, (Resolvable, Cost, Replacement))]
    return _all(parts, ())


def minds_others_mana(card: Card) -> bool:
    """Whether it may matter to a card that some other source is tapped for mana."""
    return _minded_by(card) & ~ITSELF != 0


def _wants_more(condition: Condition | None) -> bool:
    """Whether nothing that enters the battlefield can make it false."""
    if isinstance(condition, (AllTrue, AnyTrue)):
        return all(map(_wants_more, condition.conditions))
    if isinstance(condition, Compare):
        is_count = isinstance(condition.left, Count) and isinstance(condition.right, Number)
        return is_count and condition.relation in (">", ">=")
    return condition is None or isinstance(condition, Exists)


def _price_upset(kit: Kit) -> int:
    """By paying for a spell, in any of its ways."""
    costs = [cost for each in kit.extra_costs for cost in (each.cost, *each.instead)]
    costs += [cost for each in kit.cast_options for cost in (each.cost, each.extra) if cost]
    return _all(costs, ())


def _minded_by(card: Card) -> int:
    """The sources whose being tapped, or whose mana's being in the pool, a card cares about."""
    words = words_within(card)
    types = HURTING * any(map(_minds_pain, words))
    for word in words:
        sort = type(word).__name__
        if sort in _MINDING_MANA or (sort == "ManaSpent" and getattr(word, "colors", None)):
            return EVERY_SOURCE
        if isinstance(word, On) and not _TAPPING_EVENTS.isdisjoint(word.events):
            types |= _types_of([word.card])
        elif isinstance(word, HasStatus) and "tapped" in word.statuses:
            wholes = [w for w in words if isinstance(w, AllOf) and word in words_within(w)]
            types |= _types_of(wholes)
    grants = any(isinstance(word, Gain) and word.abilities for word in words)
    return EVERY_SOURCE if grants and types & ITSELF else types  # "Itself" may be any bearer.


def _types_of(filters: Sequence[Filter]) -> int:
    """Of what passes them all."""
    sieves = [Sieve(each) for each in filters]
    if any(sieve.is_of_source for sieve in sieves):
        return ITSELF
    return next((sieve.types for sieve in sieves if sieve.types), EVERY_SOURCE)


def _minds_pain(word: Any) -> bool:
    if isinstance(word, On):
        is_loss = "lose_life" in word.events and not is_just(word.player, Opponents)
        return is_loss or "damage" in word.events
    if isinstance(word, DamageEvent):
        types = Sieve(word.to).types
        spares_you = is_just(word.to, Opponents) or (types and not types & PLAYER_TYPE)
        return not (word.combat or spares_you)
    return getattr(word, "tally", "") == "life_lost"


def _on_arrival(kit: Kit) -> int:
    parts: list[Word] = [each.instead for each in kit.own_replacements]
    parts += [change for each in kit.continuous for change in each.changes]
    return EVERY_SOURCE if any(map(_may_hinder_mana, kit.watching)) else _all(parts, ())


def _may_hinder_mana(ability: Ability) -> bool:
    if isinstance(ability, Replacement):
        return ability.kinds >> TAP_FOR_MANA & 1 == 1
    return "activate" in getattr(ability, "rule", "")


def _all(words: Sequence[Word], targets: Sequence[Target]) -> int:
    types = 0
    for word in words:
        types |= _upset(word, targets)
    return types


def _upset(word: Any, targets: Sequence[Target]) -> int:
    sort = type(word).__name__
    if isinstance(word, Card):
        return _on_arrival(word.traits.kit)
    if isinstance(word, (Resolvable, Mode)):
        targets = word.targets
    parts = words_in(word)
    if isinstance(word, Activated):
        parts.remove(word.cost)
    types = _all(parts, targets)
    if isinstance(word, PayWith) and word.zone == "battlefield":
        return ITSELF if word.filter is None else Sieve(word.filter).types or EVERY_SOURCE
    if sort in _ACTING_ON:
        scope = Scope(word.what, targets)
        if not (scope.zones & zone_bits(getattr(word, "origins", ("any",)))) >> BATTLEFIELD & 1:
            return types
        return types | (ITSELF if isinstance(word.what, Source) else scope.types())
    if sort in _BRUISING:
        return types | CREATURE
    is_known = sort in _QUIET or isinstance(word, PayWith)
    return EVERY_SOURCE if isinstance(word, (Effect, CostPart, Change)) and not is_known else types
