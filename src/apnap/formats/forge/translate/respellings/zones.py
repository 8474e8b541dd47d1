"""Slips in scripts that move, sacrifice and choose cards."""

from apnap.formats.forge.translate.respelling import respell, without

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
    "Destroy": {"Destination": "Graveyard", "Origin": "Battlefield"},
    "DestroyAll": {"Zone": "Battlefield"},
    "Dig": {"ChangeType": "Card", "LibraryPosition2": "-1"},
    "Draw": {"Mode": "TgtChoose"},
    "Mill": {"Mode": "TgtChoose"},
    "RepeatEach": {"Zone": "Exile"},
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


def _step(name: str, text: str) -> tuple[str, str]:
    """The edit that gives a variable another body."""
    return rf"^SVar:{name}:.*$", f"SVar:{name}:DB$ {text}"


def _drop(*names: str) -> tuple[str, str]:
    return rf"^SVar:(?:{'|'.join(names)}):.*$", ""


_AT_ONCE = "loop over what should happen at once"

respell("undefined SVar DBCharm", "choose one", without(r"SubAbility\$ DBCharm"))
respell(
    "parameter Vote.Choices=that lead.*",
    "number of [a-z]+ votes",
    (r"(NumCards\$ VoteNum) \| SubAbility\$ \w+", r"\1"),
)
respell(
    "target that nothing uses",
    "target opponent creates",
    (r"TokenOwner\$ Opponent", "TokenOwner$ Targeted"),
)
respell(
    "script that disagrees with its text: a trigger with no condition",
    "any number of cards from your graveyard with four or more card types among them",
    without("Delirium"),
)
respell(
    "parameter ChangeZone.RememberChanged=in place of who searched",
    "each player who searched their library this way shuffles",
    (r"RememberChanged\$", "RememberSearched$"),
    _step("DBShuffle", "Shuffle | Defined$ Player.IsRemembered | SubAbility$ DBCleanup"),
    _drop("ShuffleSearched", "X"),
)
respell(
    _AT_ONCE,
    "for each attacking creature, its owner puts it on [a-z ]*top or bottom",
    (
        r"Pump \| ImprintCards\$ ([^|]*) \|.*",
        r"RepeatEach | DefinedCards$ \1 | RepeatSubAbility$ DBTop",
    ),
    _step(
        "DBTop",
        "ChangeZone | Defined$ Remembered | Origin$ Battlefield | Destination$ Library"
        " | DestinationAlternative$ Library | LibraryPositionAlternative$ -1"
        " | AlternativeDecider$ RememberedOwner",
    ),
    _drop(r"DBRepeat\w+", "DBChoose", "DBBottom", "DBCleanup", "Z"),
)
respell(
    "cost that depends on X",
    "for each creature, its controller sacrifices it unless they pay x life",
    (
        r"^(A:SP\$ RepeatEach) .*?( \| SpellDescription)",
        r"\1 | RepeatCards$ Creature | RepeatSubAbility$ DBPay\2",
    ),
    _step(
        "DBPay",
        "SacrificeAll | Defined$ Remembered | UnlessCost$ PayLife<X>"
        " | UnlessPayer$ RememberedController",
    ),
    _drop("DBChooseKeep", "DBRepeatPay", "DBSacAll", "DBCleanup", "Y", "Z"),
)
respell(
    r"parameter ChangeZone\.NoLooking",
    "put one of them onto the battlefield tapped and the rest into your hand",
    _step(
        "TrigSearchHand",
        "ChangeZone | Origin$ Library | Destination$ Library | ChangeType$ Plains | ChangeNum$ X"
        " | RememberChanged$ True | Shuffle$ False | ConditionCheckSVar$ X"
        " | SubAbility$ TrigSearchPlay",
    ),
    _step(
        "TrigSearchPlay",
        "ChangeZone | Origin$ Library | Destination$ Battlefield | ChangeType$ Card.IsRemembered"
        " | Tapped$ True | Shuffle$ False | SubAbility$ Z",
    ),
    _step(
        "Z",
        "ChangeZoneAll | Origin$ Library | Destination$ Hand | ChangeType$ Card.IsRemembered"
        " | Shuffle$ True | ConditionCheckSVar$ X | ConditionSVarCompare$ GE0",
    ),
)
respell(
    r"parameter Dig\.Chooser",
    "reveals their hand and the top card of their library. you choose a card revealed this way",
    (r"NoPeek\$ True", r"\g<0> | RememberRevealed$ True"),
    _step(
        "DBRevealHand",
        "ChooseCard | DefinedCards$ ValidHand Card.TargetedPlayerOwn & Remembered"
        " | Mandatory$ True | SubAbility$ DBChooseTopLibrary",
    ),
    _step(
        "DBChooseTopLibrary",
        "ChangeZone | Defined$ ChosenCard | Origin$ Hand,Library | Destination$ Library"
        " | LibraryPosition$ -1 | SubAbility$ DBCleanup",
    ),
)
respell(
    r"parameter LookAt\.Defined=Remembered",
    "you may look at each face-down creature that's attacking or blocking",
    _step(
        "DBRepeatLook",
        "LookAt | Defined$ Valid Creature.faceDown+attacking,Creature.faceDown+blocking",
    ),
    _drop("DBCleanLoop", "DBChoose", "DBLook", "DBCleanup"),
)
respell(
    "keyword This card doesn't untap.*",
    "it doesn't untap during its controller's untap step",
    (
        r"^S:Mode\$ Continuous \| Affected\$ (\S+) \| AddHiddenKeyword\$ This card[^|]*\|",
        r"R:Event$ Untap | ValidCard$ \1 | ValidStepTurnToController$ You | Layer$ CantHappen |",
    ),
)
respell(
    "parameter DigMultiple.ChangeValid=without double strike",
    "and so on for double strike",
    (r"Card\.withFirst Strike,", r"\g<0>Card.withDouble Strike,"),
)


