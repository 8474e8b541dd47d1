"""Effects that add mana, or take it away."""

from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, combinations_with_replacement

from apnap.engine.mechanics.adding_mana import (
    AddMana,
    ChosenMana,
    ManaJustProduced,
    ManaOfColors,
    ManaTheyCouldProduce,
)
from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.establishing import Apply, Enact, WhenYouDo
from apnap.engine.mechanics.filters import Among, ControlledBy, IsType, Not
from apnap.engine.mechanics.patterns import Moves, While
from apnap.engine.mechanics.rare.commanding import CommanderMana, TimesCastAsCommander
from apnap.engine.mechanics.rare.mana_kinds import (
    ManaInCombination,
    ManaOfCost,
    ManaOfEachColor,
    ManaTogether,
)
from apnap.engine.mechanics.rare.mana_making import ActivateForMana
from apnap.engine.mechanics.rare.mana_pools import LoseMana, ManaAsInPool, TakeMana
from apnap.engine.mechanics.rare.mana_spent import NotedMana, NoteManaSpent
from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.relations import WasCast
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import EnterWithCounters, Modify
from apnap.engine.mechanics.selectors import HOST, YOU, Every, FromEvent, Those
from apnap.engine.state.abilities import (
    FOREVER,
    THIS_TURN,
    Mana,
    ManaOutput,
    ManaRider,
    SpendOnly,
    is_one,
)
from apnap.engine.state.context import COLORLESS_IN_COST
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import MANA_LETTERS
from apnap.engine.state.words import ANYTHING, Amount, Effect, Filter, Number, Word
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.abilities import abilities_of
from apnap.formats.forge.translate.compose import all_of, any_of, equal, negated
from apnap.formats.forge.translate.effects.common import optional
from apnap.formats.forge.translate.effects.lasting import emblem_for_the_turn
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import play_filter
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import NOTED_IT, WHILE_IT_STAYS
from apnap.formats.forge.translate.triggering import executed
from apnap.formats.forge.translate.valid import IS_PERMANENT, alternatives

_COLORS = tuple("WUBRG")
_MOST_COMBINED = 5  # every combination is an option
_EACH_COLOR = "Special EachColorAmong_"
_SPECIAL: dict[str, Callable[[Scope], ManaOutput]] = {
    "Special LastNotedType": lambda scope: NotedMana(),
    "Special OneOfLastNotedType": lambda scope: NotedMana(only_one=True),
    "Special DoubleManaInPool": lambda scope: ManaAsInPool(),
    "Special EnchantedManaCost": lambda scope: ManaOfCost(HOST),
    "Special EachColoredManaSymbol_Milled": lambda scope: ManaOfCost(scope.objects("Milled"), True),
}
_NOTED_COSTS = {"CostContainsC": COLORLESS_IN_COST, "CumulativeUpkeep": "cumulative upkeep"}


@effect("Mana")
def _mana(line: Line) -> Effect:
    text, amount = line.need("Produced"), line.amount("Amount")
    players, only, rider = line.players(), _restriction(line), _rider(line)
    if text.startswith(_EACH_COLOR) and is_one(amount):
        among = line.scope.objects(text.removeprefix(_EACH_COLOR))
        return AddMana(ManaOfEachColor(among), players, only, rider)
    if text in _SPECIAL and is_one(amount):
        return AddMana(_SPECIAL[text](line.scope), players, only, rider)
    if text == "Combo AnyDifferent" and line.peek("Each") == "2" and equal(amount, Number(2)):
        pairs = tuple(map("".join, combinations(_COLORS, 2)))
        return AddMana(Mana(pairs, line.amount("Each")), players, only, rider)
    if line.head == "DB" and text == "Chosen" and _repeats_an_abilitys_cost(line):
        line.take("Cost")
    if line.has("Each") and text.startswith("Combo") and is_one(amount):
        output: ManaOutput = Mana(tuple(text.split()[1:]), line.amount("Each"))
    else:
        output = _output(line, text.split(), amount)
    adding = AddMana(output, players, only, rider, line.choice("Chooser", ("You",)) is not None)
    return optional(line, adding) if players is YOU else adding


