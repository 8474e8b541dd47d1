"""Correcting a script that was refused, where its card's text settles what was meant.

Each kind of slip has a way to propose corrected scripts. One is taken only if it is the sole
proposal that then translates in full and agrees with the text.
"""

import re
from collections.abc import Callable, Iterator

from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.formats.forge.translate import respelling
from apnap.formats.forge.translate.printed import without_reminders

_Mend = Callable[[str, str, "re.Match[str]"], Iterator[str]]
_MENDS: list[tuple[str, _Mend]] = []

# What a sub-ability of each name would do, as a word that the text would then have.
_DEEDS = {
    "Cleanup": "",
    "PutCounter": "counter",
    "Draw": "draw",
    "Token": "token",
    "GainLife": "life",
}
# Parameters that mean nothing to their line, left over from the script that it was copied from.
_STRAYS = {
    "Attacks.Mandatory": "True",
    "DealDamage.CounterNum": r"\w+",
    "DealDamage.ConditionDefined": r"\w+",
    "DestroyAll.Hidden": "True",
    "Attacks.ValidSource": r"[\w.]+",
    "AttackerBlockedByCreature.ValidBlocked": "Creature",
    "ChangesZone.Hidden": "True",
    "DamageDoneOnce.ActiveZones": "Battlefield",
    "DamageDoneOnce.DamageSource": "Any",
    "Moved.EffectZone": "Command",
    "MustAttack.AffectedZone": "Battlefield",
    "PutCounter.Mandatory": "True",
    "PutCounter.ValidCards": "Self",
    "Taps.ValidActivatingPlayer": "You",
    "Untap.AddSVar": r"\w+",
    "UntapAll.ControllerUntaps": "True",
    "Dig.LibraryPosition2": "0",
    "Effect.Defined": "(?:Self|Targeted)",
    "Effect.Execute": r"\w+",
    "Effect.ForgetOtherRemembered": "True",
    "Effect.PumpZone": r"\w+",
    "Pump.ValidCard": r"Card\.Self",
    "RepeatEach.Zone": "Battlefield",
    "Token.Planeswalker": "True",
    "Token.TokenController": "You",
    "LoseLife.NumCards": r"\w+",
    "Sacrificed.Destination": r"\w+",
    "Sacrificed.Origin": "Any",
}
# For a phrase that a trigger falls short of: its mode, and the parameter that it lacks.
_NARROWINGS = {
    "enters": ("ChangesZone", "Destination", "Battlefield"),
    "your turn": ("Phase", "ValidPlayer", "You"),
    "you cast": ("SpellCast", "ValidActivatingPlayer", "You"),
}
_FEWER = "(?<!fights )up to one target"
VALUE_END = r"(?= \||$)"


def proposals(script: str, piece: str) -> list[str]:
    """Scripts that might have been meant, given one reason why this one was refused."""
    text = " ".join(re.findall(r"^Oracle:(.*)$", script, re.MULTILINE))
    text = without_reminders(text).lower()
    if not text:
        return []
    found = list(respelling.proposals(script, text, piece))
    for pattern, mend in _MENDS:
        if match := re.fullmatch(pattern, piece):
            found += mend(script, text, match)
    return [each for each in dict.fromkeys(found) if each != script]


def doubts(name: str, piece: str) -> tuple[str, ...]:
    """What to tell users where script and text each make sense, so that either may be wrong."""
    keyword = piece.rpartition(": ")[2]
    if piece.startswith("script that") and keyword in KEYWORD_NAMES:
        return (f"{name} has {keyword}, as Forge's script says, though Forge's text omits it.",)
    if piece.startswith(("script that", "target unlike")):
        return (f"{name} follows Forge's text, with which Forge's script disagrees.",)
    return ()


def mends(pattern: str) -> Callable[[_Mend], _Mend]:
    def register(mend: _Mend) -> _Mend:
        _MENDS.append((pattern, mend))
        return mend

    return register


def each_place(script: str, pattern: str, replacement: str) -> Iterator[str]:
    """The script with one place changed, for each place."""
    for match in re.finditer(pattern, script, re.MULTILINE):
        yield script[: match.start()] + match.expand(replacement) + script[match.end() :]


# Slips that cannot have been meant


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


