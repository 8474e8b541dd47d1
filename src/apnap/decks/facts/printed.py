"""A card's facts, and how they follow from its faces."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from apnap.engine.state.terms import COLOR_NAMES, TYPE_NAMES
from apnap.formats.forge.translate.printed import without_reminders

COLORS = "WUBRG"
BASIC_LANDS = dict(zip(COLORS, ("Plains", "Island", "Swamp", "Mountain", "Forest"), strict=True))
ANY_NUMBER = 1_000_000

# The ways to have two commanders (CR 702.124). A group is `partner: NAME`.
PARTNER = "partner"
PARTNER_WITH = "partner with "
CHOOSES_BACKGROUND = "choose a background"
DOCTORS_COMPANION = "doctor's companion"

_HALVED = ("split", "room")
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_SYMBOL = re.compile(r"\{([^{}]+)\}")
_COLORED = re.compile(r"\{([WUBRGCP2/]+)\}")
_BEFORE_A_COLON = re.compile(r'(?m)(?:^|["—])([^\n:"—]*):')
_COPIES = re.compile(r"deck can have (?:any number of|(?:up to|only) (\w+)) (?:cards? named|copy)")
_ALSO_A_CREATURE = re.compile(r"isn't on the battlefield, it's an? [^.]*creature")
_PARTNER_GROUP = re.compile(r"(?m)^partner ?— ?(.+)$")
_PARTNER_WITH = re.compile(r"(?m)^partner with (.+)$")


class Face(NamedTuple):
    """One face, in the terms that Forge's scripts and card JSON have in common."""

    name: str
    cost: str | None
    types: tuple[str, ...]
    subtypes: tuple[str, ...]
    colors: str | None  # None where the cost gives them
    text: str
    keywords: tuple[str, ...]  # in lower case
    has_size: bool
    activation_colors: str
    makes: str
    fetches: tuple[str, ...]
    text_colors: str = ""


class Facts(NamedTuple):
    """A card as it is in a library. Colours are letters in the order WUBRG, and then C.

    `cost_colors` are those in the mana costs of all its faces. `makes` is the mana that its
    activated abilities could make, with those of a land on its back if it `has_land_face`. A land
    `fetches` those that it can search for: `Island`, `basic Island`, or `basic`. `copies` is how
    many a deck may have if the card or its being basic says so. `partners` are its ways to be one
    of two commanders.
    """

    name: str
    faces: tuple[str, ...]
    layout: str
    cost: str | None
    mana_value: int
    colors: str
    cost_colors: str
    activation_colors: str
    identity: str
    types: tuple[str, ...]
    subtypes: tuple[str, ...]
    makes: str
    fetches: tuple[str, ...]
    has_land_face: bool
    copies: int | None
    can_command: bool
    partners: tuple[str, ...]
    chooses_color: bool
    is_companion: bool
    is_for_ante: bool

    @property
    def is_land(self) -> bool:
        return "land" in self.types

    @property
    def is_creature(self) -> bool:
        return "creature" in self.types

    @property
    def is_basic(self) -> bool:
        return "basic" in self.types and "land" in self.types

    @property
    def is_free_basic(self) -> bool:
        """One of the five that every format allows and every player has."""
        return self.name in BASIC_LANDS.values()

    @property
    def modelled_types(self) -> tuple[str, ...]:
        """Those of its `types` that the engine has."""
        return tuple(word for word in self.types if word in TYPE_NAMES)

    def symbols(self) -> Counter[str]:
        """The symbols of each colour in its cost. A hybrid one counts for both (CR 107.4e)."""
        return Counter(letter for letter in self.cost or "" if letter in COLORS)

    def fits(self, colors: str) -> bool:
        """Whether its costs, or the mana that it makes if it is a land, keep to these colours."""
        if self.is_land:
            return bool(self.makes) and not self.makes.strip(colors + "C")
        is_castable = self.cost is not None
        return is_castable and not (self.cost_colors + self.activation_colors).strip(colors)


def color_letters(text: str, among: str = COLORS) -> str:
    """The letters of `among` that are in `text`, once each and in order."""
    return "".join(letter for letter in among if letter in text)


def color_names(letters: str) -> tuple[str, ...]:
    return tuple(COLOR_NAMES[COLORS.index(letter)] for letter in letters)


