"""Amendments to scripts that have a detail of their card's text wrong: who, what or when."""

from apnap.formats.forge.translate.respelling import amend, without

# Which objects and players.
amend(
    "untapped creatures that share a creature type with it",
    (r"TriggeredCard\.sharesCreatureTypeWith", "Creature.sharesCreatureTypeWith TriggeredCard"),
)
amend("a creature of the chosen type would", (r"(ValidSource\$) Card(?=\.Chosen)", r"\1 Creature"))
amend(
    "or another permanent you control is turned face up",
    (r"(TurnFaceUp \| ValidCard\$ Card\.Self,)Creature", r"\1Permanent"),
)
amend(
    "whenever a creature with a bounty counter on it dies",
    (r"Creature\.OppCtrl\+(?=counters_GE1_BOUNTY)", "Creature."),
)
amend(
    "target creatures, planeswalkers, and/or players",
    (r"(ValidTgts\$) Any\b", r"\1 Creature,Planeswalker,Player"),
)
amend(
    "deals combat damage to an opponent",
    (r"(ValidTarget\$) Player(?= \|.*combat damage to an opponent)", r"\1 Opponent"),
)
amend("more permanents than each other player", (r"withMostPermanentInPlay\b", r"\g<0>Only"))
amend(
    "return it to its owner's hand unless that player pays",
    (r"(RepeatCards\$) Creature\.", r"\1 Permanent."),
    (r"(UnlessPayer\$) RememberedController", r"\1 RememberedOwner"),
)
amend(
    "and target creature it's blocking",
    (r"(Destroy \| Defined\$) Targeted$", r"\1 Self & Targeted"),
)
amend(
    "or equipped creature becomes blocked, it deals",
    (r"DB\$ DealDamage(?!.*DamageSource)", r"\g<0> | DamageSource$ TriggeredAttackerLKICopy"),
)
amend(
    "multicolored creatures you control get",
    (r"(Affected\$ Creature\.MultiColor)\+Other(?!.*Other multi)", r"\1"),
)
amend(
    "whenever equipped creature attacks, it perpetually",
    (r"!EquippedBy", "NotDefinedTriggeredAttacker"),
    (r"(Defined\$|sharesNameWith) Equipped\b", r"\1 TriggeredAttackerLKICopy"),
)
amend(
    "spell or ability an opponent controls that targets a land",
    (
        r"Spell,Activated,Triggered \| ValidTgts\$ Card\.OppCtrl",
        "Spell.OppCtrl,Activated.OppCtrl,Triggered.OppCtrl | ValidTgts$ Card",
    ),
)

# "Those creatures" and "that many" are the ones that attacked, whatever has become of them.
amend(
    "you attack with one or more other creatures with flying",
    (r"(TriggerObjectsAttackers\$)Valid Creature\.withFlying", r"\1Amount"),
    (r"PumpAll \| ValidCards\$ \S+withFlying\+attacking", "Pump | Defined$ TriggeredAttackers"),
)

# The reflexive trigger is told how many there were (CR 603.12).
amend(
    "remove all study counters from it. when you do",
    (
        r"(ImmediateTrigger \| ConditionCheckSVar\$) X((?:.*\n){3})SVar:X:",
        r"\1 Y | RememberSVarAmount$ Y\2SVar:X:Count$TriggerRememberAmount\nSVar:Y:",
    ),
)

# What must be chosen, and what is seen.
amend(
    ": choose an instant or sorcery card in your hand. it perpetually",
    (r"AB\$ ChooseCard(?!.*Mandatory)", r"\g<0> | Mandatory$ True"),
)
amend(
    "reveals each nonland card in their hand. you choose one of those cards. exile",
    (r"Chooser\$ You(?!.*AlreadyRevealed)", r"\g<0> | AlreadyRevealed$ True"),
)

# It is the card in the hand that is judged, and not the permanent that it was (CR 400.7).
amend(
    "to its owner's hand. if it's a non-angel creature card",
    (
        r"ConditionDefined\$ Remembered \| (ConditionPresent\$ \S+)",
        r"\1+IsRemembered | ConditionZone$ Hand",
    ),
)

# The subtypes of a card type that it keeps stay (CR 205.1a).
amend("except it's a 1/1 enchantment creature", without("RemoveSubTypes"))

# When, and for how long.
amend(
    "activate only during your upkeep",
    (r"^(?!.*PlayerTurn)(.*ActivationPhases\$ Upkeep)(?= \|)", r"\1 | PlayerTurn$ True"),
)
amend(
    r"that card.\nequip abilities you activate cost",
    (r"(Activated\.Equip .*) \| Condition\$ PlayerTurn", r"\1"),
)
amend(
    "exile it at the beginning of your next upkeep", (r"AtEOT\$ Exile\b", "AtEOT$ YourExileUpkeep")
)
amend(
    "remains tapped and that creature's power remains",
    (r"LeavesPlay,LoseControl,", "LeavesPlay,"),
)

# Whether or not anything was found.
amend(
    "without paying its mana cost. then that player shuffles",
    (r"(Shuffle \| Defined\$) RememberedController", r"\1 Targeted"),
)

# The library is not shuffled.
amend(
    "into your library seventh from the top",
    (r"MakeCard .*Zone\$ Library(?!.*LibraryPosition)", r"\g<0> | LibraryPosition$ 0"),
)

# The cards go from the library to exile, by way of no hand.
amend(
    "cards of your library in a face-down pile, shuffle that pile, then cloak",
    (
        r"Dig \| Defined\$ You \| DigNum(\$ \d) .* RememberChanged\$ True",
        r"PeekAndReveal | PeekAmount\1 | NoPeek$ True | NoReveal$ True | RememberPeeked$ True",
    ),
    (r"Destination\$ Exile", r"\g<0> | ExileFaceDown$ True"),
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


def _once_for_each(times: str) -> str:
    """The lines that repeat group 2, in the place of the line that group 1 names."""
    return rf"\1DB$ Repeat | MaxRepeat$ {times} | RepeatSubAbility$ Again\3\nSVar:Again:\2"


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
amend(
    "to you unless it came under your control",
    (
        r"(?<=\| )ConditionPresent\$ Card\.Self\+",
        "ConditionDefined$ Self | ConditionPresent$ Card.",
    ),
)

# The card that was exiled is another object than the spell (CR 400.7).
amend(
    "exiles it. if the player does",
    (r"ConditionDefined\$ TriggeredCard(?=.*Card\.IsRemembered)", "ConditionDefined$ Remembered"),
)
