"""The parameters with which Forge makes an ability or one of its effects conditional."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import AnyTrue, Compare, During, Exists, Untrue, YourTurn
from apnap.engine.mechanics.filters import IS_PLAYER, ControlledBy, Has, InZone
from apnap.engine.mechanics.measures import LIFE, ColorCount
from apnap.engine.mechanics.noting import CountUse, UsesThisTurn
from apnap.engine.mechanics.plays import AimedAt, NumberOfTargets
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.daylight import ItIs, SpellsLastTurn
from apnap.engine.mechanics.selectors import (
    SOURCE,
    YOU,
    AsTheyAre,
    EachPlayer,
    Every,
    Targeted,
    Those,
    TopOfLibrary,
)
from apnap.engine.mechanics.turn_effects import TurnNumber
from apnap.engine.mechanics.variety import ManaSpent, Variety
from apnap.engine.state.terms import COLOR_NAMES, STEP_NAMES
from apnap.engine.state.words import ANYTHING, ONE, Amount, Condition, Number, Selector
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.compose import all_of, all_true
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.moments import moment_conditions
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.valid import face_up_if_described

_FLAGS = ("Threshold", "Metalcraft", "Delirium", "Hellbent", "Revolt", "Desert", "FatefulHour")
_ACTIVATIONS = "counted activations"
_STEPS = {
    "untap": "untap",
    "upkeep": "upkeep",
    "draw": "draw",
    "main1": "main1",
    "begincombat": "begin_combat",
    "declare attackers": "declare_attackers",
    "declare blockers": "declare_blockers",
    "first strike damage": "first_strike_damage",
    "combat damage": "combat_damage",
    "endcombat": "end_combat",
    "main2": "main2",
    "end of turn": "end",
    "cleanup": "cleanup",
}


def steps(text: str) -> tuple[str, ...]:
    """Our names for a list of Forge's phases, which may hold ranges such as `Upkeep->Main1`."""
    names: list[str] = []
    for part in text.lower().split(","):
        first, arrow, last = (each.strip() for each in part.partition("->"))
        if first == "main" and not arrow:
            names += ["main1", "main2"]
            continue
        last = (last or "cleanup") if arrow else first
        if first not in _STEPS or last not in _STEPS:
            raise Missing(f"phase {part}")
        names += STEP_NAMES[STEP_NAMES.index(_STEPS[first]) : STEP_NAMES.index(_STEPS[last]) + 1]
    return tuple(names)


def effect_condition(line: Line) -> Condition | None:
    """The `Condition...` parameters of an effect, which are checked as it resolves."""
    return all_true(
        [
            _as_paid(line),
            _named(line, "Condition"),
            _presence(
                line, "ConditionPresent", "ConditionCompare", "ConditionZone", "ConditionDefined"
            ),
            _absence(line),
            _presence(line, "ConditionPresent2", "ConditionCompare2", "", "ConditionDefined2"),
            _variable(line, "ConditionCheckSVar", "ConditionSVarCompare"),
            _turn(line, "ConditionPlayerTurn", "ConditionOpponentTurn"),
            _during(line, "ConditionPhases"),
            *moment_conditions(line, "Condition"),
            *_rarer_conditions(line),
        ]
    )


