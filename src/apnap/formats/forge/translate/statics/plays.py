"""Static abilities about spending mana, activating abilities and choosing targets."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import X
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.cost_parts import PayByDoing
from apnap.engine.mechanics.cost_rules import CostFloor
from apnap.engine.mechanics.easing_costs import Discount
from apnap.engine.mechanics.filters import InZone
from apnap.engine.mechanics.granting import SpellsHave
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.plays import IsPlay
from apnap.engine.mechanics.rare.cost_terms import PayForTarget, Requirement
from apnap.engine.mechanics.rare.play_facts import IsOwnAbility
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import Targeted, Those
from apnap.engine.state.abilities import Ability, Cost, ExtraCost
from apnap.engine.state.permissions import ActivatesTwice, KeepsMana
from apnap.engine.state.terms import COLOR_NAMES, LARGEST_NUMBER, MANA_LETTERS
from apnap.engine.state.words import ANYTHING, CostPart, Filter, Number
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import play_filter
from apnap.formats.forge.translate.references.casting import OPTIONAL_COST, PRESENT
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.statics.common import placed

LETTERS = {name.title(): letter for name, letter in zip(COLOR_NAMES, MANA_LETTERS, strict=False)}
CONVERSIONS = {"AnyType->AnyColor": "any_color", "AnyType->AnyType": "any_type"}


def plays_of(line: Line) -> Filter:
    """The proposed spells or abilities that `ValidCard` and `ValidSA` describe."""
    kind = play_filter(line.scope, line.need("ValidSA")) if line.has("ValidSA") else ANYTHING
    return all_of(kind, line.filter("ValidCard"))


@static("OptionalCost")
def _optional_cost(line: Line) -> list[Ability]:
    line.choice("ValidSA", ("Spell",))
    cost, text = costs.cost(line.scope, line.need("Cost")), line.text("Description")
    if line.peek("ValidCard") != "Card.Self":
        less = Discount(mana=costs.mana_symbols(line.need("ReduceColor")), only_colored=True)
        extra = ExtraCost(replace(cost, parts=(*cost.parts, less)), "reduction", text=text)
        yours = IsPlay(("spell",), player=line.player_filter("Activator"))
        return placed(line, [SpellsHave(all_of(yours, line.filter("ValidCard")), (extra,))])
    line.take("ValidCard")
    line.choice("EffectZone", ("All",))
    abilities: list[Ability] = [ExtraCost(cost, OPTIONAL_COST, text=text)]
    if present := re.search(r"Count\$Presence_(\w+)", line.unit.script):
        noting = NoteNumber(line.scope.amount(f"Count$Valid {present[1]}.YouCtrl"), PRESENT)
        abilities.append(ExtraCost(Cost(parts=(PayByDoing(noting),))))
    return abilities


@static("SetCost")
def _cost_floor(line: Line) -> list[Ability]:
    line.choice("Type", ("Spell",))
    amount = line.amount("Amount")
    if not line.flag("RaiseTo") or not isinstance(amount, Number):
        line.refuse("RaiseTo")
    return placed(line, [CostFloor(amount.number, line.filter("ValidCard"))])


@static("ManaConvert")
def _spend_as_any(line: Line) -> list[Ability]:
    freedom = CONVERSIONS[
        line.choice("ManaConversion", CONVERSIONS) or line.refuse("ManaConversion")
    ]
    if line.peek("EffectZone") == "Stack":  # it must count already when the spell is offered
        line.put("EffectZone", "All")
    rule = Rule(f"spends_as_{freedom}", plays_of(line), line.player_filter("ValidPlayer"))
    return placed(line, [rule])


@static("UnspentMana")
def _keep_mana(line: Line) -> list[Ability]:
    types = LETTERS.get(line.choice("ManaType", LETTERS) or "", MANA_LETTERS)
    return placed(line, [KeepsMana(line.player_filter("ValidPlayer"), types)])


@static("Activations")
def _more_activations(line: Line) -> list[Ability]:
    if line.peek("ValidSA") not in ("Activated.Exhaust", "Activated.PowerUp", "Activated.Boast"):
        line.refuse("ValidSA")
    more = Number(1 if line.choice("MinLimit", ("2", "-1")) == "2" else LARGEST_NUMBER)
    rule = Rule("extra_activations", plays_of(line), line.player_filter("ValidPlayer"), more)
    return placed(line, [rule])


@static("NumLoyaltyAct")
def _more_loyalty_abilities(line: Line) -> list[Ability]:
    """CR 606.3."""
    loyalty = all_of(play_filter(line.scope, "Activated.Loyalty"), line.filter("ValidCard"))
    if line.flag("Twice"):
        return placed(line, [ActivatesTwice(loyalty)])
    if line.flag("OnlySourceAbs"):
        loyalty = all_of(loyalty, IsOwnAbility())
    more = line.scope.amount(line.need("Additional"))
    return placed(line, [Rule("extra_activations", loyalty, amount=more)])


@static("CantBeCopied")
def _cant_be_copied(line: Line) -> list[Ability]:
    return placed(line, [Rule("cant_be_copied", line.filter("ValidCard"))])


@static("MustTarget")
def _must_target(line: Line) -> list[Ability]:
    target = all_of(line.filter("ValidTarget"), InZone(line.zones("ValidZone")))
    return placed(line, [Rule("must_be_targeted", target, plays_of(line))])


@static.shape("CastWithFlash")
def _flash_on_terms(line: Line) -> list[Ability] | None:
    """CR 601.3b. The caster takes on the terms as a cost, to be held to them."""
    terms = re.fullmatch(
        r"Spell\.(?:IsTargeting Valid (.+)|XCostLE(\d))", line.peek("ValidSA") or ""
    )
    if terms is None or line.peek("ValidCard") != "Card.Self":
        return None
    line.take("ValidSA")
    line.take("ValidCard")
    line.choice("EffectZone", ("All",))
    line.choice("Caster", ("You",))
    part: CostPart
    if terms[1]:
        part = PayForTarget(Requirement(Exists(Those(Targeted(), line.scope.filter(terms[1])))))
    else:
        part = Requirement(Compare(X(), "<=", Number(int(terms[2]))))
    text = line.text("Description")
    return [ExtraCost(Cost(parts=(part,)), "flash", gives_flash=True, text=text)]


@static.shape("CantAttack,CantBlock,CantBeActivated")
def _cant_use_tap_abilities(line: Line) -> list[Ability] | None:
    if line.peek("ValidSA") != "Activated.hasTapCost":
        return None
    line.choice("AffectedZone", ("Battlefield",))
    creature = all_of(line.filter("ValidCard"), InZone(("battlefield",)))
    ability = all_of(creature, play_filter(line.scope, line.need("ValidSA")))
    in_combat = [Rule(name, creature) for name in ("cant_attack", "cant_block")]
    return placed(
        line, [*in_combat, Rule("cant_play", ability), Rule("cant_activate_mana", ability)]
    )
