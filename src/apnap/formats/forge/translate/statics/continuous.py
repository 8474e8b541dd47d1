"""Forge's `Continuous`, which changes objects, players and what may be played."""

import re
from dataclasses import replace

from apnap.engine.mechanics.changes import Boost, Gain, SetController
from apnap.engine.mechanics.filters import IS_PLAYER, Among
from apnap.engine.mechanics.rare.changes import GainAbilitiesOf, Rename, TakeChosenName
from apnap.engine.mechanics.rare.gaining import GainFromSource
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import HOST, SOURCE, YOU, Every
from apnap.engine.state.abilities import Ability, Triggered
from apnap.engine.state.statics import Continuous
from apnap.engine.state.terms import LARGEST_NUMBER
from apnap.engine.state.words import Change, Filter, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.keywords.protection import keywords_of_players
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.statics.permissions import for_spells, permissions
from apnap.formats.forge.translate.valid import names_objects, names_players

_STACK_KEYWORDS = {"lifelink", "deathtouch", "wither", "infect"}
_WITHOUT = {"Activated.!Loyalty": "loyalty", "Activated.!ManaAbility": "mana"}
_ELSEWHERE = "Library,Hand,Graveyard,Exile,Command,Sideboard,Stack"


@static("Continuous")
def _continuous(line: Line) -> list[Ability]:
    if line.choice("CharacteristicDefining", ("True", "False")) == "True" or _fills_in_stars(line):
        return _defining(line)
    valid = _affected(line)
    if names_players(valid):
        return placed(line, _on_players(line, valid))
    subject = line.scope.filter(valid)
    if line.has("MayPlay", "MayLookAt"):
        return placed(line, permissions(line, valid, subject))

    zones = line.zones("AffectedZone")
    changes = _changes(line, is_defining=False, is_own=valid == "Card.Self")
    gain = changes[0] if len(changes) == 1 else None
    if zones == ("stack",) and isinstance(gain, Gain) and gain.abilities and not gain.keywords:
        return placed(line, for_spells(subject, gain))
    if zones == ("stack",) and not _suit_spells(changes):
        line.refuse("AffectedZone", "stack")
    if valid == "Card.Self" and line.peek("EffectZone") == "All" and zones == ("battlefield",):
        zones = ("any",)
    if valid == "Card.Self" and (line.peek("EffectZone") or "Battlefield").lower() not in (
        *zones,
        "all",
    ):
        line.refuse("EffectZone", "of a card that changes itself")
    abilities = changing.rules_of(line.listed("AddHiddenKeyword"), subject, None)
    if changes:
        abilities.append(Continuous(_selector(valid, subject, zones), tuple(changes)))
    return placed(line, abilities)


def _affected(line: Line) -> str:
    if line.choice("AffectedDefined", ("EffectSource",)):
        return "Card.EffectSource"
    return "Card" if line.has("MayLookAt") and not line.has("Affected") else line.need("Affected")


def _fills_in_stars(line: Line) -> bool:
    """Some scripts do not mark the ability that defines a printed `*` (CR 208.2a)."""
    is_unconditional = not line.has("IsPresent", "CheckSVar", "Condition")
    is_own_size = line.peek("Affected") == "Card.Self" and line.has("SetPower", "SetToughness")
    has_stars = "*" in (line.unit.face.value("PT") or "") and not line.scope.is_granted
    return is_unconditional and is_own_size and has_stars


def _selector(valid: str, subject: Filter, zones: tuple[str, ...]) -> Selector:
    """The commonest subjects are found without a search."""
    if zones == ("battlefield",):
        if valid == "Card.Self":
            return SOURCE
        if valid in ("Creature.EquippedBy", "Card.EquippedBy"):
            return HOST
    return Every(subject, zones)


def _suit_spells(changes: list[Change]) -> bool:
    return all(
        isinstance(each, Gain) and not each.abilities and set(each.keywords) <= _STACK_KEYWORDS
        for each in changes
    )


def _defining(line: Line) -> list[Ability]:
    """CR 604.3: it works in every zone, unless it has a condition."""
    line.choice("Affected", ("Card.Self",))
    is_flash = line.peek("AddKeyword") == "Flash"
    changes = _changes(line, is_defining=True, is_own=True)
    if is_flash and len(changes) == 1:  # only the spell has it (CR 113.6e, 601.3d)
        rule = Rule("has_flash_timing", Among(SOURCE), Among(YOU))
        timing, gaining = placed(line, [rule, Continuous(SOURCE, tuple(changes))], "All")
        return [timing, replace(gaining, zones=("stack",))]
    if line.choice("ExcludeZone", ("Battlefield",)):
        return placed(line, [Continuous(SOURCE, tuple(changes), defining=True)], _ELSEWHERE)
    return placed(line, [Continuous(SOURCE, tuple(changes), defining=True)], "All")


