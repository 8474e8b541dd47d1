"""Effects that change permanents for a time: their size, types, abilities and controller."""

import re
from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, Measured
from apnap.engine.mechanics.changes import Boost, Gain, GainChosen, SetController, SwitchSize
from apnap.engine.mechanics.establishing import IT, Apply, Enact, SkipNextUntap
from apnap.engine.mechanics.filters import Among, ControlledBy, IsColor
from apnap.engine.mechanics.flow import ForEach
from apnap.engine.mechanics.keyword_abilities import Protection
from apnap.engine.mechanics.measures import POWER, TOUGHNESS
from apnap.engine.mechanics.noting import Forget, Note
from apnap.engine.mechanics.rare.changes import Rename
from apnap.engine.mechanics.rare.exchanging import ExchangeControl
from apnap.engine.mechanics.rare.perpetual import Perpetually
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import YOU, AsTheyAre, Every, Noted, OwnerOf, Targeted
from apnap.engine.mechanics.tapping import Untap
from apnap.engine.state.abilities import FOREVER, THIS_TURN, Duration
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ONE, Amount, Change, Effect, Filter, Number, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.compose import all_of, in_sequence, together
from apnap.formats.forge.translate.delaying import with_end_of_turn
from apnap.formats.forge.translate.effects.common import EACH, optional
from apnap.formats.forge.translate.effects.damage import exiling_the_dying
from apnap.formats.forge.translate.effects.perpetual import IN_THE_GAME, cost_changes
from apnap.formats.forge.translate.keywords.common import keywords_of_players
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import effect

_MULTIPLIERS: dict[str, Amount] = {"Double": ONE, "Triple": Number(2)}
_HIDDEN = "HIDDEN "
_STAYS_TAPPED = "This card doesn't untap during your next untap step."
_SWITCHED = "CARDNAME's power and toughness are switched"
_AFFECTED = "affected"
_OTHER_COLORS = r"in addition to \w+ other (types and )?colors"
_CONTROL_ENDS = {
    "EOT": "end_of_turn",
    "EndOfCombat": "end_of_combat",
    "UntilTheEndOfYourNextTurn": "end_of_your_next_turn",
}
_CONTROL_NEEDS: dict[str, tuple[Filter, ...]] = {
    "LeavesPlay": (),
    "LoseControl": (ControlledBy(YOU),),
    "Untap": (changing.TAPPED,),
}


def _subjects(line: Line) -> Selector:
    """The permanents that one of these effects, or its `All` form, is about."""
    if not line.name.endswith("All"):
        if line.targets_players and not line.has("Defined"):
            line.refuse("ValidTgts", "a player")
        if line.slot is not None and not line.has("Defined"):
            if line.scope.targets[line.slot].zones != ("battlefield",) and not _may_be_spell(line):
                line.refuse("TgtZone")
        return line.objects()
    wanted = line.scope.filter(line.need("ValidCards"))
    if line.targets_players or line.has("Defined"):
        wanted = all_of(wanted, ControlledBy(line.players()))
    return Every(wanted)


def _staying_tapped(line: Line, subjects: Selector, holder: str | None) -> Effect:
    """The text may name one player's next untap step, whoever controls the permanents by then."""
    is_of_a_player = line.name == "PumpAll" and holder is not None
    if is_of_a_player and changing.is_overruled(line, "that player's next untap", "controller"):
        player = line.scope.players(holder or "")
    elif changing.is_overruled(line, "during your next untap", "(their|'s|s') next untap"):
        player = YOU
    else:
        return SkipNextUntap(subjects)
    rule = Rule("doesnt_untap", all_of(Among(Noted(IT)), ControlledBy(YOU)))
    return Enact((rule,), Duration("end_of_your_next_untap_step"), AsTheyAre(subjects), player)


def _may_be_spell(line: Line) -> bool:
    if line.slot is not None and not line.has("Defined"):
        return set(line.scope.targets[line.slot].zones) - {"battlefield"} == {"stack"}
    return line.name == "Animate" and line.scope.is_about_spell


def _is_perpetual(line: Line) -> bool:
    return line.peek("Duration") == "Perpetual"


def _perpetually(line: Line, changes: list[Change], cards: Selector | None = None) -> Effect:
    line.take("Duration")
    return Perpetually(cards or _cards_anywhere(line), tuple(changes))


def _cards_anywhere(line: Line) -> Selector:
    zones = line.zones("Zone" if line.name == "AnimateAll" else "PumpZone")
    if not line.name.endswith("All"):  # the card is changed wherever it is
        return line.objects()
    wanted = line.scope.filter(line.need("ValidCards"))
    if line.targets_players or line.has("Defined"):
        wanted = all_of(wanted, ControlledBy(line.players()))
    return Every(wanted, IN_THE_GAME if zones == ("any",) else zones)


