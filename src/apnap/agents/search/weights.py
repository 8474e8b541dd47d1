"""The evaluator's terms, and what one of each is worth. `scripts/fit_evaluator.py` fits them."""

from typing import Final

STANDARD_WEIGHTS: Final = {
    "life": 5,
    "last_life": 12,
    "poison": -40,
    "cards": 80,
    "their_cards": -10,
    "spare_lands": -50,
    "distant_spells": -15,
    "thin_library": -40,
    "creatures": 50,
    "power": 30,
    "toughness": 12,
    "evasive_power": 12,
    "keywords": 15,
    "abilities": 20,
    "other_permanents": 40,
    "mana_value": 15,
    "loyalty": 25,
    "first_mana": 60,
    "mana": 60,
    "colors": 15,
    "tempo": 100,
    "next_attack": 25,
    "later_attack": 15,
    "lethal_attack": 400,
}
TERM_NAMES: Final = tuple(STANDARD_WEIGHTS)
WEIGHTS: Final = tuple(STANDARD_WEIGHTS.values())
