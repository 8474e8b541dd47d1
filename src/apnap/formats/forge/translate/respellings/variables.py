"""Variables and steps that nothing leads to, or that lead nowhere."""

import re
from collections.abc import Iterator

from apnap.formats.forge.translate.mending import VALUE_END, each_place, mends, respell, without

# What a sub-ability of each name would do, as a word that the text would then have.
_DEEDS = {
    "Cleanup": "",
    "PutCounter": "counter",
    "Draw": "draw",
    "Token": "token",
    "GainLife": "life",
}

respell("unused SVar TrigSurveil", ": surveil", (r"^SVar:TrigSurveil:DB\$ Surveil.*$", ""))
respell("unused SVar TrigSac", "unless you remove", (r"^SVar:TrigSac:DB\$ Sacrifice.*$", ""))
respell(r"undefined SVar DBAttach", "^(?!.*attach)", without(r"SubAbility\$ DBAttach"))
respell("undefined SVar X", r"\[-x\]: ", (r"^Oracle:", "SVar:X:Count$xPaid\nOracle:"))
respell(
    r"unused SVar \w+Desc",
    "",
    (r"^SVar:\w+Desc:Mode\$ Continuous \| Affected\$ [^|]*\| Description.*$", ""),
)
respell(r"undefined SVar DBCleanup", "", (r"^DBCleanup:", r"SVar:\g<0>"))
respell(r"undefined SVar DBEffect", "", (r"(DB\$ Cleanup.*) \| SubAbility\$ DBEffect", r"\1"))
respell(
    "undefined SVar X",
    "to the battlefield. you gain life equal to its toughness",
    (r"^Oracle:", "SVar:X:Remembered$CardToughness\nOracle:"),
)
respell(
    r"undefined SVar \d-X",
    "you lose 1 life for each card put into your hand this way",
    (r"ForgetChanged\$ True", r"\g<0> | Imprint$ True"),
    (r"^SVar:X:.*\nSVar:(\w+):\d-X$", r"SVar:\1:Imprinted$Amount"),
)
respell("undefined SVar DBCharm", "choose one", without(r"SubAbility\$ DBCharm"))
respell(
    "parameter Vote.Choices=that lead.*",
    "number of [a-z]+ votes",
    (r"(NumCards\$ VoteNum) \| SubAbility\$ \w+", r"\1"),
)

# Steps that are written out, and that nothing leads to.
respell(
    "unused SVar ExileEffect",
    "the next time",
    (r"^SVar:(\w+):DB\$ Dig(?= \|)", r"\g<0> | SubAbility$ ExileEffect"),
)
respell(
    r"unused SVar \w+",
    r"target player's graveyard\. that player loses",
    (
        r"(ValidTgts\$ Player)(?=.*\nSVar:(\w+):DB\$ LoseLife \| Defined\$ Targeted)",
        r"\1 | SubAbility$ \2",
    ),
)
respell(
    "unused SVar RevealCard",
    "you may reveal this card from your opening hand",
    (r"(MayEffectFromOpeningHand):\w+", r"\1:RevealCard"),
)

# Two variables have one name, and so the later has taken the earlier's place.
respell(
    "effect ChangeZone as a permanent enters",
    "that creature enters tapped",
    (r"SubAbility\$ (\w+)\nSVar:\1:(?=DB\$ Tap)", r"SubAbility$ TappedToo\nSVar:TappedToo:"),
)


@mends(r"unused SVar (\w+)")
def _unused_count(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    """It is left over only if the rest has a count, and a test, wherever the text calls for one."""
    rest = re.sub(rf"^SVar:{piece[1]}:(?!DB|AB|SP|Mode|Event)\w+\$[^|\n]*$", "", script, flags=re.M)
    wanted = re.findall(r"where x is|for each|equal to|that (?:many|much)", text)
    counts = re.findall(r"Count\$|^SVar:\w+:(?!DB|AB|SP|Mode|Event)\w+\$|\$ Wins\b", rest, re.M)
    is_conditional = re.search(r"\bif\b(?! you (do\b|lose the flip))|as long as|unless", text)
    has_test = re.search(r"IsPresent|Condition|Unless|CheckSVar|counters_|Event\$", rest)
    is_x = f"SVar:{piece[1]}:Count$xPaid" in script and not wanted and not re.search(r"\bx\b", text)
    if is_x or (len(counts) >= len(wanted) and (has_test or not is_conditional)):
        yield rest


@mends(r"unused SVar (\w+)")
def _unused_step(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    """It does nothing, or does what the text never mentions."""
    step = re.search(rf"^SVar:{piece[1]}:DB\$ (\w+)(.*)$", script, re.MULTILINE)
    if step is None:
        return
    rest = script.replace(step[0], "")
    is_ending = "Origin$ Command" in step[2] and "next" not in text
    is_unmentioned = step[1] == "ChangeZone" and not re.search(r"return|put|exile |next", text)
    if step[1] == "Cleanup" or is_ending or is_unmentioned:
        yield rest


@mends(r"undefined SVar (DB(\w+))")
def _dangling_step(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    deed = _DEEDS.get(piece[2])
    if deed is not None and not (deed and deed in text):
        yield from each_place(script, rf" \| SubAbility\$ {piece[1]}{VALUE_END}", "")


@mends("parameter given twice")
def _two_next_steps(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, r" \| SubAbility\$ \w+(?=.* \| SubAbility\$)", "")