def _changed(line: Line, changes: list[Change], sentences: list[str]) -> Effect:
    if _is_perpetual(line) and not sentences:
        return _perpetually(line, changes + cost_changes(line))
    zones = ("battlefield", "stack") if _may_be_spell(line) else ("battlefield", "players")
    holder = line.peek("Defined") or ("Targeted" if line.targets_players else None)
    subjects = _subjects(line)
    lasts = changing.duration(line)
    if _SWITCHED in sentences:
        changes.append(SwitchSize())
    parts: list[Effect] = []
    if _STAYS_TAPPED in sentences:
        if lasts is not FOREVER:
            line.refuse("Duration")
        parts.append(_staying_tapped(line, subjects, holder))
    others = [each for each in sentences if each not in (_SWITCHED, _STAYS_TAPPED)]
    if rules := changing.rules_of(others, Among(Noted(IT)), None):
        if isinstance(subjects, Every):  # a change to the rules reaches later arrivals too
            parts.append(Enact(tuple(changing.rules_of(others, subjects.filter, None)), lasts))
        else:
            parts.append(Enact(tuple(rules), lasts, subjects))
    if line.flag("RememberPumped") or line.flag("RememberAnimated"):
        parts.append(line.scope.remembered.add(subjects))
    if changes:
        parts.append(Apply(subjects, tuple(changes), lasts, zones))
    return with_end_of_turn(line, in_sequence(*parts), subjects)


@effect("Pump", "PumpAll")
def _pump(line: Line) -> Effect:
    notes = _notes(line)
    if not line.has("KW", "NumAtt", "NumDef", "AtEOT", "RememberPumped", "KWChoice"):
        return notes  # it only holds a target, or takes notes
    is_elsewhere = line.peek("PumpZone") in ("Graveyard", "Exile", "Stack")
    if is_elsewhere and line.has("KW", "KWChoice") and not _is_perpetual(line):
        return in_sequence(notes, _keywords_elsewhere(line))
    if re.match(r"You\b", line.peek("Defined") or "") and line.name == "Pump":
        return _keywords_of_yours(line)
    keywords = [
        _HIDDEN + each if each.startswith("Prevent all") else each
        for each in changing.listed(line, "KW")
    ]
    changes: list[Change] = []
    changes += changing.gains_by_color(line, keywords)
    changes += changing.gains(line, [each for each in keywords if not each.startswith(_HIDDEN)])
    if labels := changing.listed(line, "KWChoice", ","):
        options = [gain for label in labels for gain in changing.gains(line, [label])]
        changes.append(GainChosen(tuple(label.lower() for label in labels), tuple(options)))
    factors = [_MULTIPLIERS.get(line.peek(key) or "") for key in ("NumAtt", "NumDef")]
    if any(factors):
        return in_sequence(notes, _multiplied(line, changes, factors))
    if line.has("NumAtt", "NumDef"):
        changes.append(Boost(line.amount("NumAtt", "0"), line.amount("NumDef", "0")))
    sentences = [each.removeprefix(_HIDDEN) for each in keywords if each.startswith(_HIDDEN)]
    changed = _changed(line, changes, sentences)
    return in_sequence(notes, optional(line, exiling_the_dying(line, changed)))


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
    growing = Apply(EACH, (*changes, Boost(boosts[0], boosts[1])), changing.duration(line))
    return ForEach(_subjects(line), EACH.name, growing)


def _keywords_of_yours(line: Line) -> Effect:
    _, _, permanents = line.need("Defined").partition(" & ")
    texts, lasts = changing.listed(line, "KW"), changing.duration(line)
    keywords, rules = keywords_of_players(line, texts, Among(YOU))
    parts: list[Effect] = [Enact(tuple(rules), lasts)] if rules else []
    if keywords:
        parts.append(Apply(YOU, (Gain(keywords),), lasts))
    if permanents:
        parts.append(
            Apply(line.scope.objects(permanents), tuple(changing.gains(line, texts)), lasts)
        )
    return in_sequence(*parts)


def _keywords_elsewhere(line: Line) -> Effect:
    zones = line.zones("PumpZone")
    cards = Every(line.filter("ValidCards"), zones) if line.name == "PumpAll" else line.objects()
    gains = changing.gains(line, changing.listed(line, "KW"))
    return Apply(cards, tuple(gains), changing.duration(line), zones)