@mends(r"parameter LandPlayed\.Static=in every zone")
def _count_of_lands(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    """The script keeps a flag for this, which would miss a land played before the card entered."""
    flag = re.search(r"StoreSVar \| SVar\$ (\w+)", script)
    if flag and re.search(r"played a land [^.]*from anywhere other than your hand", text):
        kept = re.sub(r"^(T:.*Static\$ True|SVar:.*StoreSVar).*$", "", script, flags=re.MULTILINE)
        yield kept.replace(
            f"SVar:{flag[1]}:Number$0", f"SVar:{flag[1]}:Count$LandsPlayedFromElsewhere"
        )


@mends(r"undefined SVar (DB(\w+))")
def _dangling_step(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    deed = _DEEDS.get(piece[2])
    if deed is not None and not (deed and deed in text):
        yield from each_place(script, rf" \| SubAbility\$ {piece[1]}{VALUE_END}", "")


@mends("parameter given twice")
def _two_next_steps(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, r" \| SubAbility\$ \w+(?=.* \| SubAbility\$)", "")


@mends("line given twice")
def _repeated_layout(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, r"^(AlternateMode:\w+)$(?=[\s\S]*^\1$)", "")


@mends(r"parameter ((\w+)\.(\w+))")
def _stray_parameter(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if piece[1] in _STRAYS:
        pattern = rf"(\$ {piece[2]}\b.*?) \| {piece[3]}\$ {_STRAYS[piece[1]]}{VALUE_END}"
        yield re.sub(pattern, r"\1", script, flags=re.MULTILINE)


@mends(r"parameter ChangeZoneAll\.Shuffle=where no library is involved")
def _stray_shuffle(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if "shuffle" not in text:
        yield from each_place(script, r" \| Shuffle\$ True", "")


@mends("property counters")
def _counters_without_a_number(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, r"\bcounters_GE_", "counters_GE1_")


@mends("defined Targeted")
def _no_target_to_remember(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if "target" not in text and "Remembered" not in script:
        yield from each_place(script, r" \| RememberObjects\$ Targeted", "")


@mends("power or toughness that no ability defines")
def _unmarked_definition(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if re.search(r"power and toughness are each equal to|(power|toughness) is equal to", text):
        pattern = r"^(S:Mode\$ Continuous \| Affected\$ Card.Self)(?= \| Set(Power|Toughness)\$)"
        yield from each_place(script, pattern, r"\1 | CharacteristicDefining$ True")


# Scripts that say one thing where the text says another


@mends("target unlike its text: (yours|fewer|opponent|creature|other)")
def _looser_target(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if piece[1] == "yours" and "you control" in text:
        yield from each_place(script, rf"(ValidTgts\$ [A-Z][a-z]+){VALUE_END}", r"\1.YouCtrl")
    elif piece[1] == "fewer" and re.search(_FEWER, text) and "TargetMin" not in script:
        is_theirs = re.search(r"up to one target [\w ]+ an opponent controls", text)
        pattern = r"ValidTgts\$(?= [^|]*OppCtrl)" if is_theirs else r"ValidTgts\$"
        yield from each_place(script, pattern, r"TargetMin$ 0 | \g<0>")
    elif piece[1] == "opponent":
        yield from each_place(script, rf"ValidTgts\$ Player{VALUE_END}", "ValidTgts$ Opponent")
    elif piece[1] == "other" and text.count("target") == 1:
        yield from each_place(script, rf"(ValidTgts\$ [A-Z][a-z]+){VALUE_END}", r"\1.Other")
    elif piece[1] == "creature":
        yield from each_place(script, r"ValidTgts\$ Card\.", "ValidTgts$ Creature.")


@mends('script that leaves out "any target"')
def _any_target(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    """CR 115.4."""
    pattern = r"(ValidTgts\$ Creature(\.\w+),Player\2)\b"
    yield from each_place(script, pattern, r"\1,Planeswalker\2,Battle\2")


@mends("script that disagrees with its text: a target of any player's")
def _narrower_target(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, rf"(ValidTgts\$ \w+)\.YouCtrl{VALUE_END}", r"\1")
    yield from each_place(script, r"(ValidTgts\$ \w+\.)YouCtrl\+", r"\1")


@mends("script that disagrees with its text: a trigger that is not optional")
def _compulsory_trigger(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield script.replace(" | OptionalDecider$ You", "")


@mends("script that disagrees with its text: a trigger with no condition")
def _unconditional_trigger(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if re.search(r"you may remove an? \w+ counter", text):  # it only spares the player a question
        yield from each_place(script, r"^(T:.*) \| IsPresent\$ Card.Self\+counters_GE1_\w+", r"\1")


@mends("script that disagrees with its text: (enters|your turn|you cast)")
def _looser_trigger(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    mode, key, value = _NARROWINGS[piece[1]]
    yield from each_place(
        script, rf"^T:Mode\$ {mode}(?= \|)(?!.*{key}\$)", rf"\g<0> | {key}$ {value}"
    )


@mends("script that disagrees with its text: any amount")
def _amount_already_chosen(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, r"UnlessCost\$ (?=PayEnergy<[A-Z]>)", r"\g<0>Mandatory ")


@mends(r"script that disagrees with its text: ([a-z ]+)")
def _extra_keyword(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    """Here the script is followed, since `Oracle:` lines often lose their line of keywords."""
    if piece[1] in KEYWORD_NAMES:
        yield from each_place(script, r"^Oracle:", rf"Oracle:{piece[1].capitalize()}\\n")


@mends('script that leaves out "in a random order"')
def _random_order(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, r"\$ Dig(?= \|)", r"\g<0> | RestRandomOrder$ True")


@mends('script that leaves out "reveal"')
def _unrevealed_choice(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if re.search(r"may reveal [^.]* from among them", text):
        yield from each_place(script, r"\$ ChooseCard(?= \|)", r"\g<0> | Reveal$ True")
    elif "reveal it, put it into their hand" in text and "battlefield" not in text:
        pattern = r"(Origin\$ Library \| Destination\$) Battlefield( \| Tapped\$ True)?"
        yield from each_place(script, pattern, r"\1 Hand")