def _rarer_conditions(line: Line) -> list[Condition]:
    scope = line.scope
    found: list[Condition] = []
    if line.has("ConditionLifeTotal"):
        life = Measured(LIFE, scope.players(line.need("ConditionLifeTotal")))
        found.append(Compare(life, *comparison(scope, line.need("ConditionLifeAmount"))))
    if line.has("ConditionPlayerDefined"):
        players = Those(scope.players(line.need("ConditionPlayerDefined")), IS_PLAYER)
        wanted = scope.player_filter(line.need("ConditionPlayerContains"))
        found.append(Exists(Those(players, wanted)))
    if color := line.choice("ConditionChosenColor", COLOR_NAMES):
        found.append(WasChosen(color, "color"))
    if line.has("ConditionActivationLimit"):
        test = comparison(scope, line.need("ConditionActivationLimit"))
        found.append(Compare(activations_this_turn(scope), *test))
    if line.has("ConditionTargetValidTargeting") and line.slot is not None:
        aimed = AimedAt(line.entity_filter("ConditionTargetValidTargeting"))
        is_single = line.flag("ConditionTargetsSingleTarget")
        only = Has(NumberOfTargets(), "=", ONE) if is_single else ANYTHING
        found.append(Exists(Those(Targeted(line.slot), all_of(aimed, only))))
    if line.choice("ConditionNoDifferentColors", ("Targeted",)):
        targets = scope.objects("Targeted")
        fewest = Measured(ColorCount(), targets, "least")
        found.append(Compare(Variety("colors", targets), "=", fewest))
    return found


def activations_this_turn(scope: Scope) -> Amount:
    """Of the activated ability that is being read."""
    scope.on_payment.append(CountUse(_ACTIVATIONS))
    return UsesThisTurn(_ACTIVATIONS)


def activation_condition(line: Line) -> Condition | None:
    """The parameters that limit when a spell can be cast or an ability activated."""
    return all_true(
        [
            _named(line, "Activation"),
            _during(line, "ActivationPhases"),
            *moment_conditions(line, "Activation"),
            _common(line),
        ]
    )


def ability_condition(line: Line) -> Condition | None:
    """The parameters that switch a trigger, static ability or replacement effect on and off."""
    flagged = [registry.condition.translate(line.scope, key) for key in _FLAGS if line.flag(key)]
    return all_true(
        [
            _named(line, "Condition"),
            *flagged,
            _during(line, "Phases"),
            *moment_conditions(line, ""),
            _common(line),
            _daylight(line),
            _top_of_library(line),
            _mana_spent(line, ""),
        ]
    )


def _top_of_library(line: Line) -> Condition | None:
    if not line.has("TopCardOfLibraryIs"):
        return None
    return Exists(Those(TopOfLibrary(), line.filter("TopCardOfLibraryIs")))


def _daylight(line: Line) -> Condition | None:
    busiest = Measured(SpellsLastTurn(), EachPlayer(), "greatest")
    if line.flag("WerewolfTransformCondition"):
        return all_true([Compare(busiest, "=", Number(0)), Compare(TurnNumber(), ">", Number(1))])
    if line.flag("WerewolfUntransformCondition"):
        return Compare(busiest, ">=", Number(2))
    time = line.choice("DayTime", ("Day", "Night", "Neither"))
    return None if time is None else ItIs(time.lower())


def _common(line: Line) -> Condition | None:
    return all_true(
        [
            _presence(line, "IsPresent", "PresentCompare", "PresentZone", "PresentDefined"),
            _presence(line, "IsPresent2", "PresentCompare2", "PresentZone2", ""),
            _variable(line, "CheckSVar", "SVarCompare"),
            _variable(line, "CheckSecondSVar", "SecondSVarCompare"),
            _turn(line, "PlayerTurn", "OpponentTurn"),
        ]
    )


def _as_paid(line: Line) -> Condition | None:
    """Conditions on how the spell was paid for."""
    parts: list[Condition | None] = []
    if line.peek("Condition") == "OptionalCost":
        line.take("Condition")
        was_paid = registry.condition.translate(line.scope, "OptionalGenericCostPaid")
        wanted = line.choice("ConditionOptionalPaid", ("True", "False"))
        parts.append(was_paid if wanted == "True" else Untrue(was_paid))
    return all_true([*parts, _mana_spent(line, "Condition")])