def _notes(line: Line) -> Effect:
    scope = line.scope
    parts: list[Effect] = []
    if line.has("NoteCardsFor") and line.choice("NoteCards", ("Self",)):
        parts.append(Note(line.players(), f"chose {line.need('NoteCardsFor').lower()}", True))
    elif line.has("ClearNotedCardsFor") and line.choice("Defined", ("Player",)):
        parts.append(Forget(f"chose {line.need('ClearNotedCardsFor').lower()}", True))
    elif line.peek("Defined") == "Remembered" and line.unread_text() == "Remembered":
        line.take("Defined")  # an option that does nothing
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
    recolors = changing.is_overruled(line, r"\bbecomes?\b", _OTHER_COLORS)  # CR 105.3
    changes += changing.color_changes(
        line, "Colors", not (line.flag("OverwriteColors") or recolors)
    )
    if all((line.peek(key) or "").startswith("Enchant:") for key in ("Keywords", "RemoveKeywords")):
        line.take("RemoveKeywords")  # an Aura goes by its newest enchant ability
    changes += changing.losses(line, "RemoveKeywords")
    changes += changing.gains(
        line,
        changing.listed(line, "Keywords"),
        A="Abilities",
        T="Triggers",
        S="staticAbilities",
        R="Replacements",
    )
    changing.read_granted_variables(line, "sVars")
    changes += changing.size_changes(line, "Power", "Toughness")
    if line.has("Name"):
        changes.append(Rename(line.need("Name")))
    return optional(
        line, optional(line, _changed(line, changes, changing.listed(line, "HiddenKeywords")))
    )


@effect("Debuff")
def _debuff(line: Line) -> Effect:
    return _changed(line, changing.losses(line, "Keywords"), [])


@effect("Protection", "ProtectionAll")
def _protection(line: Line) -> Effect:
    gained = line.choice("Gains", ("Choice", *COLOR_NAMES)) or line.refuse("Gains")
    colors = COLOR_NAMES if gained == "Choice" else (gained,)
    options = tuple(Gain(abilities=(Protection(IsColor((color,))),)) for color in colors)
    if gained != "Choice":
        return _changed(line, [options[0]], [])
    kind, _, other = (line.take("Choices") or "").partition(",")
    if kind != "AnyColor" or other not in ("", "Artifact", "colorless"):
        line.refuse("Choices")
    labels = COLOR_NAMES
    if other:
        labels += (other.lower(),)
        options += (Gain(abilities=(Protection(line.scope.filter(f"Card.{other.title()}")),)),)
    return _changed(line, [GainChosen(labels, options)], [])


@effect("GainControl")
def _gain_control(line: Line) -> Effect:
    if line.has("AllValid"):
        what: Selector = Every(line.filter("AllValid"))
    else:
        what = line.objects()
    if line.peek("NewController") in ("Opponent", "Player.Opponent", "Player"):
        line.refuse("NewController", "one of several")
    control = (SetController(line.players("NewController")),)
    if not line.has("Untap", "AddKWs", "RememberControlled"):
        return Apply(what, control, _control_duration(line))

    taken = Noted(_AFFECTED)
    lasts = _control_duration(line)
    parts: list[Effect] = [Apply(taken, control, lasts)]
    if line.flag("Untap"):
        parts.append(Untap(taken))
    if gains := changing.gains(line, changing.listed(line, "AddKWs")):
        is_for_good = lasts.until == "never" and changing.is_overruled(line, r"\. It gains haste\.")
        parts.append(Apply(taken, tuple(gains), FOREVER if is_for_good else THIS_TURN))
    if line.flag("RememberControlled"):
        parts.append(line.scope.remembered.add(taken))
    return in_sequence(Note(what, _AFFECTED), *parts, Forget(_AFFECTED))


def _control_duration(line: Line) -> Duration:
    ends = changing.names(line, "LoseControl")
    moments = [_CONTROL_ENDS[end] for end in ends if end in _CONTROL_ENDS]
    needs = [_CONTROL_NEEDS[end] for end in ends if end in _CONTROL_NEEDS]
    if len(moments) > 1 or len(moments) + len(needs) < len(ends):
        line.refuse("LoseControl", ",".join(ends))
    holds = changing.source_remains(*[each for need in needs for each in need]) if needs else None
    return Duration(moments[0] if moments else "never", holds)


@effect("GainControlVariant")
def _return_control(line: Line) -> Effect:
    if line.take("ChangeController") != "CardOwner":
        line.refuse("ChangeController")
    returning = Apply(EACH, (SetController(OwnerOf(EACH)),), FOREVER)
    return ForEach(Every(line.filter("AllValid")), EACH.name, returning)


@effect("ExchangeControl")
def _exchange_control(line: Line) -> Effect:
    if line.slot is None:
        line.refuse("ValidTgts")
    if line.flag("CantFizzle"):
        line.scope.targets[line.slot] = replace(line.scope.targets[line.slot], resolves_anyway=True)
    pair: Selector = Targeted(line.slot)
    if line.has("Defined"):
        pair = together(line.scope.objects(line.need("Defined")), pair)
    return ExchangeControl(pair)
