"""Slips in scripts that move, sacrifice and choose cards."""

from apnap.formats.forge.translate.respelling import respell

_ANY = ""

# Parameters that mean nothing to their line, left over from the script that it was copied from.
_STRAYS = {
    "Branch": {"Defined": r"\w+"},
    "ChangeZone": {
        "Amount": "1",
        "ChangeType": r"Card\.Self",
        "ChoiceZone": "Hand",
        "ForgetOtherTargets": "True",
        "NoRegen": "True",
        "NumCards": "1",
    },
    "ChangeZoneAll": {
        "AbilityCount": "X",
        "ChangeNum": "(?:1|All)",
        "Hidden": "True",
        "Random": "True",
    },
    "ChooseCard": {"Defined": "You", "ForgetOtherTargets": "True", "Mandatory": "True"},
    "Cleanup": {"ClearTriggered": "True"},
    "Destroy": {"Destination": "Graveyard", "Origin": "Battlefield"},
    "DestroyAll": {"Zone": "Battlefield"},
    "Dig": {"ChangeType": "Card", "LibraryPosition2": "-1"},
    "Draw": {"Mode": "TgtChoose"},
    "Mill": {"Mode": "TgtChoose"},
    "Repeat": {"Mandatory": "True"},
    "Sacrifice": {
        "Amount": "1",
        "ChangeNum": "1",
        "Mandatory": "True",
        "Mode": "TgtChoose",
        "ValidCard": r"Card\.Self",
    },
    "Token": {"Destination": "Exile", "EffectZone": "Command"},
}
for _name, _strays in _STRAYS.items():
    for _key, _value in _strays.items():
        _stray = rf"(\$ {_name}(?= \|).*?) \| {_key}\$ {_value}(?= \||$)"
        respell(rf"parameter {_name}\.{_key}", _ANY, (_stray, r"\1"))

respell(
    r"parameter Sacrifice\.Defined=Card\.Self", "sacrifice it", (r" \| Defined\$ Card\.Self", "")
)
respell(r"parameter PeekAndReveal\.PeekNum", "reveals their library", (r"PeekNum\$", "PeekAmount$"))
respell(
    r"parameter TwoPiles\.Zone=other.*",
    "in your graveyard into two piles",
    (r"Origin\$ Library", "Origin$ Graveyard"),
)
respell(
    r"parameter \w+\.Cost", r"^choose one", (r"^(SVar:\w+:DB\$ \w+) \| Cost\$ [^|]*?(?= \|)", r"\1")
)
respell("keyword Battle", "battle cry", ("Battle Cry", "Battle cry"))