def _repeats_an_abilitys_cost(line: Line) -> bool:
    cost = line.peek("Cost")
    return cost is not None and any(
        key == "A" and f"| Cost$ {cost} |" in ability for key, ability in line.unit.face.lines
    )


def _output(line: Line, words: list[str], amount: Amount) -> ManaOutput:
    is_combined = words[0] == "Combo"
    words = words[is_combined:]
    if words == ["AnyDifferent"] and equal(amount, Number(2)):
        return Mana(tuple(map("".join, combinations(_COLORS, 2))))
    letters = _COLORS if words == ["Any"] else tuple(word for word in words if word != "Chosen")
    if not set(letters) <= set(MANA_LETTERS):
        line.refuse("Produced", " ".join(words))
    if "Chosen" in words:
        if letters and not (is_combined and is_one(amount)):
            line.refuse("Produced", "Chosen and more")
        return ChosenMana(amount, "".join(letters))
    if not is_combined:
        return Mana(letters if words == ["Any"] else ("".join(letters),), amount)
    if isinstance(amount, Number) and 0 < amount.number <= _MOST_COMBINED:
        options = combinations_with_replacement(letters, amount.number)
        return Mana(tuple("".join(each) for each in options))
    return ManaInCombination("".join(letters), amount)


def _restriction(line: Line) -> SpendOnly | None:
    text = line.take("RestrictValid")
    if text is None:
        return None
    if text == "CantCastNonArtifactSpells":
        return SpendOnly(IsType(("artifact",)), ANYTHING, other_costs=True)
    if text == "nonSpell":
        return SpendOnly(None, ANYTHING, other_costs=True)
    if text == "CostContainsX":
        return SpendOnly(x_costs=True)
    if text == "CantCastSpellFromHand":
        return SpendOnly(Not(WasCast(("hand",))), ANYTHING, other_costs=True)
    uses: dict[str, list[Filter]] = {"Spell": [], "Activated": [], "Static": []}
    noted = ""
    for base, properties in alternatives(text):
        if base in _NOTED_COSTS and not properties and not noted:
            noted = _NOTED_COSTS[base]
            continue
        if base not in uses:
            line.refuse("RestrictValid", base)
        whole = f"{base}.{'+'.join(properties)}"
        uses[base].append(play_filter(line.scope, whole) if properties else ANYTHING)
    spells, abilities, special = (any_of(*each) if each else None for each in uses.values())
    return SpendOnly(spells, abilities, special=special, noted=noted)


def _rider(line: Line) -> ManaRider | None:
    if line.flag("PersistentMana"):
        return ManaRider("end_of_turn")
    if line.flag("CombatMana"):
        return ManaRider("end_of_combat")
    if kind := line.choice("AddsNoCounter", ("True", "!Permanent")):
        shield = Enact((Rule("cant_be_countered", Among(NOTED_IT)),), WHILE_IT_STAYS, NOTED_IT)
        return ManaRider("", shield, ANYTHING if kind == "True" else negated(IS_PERMANENT))
    if line.has("AddsKeywords"):
        gains = changing.gains(line, line.listed("AddsKeywords"))
        lasts = THIS_TURN if line.choice("AddsKeywordsUntil", ("UntilEOT",)) else FOREVER
        spells = play_filter(line.scope, line.take("AddsKeywordsValid") or "Spell")
        return ManaRider("", Apply(NOTED_IT, tuple(gains), lasts, ("stack",)), spells)
    if line.has("AddsCounters"):
        return _counters_on_entering(line)
    return _trigger_on_spending(line) if line.has("TriggersWhenSpent") else None