respell(
    r"parameter Token\.XMax",
    "x can't be greater",
    (r"(Cost\$ X)( \| TokenAmount.*?) \| XMax\$ (\w+)", r"\1 XMax<\3>\2"),
)
# Whichever kind is chosen, the guess comes to naming the card's own kind.
respell(
    r"parameter ChooseType\.ValidTypes=for another to guess",
    "choose land or nonland. an opponent guesses .* reveal that card",
    (
        r"SubAbility\$ DBChoosePlayer$",
        (
            r"SubAbility$ Kind"
            r"\nSVar:Kind:DB$ GenericChoice | Choices$ Land,Nonland | SubAbility$ DBChoosePlayer"
            r"\nSVar:Land:DB$ Pump | SpellDescription$ Land"
            r"\nSVar:Nonland:DB$ Pump | SpellDescription$ Nonland"
        ),
    ),
    (r"SubAbility\$ DBChoose$", "SubAbility$ DBChooseBis"),
    (r"SubAbility\$ DBBranch$", "SubAbility$ DBChoose"),
    _step("DBChoose", "PeekAndReveal | NoPeek$ True | SubAbility$ DBBranch"),
)
respell(
    r"parameter Dig\.LibraryPosition2=a bottom.*",
    "you may reveal it and put it into your hand. otherwise, you may put it into your graveyard",
    (r"DB\$ Dig \|", r"\g<0> LibraryPosition2$ 0 |"),
    (r"ConditionPresent\$ Card\.!IsImprinted", r"\g<0>+nonCreature"),
)
respell(
    r"parameter ChangeZone\.ImprintLast",
    "of the last creature card exiled with",
    without("Unimprint", "ImprintLast"),
    (r"^(T:.*Static\$ True|SVar:DBCleanup:).*$", ""),
    (r":Imprinted\$", ":LastImprintedCreature$"),
    (r"SVarCompare\$ EQ1", "SVarCompare$ GE1"),
)
# CR 603.7b: it is one delayed ability, which triggers once, however control is lost.
respell(
    r"parameter Cleanup\.ClearTriggered",
    "next end step. sacrifice the creature when you lose control of",
    (
        r"^(SVar:TrigDelay2?:)DB\$ DelayedTrigger \| (.*?) \| RememberObjects.*$",
        r"\1\2 | OneOff$ True | Execute$ TrigSac",
    ),
    (r"SubAbility\$ TrigDelay$", "SubAbility$ DBCleanup2"),
    ("StrictlySelf", "EffectSource"),
    _step("TrigSac", "SacrificeAll | Defined$ Remembered | Controller$ You"),
    _step(
        "DBCleanup2",
        "Effect | Triggers$ TrigDelay,TrigDelay2 | RememberObjects$ Remembered"
        " | Duration$ Permanent | SubAbility$ DBCleanup",
    ),
)