def facts_from(name: str, layout: str, faces: Sequence[Face]) -> Facts:
    """Only a split card or a Room has more than its first face's characteristics (CR 709.4)."""
    if layout == "meld":
        faces = faces[:1]  # The other is the back of two cards, and belongs to neither.
    shown = faces if layout in _HALVED else faces[:1]
    front = faces[0]
    costs = [face.cost for face in shown if face.cost is not None]
    cost = "".join(costs) if costs else None
    types = tuple(dict.fromkeys(word for face in shown for word in face.types))
    subtypes = tuple(dict.fromkeys(word for face in shown for word in face.subtypes))
    texts = [without_reminders(face.text) for face in faces]
    rules = texts[0].lower()
    is_land = "land" in types
    has_land_face = layout == "modal" and not is_land and "land" in faces[-1].types
    makes = "".join(map(_mana_of, faces if has_land_face else shown))
    cost_colors = "".join(face.cost or "" for face in faces)
    written_costs = "".join(part for text in texts for part in _BEFORE_A_COLON.findall(text))
    return Facts(
        name=name,
        faces=tuple(face.name for face in faces),
        layout=layout,
        cost=cost,
        mana_value=sum(map(_value_of, _SYMBOL.findall(cost or ""))),
        colors=color_letters("".join(map(_colors_of, shown))),
        cost_colors=color_letters(cost_colors),
        activation_colors=color_letters(
            _symbols_in(written_costs) + "".join(face.activation_colors for face in faces)
        ),
        identity=color_letters(  # CR 903.4
            cost_colors
            + _symbols_in("".join(texts))
            + "".join(_colors_of(face) + face.text_colors for face in faces)
        ),
        types=types,
        subtypes=subtypes,
        makes=color_letters(makes, COLORS + "C"),
        fetches=front.fetches if is_land else (),
        has_land_face=has_land_face,
        copies=_copies(front, front.text.lower()),
        can_command=_can_command(front, rules),
        partners=_partners(front, rules),
        chooses_color="choose a color before the game begins" in rules,  # CR 903.4b
        is_companion="companion" in front.keywords,
        is_for_ante="if you're not playing for ante" in rules,  # CR 407.3
    )


def token_facts(name: str) -> Facts:
    """Nothing is known of a token that a list counts as a card, but that it is one."""
    return facts_from(name, "", [Face(name, None, ("token",), (), None, "", (), False, "", "", ())])


def _symbols_in(text: str) -> str:
    return "".join(_COLORED.findall(text))


def _mana_of(face: Face) -> str:
    """CR 305.6."""
    return face.makes + "".join(c for c, land in BASIC_LANDS.items() if land in face.subtypes)


def _colors_of(face: Face) -> str:
    return face.cost or "" if face.colors is None else face.colors


def _value_of(symbol: str) -> int:
    """CR 202.3e-g."""
    first = symbol.partition("/")[0]
    if first.isascii() and first.isdigit():
        return int(first[:9])
    return 0 if first in ("X", "Y", "Z") else 1


def _copies(face: Face, text: str) -> int | None:
    """CR 100.2a, 113.6n."""
    if ("basic" in face.types and "land" in face.types) or "any number in a deck" in face.keywords:
        return ANY_NUMBER
    if said := _COPIES.search(text):
        if said[1] is None:
            return ANY_NUMBER
        if said[1] in _NUMBERS:
            return _NUMBERS.index(said[1]) + 1
    return None


def _can_command(face: Face, rules: str) -> bool:
    """CR 903.3, 903.3a. A Background needs a partner, so it is judged with that."""
    if "can be your commander" in face.keywords or " can be your commander." in rules:
        return True
    return "legendary" in face.types and (
        "creature" in face.types
        or "Vehicle" in face.subtypes
        or ("Spacecraft" in face.subtypes and face.has_size)
        or _ALSO_A_CREATURE.search(rules) is not None
    )


def _partners(face: Face, rules: str) -> tuple[str, ...]:
    """Card JSON has one keyword for partner and its groups, so the text tells them apart."""
    ways = [f"{PARTNER}: {group.strip()}" for group in _PARTNER_GROUP.findall(rules)]
    for keyword in face.keywords:
        if keyword == "friends forever":
            ways.append(f"{PARTNER}: {keyword}")
        elif keyword in (CHOOSES_BACKGROUND, DOCTORS_COMPANION) or (
            keyword.startswith((f"{PARTNER}: ", PARTNER_WITH))
        ):
            ways.append(keyword)
    if not any(way.startswith(PARTNER) for way in ways):
        ways += [PARTNER_WITH + name.strip() for name in _PARTNER_WITH.findall(rules)]
    if PARTNER in face.keywords and not any(way.startswith(PARTNER) for way in ways):
        ways.append(PARTNER)
    return tuple(dict.fromkeys(ways))
