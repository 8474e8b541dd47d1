"""Effects that change permanents for a time: their size, types and abilities."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Measured
from apnap.engine.mechanics.changes import Boost, Gain, Lose, SwitchSize
from apnap.engine.mechanics.establishing import Apply, Enact
from apnap.engine.mechanics.filters import Among, ControlledBy
from apnap.engine.mechanics.flow import ForEach
from apnap.engine.mechanics.measures import POWER, TOUGHNESS
from apnap.engine.mechanics.noting import Forget, Note, NoteNumber
from apnap.engine.mechanics.rare.changes import LoseAbility, Rename
from apnap.engine.mechanics.rare.following import EndEffects
from apnap.engine.mechanics.rare.gaining import GainChosen
from apnap.engine.mechanics.rare.perpetual import Perpetually
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import SOURCE, YOU, AsTheyAre, Every
from apnap.engine.mechanics.tapping import SkipNextUntap
from apnap.engine.state.abilities import FOREVER, Activated, Duration
from apnap.engine.state.words import NOTHING, ONE, Amount, Change, Effect, Filter, Number, Selector
from apnap.formats.forge.translate import changing, costs
from apnap.formats.forge.translate.compose import all_of, in_sequence, together
from apnap.formats.forge.translate.delaying import bound_for_exile, then_disposed_of
from apnap.formats.forge.translate.durations import read_duration
from apnap.formats.forge.translate.effects.common import EACH, optional
from apnap.formats.forge.translate.effects.damage import exiling_the_dying
from apnap.formats.forge.translate.effects.perpetual import IN_THE_GAME, cost_changes
from apnap.formats.forge.translate.gaining import protected_from_players
from apnap.formats.forge.translate.keywords.protection import keywords_of_players
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.stock import NOTED_IT

_MULTIPLIERS: dict[str, Amount] = {"Double": ONE, "Triple": Number(2)}
_HIDDEN = "HIDDEN "
_STAYS_TAPPED = "This card doesn't untap during your next untap step."
_SWITCHED = "CARDNAME's power and toughness are switched"
_ENDED_BY_PAYING = "ended by paying"
_OTHER_COLORS = r"in addition to \w+ other (types and )?colors"


def _subjects(line: Line) -> Selector:
    """The permanents that one of these effects, or its `All` form, is about."""
    if not line.name.endswith("All"):
        if line.targets_players and not line.has("Defined"):
            line.refuse("ValidTgts", "a player")
        if line.slot is not None and line.choice("ThisDefinedAndTgts", ("Self",)):
            line.choice("Defined", ("Self",))
            return together(SOURCE, line.objects())
        line.choice("ValidCards", ("Self",))
        if line.slot is not None and not line.has("Defined"):
            if line.scope.targets[line.slot].zones != ("battlefield",) and not _may_be_spell(line):
                line.refuse("TgtZone")
        return line.objects()
    line.choice("Zone" if line.name == "AnimateAll" else "PumpZone", ("Battlefield",))
    return Every(_wanted(line))


def _wanted(line: Line) -> Filter:
    wanted = line.scope.filter(line.need("ValidCards"))
    if line.targets_players or line.has("Defined"):
        return all_of(wanted, ControlledBy(line.players()))
    return wanted


def _staying_tapped(line: Line, subjects: Selector, holder: str | None) -> Effect:
    """The text may name one player's next untap step, whoever controls the permanents by then."""
    is_of_a_player = line.name == "PumpAll" and holder is not None
    if is_of_a_player and is_overruled(line, "that player's next untap", "controller"):
        player = line.scope.players(holder or "")
    elif is_overruled(line, "during your next untap", "(their|'s|s') next untap"):
        player = YOU
    else:
        return SkipNextUntap(subjects)
    rule = Rule("doesnt_untap", all_of(Among(NOTED_IT), ControlledBy(YOU)))
    return Enact((rule,), Duration("end_of_your_next_untap_step"), AsTheyAre(subjects), player)


def _may_be_spell(line: Line) -> bool:
    if line.slot is not None and not line.has("Defined"):
        return set(line.scope.targets[line.slot].zones) - {"battlefield"} == {"stack"}
    is_tested = "inZoneStack" in line.source_text
    return line.name == "Animate" and (line.scope.is_about_spell or is_tested)


def _is_perpetual(line: Line) -> bool:
    return line.peek("Duration") == "Perpetual"


def _perpetually(line: Line, changes: list[Change], cards: Selector | None = None) -> Effect:
    line.take("Duration")
    return Perpetually(cards or _cards_anywhere(line), tuple(changes))


def _cards_anywhere(line: Line) -> Selector:
    zones = line.zones("Zone" if line.name == "AnimateAll" else "PumpZone")
    if not line.name.endswith("All"):  # the card is changed wherever it is
        return line.objects()
    return Every(_wanted(line), IN_THE_GAME if zones == ("any",) else zones)


