"""Static abilities that change what spells and abilities cost."""

import re
from dataclasses import replace

from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.easing_costs import PayToReduce
from apnap.engine.mechanics.filters import Among, Has, InZone, Provided
from apnap.engine.mechanics.granting import SpellsHave
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import TimesPaid
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.plays import IsPlay, TargetCount
from apnap.engine.mechanics.rare.cost_terms import AbilitiesAlsoCost
from apnap.engine.mechanics.rare.mana_symbols import SymbolsInThisCost
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import YOU, Targeted
from apnap.engine.state.abilities import Ability, CastOption, Cost, ExtraCost
from apnap.engine.state.permissions import CostInstead, MayPlay
from apnap.engine.state.words import ANYTHING, ZERO, Amount, Filter, Number
from apnap.formats.forge.translate import costs, registry
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.conditions import ability_condition
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.playing import only_mana_from
from apnap.formats.forge.translate.plays import IS_SPELL_PLAY, play_filter
from apnap.formats.forge.translate.registry import cost_part, static
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.statics.permissions import SURCHARGE
from apnap.formats.forge.translate.valid import alternatives

_OWN_SPELL = (("Spell.Self", None), ("Spell.Self", "Card.Self"), ("Spell", "Card.Self"))
_SPECIAL = {
    "Static.Plotting": "plot",
    "Static.Foretelling": "foretell",
    "Static.Unlock": "unlock",
    "Static.isTurnFaceUp": "turn face up",
}
_FREE_CYCLING = Cost(parts=(PayWith("cycle", zone="hand"),))
# A spell for which any number of cards may be exiled, each for some mana off.
_EXILING = re.compile(r"ExileFromHand<Y/([^/]+)/[^>]*>")
_DISCOUNT_VARIABLES = {"Y": "SVar$Exiled", "Z": "SVar$Y/Times.2", "Exiled": "Number$0"}


@static("ReduceCost", "RaiseCost")
def _cost_change(line: Line) -> list[Ability]:
    if SURCHARGE.fullmatch(line.source_text):  # it is read with the permission that it is about
        for key in ("ValidCard", "AffectedZone", "Type", "Amount"):
            line.take(key)
        return []
    is_raise = line.name == "RaiseCost"
    if is_raise and re.match("Sac<|AddCounter<", line.peek("Cost") or ""):
        if line.peek("ValidCard") != "Card.Self" and not line.has("ForEachShard"):
            return _added_to_abilities(line)
    kinds, of_play = _kinds(line)
    is_own = line.peek("ValidCard") == "Card.Self" and kinds == [""]
    is_relative = line.flag("Relative") and not is_own  # an own rule's are in any case
    if is_own:
        line.choice("EffectZone", ("All", "Stack"))
        line.choice("Activator", ("You",))
        if (found := _own_cost(line)) is not None:
            return found
    if (
        re.search(r"Spell|Remembered", line.peek("ValidCard") or "")
        and "CastSa" not in line.source_text
    ):
        line.refuse("ValidCard", "as it would be on the stack")

    if cards := line.peek("ValidCard"):  # a card that is hidden in exile may be cast face up
        line.put("ValidCard", re.sub(r"\bfaceDown\b", "castFaceDown", cards))
    source = all_of(line.filter("ValidCard"), of_play)
    if kinds != [""] and line.has("AffectedZone"):
        source = all_of(source, InZone(line.zones("AffectedZone")))
    if is_relative:
        line.choice("EffectZone", ("All", "Battlefield") if "Target" in _behind(line) else ())
    is_yours = line.peek("Activator") == "You"
    rule = CostChange(
        _amount(line, is_own or is_relative),
        source,
        line.player_filter("Activator"),
        is_raise,
        targeting=line.entity_filter("ValidTarget") if line.has("ValidTarget") else None,
        only_colored=line.flag("IgnoreGeneric"),
        leaves_one=line.choice("MinMana", ("1",)) is not None,
        relative=is_relative,
        own=is_own,
    )
    if is_yours and kinds == [""] and line.flag("OnlyFirstSpell"):
        earlier = TimesThisTurn(On(("cast",), source, player=Among(YOU)))
        rule = replace(rule, condition=Compare(earlier, "=", ZERO))
    rules = [replace(_in_units(line, rule), ability=kind) for kind in kinds[:1]]
    rules += [replace(rules[0], ability=kind) for kind in kinds[1:]]
    if not is_raise and kinds == [""] and isinstance(rule.amount, Number) and line.flag("UpTo"):
        # Each {1} that the caster adds is a part of the reduction that they do without.
        line.unit.limits.append("The caster is asked about each {1} of the reduction separately.")
        forgone = ExtraCost(Cost("{1}"), "smaller reduction", text="Reduce the cost by {1} less")
        spells = all_of(IsPlay(("spell",), player=rule.player), source)
        return placed(line, [*rules, SpellsHave(spells, (forgone,) * rule.amount.number)])
    return placed(line, rules, "All" if is_own else "Battlefield")


