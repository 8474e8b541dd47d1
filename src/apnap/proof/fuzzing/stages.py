"""Random positions in which one card has every chance to do what it can."""

import random

from apnap.api.origins import Frozen, settings_for
from apnap.engine.rules.arranging import open_at, place
from apnap.engine.rules.counters import LOYALTY
from apnap.engine.state import terms
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.choice import PASS, Choice, card_of
from apnap.engine.state.state import State, new_state
from apnap.engine.state.subtypes import is_known_subtype
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, GRAVEYARD, HAND, LAND, LIBRARY
from apnap.formats.card_json.vocabulary import values_in
from apnap.proof.fuzzing.decks import Pool
from apnap.proof.fuzzing.trial import Chooser, random_chooser

_FIRST_TURN, _TURNS = 3, 9
_STANDING = terms.CREATURE | terms.ARTIFACT | terms.ENCHANTMENT


def friends_of(card: Card, pool: Pool, rng: random.Random) -> list[Card]:
    """Cards of the subtypes that a card names."""
    subtypes = {
        text
        for word in words_within(card)
        if not isinstance(word, Card)
        for _, text in values_in(word)
        if isinstance(text, str) and is_known_subtype(text)
    }
    others = pool.several(rng, 600 * bool(subtypes))
    return [each for each in others if subtypes.intersection(each.traits.subtypes)][:12]


def stage_for(card: Card, friends: list[Card], pool: Pool, rng: random.Random) -> Frozen:
    """Both players have it in every zone, with plenty of mana and of other cards."""
    seats = [_zones_for(card, friends, pool, rng) for _ in range(2)]
    groups = [[each for cards in zones.values() for each in cards] for zones in seats]
    settings = settings_for(groups, "auto", "auto", _FIRST_TURN + _TURNS, [pool.cards])
    state = new_state(settings, 0, rng.getrandbits(48))
    for seat, zones in enumerate(seats):
        state.set_life(seat, rng.choice((12, 20, 40, 60)))
        for zone, cards in zones.items():
            rng.shuffle(cards)
            for each in cards:
                entity = place(state, each, seat, zone, seat)
                if zone == BATTLEFIELD and each.traits.types & terms.PLANESWALKER:
                    state.set_counters(entity, LOYALTY, each.traits.loyalty + rng.randrange(12))
                elif zone == BATTLEFIELD and each.traits.types & CREATURE and rng.random() < 0.2:
                    state.set_counters(entity, "+1/+1", rng.randint(1, 4))
    open_at(state, _FIRST_TURN, 0, terms.UPKEEP)
    return Frozen(state)


def _zones_for(
    card: Card, friends: list[Card], pool: Pool, rng: random.Random
) -> dict[int, list[Card]]:
    def some(most: int, types: int = -1) -> list[Card]:
        fitting = [each for each in friends if each.traits.types & types]
        chosen = pool.several(rng, rng.randint(most // 3, most), types)
        return chosen + rng.sample(fitting, min(len(fitting), most // 2))

    standing = [each for each in some(6, _STANDING) if "Aura" not in each.traits.subtypes]
    if card.traits.types & terms.PERMANENT_TYPES and rng.random() < 0.5:
        standing.append(card)
    lands = pool.basics * rng.randint(1, 3) + pool.basics_for(card.traits.colors, 4)
    return {
        BATTLEFIELD: lands + pool.several(rng, 1, LAND) + standing,
        HAND: [card] * rng.randint(1, 2) + some(6) + [rng.choice(pool.basics)],
        GRAVEYARD: [card] * rng.randint(0, 1) + some(rng.choice((3, 14))),
        LIBRARY: [card] * 3 + some(18) + pool.basics * 2,
        terms.SIDEBOARD: some(3),
    }


def eager_chooser(card: Card, rng: random.Random) -> Chooser:
    """Random, but it leans towards whatever involves the card."""
    otherwise = random_chooser(rng)
    eagerness = rng.choice((0.1, 0.4, 0.7))

    def choose(state: State, choice: Choice) -> int:
        index = otherwise(state, choice)
        if choice.kind != "priority" or index == 0 or rng.random() >= eagerness:
            return index
        involved = [
            index
            for index, action in enumerate(choice.values)
            if action != PASS and state.card(card_of(action)) is card
        ]
        return rng.choice(involved or [index])

    return choose
