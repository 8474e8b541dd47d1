"""What can be told of a card's abilities and costs by their shape."""

from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.easing_costs import Discount
from apnap.engine.mechanics.keyword_abilities import Shorthand
from apnap.engine.mechanics.patterns import Moves
from apnap.engine.mechanics.rewrites import EnterTapped, Modify
from apnap.engine.state.abilities import (
    Ability,
    Activated,
    Cost,
    ManaAbility,
    Triggered,
)
from apnap.engine.state.card import Card
from apnap.engine.state.kit import Kit
from apnap.engine.state.mana_cost import total_of
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.terms import (
    BATTLEFIELD,
    LIBRARY,
)
from apnap.engine.state.traits import Traits

_ENDINGS = ("sacrifice", "exile", "discard", "cycle")


def is_near(ability: Continuous) -> bool:
    """Whether it affects only permanents, and does not do so from the library."""
    is_far = ability.affected.zones_read() & ~(1 << BATTLEFIELD)
    return not (is_far or ability.zone_bits >> LIBRARY & 1)


def price_of(cost: Cost) -> tuple[int, int]:
    """The least mana, and the pips in that."""
    mana = cost.mana_cost
    if cost.easings:
        return (0, 0) if _may_cut_pips(cost) else (total_of(mana.pips), mana.pips)
    return mana.least + sum(min(way.least for way in each) for each in mana.flexible), mana.pips


def _may_cut_pips(cost: Cost) -> bool:
    return any(
        bool(each.unit.pips or each.own_mana_cost)
        if isinstance(each, Discount)
        else each.may_cut_pips()
        for each in cost.easings
    )


def uses_up(cost: Cost) -> bool:
    """Whether the source leaves its zone for one from which it does not come back by itself."""
    return any(
        isinstance(part, PayWith) and part.filter is None and part.action in _ENDINGS
        for part in cost.parts
    )


def is_tapped_for(ability: Ability) -> bool:
    return isinstance(ability, (Activated, ManaAbility)) and ability.cost.tap


def is_on_entering(replacement: Replacement) -> bool:
    when = replacement.when
    return isinstance(when, Moves) and when.destinations == ("battlefield",) and not when.origins


def always_taps(replacement: Replacement) -> bool:
    instead = replacement.instead
    is_sure = replacement.condition is None and not replacement.optional
    only_taps = isinstance(instead, Modify) and isinstance(instead.effect, EnterTapped)
    return is_sure and only_taps and is_on_entering(replacement)


def faces_of(card: Card) -> list[Traits]:
    sides = card.traits.sides
    return [card.traits] if sides is None else [sides.first, sides.second]


def filed(kit: Kit) -> list[Ability]:
    """Those that are not about casting the card or its own arrival."""
    leaving = [each for each in kit.own_replacements if not is_on_entering(each)]
    leaving = [each for each in leaving if each not in rebounding(kit)]
    return [*kit.mana, *kit.activated, *kit.continuous, *kit.watching, *leaving]


def rebounding(kit: Kit) -> list[Ability]:
    keywords = [each for each in kit.abilities if isinstance(each, Shorthand)]
    return [ability for each in keywords if each.name == "rebound" for ability in each.means]


def triggers_in(kit: Kit) -> list[Triggered]:
    return [each for each in kit.watching if isinstance(each, Triggered)]