def _zones_worked_in(changes: list[Change]) -> list[str]:
    """What gains an ability that works in exile is a card in exile."""
    gained = [each for change in changes if isinstance(change, Gain) for each in change.abilities]
    return ["exile"] if any(each.zones == ("exile",) for each in gained) else []


def changed(line: Line, changes: list[Change], sentences: list[str]) -> Effect:
    if _is_perpetual(line) and not sentences:
        return _perpetually(line, changes + cost_changes(line))
    zones: tuple[str, ...] = ("battlefield", "stack" if _may_be_spell(line) else "players")
    zones += tuple(zone for zone in _zones_worked_in(changes) if zone not in zones)
    holder = line.peek("Defined") or ("Targeted" if line.targets_players else None)
    subjects = _subjects(line)
    lasts = read_duration(line)
    if _SWITCHED in sentences:
        changes.append(SwitchSize())
    parts: list[Effect] = []
    if _STAYS_TAPPED in sentences:
        if lasts is not FOREVER:
            line.refuse("Duration")
        parts.append(_staying_tapped(line, subjects, holder))
    others = [each for each in sentences if each not in (_SWITCHED, _STAYS_TAPPED)]
    if rules := changing.rules_of(others, Among(NOTED_IT), None):
        if isinstance(subjects, Every):  # a change to the rules reaches later arrivals too
            parts.append(Enact(tuple(changing.rules_of(others, subjects.filter, None)), lasts))
        else:
            parts.append(Enact(tuple(rules), lasts, subjects))
    if line.flag("RememberPumped") or line.flag("RememberAnimated"):
        parts.append(line.scope.remembered.add(subjects))
    if changes:
        parts.append(Apply(subjects, tuple(changes), lasts, zones))
    if line.choice("LeaveBattlefield", ("Exile",)):
        parts.append(bound_for_exile(AsTheyAre(subjects)))
    return then_disposed_of(line, in_sequence(*parts), subjects)


@effect("Pump", "PumpAll")
def _pump(line: Line) -> Effect:
    notes = _notes(line)
    if not line.has("KW", "NumAtt", "NumDef", "AtEOT", "KWChoice", "staticAbilities"):
        return in_sequence(notes, _naming_only(line))
    is_elsewhere = line.peek("PumpZone") in ("Graveyard", "Exile", "Stack", "Hand")
    if is_elsewhere and line.has("KW", "KWChoice") and not _is_perpetual(line):
        return in_sequence(notes, _keywords_elsewhere(line))
    if re.match(r"(You|Player$)\b", line.peek("Defined") or "") and line.name == "Pump":
        return _keywords_of_players(line)
    keywords = [
        _HIDDEN + each if each.startswith("Prevent all") else each for each in line.listed("KW")
    ]
    changes: list[Change] = []
    changes += changing.gains_by_color(line, keywords)
    plain = [each for each in keywords if not each.startswith(_HIDDEN)]
    changes += changing.gains(line, plain, S="staticAbilities") + _chosen_keyword(line)
    factors = [_MULTIPLIERS.get(line.peek(key) or "") for key in ("NumAtt", "NumDef")]
    sentences = [each.removeprefix(_HIDDEN) for each in keywords if each.startswith(_HIDDEN)]
    if any(factors):
        rules = changed(line, [], sentences) if sentences else NOTHING
        return in_sequence(notes, _multiplied(line, changes, factors), rules)
    if line.has("NumAtt", "NumDef"):
        changes.append(Boost(changing.bonus(line, "NumAtt"), changing.bonus(line, "NumDef")))
    pumping = changed(line, changes, sentences)
    return in_sequence(notes, optional(line, exiling_the_dying(line, pumping)))


def _naming_only(line: Line) -> Effect:
    """A line that changes nothing holds a target, takes notes, or remembers some cards."""
    if line.name == "PumpAll" and line.flag("RememberPumped"):
        return line.scope.remembered.add(_cards_anywhere(line))
    if line.has("RememberPumped"):
        return changed(line, [], [])
    # These say what is not changed.
    line.zones("PumpZone")
    line.zones("Origin")
    line.flag("Mandatory")
    if line.has("Defined"):
        line.entities()
    return NOTHING


def _chosen_keyword(line: Line) -> list[Change]:
    labels = line.listed("KWChoice", ",")
    options = [gain for label in labels for gain in changing.gains(line, [label])]
    return [GainChosen(tuple(each.lower() for each in labels), tuple(options))] if labels else []


