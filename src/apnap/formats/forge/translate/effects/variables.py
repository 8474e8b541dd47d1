"""Variables whose values an effect sets as it resolves, and clearing what Forge remembers."""

import re

from apnap.engine.mechanics.amounts import NotedNumber, X
from apnap.engine.mechanics.conditions import Depending
from apnap.engine.mechanics.naming import HasNote
from apnap.engine.mechanics.noting import Forget, NoteNumber
from apnap.engine.mechanics.rare.choosing import ForgetChoice
from apnap.engine.mechanics.rare.linking import KeepScore, Score
from apnap.engine.state.terms import LARGEST_NUMBER
from apnap.engine.state.words import Amount, Effect, Number
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import count, effect
from apnap.formats.forge.translate.scope import Scope

_STORED = re.compile(r"StoreSVar \| SVar\$ (\w+)")
_ELSEWHERE = re.compile(r"\$ (Effect|DelayedTrigger)\b")
_CHOICES = {"ClearChosenColor": "color", "ClearChosenType": "type", "ClearNamedCard": "name"}


def define_variable(line: Line, name: str, value: Amount) -> None:
    """From here on in this ability, `name` stands for `value`."""
    line.unit.set_svar(name)
    line.scope.amounts_named[name] = value


def _declare(line: Line, name: str, outlasts: bool = True) -> None:
    on_source = outlasts and not line.unit.is_instant_or_sorcery
    initial = line.scope.amount(line.unit.face.svars.get(name, "0").replace("$ ", "$"))
    if isinstance(initial, X) and says(line, r"not more \w+ than"):
        initial = Number(LARGEST_NUMBER)  # the script starts its cap at X, but damage can grow
    stored = Depending(HasNote(name, on_source), NotedNumber(name, on_source), initial)
    define_variable(line, name, stored)


def declare_variables(line: Line) -> None:
    """A line may read a number that a later line, or another ability, keeps on the source."""
    svars = line.unit.face.svars
    stored = [name for text in svars.values() for name in _STORED.findall(text)]
    if not stored or any(
        _ELSEWHERE.search(text) for text in (*svars.values(), str(line.unit.face.lines))
    ):
        return
    for name in line.unit.svars_behind(line.unread_text()).intersection(stored):
        is_new = name not in line.scope.amounts_named and not line.unit.is_stored(name)
        if is_new and re.fullmatch(r"Number\$\d+", svars[name]) and not line.scope.is_granted:
            _declare(line, name)


@effect("StoreSVar")
def _store(line: Line) -> Effect:
    name, kind, text = line.need("SVar"), line.need("Type"), line.need("Expression")
    outlasts = not line.flag("ForThisResolution")  # for a source that is about to move
    on_source = outlasts and (not line.unit.is_instant_or_sorcery or line.unit.is_stored(name))
    if name not in line.scope.amounts_named and not line.unit.is_stored(name):
        _declare(line, name, outlasts)
    prefixes = {
        "Number": "",
        "Calculate": "",
        "Count": "Count$",
        "CountSVar": "SVar$",
        "Targeted": "Targeted$",
    }
    if kind not in prefixes:
        line.refuse("Type", kind)
    return NoteNumber(line.scope.amount(prefixes[kind] + text), name, on_source)


@effect("Cleanup")
def _cleanup(line: Line) -> Effect:
    scope = line.scope
    steps = {
        "ClearRemembered": scope.remembered.clear(),
        "ClearImprinted": scope.imprinted.clear(),
        "ClearChosenCard": Forget("chosen card", True),
        "ClearChosenPlayer": Forget("chosen player", True),
        "ClearCoinFlips": Forget("flipped tails"),
        **{key: ForgetChoice(quality) for key, quality in _CHOICES.items()},
    }
    chosen = [step for key, step in steps.items() if line.flag(key)]
    if line.has("ForgetDefined"):
        chosen.append(scope.remembered.clear(scope.entities(line.need("ForgetDefined"))))
    return in_sequence(*chosen)


@effect.shape("Effect")
def _marker(line: Line) -> Effect | None:
    """An effect with nothing but a name, which the script makes in order to count them."""
    name = line.peek("Name") or ""
    is_counted = f"Count$Markers {name}" in str(line.unit.face.svars)
    if not name or not is_counted or line.has("StaticAbilities", "Triggers", "ReplacementEffects"):
        return None
    line.expect(Duration="Permanent")
    return KeepScore(line.need("Name").lower())


@count(r"Count\$Markers (.+)")
def _markers(scope: Scope, name: str) -> Amount:
    return Score(name.lower())