def _added_to_abilities(line: Line) -> list[Ability]:
    line.choice("Type", ("Ability",))
    kind = play_filter(line.scope, line.take("ValidSpell") or "Activated")
    abilities = all_of(kind, line.filter("ValidCard"), InZone(line.zones("AffectedZone")))
    text = line.need("Cost")
    if loyalty := re.fullmatch(r"AddCounter<(\d)/LOYALTY>", text):
        return placed(line, [AbilitiesAlsoCost(abilities, loyalty=int(loyalty[1]))])
    part = registry.cost_part.translate(line.scope, text)
    return placed(line, [AbilitiesAlsoCost(abilities, (part,))])


def _behind(line: Line) -> str:
    return " ".join(line.unit.texts_behind(line.peek("Amount") or ""))


def _amount(line: Line, is_of_spell: bool) -> Amount:
    if is_of_spell:
        line.scope.amounts_named["TargetedObjects$Amount"] = TargetCount()
        targets = together(Targeted(0), Targeted(1), Targeted(2))
        line.scope.objects_named["TargetedObjectsDistinct"] = targets
    return line.amount("Amount")


def _kinds(line: Line) -> tuple[list[str], Filter]:
    """The values of `CostChange.ability` that it is for, and what else it asks of the play."""
    if line.peek("Type") == "Foretell" and line.flag("FirstForetell"):
        earlier = TimesThisTurn(On(("action",), player=Among(YOU), label="foretell"))
        return [line.need("Type").lower()], Provided(Compare(earlier, "=", ZERO))
    text, kind = line.take("ValidSpell"), line.choice("Type", ("Spell", "Ability"))
    if text is None:
        return {"Spell": [""], "Ability": ["any", "mana"]}[kind or line.refuse("Type")], ANYTHING
    if text in _SPECIAL:
        return [_SPECIAL[text]], ANYTHING
    if text == "Static.MorphUp":
        return ["turn face up"], play_filter(line.scope, text)
    if text == "Spell,Activated.!ManaAbility":
        return ["", "any"], ANYTHING
    bases = {base for base, _ in alternatives(text)}
    if bases == {"Spell"}:
        return [""], play_filter(line.scope, text)
    if bases != {"Activated"} or kind == "Spell":
        line.refuse("ValidSpell", text)
    if text == "Activated.Equip":
        return ["equip"], ANYTHING
    if text == "Activated.!ManaAbility":
        return ["any"], ANYTHING
    is_for_mana = not re.search(r"Loyalty|Cycling|Ninjutsu|Boast|Crew|Unearth|PowerUp|Equip", text)
    return ["any", "mana"] if is_for_mana else ["any"], play_filter(line.scope, text)


def _in_units(line: Line, rule: CostChange) -> CostChange:
    text = line.take("Cost" if rule.more else "Color")
    if text is None:
        return rule
    if life := re.fullmatch(r"PayLife<(\d)>", text):
        return replace(rule, mana="", life=int(life[1]))
    return replace(rule, mana=costs.mana_symbols(text))