def _multiplied(line: Line, changes: list[Change], factors: list[Amount | None]) -> Effect:
    """Doubling or tripling power and toughness (CR 701.10b, 701.11b)."""
    boosts: list[Amount] = []
    for key, measure, factor in zip(("NumAtt", "NumDef"), (POWER, TOUGHNESS), factors, strict=True):
        if factor is None:
            boosts.append(line.amount(key, "0"))
        else:
            line.take(key)
            boosts.append(Arithmetic(Measured(measure, EACH), "*", factor))
    if _is_perpetual(line):
        doubling = _perpetually(line, [*changes, Boost(boosts[0], boosts[1])], EACH)
        return ForEach(_cards_anywhere(line), EACH.name, doubling)
    growing = Apply(EACH, (*changes, Boost(boosts[0], boosts[1])), read_duration(line))
    return ForEach(_subjects(line), EACH.name, growing)


def _keywords_of_players(line: Line) -> Effect:
    who, _, permanents = line.need("Defined").partition(" & ")
    players = line.scope.players(who)
    texts, lasts = line.listed("KW"), read_duration(line)
    if len(texts) == 1 and not permanents and (foes := protected_from_players(line, texts[0])):
        return Enact((Rule("protection", Among(players), ControlledBy(NOTED_IT)),), lasts, foes)
    keywords, rules = keywords_of_players(line, texts, Among(players))
    parts: list[Effect] = [Enact(tuple(rules), lasts)] if rules else []
    if keywords:
        parts.append(Apply(players, (Gain(keywords),), lasts))
    if permanents:
        parts.append(
            Apply(line.scope.objects(permanents), tuple(changing.gains(line, texts)), lasts)
        )
    return in_sequence(*parts)


def _keywords_elsewhere(line: Line) -> Effect:
    zones = line.zones("PumpZone")
    cards = Every(line.filter("ValidCards"), zones) if line.name == "PumpAll" else line.objects()
    gains = [*changing.gains(line, line.listed("KW")), *_chosen_keyword(line)]
    return Apply(cards, tuple(gains), read_duration(line), zones)


def _notes(line: Line) -> Effect:
    scope = line.scope
    parts: list[Effect] = []
    if line.has("NoteCardsFor") and line.choice("NoteCards", ("Self",)):
        parts.append(Note(line.players(), f"chose {line.need('NoteCardsFor').lower()}", True))
    elif line.has("ClearNotedCardsFor") and line.choice("Defined", ("Player",)):
        parts.append(Forget(f"chose {line.need('ClearNotedCardsFor').lower()}", True))
    for memory, add, forget in (
        (scope.remembered, "RememberObjects", "ForgetObjects"),
        (scope.imprinted, "ImprintCards", "ForgetImprinted"),
    ):
        if line.has(add):
            parts.append(memory.add(scope.entities(line.need(add))))
        if line.has(forget):
            parts.append(memory.clear(scope.entities(line.need(forget))))
    return in_sequence(*parts)


@effect("Animate", "AnimateAll")
def _animate(line: Line) -> Effect:
    changes = changing.type_changes(line, "Types", "RemoveTypes")
    recolors = is_overruled(line, r"\bbecomes?\b", _OTHER_COLORS)  # CR 105.3
    changes += changing.color_changes(
        line, "Colors", not (line.flag("OverwriteColors") or recolors)
    )
    if all((line.peek(key) or "").startswith("Enchant:") for key in ("Keywords", "RemoveKeywords")):
        line.take("RemoveKeywords")  # an Aura goes by its newest enchant ability
    changes += changing.losses(line, "RemoveKeywords")
    line.flag("OverwriteSpells")  # Forge's own, for what an Aura targets when it is next cast
    if line.flag("RemoveThisAbility"):
        changes.append(LoseAbility())
    changes += changing.gains(
        line,
        line.listed("Keywords"),
        A="Abilities",
        T="Triggers",
        S="staticAbilities",
        R="Replacements",
    )
    changing.read_granted_variables(line, "sVars")
    changes += changing.size_changes(line, "Power", "Toughness")
    if line.has("Name"):
        changes.append(Rename(line.need("Name")))
    if line.has("RevertCost"):
        return _until_paid_off(line, changes)
    return optional(line, changed(line, changes, line.listed("HiddenKeywords")))


def _until_paid_off(line: Line, changes: list[Change]) -> Effect:
    """Ending the effect is a special action (CR 116.2c)."""
    line.choice("Defined", ("Self",))
    cost, ending = costs.cost(line.scope, line.need("RevertCost")), EndEffects(_ENDED_BY_PAYING)
    action = Activated(cost, special=True, effect=ending, text="End this effect")
    changing_itself = changed(line, [*changes, Gain(abilities=(action,))], [])
    return in_sequence(NoteNumber(ONE, _ENDED_BY_PAYING), changing_itself)


@effect("Debuff")
def _debuff(line: Line) -> Effect:
    if line.choice("AllSuffixKeywords", ("walk",)):
        return changed(line, [Lose(("landwalk",))], [])
    return changed(line, changing.losses(line, "Keywords"), [])


@effect.shape("Animate")
def _gained_for_good(line: Line) -> None:
    if not line.has("Duration") and is_overruled(line, r'and they gain "[^"]*" then for each'):
        line.put("Duration", "Permanent")
