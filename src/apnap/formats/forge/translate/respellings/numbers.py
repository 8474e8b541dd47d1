"""Scripts that have another number than their card, or count other things."""

from apnap.formats.forge.translate.mending import amend, respell

amend(
    "other caves you control plus",
    (
        r"^SVar:X:Count\$ValidGraveyard,Battlefield Cave\.YouOwn",
        "SVar:X:Count$ValidGraveyard,Battlefield Cave.YouCtrl",
    ),
)
amend(
    "remove all rust counters",
    (r"RemoveCounterAll .*RUST", r"\g<0> | AllCounters$ True"),
)
respell(
    r"parameter DealDamage\.NumDmg=other than what is divided",
    "if this spell was kicked, it deals",
    (r"NumDmg\$ \d+(?=.*DividedAsYouChoose\$ (\w+))", r"NumDmg$ \1"),
)
amend(
    "is less than half their starting life total", ("StartingLife/HalfDown", "StartingLife/HalfUp")
)
respell(
    r"parameter PutCounter\.CounterNum=other than what is divided",
    "distribute up to that many",
    (r"DividedAsYouChoose\$ X(?= \| DividedUpTo)", r"CounterNum$ X | \g<0>"),
)
amend(
    "add the number of creature cards in your graveyard",
    (
        r"Count\$ThisTurnEntered_Graveyard_from_Battlefield_(Creature\.YouOwn)",
        r"Count$ValidGraveyard \1+ThisTurnEnteredFrom_Battlefield",
    ),
)
amend("you may remove those counters and transform", ("RememberedSize", "RememberedNumber"))

# The script has another number than the card.
amend("deals 3 damage to any target.\\nlook at the top five", (r"NumDmg\$ 4", "NumDmg$ 3"))
amend("you gain 2 life and scry 2", (r"LifeAmount\$ 3", "LifeAmount$ 2"))

# A face-down card in exile has no mana value (CR 406.3a).
amend("mana value", (r"(Count\$ValidExile Card)(?=\$\w*CardManaCost)", r"\1.faceUp"))
amend("mana value", (r"Count\$ValidExile Card\.YouOwn(?=\$\w*CardManaCost)", r"\g<0>+faceUp"))

# "Less than" leaves out the number itself.
amend("with converted mana cost less than the number", (r"cmcLE(?=[XZ])", "cmcLT"))
amend("mana value is less than the number", (r"cmcLE(?=[XZ])", "cmcLT"))
amend("with power less than the number", ("powerLEX", "powerLTX"))
