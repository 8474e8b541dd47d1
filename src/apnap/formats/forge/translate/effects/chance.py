"""Coins and dice, and the abilities that trigger on them."""

import functools
import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, EventAmount, NotedNumber
from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Compare, Depending
from apnap.engine.mechanics.filters import IS_PLAYER, Among
from apnap.engine.mechanics.flow import ForEach, If, Repeat
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.noting import Note
from apnap.engine.mechanics.patterns import Either, On, While
from apnap.engine.mechanics.rare.chance import FACES, AdjustsRolls, FlipCoin, RollDie
from apnap.engine.mechanics.rare.secrets import NoteNumberFor, NumberFor
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import YOU, FromEvent, Noted, Those
from apnap.engine.state.abilities import Ability
from apnap.engine.state.words import ONE, ZERO, Amount, Condition, Effect, Number, Pattern
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.compose import equal, in_sequence, sum_of
from apnap.formats.forge.translate.effects.common import EACH, untargeted_chain
from apnap.formats.forge.translate.effects.variables import define_variable
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.keywords.parts import Meaning
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import bare_svars, says
from apnap.formats.forge.translate.registry import (
    count,
    defined_players,
    effect,
    keyword,
    replacement,
    static,
    trigger,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.stock import tops
from apnap.formats.forge.translate.triggering import Watch

_WINS, _LOSSES = NotedNumber("flips"), NotedNumber("flips lost")
_COUNTED = {"Wins": _WINS, "Losses": _LOSSES}
_FLIP_LABELS = ("win_flip", "lose_flip", "heads", "tails")

_FLIPS: list[Pattern] = [On(("action",), player=Among(YOU), label=each) for each in _FLIP_LABELS]
_TAILS = Noted("flipped tails")
_ONE_MORE = "DB$ ReplaceEffect | VarName$ {0} | VarValue$ ReplaceCount${0}/Plus.1"

defined_players.constants({"FlippedTails": _TAILS})
count.constants({"Count$YouFlipThisTurn": TimesThisTurn(functools.reduce(Either, _FLIPS))})


@effect("FlipCoin")
def _flip_coin(line: Line) -> Effect:
    """Of several flips, Forge counts the results and follows each instruction once."""
    scope = line.scope
    is_called = not line.flag("NoCall")
    line.choice("Defined", ("You",))
    player = scope.players(line.take("Flipper") or "You")
    are_counted = line.has("Amount", "FlipUntilYouLose")
    times, until_lost = line.amount("Amount"), line.flag("FlipUntilYouLose")
    line.choice("RememberNumber", ("Wins",))  # which it can read as that too
    if are_counted:
        scope.amounts_named |= {**_COUNTED, "Count$RememberedNumber": _WINS}
    results = []
    keys = ("Win", "Lose") if is_called else ("Heads", "Tails")
    for key, number in zip(keys, _COUNTED.values(), strict=True):
        if are_counted and not is_called:
            scope.amounts_named["X"] = number
        results.append(untargeted_chain(line, line.take(f"{key}SubAbility")))
    name = _WINS.name if are_counted else ""
    if not is_called and line.flag("RememberResult"):
        flipper = Noted("flipper")
        tails = in_sequence(Note(flipper, _TAILS.name), results[1])
        flipping = FlipCoin(results[0], tails, False, times, until_lost, flipper, name)
        return ForEach(Those(player, IS_PLAYER), flipper.name, flipping)
    return FlipCoin(results[0], results[1], is_called, times, until_lost, player, name)


@effect.shape("FlipCoin")
def _a_flip_for_each(line: Line) -> Effect | None:
    """The wins are counted, and the players for whom flips were lost are remembered."""
    if not line.has("ForEachPlayer"):
        return None
    memory, won = line.scope.remembered, Noted("won for")
    line.scope.amounts_named["Wins"] = Count(won)
    flipping = FlipCoin(Note(EACH, won.name), memory.add(EACH))
    results = [untargeted_chain(line, line.take(f"{key}SubAbility")) for key in ("Win", "Lose")]
    return in_sequence(
        ForEach(line.players("ForEachPlayer"), EACH.name, flipping), *results, memory.clear()
    )


@effect.shape("RollDice")
def _highest_roller(line: Line) -> Effect | None:
    if not line.flag("RememberHighestPlayer"):
        return None
    players, result = line.players(), NumberFor("roll")
    rolling = in_sequence(
        RollDie(line.amount("Sides", "6"), player=EACH),
        NoteNumberFor(EACH, NotedNumber("roll"), result.name),
    )
    leaders = Those(players, tops(result, players))
    return in_sequence(ForEach(players, EACH.name, rolling), line.scope.remembered.add(leaders))


def _name_tallies(line: Line, name: str) -> dict[int, Amount]:
    """How many six-sided dice show each number, and the variables that are made of those."""
    shown: dict[int, Amount] = {face: NotedNumber(f"{name} is {face}") for face in FACES}
    different = sum_of([ZERO, *(Arithmetic(each, "min", ONE) for each in shown.values())])
    tallies = {
        "DifferentResults": ("DifferentResults", different),
        "MaxRollsResults": ("MaxRolls", shown[FACES[-1]]),
        "NoteDoubles": ("Doubles", Depending(Compare(different, "=", ONE), ONE, ZERO)),
    }
    for key, (variable, value) in tallies.items():
        if line.flag(key):
            define_variable(line, variable, value)
    return shown


@effect("RollDice")
def _roll_dice(line: Line) -> Effect:
    line.choice("Defined", ("You",))
    if "ETBReplacement" in str(line.unit.face.lines):
        line.flag("ETB")
    dice, take = line.amount("Amount"), "sum"
    if line.flag("UseHighestRoll") or (line.peek("IgnoreLower") == "1" and equal(dice, Number(2))):
        line.take("IgnoreLower")
        take = "highest"
    elif line.has("ChosenSVar"):
        take = "chosen"
    name = next((line.name_in(key) for key in ("ResultSVar", "ChosenSVar") if line.has(key)), None)
    result = NotedNumber(name or "roll")
    roll = RollDie(line.amount("Sides", "6"), result.name, line.amount("Modifier", "0"), dice, take)
    if name is not None:
        define_variable(line, name, result)
    if line.has("OtherSVar"):
        define_variable(line, line.need("OtherSVar"), NotedNumber(f"{result.name} other"))
    if line.flag("EvenOddResults"):
        for parity in ("Even", "Odd"):
            define_variable(
                line, f"{parity}Results", NotedNumber(f"{result.name} {parity.lower()}")
            )
    if equal(roll.sides, Number(len(FACES))):
        shown = _name_tallies(line, result.name)
        if line.flag("SubsForEach"):
            rows = [row.split(":") for row in line.listed("ResultSubAbilities", ",")]
            return in_sequence(
                roll,
                *[
                    Repeat(shown[int(face)], untargeted_chain(line, each))
                    for face, each in rows
                    if int(face) in shown
                ],
            )
    return in_sequence(roll, _results_table(line, result, not equal(roll.modifier, ZERO)))


def _results_table(line: Line, result: Amount, is_modified: bool) -> Effect:
    """CR 706.3a."""
    rows = dict(row.partition(":")[::2] for row in line.listed("ResultSubAbilities", ","))
    if rows and is_modified and "Else" not in rows:
        line.refuse("Modifier", "with a table")  # whose last row is open-ended
    if len(rows) == 1 and says(line, r"result is equal to or less than"):
        return untargeted_chain(line, rows.popitem()[1])  # which has the condition itself
    table = untargeted_chain(line, rows.pop("Else", None))
    if rows and (last := list(rows)[-1].rpartition("-")[2]).isdigit():
        if says(line, rf"(?<!\d){int(last) + 1}\+"):
            table = If(Compare(result, ">", Number(int(last))), table)
        elif says(line, r"result is 0 or less"):
            table = If(Compare(result, "<=", ZERO), table)
    for span, name in reversed(rows.items()):
        match = re.fullmatch(r"(\d+)(?:-(\d+))?", span) or line.refuse("ResultSubAbilities", span)
        is_within = _within(line, result, int(match[1]), int(match[2] or match[1]))
        table = If(is_within, untargeted_chain(line, name), table)
    return table


def _within(line: Line, result: Amount, least: int, most: int) -> Condition:
    """Scripts end an open range at the die's own faces, which a result can pass (CR 706.2)."""
    above, below = Compare(result, ">=", Number(least)), Compare(result, "<=", Number(most))
    if says(line, rf"(on a|result is) {most} or (lower|less)"):
        return below
    if says(line, rf"(on a|result is) {least} or (higher|greater|more)"):
        return above
    return AllTrue((above, below))


@trigger("FlippedCoin")
def _flipped(line: Line) -> Watch:
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    result = line.choice("ValidResult", ("Win", "Lose")) or line.refuse("ValidResult")
    player = line.player_filter("ValidPlayer")
    return Watch(On(("action",), player=player, label=f"{result.lower()}_flip"))


@trigger("RolledDie", "RolledDieOnce")
def _rolled(line: Line) -> Watch:
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    label = "roll"
    if line.flag("Natural"):  # CR 706.2
        is_highest = line.peek("ValidResult") == "Highest" and line.take("ValidResult")
        label = "natural highest" if is_highest else f"natural d{line.need('ValidSides')}"
    pattern: Pattern = On(("action",), player=line.player_filter("ValidPlayer"), label=label)
    if line.name == "RolledDieOnce":
        return Watch(pattern, "batch")
    line.scope.amounts_named["TriggerCount$Result"] = EventAmount()
    tests = [
        Compare(EventAmount(), *comparison(line.scope, f"EQ{text}" if text.isdigit() else text))
        for text in line.names("ValidResult")
    ]
    return Watch(While(pattern, AnyTrue(tuple(tests))) if tests else pattern)


@keyword(
    r"After you roll a die, you may [^.]+\. If you do, increase or decrease the result by 1\.(.*)"
)
def _adjusts_rolls(scope: Scope, limit: str) -> Meaning | None:
    svars = scope.unit.face.svars
    if limit not in ("", " Do this only once each turn.") or svars.get(
        "RollModificationsLimit"
    ) != ("1" if limit else "None"):
        return None
    scope.unit.used_svars |= {"RollModificationsLimit", "ModsThisTurn"}
    with scope.unit.svar("RollModifyCost") as text:
        return [AdjustsRolls(costs.fixed_cost(scope, text), bool(limit))]


@static("FlipCoinMod")
def _rigged_coins(line: Line) -> list[Ability]:
    if not line.flag("Result"):
        line.refuse("Result")
    return placed(line, [Rule("wins_flips", line.player_filter("ValidPlayer"))])


@replacement("RollDice")
def _extra_die(line: Line) -> list[Ability]:
    """The one form that this takes: one die more, and the lowest is ignored (CR 706.6)."""
    name = line.need("ReplaceWith")
    texts = {re.sub(r" \| SubAbility\$ \w+$", "", text) for text in bare_svars(line, name)}
    if texts != {_ONE_MORE.format(each) for each in ("Number", "Ignore")}:
        line.refuse("ReplaceWith")
    line.unit.used_svars |= line.unit.svars_behind(name)
    return placed(line, [Rule("extra_dice", line.player_filter("ValidPlayer"))])
