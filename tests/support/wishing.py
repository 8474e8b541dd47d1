"""A deck to state properties about."""

import functools
import json

from apnap import Cards, Deck
from apnap.api.cards import with_card_file
from apnap.formats.card_json.files import CardFile

FURY = "Nick Fury, Agent of S.H.I.E.L.D."

_CREATURE = {"cost": "{2}", "types": ["creature"], "power": 2, "toughness": 2}
# Stand-ins that have only the names of the real cards, and cards of our own.
_INVENTED = [
    {**_CREATURE, "name": FURY, "types": ["legendary", "creature"]},
    {"name": "Urza's Saga", "types": ["enchantment", "land"], "subtypes": ["Urza's", "Saga"]},
    {**_CREATURE, "name": 'Otto "Lucky" Penny, Go!'},
    {"name": "Sword of Salt and Pepper", "cost": "{3}", "types": ["artifact"]},
    {
        **_CREATURE,
        "name": "Meek Clerk",
        "layout": "transforming",
        "faces": [{**_CREATURE, "name": "Howling Auditor", "cost": None}],
    },
]
_STARTERS = """Sol Ring; Lightning Bolt; Shock; Opt; Forest; Mountain; Llanowar Elves;
    Rampant Growth; Evolving Wilds; Grave Titan; Sengir Vampire; Vampire Nighthawk; Dragon Fodder;
    Elvish Mystic; Talrand, Sky Summoner"""


@functools.cache
def wishing_deck(commanders=(FURY,)):
    document = {"format": "apnap-cards", "version": 1, "cards": _INVENTED}
    cards = with_card_file(Cards.starter(), CardFile(json.dumps(document), "invented"))
    names = [name.strip() for name in _STARTERS.split(";")] + [card["name"] for card in _INVENTED]
    main = {name: 4 for name in names if name not in commanders}
    return Deck(main, cards, commanders=dict.fromkeys(commanders, 1))