def _own_cost(line: Line) -> list[Ability] | None:
    """An additional cost of the card's own, which a script gives as a change to its cost."""
    svars = line.unit.face.svars
    if all(svars.get(name) == text for name, text in _DISCOUNT_VARIABLES.items()):
        line.unit.used_svars |= _DISCOUNT_VARIABLES.keys()
        line.take("ValidCard")
        if line.choice("Amount", ("Z",)):
            return []
        cards = _EXILING.fullmatch(line.need("Cost")) or line.refuse("Cost")
        wanted = line.scope.filter(cards[1])
        part = PayToReduce("discount", "exile", wanted, "hand", each=2, any_number=True)
        return [ExtraCost(Cost(parts=(part,)))]
    if line.has("AnyNumberOfTimes"):
        line.take("ValidCard")
        extra, name = costs.cost(line.scope, line.need("Cost")), line.name_in("AnyNumberOfTimes")
        return [ExtraCost(extra, name.lower(), repeatable=True)]
    if line.name == "RaiseCost" and line.has("Cost") and not line.has("Amount", "ValidTarget"):
        line.take("ValidCard")
        extra = costs.cost(line.scope, line.need("Cost"))
        return [ExtraCost(extra, condition=ability_condition(line))]
    return None


@static("AlternativeCost")
def _alternative_cost(line: Line) -> list[Ability]:
    if (line.peek("ValidSA"), line.peek("ValidCard")) not in _OWN_SPELL:
        return _for_other_plays(line)
    line.take("ValidSA")
    line.take("ValidCard")
    zone = "graveyard" if line.choice("EffectZone", ("All", "Graveyard")) == "Graveyard" else "hand"
    if zone == "graveyard":
        line.choice("AffectedZone", ("Graveyard",))
    line.choice("ValidPlayer", ("You",))
    cost = costs.cost(line.scope, line.need("Cost"))
    if line.scope.has_x:
        line.choice("Announce", ("X",))
    by_this_way = all_of(IS_SPELL_PLAY, ITSELF, Has(TimesPaid("alternative cost"), ">", ZERO))
    return [
        *([only_mana_from(line, by_this_way)] if line.has("ManaRestriction") else []),
        CastOption(
            "alternative cost",
            cost,
            zones=(zone,),
            condition=ability_condition(line),
            text=line.text("Description"),
        ),
    ]


def _for_other_plays(line: Line) -> list[Ability]:
    kind, player = line.need("ValidSA"), line.player_filter("ValidPlayer")
    if kind in ("Activated.Equip", "Activated.PowerUp") and line.choice("Cost", ("0",)):
        return placed(line, [Rule("activates_free", play_filter(line.scope, kind), player)])
    if kind == "Activated.Cycling" and line.choice("Cost", ("Discard<1/CARDNAME>",)):
        return placed(line, [CostInstead(play_filter(line.scope, kind), player, _FREE_CYCLING)])
    if kind.startswith("Activated."):
        abilities = all_of(play_filter(line.scope, kind), line.filter("ValidCard"))
        cost = costs.fixed_cost(line.scope, line.need("Cost"))
        return placed(line, [CostInstead(abilities, player, cost)])
    if not kind.startswith("Spell") or "cmc" in line.source_text:
        line.refuse("ValidSA", kind)
    cards = all_of(line.scope.filter(kind.replace("Spell", "Card")), line.filter("ValidCard"))
    way = CastOption("alternative cost", costs.fixed_cost(line.scope, line.need("Cost")))
    return placed(line, [MayPlay(cards, player, way=way, cost_only=True)])


@static.shape("RaiseCost")
def _part_for_each_symbol(line: Line) -> list[Ability] | None:
    if line.peek("ForEachShard") != "Black" or not (line.peek("Cost") or "").startswith("Sac<1/"):
        return None
    line.take("ForEachShard")
    once = cost_part.translate(line.scope, line.need("Cost"))
    if not isinstance(once, PayWith):
        line.refuse("Cost")
    part = replace(once, count=SymbolsInThisCost("B"))
    if line.choice("Type", ("Spell", "Ability")) == "Ability":
        return placed(line, [AbilitiesAlsoCost(play_filter(line.scope, "Activated"), (part,))])
    return placed(line, [SpellsHave(IS_SPELL_PLAY, (ExtraCost(Cost(parts=(part,))),))])
