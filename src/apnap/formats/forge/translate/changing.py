"""What static abilities and resolving effects share: changes to objects, and durations."""

import re
from collections.abc import Sequence
from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, Measured
from apnap.engine.mechanics.changes import ChangeTypes, Gain, Lose, SetColors, SetSize
from apnap.engine.mechanics.keyword_abilities import Landwalk, Protection
from apnap.engine.mechanics.measures import Life, Power, Toughness
from apnap.engine.mechanics.patterns import While
from apnap.engine.mechanics.rare.changes import CannotHave, LoseLike, TakeCreatureTypes
from apnap.engine.mechanics.rare.gaining import GainByColor, GainWardingProtection
from apnap.engine.mechanics.rare.granters import Granter, NoteGranter
from apnap.engine.state.abilities import Ability, Activated, Triggered
from apnap.engine.state.card import words_within
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.statics import Continuous, Replacement
from apnap.engine.state.subtypes import (
    BASIC_LAND_TYPES,
    OTHER_LAND_TYPES,
    carriers_of,
    is_known_subtype,
)
from apnap.engine.state.terms import CARD_TYPES, COLOR_NAMES, CREATURE, TYPE_NAMES, names_in
from apnap.engine.state.words import ABILITY_LAYER, NOTHING, ZERO, Amount, Change, Condition, Filter
from apnap.formats.forge.translate import ignored
from apnap.formats.forge.translate.abilities import abilities_of, keywords_of
from apnap.formats.forge.translate.compose import all_true
from apnap.formats.forge.translate.gaining import variable_gains
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.sentences import sentence_rules

_SUBTYPE_FLAGS = {
    "RemoveCreatureTypes": "creature",
    "RemoveLandTypes": "land",
    "RemoveArtifactTypes": "artifact",
    "RemoveEnchantmentTypes": "enchantment",
}
_TYPE_GROUPS = {"AllBasicLandType": BASIC_LAND_TYPES, "AllNonBasicLandType": OTHER_LAND_TYPES}
_GRANTS = {
    "A": "AddAbility",
    "T": "AddTrigger",
    "S": "AddStaticAbility",
    "R": "AddReplacementEffect",
}
_LOST_WITH = {"hexproof": "hexproof from", "banding": "bands with other"}  # CR 702.11e, 702.22b
_LOST_BY_NAME = {
    *KEYWORD_NAMES,
    *_LOST_WITH,
    *_LOST_WITH.values(),
    "flanking",
    "protection",
    "ward",
}
_LOST_BY_NAME -= {"changeling"}
_LOST_BY_FORM = (Landwalk, Protection, Replacement)
_WARD = r"Protection:Card\.(White|Blue|Black|Red|Green|ChosenColor):[\w ]+:Card.CardUID_HostCardUID"


def type_changes(line: Line, add_key: str, remove_key: str) -> list[Change]:
    if line.peek(add_key) == "ImprintedCreatureType":
        line.take(add_key)
        own = tuple(each for each in line.unit.types if says(line, f"still an? {each}"))
        return [TakeCreatureTypes(line.scope.objects("LastImprintedCreature"), own)]
    added, listed_out = line.names(add_key), line.names(remove_key)
    lost = tuple(name for name in listed_out if is_known_subtype(name))
    removed = [name.lower() for name in listed_out if name not in lost]
    added = [each for name in added for each in _TYPE_GROUPS.get(name) or _type_words(name)]
    types = tuple(name.lower() for name in added if name.lower() in TYPE_NAMES)
    subtypes = tuple(name for name in added if is_known_subtype(name))
    is_chosen = "ChosenType" in added or "ChosenType2" in added
    if len(types) + len(subtypes) + is_chosen < len(added) or not set(removed) <= set(TYPE_NAMES):
        line.refuse(add_key, "unknown type")
    if line.flag("RemoveCardTypes"):
        removed += names_in(CARD_TYPES, TYPE_NAMES)
    cleared = tuple(name for key, name in _SUBTYPE_FLAGS.items() if line.flag(key))
    if line.flag("RemoveSubTypes"):
        cleared = tuple(_SUBTYPE_FLAGS.values())
    if "creature" not in cleared and _replaces_creature_types(line, subtypes):
        cleared += ("creature",)
    if line.has("RemoveAllAbilities") and (is_chosen or set(subtypes) & set(BASIC_LAND_TYPES)):
        line.refuse("RemoveAllAbilities", "with a basic land type")
    every = line.flag("AddAllCreatureTypes")
    chosen_as = "word" if "ChosenType2" in added else "type"
    if not (added or removed or cleared or every or lost):
        return []
    return [
        ChangeTypes(types, subtypes, tuple(removed), cleared, is_chosen, every, lost, chosen_as)
    ]


