"""Effects that add mana."""

from itertools import combinations_with_replacement

from apnap.engine.mechanics.adding_mana import (
    AddMana,
    ChosenMana,
    ManaJustProduced,
    ManaOfColors,
    ManaTheyCouldProduce,
)
from apnap.engine.mechanics.filters import IsType
from apnap.engine.mechanics.flow import Repeat
from apnap.engine.mechanics.selectors import Every
from apnap.engine.state.abilities import Mana, ManaOutput, SpendOnly
from apnap.engine.state.terms import MANA_LETTERS
from apnap.engine.state.words import ANYTHING, Effect, Filter, Number
from apnap.formats.forge.translate.compose import any_of
from apnap.formats.forge.translate.effects.common import is_one
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.valid import alternatives

_COLORS = tuple("WUBRG")
_MOST_COMBINED = 5  # every combination is an option


@effect("Mana")
def _mana(line: Line) -> Effect:
    words = line.need("Produced").split()
    amount, players, only = line.amount("Amount"), line.players(), _restriction(line)
    is_combined = words[0] == "Combo"
    words = words[is_combined:]
    letters = _COLORS if words == ["Any"] else tuple(word for word in words if word != "Chosen")
    if not set(letters) <= set(MANA_LETTERS):
        line.refuse("Produced", " ".join(words))
    if "Chosen" in words:
        if letters and not (is_combined and is_one(amount)):
            line.refuse("Produced", "Chosen and more")
        return AddMana(ChosenMana(amount, "".join(letters)), players, only)
    if not is_combined:
        return AddMana(
            Mana(letters if words == ["Any"] else ("".join(letters),), amount), players, only
        )
    if isinstance(amount, Number) and 0 < amount.number <= _MOST_COMBINED:
        options = tuple(
            "".join(each) for each in combinations_with_replacement(letters, amount.number)
        )
        return AddMana(Mana(options), players, only)
    return Repeat(amount, AddMana(Mana(letters), players, only))


def _restriction(line: Line) -> SpendOnly | None:
    text = line.take("RestrictValid")
    if text is None:
        return None
    if text == "CantCastNonArtifactSpells":
        return SpendOnly(IsType(("artifact",)), ANYTHING, other_costs=True)
    uses: dict[str, list[Filter]] = {"Spell": [], "Activated": []}
    for base, properties in alternatives(text):
        if base not in uses:
            line.refuse("RestrictValid", base)
        uses[base].append(
            line.scope.filter("Card." + "+".join(properties)) if properties else ANYTHING
        )
    spells, abilities = (any_of(*filters) if filters else None for filters in uses.values())
    return SpendOnly(spells, abilities)


@effect("ManaReflected")
def _mana_reflected(line: Line) -> Effect:
    any_type = line.choice("ColorOrType", ("Color", "Type")) == "Type"
    quality, amount = line.need("ReflectProperty"), line.amount("Amount")
    output: ManaOutput
    if quality == "Produced" and any_type:
        output = ManaJustProduced(amount)
    else:
        text = line.need("Valid")
        defined = text.removeprefix("Defined.")
        of = Every(line.scope.filter(text)) if defined == text else line.scope.objects(defined)
        if quality not in ("Is", "Produce"):
            line.refuse("ReflectProperty", quality)
        output = (
            ManaOfColors(of, amount)
            if quality == "Is"
            else ManaTheyCouldProduce(of, any_type, amount)
        )
    return AddMana(output, line.players(), _restriction(line))
