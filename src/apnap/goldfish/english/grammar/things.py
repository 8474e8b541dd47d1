"""Noun phrases: kinds of cards, named cards, and lists of them with their counts."""

from dataclasses import replace
from typing import Any

from apnap.engine.state import subtypes
from apnap.engine.state.terms import COLOR_NAMES, TYPE_NAMES
from apnap.goldfish.english.grammar.amounts import with_afterthought
from apnap.goldfish.english.grammar.base import GRAMMAR, add, means
from apnap.goldfish.english.meaning import (
    NONE,
    Amount,
    Claim,
    Logic,
    Name,
    Note,
    Quality,
    Things,
)
from apnap.goldfish.english.patterns import Matches, Parser
from apnap.goldfish.english.tokens import singulars

# A planeswalker's subtype is read as part of its name.
SUBTYPES = (
    *(subtypes.BASIC_LAND_TYPES + subtypes.OTHER_LAND_TYPES + subtypes.ARTIFACT_TYPES),
    *(subtypes.ENCHANTMENT_TYPES + subtypes.SPELL_TYPES + subtypes.CREATURE_TYPES),
)
LAND, CREATURE = Quality("type", "Land"), Quality("type", "Creature")
TOKEN, PERMANENT = Quality("token"), Quality("permanent")
NONLAND = replace(LAND, is_negated=True)

COMMON_KINDS = (*TYPE_NAMES, *(f"{name}s" for name in (*TYPE_NAMES, "permanent", "token")))

_QUALITIES = {
    **{subtype.lower().replace("-", " "): Quality("subtype", subtype) for subtype in SUBTYPES},
    **{name: Quality("type", name.title()) for name in TYPE_NAMES},
    **{name: Quality("color", letter) for name, letter in zip(COLOR_NAMES, "WUBRG", strict=True)},
    "legend": Quality("type", "Legendary"),
    "walker": Quality("type", "Planeswalker"),
    "colorless": Quality("colors", amount=NONE),
    "monocolored": Quality("colors", amount=Amount(1, 1)),
    "multicolored": Quality("colors", amount=Amount(2)),
    "multicolor": Quality("colors", amount=Amount(2)),
    "token": TOKEN,
    "permanent": PERMANENT,
}


def quality_named(word: str) -> Quality | None:
    """Such as that of `elves` or `nonland`."""
    for singular in singulars(word):
        if singular in _QUALITIES:
            return _QUALITIES[singular]
        if singular.startswith("non") and singular[3:] in _QUALITIES:
            return replace(_QUALITIES[singular[3:]], is_negated=True)
    return None


def _qualities(parser: Parser, at: int) -> Matches:
    yield at + 1, quality_named(parser.word(at))
    yield at + 2, quality_named(f"{parser.word(at)} {parser.word(at + 1)}")


def _names(parser: Parser, at: int) -> Matches:
    return parser.names[at] if at < len(parser.names) else ()


GRAMMAR.rules["quality"].append(_qualities)
GRAMMAR.rules["card_name"].append(_names)
add("quality", "non {quality}", lambda quality: replace(quality, is_negated=not quality.is_negated))
means("quality", "[mana] (rock | rocks)", Quality("makes mana", "artifact"))
means("quality", "[mana] (dork | dorks)", Quality("makes mana", "creature"))
means("quality", "mana (source | sources | producer | producers)", Quality("makes mana"))
for color, letter in zip(COLOR_NAMES, "WUBRG", strict=True):
    means("quality", f"{color} [mana] (source | sources)", Quality("makes color", letter))
means("quality", "fetch (land | lands) | fetchland | fetchlands | fetches", Quality("fetches"))

add("any_quality", "{quality}", lambda quality: (quality,))
add("or_qualities", "[,] (or | and/or | / ) {quality}", lambda quality: (quality,))
add(
    "or_qualities",
    "(, | or | /) {quality} {rest=or_qualities}",
    lambda quality, rest: (quality, *rest),
)
add("any_quality", "{quality} {rest=or_qualities}", lambda quality, rest: (quality, *rest))
add("qualities", "{one=any_quality} [{rest=qualities}]", lambda one, rest=(): (one, *rest))
add(
    "qualities",
    "{quality} , {rest=qualities}",
    lambda quality, rest: ((quality,), *rest) if quality.is_negated else None,
)
add(
    "qualities",
    "{power=number} / {toughness=number} [{rest=qualities}]",
    lambda power, toughness, rest=(): (
        (Quality("power", amount=Amount(power, power)),),
        (Quality("toughness", amount=Amount(toughness, toughness)),),
        *rest,
    ),
)
add(
    "qualities",
    "{number} (drop | drops) [{rest=qualities}]",
    lambda number, rest=(): ((NONLAND,), (Quality("cmc", amount=Amount(number, number)),), *rest),
)

means("scale", "power", "power")
means("scale", "toughness", "toughness")
means("scale", "mana value | mv | cmc | [converted] mana cost | cost", "cmc")


def _size(scale: str, amount: Amount, afterthought: str | None = None) -> Any:
    said = with_afterthought(amount, afterthought)
    return said and ((Quality(scale, amount=said.exactly_if_bare()),),)


