"""Static abilities that forbid, require or permit something."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.counter_effects import RemoveCounters
from apnap.engine.mechanics.filters import Among, ControlledBy, Has, InZone, Not
from apnap.engine.mechanics.looking_back import InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import MANA_VALUE, AsSeenBy, Counters, ThisTurn
from apnap.engine.mechanics.patterns import Moves, On, While
from apnap.engine.mechanics.plays import HasSorceryTiming, IsPlay, OutweighsController
from apnap.engine.mechanics.rare.attaching import CantBecomeAttached
from apnap.engine.mechanics.rare.targets import TargetsOnly
from apnap.engine.mechanics.relations import WasCast
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Instead
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every
from apnap.engine.rules.counter_rules import CantGetCounters
from apnap.engine.state.abilities import Ability, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.subtypes import is_known_subtype
from apnap.engine.state.words import ANYTHING, ZERO, Filter
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.causes import cause
from apnap.formats.forge.translate.compose import all_of, negated
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import IS_SPELL_PLAY, play_filter
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.stock import IS_LAND
from apnap.formats.forge.translate.triggering import is_about_itself

# Forge's name: our rule, and the parameter that holds its subject.
_OF_OBJECTS = {
    "CantBlock": ("cant_block", "ValidCard"),
    "MustAttack": ("must_attack", "ValidCreature"),
    "CanAttackDefender": ("ignores_defender", "ValidCard"),
    "CantRegenerate": ("cant_be_regenerated", "ValidCard"),
    "CombatDamageToughness": ("damage_by_toughness", "ValidCard"),
}
_OF_PLAYERS = {"CantGainLife": "cant_gain_life", "CantDraw": "cant_draw"}
_OF_PERMANENTS = {
    "UntapOtherPlayer": "untaps_in_other_turns",
    "IgnoreLegendRule": "ignores_legend_rule",
    "CantPhaseIn": "cant_phase_in",
    "CantPhaseOut": "cant_phase_out",
    "CantBeSuspected": "cant_be_suspected",
    "WitherDamage": "damages_as_by_wither",
    "AttackVigilance": "attacks_untapped",
    "CanAdapt": "cant_be_kept_from_adapting",
}


@static(*_OF_OBJECTS)
def _of_objects(line: Line) -> list[Ability]:
    rule, key = _OF_OBJECTS[line.name]
    return placed(line, [Rule(rule, line.filter(key))])


@static(*_OF_PLAYERS)
def _of_players(line: Line) -> list[Ability]:
    players = line.player_filter("ValidPlayer")
    if line.name == "CantDraw" and line.has("DrawLimit"):
        players = all_of(players, Has(ThisTurn("cards_drawn"), ">=", line.amount("DrawLimit")))
    return placed(line, [Rule(_OF_PLAYERS[line.name], players)])


@static("CantSacrifice", "CantExile")
def _cant_be_made_to_go(line: Line) -> list[Ability]:
    subject, caused = line.filter("ValidCard"), cause(line)
    if caused is not None:  # a cost is paid while nothing resolves
        line.choice("ForCost", ("False",))
    line.choice("ActiveZones", ("Battlefield",))
    if line.name == "CantSacrifice":
        return placed(line, [Rule("cant_be_sacrificed", subject, condition=caused)])
    exiling = Moves(subject, ("battlefield",), ("exile",))
    stays = Replacement(exiling, Instead(), condition=caused or line.refuse("ValidCause"))
    return placed(line, [stays])


@static("CantBlockBy")
def _cant_block_by(line: Line) -> list[Ability]:
    rule = Rule("cant_block", line.filter("ValidBlocker"), line.filter("ValidAttacker"))
    return placed(line, [rule])


@static("CantAttack")
def _cant_attack(line: Line) -> list[Ability]:
    foe = line.entity_filter("Target")
    if line.has("UnlessDefender"):
        text = line.need("UnlessDefender")
        if match := re.fullmatch(r"(!?)controls([\w.+,]+)", text):
            theirs = Every(all_of(line.scope.filter(match[2]), ControlledBy(YOU)))
            foe = all_of(foe, Has(AsSeenBy(Count(theirs)), ">" if match[1] else "=", ZERO))
        else:
            foe = all_of(foe, Not(ControlledBy(line.scope.players(f"Player.{text}"))))
    return placed(line, [Rule("cant_attack", line.filter("ValidCard"), foe)])


@static("CantAttack,CantBlock", "CantAttack,CantBlock,CantBeActivated")
def _pacified(line: Line) -> list[Ability]:
    subject = line.filter("ValidCard")
    rules: list[Ability] = [Rule("cant_attack", subject), Rule("cant_block", subject)]
    if line.name.endswith("CantBeActivated"):
        rules += _no_activations(line, subject)
    return placed(line, rules)


@static("CantBeActivated")
def _cant_be_activated(line: Line) -> list[Ability]:
    is_any_card = (line.peek("ValidCard") or "Card").startswith("Card")  # CR 109.2
    zones = line.zones("AffectedZone", "All" if is_any_card else "Battlefield")
    return placed(line, _no_activations(line, all_of(line.filter("ValidCard"), InZone(zones))))


def _no_activations(line: Line, source: Filter) -> list[Ability]:
    if line.peek("ValidSA") in [f"Activated.{name}" for name in ("Loyalty", "PowerUp", "Cycling")]:
        ability = all_of(play_filter(line.scope, line.need("ValidSA")), source)
        return [Rule("cant_play", ability, line.player_filter("Activator"))]
    kind = line.choice("ValidSA", ("Activated", "Activated.!ManaAbility"))
    player = line.player_filter("Activator")
    rules: list[Ability] = [Rule("cant_activate", source, player)]
    if kind != "Activated.!ManaAbility":
        rules.append(Rule("cant_activate_mana", source, player))
    return rules


@static("MinMaxBlocker")
def _blocker_count(line: Line) -> list[Ability]:
    attacker = line.filter("ValidCard")
    keys = [key for key in ("Min", "Max") if line.has(key)]
    rules = [Rule(f"{key.lower()}_blockers", attacker, amount=line.amount(key)) for key in keys]
    return placed(line, rules)


def _played_card(line: Line) -> Filter:
    """These rules are put to a card before it is announced, so they cannot depend on X."""
    if re.search(r"cmc|Spell", line.peek("ValidCard") or ""):
        line.refuse("ValidCard", "as it would be on the stack")
    card = line.filter("ValidCard")
    return all_of(card, InZone(line.zones("Origin"))) if line.has("Origin") else card


@static("CantBeCast")
def _cant_be_cast(line: Line) -> list[Ability]:
    caster = line.player_filter("Caster")
    if "cmc" in line.source_text:  # it is judged once X is announced (CR 601.2e)
        spell = all_of(IS_SPELL_PLAY, line.filter("ValidCard"))
        if line.choice("cmcGT", ("Land",)):
            lands = AsSeenBy(Count(Every(all_of(IS_LAND, ControlledBy(YOU)))))
            spell = all_of(spell, OutweighsController(MANA_VALUE, lands))
        return placed(line, [Rule("cant_play", spell, caster)])
    valid = line.peek("ValidCard") or ""
    card = _played_card(line)
    if line.has("NumLimitEachTurn") and not re.search("You|Opp|Chosen|Named|Remembered", valid):
        earlier = TimesThisTurn(On(("cast",), card, player=Among(YOU)))
        cast = ThisTurn("spells_cast") if card is ANYTHING else AsSeenBy(earlier)
        caster = all_of(caster, Has(cast, ">=", line.amount("NumLimitEachTurn")))
    if line.flag("OnlySorcerySpeed"):
        caster = all_of(caster, negated(HasSorceryTiming()))
    return placed(line, [Rule("cant_cast", card, caster)])


@static("CantPlayLand")
def _cant_play_land(line: Line) -> list[Ability]:
    return placed(line, [Rule("cant_play_land", _played_card(line), line.player_filter("Player"))])


@static("CastWithFlash")
def _cast_with_flash(line: Line) -> list[Ability]:
    kind = line.need("ValidSA")
    if kind in ("Activated.Loyalty", "Activated.Equip"):
        ability = all_of(play_filter(line.scope, kind), line.filter("ValidCard"))
        return placed(line, [Rule("activates_as_instant", ability, line.player_filter("Caster"))])
    if kind == "Spell.Teamwork" and line.choice("ValidCard", ("Card.Self",)):
        line.choice("EffectZone", ("All",))
        line.choice("Caster", ("You",))
        return []  # the teamwork keyword reads it
    if kind != "Spell":
        line.refuse("ValidSA")
    rule = Rule("has_flash_timing", _played_card(line), line.player_filter("Caster"))
    return placed(line, [rule])


@static("CantPreventDamage")
def _cant_prevent_damage(line: Line) -> list[Ability]:
    is_own_spell = is_about_itself(line.peek("ValidSource")) and line.unit.is_instant_or_sorcery
    name = "cant_prevent_combat_damage" if line.flag("IsCombat") else "cant_prevent_damage"
    rule = Rule(name, line.filter("ValidSource"), line.entity_filter("Affected"))
    return placed(line, [rule], "Stack" if is_own_spell else "Battlefield")


@static("CantPutCounter")
def _cant_get_counters(line: Line) -> list[Ability]:
    valid = [text for key in ("ValidCard", "ValidPlayer") if (text := line.take(key))]
    line.choice("AffectedZone", ("Battlefield",))
    subject = line.scope.entity_filter(",".join(valid or [line.need("ValidCard")]))
    subject = all_of(subject, InZone(("battlefield", "players")))
    if not line.has("CounterType"):
        return placed(line, [Rule("cant_get_counters", subject)])
    return placed(line, [CantGetCounters(counter_kind(line.need("CounterType")), subject)])


@static("CantTarget")
def _cant_be_targeted(line: Line) -> list[Ability]:
    text = line.take("ValidSource") or "Card"
    source = play_filter(line.scope, text) if text.startswith("Spell") else line.scope.filter(text)
    if line.has("ValidSA"):
        source = all_of(source, play_filter(line.scope, line.need("ValidSA")))
    if line.has("Activator"):
        kinds = ("spell", "activated", "triggered")
        source = all_of(source, IsPlay(kinds, player=line.player_filter("Activator")))
    if line.peek("EffectZone") == "Stack":  # "as you cast it", so not later on (CR 601.2c)
        source = all_of(source, WasCast(), Not(Among(InvolvedThisTurn(On(("cast",))))))
    zones = (*line.zones("AffectedZone"), "players")
    target = all_of(line.scope.entity_filter(line.take("ValidTarget") or "Card"), InZone(zones))
    return placed(line, [Rule("cant_be_targeted", target, source)])


@static(*_OF_PERMANENTS)
def _of_permanents(line: Line) -> list[Ability]:
    if line.name == "UntapOtherPlayer":  # every other player is one
        line.choice("ValidPlayer", ("Opponent",))
    return placed(line, [Rule(_OF_PERMANENTS[line.name], line.filter("ValidCard"))])


@static.shape("CantSacrifice")
def _cant_pay_by_sacrifice(line: Line) -> list[Ability] | None:
    if (line.peek("ValidCause"), line.peek("ForCost")) != ("Spell,Activated", "True"):
        return None
    line.take("ValidCause")
    line.take("ForCost")
    return placed(line, [Rule("cant_pay_by_sacrifice", line.filter("ValidCard"))])


@static("CantAttach")
def _cant_attach(line: Line) -> list[Ability]:
    """CR 301.5c, 303.4d."""
    host = line.entity_filter("Target")
    if line.choice("ValidCardToTarget", ("Aura.!Attached",)):
        return placed(line, [CantBecomeAttached(line.scope.filter("Aura"), host)])
    return placed(line, [Rule("cant_attach", line.filter("ValidCard"), host)])


@static.shape("CantTarget")
def _not_by_specialists(line: Line) -> list[Ability] | None:
    if not line.has("SourceCanOnlyTarget"):
        return None
    target = all_of(line.filter("ValidTarget"), InZone(("battlefield",)))
    subtype = line.need("SourceCanOnlyTarget")
    if not is_known_subtype(subtype):
        line.refuse("SourceCanOnlyTarget", subtype)
    return placed(line, [Rule("cant_be_targeted", target, TargetsOnly(subtype))])


@static.shape("CantBeActivated")
def _only_mana_and_loyalty(line: Line) -> list[Ability] | None:
    if line.peek("ValidSA") != "Activated.!ManaAbility+!Loyalty":
        return None
    line.take("ValidSA")
    others = all_of(IsPlay(("activated",)), Not(IsPlay(("activated",), "loyalty")))
    return placed(line, [Rule("cant_play", others, line.player_filter("Activator"))])


@static("MaxCounter")
def _most_counters(line: Line) -> list[Ability]:
    """CR 704.5r."""
    line.expect(ValidCard="Card.Self")
    kind = counter_kind(line.need("CounterType"))
    excess = Arithmetic(Measured(Counters(kind), SOURCE), "-", line.amount("MaxNum"))
    has_too_many = While(On(("state",)), Compare(excess, ">", ZERO))
    return placed(
        line, [Triggered(has_too_many, immediate=True, effect=RemoveCounters(kind, excess))]
    )