def _counters_on_entering(line: Line) -> ManaRider:
    valid, kind, count = line.need("AddsCounters").rsplit("_", 2)
    amount: Amount = Measured(TimesCastAsCommander(), FromEvent("card"))
    if line.unit.face.svars.get(count) == "Count$CommanderCastFromCommandZone":
        line.unit.used_svars.add(count)
    else:
        amount = (
            Number(int(count)) if count.isdigit() else line.refuse("AddsCounters", "a variable")
        )
    entering = Moves(destinations=("battlefield",), origins=("stack",))
    is_the_spell = Exists(Those(FromEvent("card"), Among(NOTED_IT)))
    counters = Modify(EnterWithCounters(counter_kind(kind), amount), any_order=True)
    rule = Replacement(While(entering, is_the_spell), counters)
    return ManaRider("", Enact((rule,), WHILE_IT_STAYS, NOTED_IT), line.scope.filter(valid))


def _trigger_on_spending(line: Line) -> ManaRider:
    scope = Scope(line.unit)
    with line.unit.svar(line.need("TriggersWhenSpent")) as text:
        trigger = Line(scope, text)
        if trigger.name != "SpellCast":
            line.refuse("TriggersWhenSpent", trigger.name)
        scope.objects_named["TriggeredCard"] = scope.objects_named["TriggeredSpellAbility"] = (
            NOTED_IT
        )
        spells = trigger.filter("ValidCard")
        trigger.choice("ValidActivatingPlayer", ("You",))
        trigger.flag("OneOff")
        does = executed(scope, trigger.need("Execute"), trigger.take("OptionalDecider"))
        trigger.finish()
    result = rewritten(does.effect, _reaching_the_spell)
    if not does.targets and does.modal is None and not says(line, r"\bwhen(ever)?\b[^.]* mana\b"):
        return ManaRider("", result, spells)  # CR 106.6: an effect of the mana, and no trigger
    return ManaRider("", WhenYouDo(result, does.targets, does.modal), spells)


def _reaching_the_spell(word: Word) -> Word:
    """CR 400.7a."""
    if isinstance(word, Apply) and word.to is NOTED_IT and "stack" not in word.zones:
        return replace(word, zones=(*word.zones, "stack"))
    return word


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
        if isinstance(amount, Number) and quality == "Is" and line.choice("Produced", ("Combo",)):
            output = ManaTogether((ManaOfColors(of),) * amount.number)
    return AddMana(output, line.players(), _restriction(line))


@effect("NoteManaSpent")
def _note_mana_spent(line: Line) -> Effect:
    return NoteManaSpent()


@effect("DrainMana")
def _drain_mana(line: Line) -> Effect:
    return (TakeMana if line.flag("DrainMana") else LoseMana)(line.players())


@effect("ActivateAbility")
def _activate_for_mana(line: Line) -> Effect:
    if not line.flag("ManaAbility"):
        line.refuse("ManaAbility")
    kind = line.scope.filter(line.need("Type"))
    return ActivateForMana(Every(all_of(kind, ControlledBy(line.players()))))


@effect.shape("Mana")
def _commander_mana(line: Line) -> Effect | None:
    if line.peek("Produced") != "Combo ColorIdentity" or line.has("Amount"):
        return None
    line.put("Produced", "Any")
    adding = effect.translate(line)
    if not isinstance(adding, AddMana):
        line.refuse("Produced", "ColorIdentity")
    return replace(adding, mana=CommanderMana())


@effect.shape("Effect")
def _mana_for_a_turn(line: Line) -> Effect | None:
    """Only objects have actions, so one in the command zone stands for the effect (CR 116.2c)."""
    name = line.peek("Abilities") or ""
    if line.has("Duration", "Name") or not line.unit.face.svars.get(name, "").startswith(
        "AB$ Mana "
    ):
        return None
    with line.unit.svar(line.need("Abilities")) as text:
        abilities = abilities_of(line.scope.granted(), "A", text)
    line.unit.limits.append("Its mana is made before a cost is paid, by an emblem for the turn.")
    return emblem_for_the_turn(line, abilities)