def _type_words(text: str) -> list[str]:
    return [text] if is_known_subtype(text) else text.split()


def _replaces_creature_types(line: Line, added: Sequence[str]) -> bool:
    """New creature types replace the old unless the card says otherwise (CR 205.1a-b)."""
    return (
        line.name.startswith("Animate")
        and any(carriers_of(name) & CREATURE for name in added)
        and is_overruled(line, r"\bbecomes?\b", r"in addition|\bstill\b")
    )


def color_changes(line: Line, key: str, as_well: bool) -> list[Change]:
    given = [name.lower() for name in line.names(key)]
    if not set(given) <= {*COLOR_NAMES, "all", "colorless", "chosencolor"}:
        line.refuse(key, "unknown colour")
    if as_well and "colorless" in given:
        line.refuse(key, "colorless as well")
    colors = tuple(name for name in COLOR_NAMES if name in given or "all" in given)
    return [SetColors(colors, as_well, "chosencolor" in given)] if given else []


def size_changes(line: Line, power: str, toughness: str, defining: bool = False) -> list[Change]:
    if not line.has(power, toughness):
        return []
    is_own = is_each_its_own(line, power, toughness)
    amounts = [line.amount(key) if line.has(key) else None for key in (power, toughness)]
    return [SetSize(amounts[0], amounts[1], defining, is_own)]


def bonus(line: Line, key: str) -> Amount:
    """The X of "gets +X" is 0 if it would be negative, unless it is a doubling (CR 107.1b)."""
    amount = line.amount(key, "0")
    is_signed = isinstance(amount, Measured) and isinstance(
        amount.measure, (Power, Toughness, Life)
    )
    if is_signed and not re.search(r"\b[Dd]oubles? (?!strike|team)", line.unit.oracle):
        return Arithmetic(amount, "max", ZERO)
    return amount


def is_each_its_own(line: Line, *keys: str) -> bool:
    """Forge works out a variable whose name begins with `Affected` for each affected object."""
    variables = [name for key in keys if (name := line.peek(key)) and not name[-1].isdigit()]
    affected = [name for name in variables if name.lstrip("+-").startswith("Affected")]
    texts = " ".join(line.unit.face.svars.get(name.lstrip("+-"), "") for name in affected)
    is_theirs = "You" in texts and says(line, "its controller|that player|they control")
    if affected and (
        line.head != "Mode" or affected != variables or is_theirs or "Chosen" in texts
    ):
        raise Missing("amount that is worked out for each affected object")
    return bool(affected)


def losses(line: Line, key: str) -> list[Change]:
    if line.flag("RemoveAllAbilities"):
        return [Lose()]
    if line.flag("RemoveNonManaAbilities"):
        return [LoseLike(all_but_mana=True)]
    lost = line.listed(key)
    if [name.partition(":")[0] for name in lost] == ["Enchant"]:
        return [Lose(("enchant",))]
    if line.has("CantHaveKeyword"):
        barred = tuple(name.lower() for name in line.listed("CantHaveKeyword"))
        return [*_losing(line, key, lost), CannotHave(barred)]
    return _losing(line, key, lost)


def _losing(line: Line, key: str, lost: list[str]) -> list[Change]:
    named = [text.lower() for text in lost if text.lower() in _LOST_BY_NAME]
    named += [_LOST_WITH[name] for name in named if name in _LOST_WITH]
    simple, others = keywords_of(line.scope.granted(), [t for t in lost if t.lower() not in named])
    if simple or not all(isinstance(each, _LOST_BY_FORM) for each in others):
        line.refuse(key, "keyword with a parameter")
    changes: list[Change] = [Lose(tuple(dict.fromkeys(named)))] if named else []
    return [*changes, LoseLike(others)] if others else changes


