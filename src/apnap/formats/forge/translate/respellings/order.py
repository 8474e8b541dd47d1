"""Steps that a script takes in another order than its card, leaves out, or takes too seldom."""

from apnap.formats.forge.translate.mending import amend, supply, without


def _once_for_each(times: str) -> str:
    """The lines that repeat group 2, in the place of the line that group 1 names."""
    return rf"\1DB$ Repeat | MaxRepeat$ {times} | RepeatSubAbility$ Again\3\nSVar:Again:\2"


supply(
    "you gain life",
    r"add [{}\w]+\. you gain 2 life",
    (r"^(A:AB\$ Mana)(.*)$", r"\1 | SubAbility$ Life\2\nSVar:Life:DB$ GainLife | LifeAmount$ 2"),
)

# The spell is exiled before its addendum is followed (CR 608.2c).
amend(
    "addendum",
    (r"SubAbility\$ DBAddendum", "SubAbility$ DBExile"),
    (r"^(SVar:DBAddendum:.*) \| SubAbility\$ DBExile", r"\1"),
    (r"^SVar:DBExile:.*Origin\$ Stack \| Destination\$ Exile", r"\g<0> | SubAbility$ DBAddendum"),
)

# The revealed cards are still on top of the library as the damage is dealt (CR 608.2c).
_TO_THE_BOTTOM = r"RevealedDestination\$ Library \| RevealedLibraryPosition\$ -1"
_LEFT_ON_TOP = (_TO_THE_BOTTOM, "NoMoveRevealed$ True | ImprintRevealed$ True")
_BURIED_LAST = (
    r"^SVar:DBCleanup:.*",
    (
        "SVar:DBCleanup:DB$ ChangeZone | Defined$ Imprinted | Origin$ Library"
        " | Destination$ Library | LibraryPosition$ -1 | SubAbility$ DBForget\n"
        "SVar:DBForget:DB$ Cleanup | ClearImprinted$ True"
    ),
)
_FORGOTTEN = (r"^SVar:DBForget:.*", r"\g<0> | ClearRemembered$ True")
amend("permanent or player. put the revealed cards on", _LEFT_ON_TOP, _BURIED_LAST, _FORGOTTEN)
amend("damage instead. put the revealed cards on", _LEFT_ON_TOP, _BURIED_LAST, _FORGOTTEN)
amend(
    "planeswalker, then you put the revealed cards on",
    without("ImprintFound"),  # the lands add nothing to the mana value
    _LEFT_ON_TOP,
    _BURIED_LAST,
)
amend(
    "permanent or player. put the nonland card into your hand",
    (r"FoundDestination\$ Hand", r"\g<0> | NoMoveFound$ True"),
    _LEFT_ON_TOP,
    _BURIED_LAST,
    _FORGOTTEN,
    (
        r"SubAbility\$ DBCleanup$",
        (
            "SubAbility$ DBTake\nSVar:DBTake:DB$ ChangeZone | Defined$ Remembered | Origin$ Library"
            r" | Destination$ Hand | \g<0>"
        ),
    ),
)

# The discard comes first.
amend(
    "discards a card and you draw a card",
    (
        r"DB\$ (Draw .*)( \| SubAbility\$ (\w+)\nSVar:\3:DB\$ )(Discard(?!.*SubAbility).*)",
        r"DB$ \4\2\1",
    ),
)

# The counters go first, as the damage may give new ones (CR 120.3b).
amend(
    "loses all poison counters",
    (
        r"DealDamage (\| ValidTgts\$ Player) \| NumDmg\$ X",
        r"RemoveCounter \1 | CounterType$ POISON | CounterNum$ All | RememberAmount$ True",
    ),
    (r"Poison (\| Defined\$ ParentTarget) \| Num\$ -X", r"DealDamage \1 | NumDmg$ X"),
    (r"TargetedPlayer\$Counters\.Poison", "Count$RememberedNumber"),
)

# A tempting offer happens again for you, as an event of its own, for each opponent who took it.
_TEMPTED = "for each opponent who does, "
_THEN = r"( \| SubAbility\$ \w+).*"
amend(
    _TEMPTED,
    (rf"^(SVar:\w+:)(.*) \| (?:CounterNum|NumCopies)\$ X{_THEN}", _once_for_each("X")),
)
amend(
    _TEMPTED + "create x",
    (rf"^(SVar:\w+:)(.*TokenAmount\$ Z .*){_THEN}", _once_for_each("Y")),
    (r"TokenAmount\$ Z", "TokenAmount$ X"),
    (r"^SVar:Z:.*\n", ""),
)
amend(
    _TEMPTED + "you draw",
    (
        r" \| NumCards\$ X \| SubAbility\$ (\w+)\nSVar:\1:(.*) \| TokenAmount\$ X(.*)" + _THEN,
        r" @\4\nSVar:\1:\2\3",
    ),
    (
        r"^(SVar:\w+:)(DB\$ Draw) @(.*)\n(?=SVar:(\w+):)",
        _once_for_each("X") + r" | SubAbility$ \4\n",
    ),
)
amend(
    _TEMPTED + "return",
    (
        rf"^(SVar:\w+:)(.*) \| ChangeNum\$ X \| Hidden\$ True{_THEN}",
        _once_for_each("X") + " | Hidden$ True",
    ),
    (r"ChangeType\$ Creature\.YouCtrl", r"\g<0> | Mandatory$ True"),
)