def _mana_spent(line: Line, prefix: str) -> Condition | None:
    parts: list[Condition] = []
    if color := line.choice("Adamant", [*map(str.title, COLOR_NAMES), "Any"]):
        colors = COLOR_NAMES if color == "Any" else (color.lower(),)
        amounts = [Measured(ManaSpent((each,)), SOURCE) for each in colors]
        parts.append(AnyTrue(tuple(Compare(each, ">=", Number(3)) for each in amounts)))
    for key, relation in ((f"{prefix}ManaSpent", ">="), (f"{prefix}ManaNotSpent", "<")):
        letters = (line.take(key) or "").split()
        if not set(letters) <= set("WUBRG"):
            line.refuse(key)
        tests: list[Condition] = []
        for letter in dict.fromkeys(letters):
            spent = Measured(ManaSpent((COLOR_NAMES["WUBRG".index(letter)],)), SOURCE)
            tests.append(Compare(spent, relation, Number(letters.count(letter))))
        parts += [AnyTrue(tuple(tests))] if relation == "<" and len(tests) > 1 else tests
    return all_true(parts)


def _named(line: Line, key: str) -> Condition | None:
    name = line.take(key)
    return None if name is None else registry.condition.translate(line.scope, name)


def _presence(line: Line, key: str, compare: str, zone: str, defined: str) -> Condition | None:
    if not line.has(key):
        return None
    group: Selector
    if line.has(defined):
        named = line.scope.entities(line.need(defined))
        if re.search("Zone(Graveyard|Exile|Hand|Library)", line.peek(key) or ""):
            named = AsTheyAre(named)  # where it has gone, and not what it last was
        wanted = line.entity_filter(key)
        if zone == "ConditionZone" and line.has(zone):
            named, wanted = AsTheyAre(named), all_of(wanted, InZone(line.zones(zone)))
        group = Those(named, wanted)
    elif key == "IsPresent" and _asks_how_it_last_was(line):
        group = Those(SOURCE, line.filter(key))
    else:
        is_yours = key == "IsPresent" and line.choice("PresentPlayer", ("You",))
        zones = line.zones(zone)
        shown = face_up_if_described(line.peek(key) or "", zones)
        wanted = all_of(line.filter(key), shown, ControlledBy(YOU) if is_yours else ANYTHING)
        group = Every(wanted, zones)
    relation, amount = comparison(line.scope, line.take(compare) or "GE1")
    if isinstance(amount, Number) and (relation, amount.number) in ((">=", 1), (">", 0)):
        return Exists(group)
    return Compare(Count(group), relation, amount)


def _asks_how_it_last_was(line: Line) -> bool:
    """An intervening "if" about the source still applies once that has left (CR 603.4, 608.2h)."""
    valid = line.peek("IsPresent") or ""
    is_own = all(re.match(r"\w+\.(Strictly)?Self\+", each) for each in valid.split(","))
    if not (is_own and line.has("Execute")) or line.has("PresentZone", "PresentPlayer"):
        return False
    text = line.text("TriggerDescription").lower()
    # These do nothing without the permanent, whatever it was.
    needs_it = r"own and control|, transform|\b(re)?move\b.*(if you do|that many|onto)"
    return ", if " in text and not re.search(needs_it, text)


def _variable(line: Line, key: str, compare: str) -> Condition | None:
    if not line.has(key):
        return None
    amount, test = line.amount(key), line.take(compare) or "GE1"
    if test in ("M20", "M21"):  # even, or odd
        return Compare(Arithmetic(amount, "%", Number(2)), "=", Number(int(test[2])))
    return Compare(amount, *comparison(line.scope, test))


def _turn(line: Line, yours: str, theirs: str) -> Condition | None:
    value = line.choice(yours, ("True", "You", "False", "Opponent"))
    if value in ("True", "You"):
        return YourTurn()
    return Untrue(YourTurn()) if value or line.flag(theirs) else None


def _during(line: Line, key: str) -> Condition | None:
    text = line.take(key)
    return None if text is None else During(steps(text))


def _absence(line: Line) -> Condition | None:
    present = _presence(line, "ConditionNotPresent", "", "ConditionZone", "ConditionDefined")
    return None if present is None else Untrue(present)
