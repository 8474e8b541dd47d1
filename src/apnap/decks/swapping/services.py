"""What a deed is good for in one deck, in units that compare across cards.

Deeds of different kinds meet here: 3 damage and a destroy effect both serve to `kill creature`.
"""

from collections.abc import Iterator
from typing import NamedTuple

from apnap.decks.swapping.roles.role import ALWAYS, Deed, Role
from apnap.decks.swapping.setting import Setting

_REPEATED = 1.6  # what a deed is worth if it comes again and again
_USUAL_UPSIDE = 0.15  # how often an amount that depends on something is the better one
# How much of what there is to answer, or to fetch, is of each kind.
_ON_THE_BOARD = {"creature": 1.0, "planeswalker": 0.12, "artifact": 0.22, "enchantment": 0.18}
_ON_THE_BOARD |= {"land": 0.15}
_IN_A_DECK = {"creature": 0.33, "instant": 0.22, "sorcery": 0.18, "artifact": 0.1}
_IN_A_DECK |= {"enchantment": 0.08, "planeswalker": 0.06, "land": 0.03, "ability": 0.03}
# How much of a clean kill each manner of removal is.
_FINALITY = {
    "bounce": 0.35,
    "delay": 0.3,
    "borrow": 0.2,
    "tuck": 0.75,
    "disarm": 0.75,
    "destroy": 0.95,
}
# What one unit is worth, in about mana.
_UNITS = {
    "draw": 1.5,
    "select": 0.28,
    "loot": 0.3,
    "gain life": 0.15,
    "mill": 0.2,
    "mill yourself": 0.15,
    "make creatures": 0.9,
    "make tokens": 0.7,
    "graveyard hate": 0.3,
    "pump itself": 0.3,
    "pump a creature": 0.5,
    "pump a team": 1.8,
    "discount": 1.2,
    "weaken": 0.2,
    "tap": 0.6,
    "come back": 0.6,
    "grant to itself": 0.3,
    "grant to a creature": 0.4,
    "exile from library": 0.0,
    "can't prevent damage": 0.1,
    "can't be countered": 0.25,
    "can't gain life": 0.3,
    "no hand limit": 0.2,
    "transform": 0.1,
    "look at": 0.1,
    "put counters": 0.2,
    "untap": 0.5,
    "take extra turns": 5.0,
    "copy spell": 0.8,
}
_WORTH_OF_KINDS = {"counter": 2.5, "reanimate": 9.0, "recover": 2.5, "put into play": 5.0}
_WORTH_OF_KINDS |= {"tax": 2.2, "tutor": 3.0, "discard": 1.3}
_EVASION = {"flying": 1.0, "evasion": 1.0, "shadow": 0.9, "menace": 0.6, "fear": 0.6}
_EVASION |= {"trample": 0.4, "intimidate": 0.6, "horsemanship": 1.0}
_KEYWORDS = {"haste": 0.9, "prowess": 0.9, "double strike": 1.0, "lifelink": 0.5, "storm": 2.0}
_KEYWORDS |= {"deathtouch": 0.6, "hexproof": 0.5, "indestructible": 0.7, "cascade": 1.5}
_KEYWORDS |= {"flashback": 0.5, "equip": 1.0, "devoid": 0.0, "flash": 0.5}


class Service(NamedTuple):
    """`worth` is `at_best` times the deed's odds in this deck. `mana` is what it costs there."""

    name: str
    worth: float
    at_best: float
    mana: float
    deed: Deed


def services_of(role: Role, setting: Setting) -> list[Service]:
    found = []
    for deed in role.deeds:
        odds = deed.odds * (0.1 + 0.9 * setting.support(deed.needs))
        mana = deed.mana - deed.saving * setting.support(deed.saving_needs)
        is_engine = deed.repeats and deed.when != ALWAYS and deed.what != "mana"
        chance = 0.6 * setting.support(deed.upside_needs) if deed.upside_needs else _USUAL_UPSIDE
        expected = deed._replace(size=deed.size + chance * min(deed.upside, 3))
        for name, worth in _worths(expected, role, setting):
            if worth * odds > 0:
                at_best = worth * (_REPEATED if is_engine else 1)
                found.append(Service(name, at_best * odds, at_best, mana, deed))
    return found


def _worths(deed: Deed, role: Role, setting: Setting) -> Iterator[tuple[str, float]]:
    what, size = deed.what, deed.size
    if what in ("damage", "removal", "sweep"):
        yield from _answers(deed, setting)
    elif what in ("mana", "fetch land"):
        yield from _mana(deed, role, setting)
    elif what == "land type":
        yield "can be fetched", 0.9 * (deed.manner in setting.fetches)
    elif what == "body":
        yield "power", 0.75 * size
        yield "toughness", 0.3 * deed.reach[0][1]
    elif what == "keyword":
        if deed.manner in _EVASION:
            yield "evasion", _EVASION[deed.manner]
        else:
            yield deed.manner, _KEYWORDS.get(deed.manner, 0.25)
    elif what in _WORTH_OF_KINDS:
        worth = _WORTH_OF_KINDS[what] * min(size, 1.2 if what == "tutor" else 3)
        if deed.manner in ("hand", "library", "delay", "to library", "to exile"):
            worth *= 0.7 if what == "tutor" else 0.6
        if what == "discard" and deed.manner:
            yield "discard the best", worth * (1 if deed.manner == "you choose" else 0.4)
        verb = "entomb" if deed.manner == "to graveyard" else what
        for kind, share in deed.reach:
            yield f"{verb} {kind}", worth * share * _IN_A_DECK.get(kind, 0)
    elif what.startswith("grant"):
        yield what, _UNITS.get(what, 1.0) / 2
        yield f"{what}: {deed.manner}", _UNITS.get(what, 1.0) / 2
    elif what in _UNITS:
        yield what, _UNITS[what] * size
        if what == "make creatures":
            yield "power", 0.4 * size
    else:
        yield f"{what} {deed.manner}".strip(), 1.2


def _answers(deed: Deed, setting: Setting) -> Iterator[tuple[str, float]]:
    is_damage = deed.what == "damage" or deed.manner == "damage"
    for kind, share in deed.reach:
        if kind == "player":
            if is_damage:
                yield "burn", deed.size * share * (1.6 if setting.is_burn else 0.3)
            continue
        worth = 3 * share * _ON_THE_BOARD.get(kind, 0)
        if is_damage:
            worth *= (1 - 0.7**deed.size) * (kind in ("creature", "planeswalker"))
        else:
            worth *= _FINALITY.get(deed.manner, 1) * min(deed.size, 2) ** 0.5
        if deed.manner in ("bounce", "borrow", "steal"):
            yield f"{deed.manner} {deed.what}", worth
        yield (f"sweep {kind}", 2 * worth) if deed.what == "sweep" else (f"kill {kind}", worth)


def _mana(deed: Deed, role: Role, setting: Setting) -> Iterator[tuple[str, float]]:
    """A land that it fetches is a source of whatever the deck's own lands of that kind make."""
    types = deed.manner
    if deed.what == "fetch land":
        types = setting.fetched_by(role._replace(deeds=(deed,)))
        if not types:
            return
        yield "fetch", 0.5
    yield "mana", 2 * deed.size**0.8
    for color, share in setting.colors.items():
        if color in types:
            yield (
                f"{color} mana",
                (2.5 if deed.size else 0.6) * (share / len(setting.colors) ** 0.5) ** 0.5,
            )
