"""Mending the "if" and the "may" of a trigger, by the paragraph of the text that it stands for."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

from apnap.formats.forge.translate.mending import DISAGREES, VALUE_END, each_place, mends
from apnap.formats.forge.translate.printed import paragraph_like

_Rewrite = Callable[[str, str, str], str]
# A trigger's own conditions, and what an effect calls them.
_ON_RESOLUTION = {
    "IsPresent": "ConditionPresent",
    "PresentCompare": "ConditionCompare",
    "PresentZone": "ConditionZone",
    "CheckSVar": "ConditionCheckSVar",
    "SVarCompare": "ConditionSVarCompare",
    "ManaNotSpent": "ConditionManaNotSpent",
}
_CONDITION = rf" \| ({'|'.join(_ON_RESOLUTION)}|PresentPlayer)\$ ([^|]*?){VALUE_END}"
_PART_OF_THE_EVENT = r"^[^,]*( and at least | all |the first )|triggers only if"


def _each_trigger(script: str, text: str, rewrite: _Rewrite) -> Iterator[str]:
    """`rewrite` gets the script so far, a trigger's line and its paragraph."""
    for line in re.findall(r"^(?:T:|SVar:\w+:)Mode\$ .*Execute\$.*$", script, re.MULTILINE):
        shown = line.partition("TriggerDescription$ ")[2]
        paragraph = paragraph_like(shown, text)
        script = rewrite(script, line, paragraph.rpartition(' with "')[2])
    yield script


def _adding(script: str, line: str, parameters: str) -> str:
    return script.replace(line, line.replace(" | Execute$", f" | {parameters} | Execute$"))


def _without_intervening_if(script: str, line: str, paragraph: str) -> str:
    conditions = re.findall(_CONDITION, line)
    if ", if " in paragraph or not (conditions or "FirstCombat$" in line):
        return script
    if re.search(_PART_OF_THE_EVENT, paragraph):
        return _adding(script, line, "NoResolvingCheck$ True")
    script = script.replace(line, re.sub(_CONDITION, "", line))
    if not re.search(r" if (?!you do)|unless \{|for each \{", paragraph):
        return script  # it only spares the players a trigger that would do nothing
    moved = "".join(f" | {_ON_RESOLUTION.get(key, key)}$ {value}" for key, value in conditions)
    name = re.findall(r"Execute\$ (\w+)", line)[0]
    step = re.search(rf"^SVar:{name}:DB(?!.*SubAbility).*$", script, re.MULTILINE)
    return "" if step is None else script.replace(step[0], step[0] + moved)


@mends(DISAGREES + "a trigger with no condition")
def _condition_elsewhere(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    """CR 603.4: only an "if" straight after the event is checked twice."""
    if "becomes untapped" not in text:
        if "where x is the number of attacking creatures" in text:
            script = script.replace("NumAtt$ +X", "NumAtt$ +Attackers")
            script += "\nSVar:Attackers:Count$Valid Creature.attacking"
        yield from _each_trigger(script, text, _without_intervening_if)


def _checked_again(script: str, line: str, paragraph: str) -> str:
    subject = re.search(r"Valid(Card|Target)\$ ([^|]*?) \|", line)
    if subject is None or "Static$" in line or not re.search(r", if its?\b", paragraph):
        return script
    again = f"PresentDefined$ Triggered{subject[1]} | IsPresent$ {subject[2]}"
    return _adding(script, line, again)


@mends(DISAGREES + "intervening if")
def _condition_checked_once(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from _each_trigger(script, text, _checked_again)


def _made_optional(script: str, line: str, paragraph: str) -> str:
    is_optional = re.search(r", you may (put|have|look|remove)\b", paragraph)
    if not is_optional or "OptionalDecider$" in line:
        return script
    return _adding(script, line, "OptionalDecider$ You")


@mends(DISAGREES + 'may|script that leaves out "may"')
def _compulsory(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from _each_trigger(script, text, _made_optional)


@mends(DISAGREES + "a trigger that is not optional")
def _compulsory_trigger(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield script.replace(" | OptionalDecider$ You", "")


@mends(DISAGREES + "a trigger with no condition")
def _unconditional_trigger(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if re.search(r"you may remove an? \w+ counter", text):  # it only spares the player a question
        yield from each_place(script, r"^(T:.*) \| IsPresent\$ Card.Self\+counters_GE1_\w+", r"\1")
