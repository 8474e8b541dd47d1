"""Parameters that mean nothing to their line, left over from the script that it was copied from."""

import re
from collections.abc import Iterator

from apnap.formats.forge.translate.mending import VALUE_END, each_place, mends, respell, without

respell(
    r"parameter Sacrifice\.Defined=Card\.Self", "sacrifice it", (r" \| Defined\$ Card\.Self", "")
)
respell(
    r"parameter \w+\.Cost", r"^choose one", (r"^(SVar:\w+:DB\$ \w+) \| Cost\$ [^|]*?(?= \|)", r"\1")
)
respell(r"parameter Pump\.Choices", "choose target", (r"(Pump .*) \| Choices\$ Player", r"\1"))
respell(
    r"parameter Pump\.CounterNum", "until end of turn", (r"(\$ Pump .*) \| CounterNum\$ 1", r"\1")
)
respell(
    r"parameter Continuous\.Duration",
    "for as long as",
    (r"(Mode\$ Continuous .*) \| Duration\$ Permanent", r"\1"),
)
respell(r"parameter Continuous\.ActivationZone", "from your graveyard", without("ActivationZone"))
respell(r"parameter ImmediateTrigger\.PresentZone", "when you do, if", without("PresentZone"))
respell(r"line Text", r"\{t\}: add \{[wubrg]\}\.", (r"^Text:\{T\}: Add \{[WUBRG]\}\.\r?\n", ""))
respell("parameter given twice", "put any number of artifact cards", without(r"ChangeNum\$ X"))
respell(r"parameter Token\.ActivationPhases", "dies during combat", without("ActivationPhases"))
respell(r"parameter Attacks\.TargetMin", "fights target", without(r"TargetM(?:in|ax)\$ 1"))
respell(
    r"parameter (PutCounter|Untap)\.ConditionDefined",
    "",
    (r" \| ConditionDefined\$ \w+\b(?!.*Condition)", ""),
)
respell(r"parameter Play\.ShowCards", "reveal the top", without("ShowCards"))
respell(
    r"parameter Play\.(Defined|ValidZone=Hand|ValidZone=Library)",
    "cast (that card|the discarded card|it without)|casts it without",
    (
        (
            r"^(SVar:\w+:DB\$ Play(?=.* Defined\$).*?) \| ValidZone\$ \w+(?: \| Valid\$ "
            r"Card[\w.+]+)?(?= \|)(?!.* Valid\$)"
        ),
        r"\1",
    ),
)
respell(
    r"parameter Play\.Defined",
    "an instant or sorcery card. you may cast",
    without("RememberObjects", r"Defined\$ Remembered"),
)
respell(
    r"parameter AlternativeCost\.AffectedZone",
    "unearth cost",
    without("AffectedZone", "EffectZone"),
)
respell(
    r"parameter CastWithFlash\.AffectedZone", "as though they had flash", without("AffectedZone")
)
respell(
    r"parameter PutCounter\.TgtZone",
    "exile",
    (r"^(?!.*ValidTgts)(.*PutCounter.*) \| TgtZone\$ Exile", r"\1"),
)
respell("property CanTransform", "transform any number of", (r"\+CanTransform", ""))
respell(
    r"parameter PutCounter\.Defined",
    "",
    (r"^(?=.*DB\$ PutCounter.*Choices\$)(.*) \| Defined\$ Chosen\w+", r"\1"),
)

# By the name of the line, each parameter with the values that it is taken out with.
_STRAYS = {
    "AttackerBlockedByCreature": {"ValidBlocked": "Creature"},
    "Attacks": {"Mandatory": "True", "ValidSource": r"[\w.]+"},
    "Branch": {"Defined": r"\w+"},
    "ChangesZone": {"Hidden": "True"},
    "ChangeZone": {
        "Amount": "1",
        "ChoiceZone": "Hand",
        "ForgetOtherTargets": "True",
        "NoRegen": "True",
        "NumCards": "1",
    },
    "ChangeZoneAll": {"AbilityCount": "X", "ChangeNum": "1|All", "Hidden": "True"},
    "ChooseCard": {"ForgetOtherTargets": "True"},
    "DamageDoneOnce": {"ActiveZones": "Battlefield", "DamageSource": "Any"},
    "DealDamage": {"ConditionDefined": r"\w+", "CounterNum": r"\w+"},
    "Destroy": {"Destination": "Graveyard", "Origin": "Battlefield"},
    "DestroyAll": {"Hidden": "True", "Zone": "Battlefield"},
    "Dig": {"ChangeType": "Card", "LibraryPosition2": "0|-1"},
    "Draw": {"Mode": "TgtChoose"},
    "Effect": {"Defined": "Self|Targeted", "Execute": r"\w+", "ForgetOtherRemembered": "True"},
    "LoseLife": {"NumCards": r"\w+"},
    "Mill": {"Mode": "TgtChoose"},
    "Moved": {"EffectZone": "Command"},
    "MustAttack": {"AffectedZone": "Battlefield"},
    "Pump": {"ValidCard": r"Card\.Self"},
    "PutCounter": {"Mandatory": "True"},
    "Repeat": {"Mandatory": "True"},
    "RepeatEach": {"Zone": "Battlefield|Exile"},
    "Sacrifice": {
        "Amount": "1",
        "ChangeNum": "1",
        "Mandatory": "True",
        "Mode": "TgtChoose",
        "ValidCard": r"Card\.Self",
    },
    "Sacrificed": {"Destination": r"\w+", "Origin": "Any"},
    "Token": {
        "Destination": "Exile",
        "EffectZone": "Command",
        "Planeswalker": "True",
        "TokenController": "You",
    },
    "Untap": {"AddSVar": r"\w+"},
    "UntapAll": {"ControllerUntaps": "True"},
}
for _name, _strays in _STRAYS.items():
    for _key, _values in _strays.items():
        _stray = rf"(\$ {_name}(?= \|).*?) \| {_key}\$ (?:{_values}){VALUE_END}"
        respell(rf"parameter {_name}\.{_key}", "", (_stray, r"\1"))


@mends("line given twice")
def _repeated_layout(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    yield from each_place(script, r"^(AlternateMode:\w+)$(?=[\s\S]*^\1$)", "")


@mends(r"parameter ChangeZoneAll\.Shuffle=where no library is involved")
def _stray_shuffle(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if "shuffle" not in text:
        yield from each_place(script, r" \| Shuffle\$ True", "")


@mends("defined Targeted")
def _no_target_to_remember(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    if "target" not in text and "Remembered" not in script:
        yield from each_place(script, r" \| RememberObjects\$ Targeted", "")