add("size", "[a] {scale} [of] {amount} | {amount} {scale} [{afterthought}]", _size)
add("sizes", "{size} [and {more=size}]", lambda size, more=(): size + more)
add("limit", "(with | of | having | that (have | has)) {sizes}", lambda sizes: sizes)
add(
    "limit",
    "(costing | that (cost | costs)) {amount} [mana [{afterthought}]]",
    lambda **said: _size("cmc", **said),
)
means("noun", "card | cards", ())
means("noun", "spell | spells", ((NONLAND,),))


def _kinds(qualities: Any = (), noun: Any = (), limit: Any = ()) -> Things:
    is_unclear = len(qualities) > 1 and any(
        len(either) > 1 and any(each.kind != "color" for each in either) for either in qualities
    )
    note = Note('"or" is read as joining only the words next to it') if is_unclear else None
    return Things(qualities + noun + limit, note=note)


add("kinds", "({qualities} [{noun}] | {noun}) [{limit}]", _kinds)
add(
    "kinds",
    "{one=quality} and {other=quality} [{noun}]",
    lambda one, other, noun=(): Things(
        ((one, other), *noun), note=Note("the two kinds are counted together")
    ),
)

add("name", "[<my>] {card_name}", lambda card_name: card_name)
means("name", "[<my> | a] (commander | general | cmdr)", Name())
add("names", "{name}", lambda name: (name,))
add("or_names", "[,] or {name}", lambda name: (name,))
add("or_names", "(, | or) {name} {rest=or_names}", lambda name, rest: (name, *rest))
add("names", "{name} {rest=or_names}", lambda name, rest: (name, *rest))
add("things", "{kinds}", lambda kinds: kinds)
add("things", "{names}", lambda names: Things(names=names))
add("listed", "[,] (and | or) {name}", lambda name: (name,))
add("listed", ", {name} {rest=listed}", lambda name, rest: (name, *rest))


def _among(how_many: Amount, name: Name, listed: tuple[Name, ...]) -> Claim:
    is_clear = (how_many.least, how_many.most) in ((1, None), (None, 0))
    note = None if is_clear else Note("two copies of one card count as two")
    return Claim(Things(names=(name, *listed), note=note), how_many)


add("counted", "{how_many} of {name} {listed}", _among)
means("counted", "nothing", Claim(Things(), NONE))


def _counted(how_many: Amount, things: Things, afterthought: str | None = None) -> Claim | None:
    amount = with_afterthought(how_many, afterthought)
    if amount is None or any(name.card in subtypes.BASIC_LAND_TYPES for name in things.names):
        return None  # `2 Forests` are of that subtype.
    return Claim(replace(things, names=_with_namesakes(things.names)), amount)


def _with_namesakes(names: tuple[Name, ...]) -> tuple[Name, ...]:
    """`a Signet` is any of them."""
    found: list[Name] = []
    for name in names:
        if name.others:
            note = Note(
                f"the name is ambiguous, so {', '.join((name.card, *name.others))} all count"
            )
            found += [Name(card, note=note) for card in (name.card, *name.others)]
        else:
            found.append(name)
    return tuple(found)


add("counted", "{name}", lambda name: Claim(Things(names=(name,))))
add(
    "counted",
    "{how_many} ((copy | copies) of | (card | cards | permanent | permanents) (named | called))"
    " {names}",
    lambda how_many, names: Claim(Things(names=names), how_many),
)
add("counted", "{how_many} {things} [{afterthought}]", _counted)


def _listing(word: str, first: Claim, rest: tuple[Claim, ...]) -> Logic | None:
    """In `4 lands and 3 cards in hand` the place is the cards' alone; `no A or B` is one item."""
    if any(each.things == Things() for each in rest):
        return None
    is_bounded = first.amount is not None and first.amount.most is not None
    if word == "or" and is_bounded and any(each.amount is None for each in rest):
        return None
    return Logic(word, (first, *rest), is_grouped=True)


add("group", "{counted}", lambda counted: counted)


def _uncounted(kinds: Things) -> Claim | None:
    """`Forest`, with no count, is that card."""
    words = [each.word for either in kinds.qualities for each in either]
    is_a_name = len(words) == 1 and words[0] in subtypes.BASIC_LAND_TYPES
    return None if is_a_name or kinds.note else Claim(kinds)


add("group", "{kinds}", _uncounted)
for word, spelled, opening in (("and", "and | plus", "both"), ("or", "or | and/or", "either")):
    rest = f"{{rest={word}_counted}}"
    add(f"{word}_counted", f"[,] ({spelled}) {{counted}}", lambda counted: (counted,))
    add(
        f"{word}_counted",
        f"(, | {spelled}) {{counted}} {rest}",
        lambda counted, rest: (counted, *rest),
    )
    add(
        "group",
        f"[{opening}] {{first=counted}} {rest}",
        lambda first, rest, word=word: _listing(word, first, rest),
    )
add(
    "group",
    "neither {one=counted} nor {other=counted}",
    lambda one, other: Logic("not", (Logic("or", (one, other), is_grouped=True),)),
)
means("group", "both [of] [<my>] commanders", Claim(Things(names=(Name(face="both"),))))
means("group", "something | anything", Claim(Things()))