def gains_by_color(line: Line, keywords: list[str]) -> list[Change]:
    """Takes out of `keywords` those that go by the source's chosen colour, or spare the source."""
    changes: list[Change] = []
    for text in keywords.copy():
        if ward := re.fullmatch(_WARD, text):
            changes.append(
                GainWardingProtection("" if ward[1] == "ChosenColor" else ward[1].lower())
            )
        elif re.fullmatch(r"(Protection|Hexproof):(Card\.)?ChosenColor(:[\w ]+)?", text):
            line.choice("DefinedKW", ("ChosenColor",))
            texts = [f"{text.partition(':')[0]}:Card.{color.title()}" for color in COLOR_NAMES]
            changes.append(GainByColor(tuple(gains(line, [each])[0] for each in texts)))
        else:
            continue
        keywords.remove(text)
    return changes + variable_gains(line, keywords)


def gains(line: Line, keywords: Sequence[str], is_own: bool = False, **keys: str) -> list[Gain]:
    """`keys` gives, for each kind of line (`A`, `T`, `S`, `R`), the parameter that lists them."""
    for text in keywords:  # these would be read of the object that gains them, not of the source
        arguments = re.sub(r"^\w+", "", text)
        is_variable = "Chosen" in text or line.unit.svars_behind(arguments)
        if is_variable and not (is_own or is_overruled(line, "where X is its power")):
            raise Missing("granted keyword with a variable")
    simple, others = keywords_of(line.scope.granted(), keywords)
    abilities = list(others)
    for kind, key in keys.items():
        for name in line.names(key):
            with line.unit.svar(name) as text:
                texts = [text, *line.unit.texts_behind(text)]
                if re.search(r"EffectSource|HostCard", " ".join(texts)) and "$ Effect" not in text:
                    raise Missing("granted ability that names the card that grants it")
                granted = abilities_of(line.scope.granted(), kind, text)
                abilities += [_knowing_its_granter(line, each) for each in granted]
    for ability in abilities:  # it would have to apply in a layer that is already past
        if isinstance(ability, Continuous):
            if any(change.layer() < ABILITY_LAYER for change in ability.changes):
                raise Missing("granted static ability that changes types or colours")
    return [Gain(simple, tuple(abilities))] if simple or abilities else []


def read_granted_variables(line: Line, key: str) -> None:
    """A granted ability reads its variables here by name, so only hints are left to account for."""
    for name in line.names(key):
        if not name.isidentifier():
            line.refuse(key, name)
        text = line.unit.face.svars.get(name, "")
        if text.startswith("SVar:") and text.split(":")[1] in ignored.SVARS:
            line.unit.used_svars.add(name)


def names_its_granter(ability: Ability) -> bool:
    return any(isinstance(word, Granter) for word in words_within(ability))


def _knowing_its_granter(line: Line, ability: Ability) -> Ability:
    """An ability may name the Aura or Equipment that grants it (CR 201.5a)."""
    if not names_its_granter(ability):
        return ability
    if isinstance(ability, Triggered) and not names_its_granter(replace(ability, effect=NOTHING)):
        if line.name == "Continuous":  # which hands it to `gain_from_source`
            return ability
    is_attached = line.head == "Mode" and {"Aura", "Equipment"} & set(line.unit.types)
    if not (is_attached and isinstance(ability, Activated)):
        raise Missing("granted ability that names the card that grants it")
    return replace(ability, cost=replace(ability.cost, parts=(NoteGranter(), *ability.cost.parts)))


def rules_of(sentences: Sequence[str], subject: Filter, holds: Condition | None) -> list[Ability]:
    """Sentences that change the rules, so that losing all abilities does not undo them."""
    rules: list[Ability] = []
    for sentence in sentences:
        if not (meaning := sentence_rules(sentence, subject, holds)):
            raise Missing(f"keyword {sentence}")
        rules += meaning
    return rules


def abilities_while(line: Line, holds: Condition) -> list[Ability]:
    """The abilities that a line gives its own card, as ones that work only while `holds`."""
    abilities: list[Ability] = []
    for kind, key in _GRANTS.items():
        for name in line.names(key):
            with line.unit.svar(name) as text:
                for each in abilities_of(Scope(line.unit), kind, text):
                    if isinstance(each, Triggered):
                        abilities.append(replace(each, when=While(each.when, holds)))
                    else:
                        abilities.append(replace(each, condition=all_true([holds, each.condition])))
    return abilities