def _changes(line: Line, is_defining: bool, is_own: bool) -> list[Change]:
    changes: list[Change] = []
    if line.has("GainControl"):
        changes.append(SetController(line.scope.players(line.need("GainControl"))))
    changes += changing.type_changes(line, "AddType", "RemoveType")
    changes += changing.color_changes(line, "SetColor", as_well=False)
    changes += changing.color_changes(line, "AddColor", as_well=True)
    changes += changing.losses(line, "RemoveKeyword")
    if line.has("SetName"):
        name = line.need("SetName")
        changes.append(TakeChosenName() if name == "ChosenName" else Rename(name))
    keywords = line.listed("AddKeyword")
    if not is_own or line.has("SharedKeywordsZone"):
        changes += changing.gains_by_color(line, keywords)
    if line.has("CalcKeywordN"):
        amount = line.need("CalcKeywordN")
        keywords = [re.sub(":N$", f":{amount}", each) for each in keywords]
    changes += _borrowed_abilities(line)
    gains = changing.gains(
        line,
        keywords,
        is_own,
        A="AddAbility",
        T="AddTrigger",
        S="AddStaticAbility",
        R="AddReplacementEffect",
    )
    changes += [change for gain in gains for change in _knowing_the_source(gain)]
    changing.read_granted_variables(line, "AddSVar")
    changes += changing.size_changes(line, "SetPower", "SetToughness", is_defining)
    if line.has("AddPower", "AddToughness"):
        is_each = changing.is_each_its_own(line, "AddPower", "AddToughness")
        power, toughness = changing.bonus(line, "AddPower"), changing.bonus(line, "AddToughness")
        changes.append(Boost(power, toughness, is_each))
    return changes


def _knowing_the_source(gain: Gain) -> list[Change]:
    triggers = tuple(
        each
        for each in gain.abilities
        if isinstance(each, Triggered) and changing.names_its_granter(each)
    )
    if not triggers:
        return [gain]
    rest = tuple(each for each in gain.abilities if each not in triggers)
    return [Gain(gain.keywords, rest), GainFromSource(triggers)]


def _borrowed_abilities(line: Line) -> list[Change]:
    if line.has("GainsAbilitiesOfDefined"):
        of = line.scope.objects(line.need("GainsAbilitiesOfDefined"))
    elif line.has("GainsAbilitiesOf"):
        of = Every(
            line.scope.filter(line.peek("GainsAbilitiesOf") or ""),
            line.zones("GainsAbilitiesOfZones"),
        )
    else:
        return []
    has_triggers = line.choice("GainsTriggerAbsOf", (line.take("GainsAbilitiesOf") or "",))
    kind = line.choice("GainsValidAbilities", ("Activated", "Activated.Loyalty", *_WITHOUT)) or ""
    is_limited = line.choice("GainsAbilitiesLimitPerTurn", ("1",)) is not None
    is_loyalty, without = kind == "Activated.Loyalty", _WITHOUT.get(kind, "")
    return [GainAbilitiesOf(of, has_triggers is not None, is_loyalty, without, is_limited)]


def _on_players(line: Line, valid: str) -> list[Ability]:
    abilities: list[Ability] = []
    if texts := line.listed("AddKeyword"):
        everyone = line.scope.entity_filter(valid)
        keywords, rules = keywords_of_players(line, texts, all_of(IS_PLAYER, everyone))
        abilities += rules
        if keywords:
            abilities.append(Continuous(Every(everyone, ("players",)), (Gain(keywords),)))
        if names_objects(valid):
            abilities.append(Continuous(Every(everyone), tuple(changing.gains(line, texts))))
    if names_objects(valid):
        return abilities
    players = line.scope.player_filter(valid)
    if line.choice("SetMaxHandSize", ("Unlimited",)):
        abilities.append(Rule("no_hand_limit", players))
    if line.has("RaiseMaxHandSize"):
        abilities.append(Rule("hand_limit_change", players, amount=line.amount("RaiseMaxHandSize")))
    if line.has("AdjustLandPlays"):
        if line.peek("AdjustLandPlays") == "Unlimited":
            line.put("AdjustLandPlays", str(LARGEST_NUMBER))
        abilities.append(Rule("extra_lands", players, amount=line.amount("AdjustLandPlays")))
    return abilities
