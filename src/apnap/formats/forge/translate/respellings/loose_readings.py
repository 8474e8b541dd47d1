"""Scripts that take in more or less than their card does, or do a step too often."""

from apnap.formats.forge.translate.respelling import amend, without

amend("an opponent controls a black permanent", (r"(IsPresent\$) Creature", r"\1 Permanent"))
amend(
    "other caves you control plus",
    (
        r"^SVar:X:Count\$ValidGraveyard,Battlefield Cave\.YouOwn",
        "SVar:X:Count$ValidGraveyard,Battlefield Cave.YouCtrl",
    ),
)
amend(
    "battlefield transformed under your control",
    (r"Origin\$ Exile \| Destination\$ Battlefield(?!.*GainControl)", r"\g<0> | GainControl$ True"),
)
amend(
    "whenever equipped creature becomes blocked",
    (r"(DamageAll .*Creature\.blocking)Equipped", r"\1TriggeredAttackerLKICopy"),
)
amend(
    "attach any number of",
    (r"(DB\$ Attach \| .*)Object\$ Valid (.*) \| Optional\$ True", r"\1AnyNumberOf$ \2"),
)

# A card that deals damage as it is cycled is no spell (CR 112.1).
_OF_DAMAGE = r"(\$ DamageD.*ValidSource\$ )"
for phrase in ("instant or sorcery spell", "instant and sorcery spells"):
    amend(phrase, (_OF_DAMAGE + "Instant,Sorcery", r"\1Spell.Instant,Spell.Sorcery"))
    amend(
        phrase,
        (_OF_DAMAGE + r"Instant\.([^,|]+),Sorcery\.", r"\1Spell.Instant+\2,Spell.Sorcery+"),
    )

# A card that names itself counts whatever it is (CR 201.5).
amend(
    "and/or one or more other vampires",
    (r"ValidCards\$ (?=Vampire)", r"\g<0>Card.Self,"),
)
amend(
    "and/or one or more other nontoken creatures you control enter, if none of them were cast",
    (
        r"ValidCards\$ (?=Creature)",
        r"\g<0>Card.Self+!wasCast,Card.Self+CastSa Spell.ManaSpent EQ0,",
    ),
)

# It matters who puts the counters (CR 122.6a).
amend(
    "if you would put one or more",
    (r"Event\$ AddCounter(?= \|)(?!.*ValidSource)", r"\g<0> | ValidSource$ You"),
)

# The "may" is decided as the ability resolves (CR 603.5).
for phrase in (
    "you may destroy up to three target",
    "you may tap up to two target",
    "you may search your library for an artifact card and reveal it",
):
    amend(phrase, (r"^T:(?!.*OptionalDecider).*Execute\$ \w+", r"\g<0> | OptionalDecider$ You"))
amend("enters, pay any amount of life", (r"Cost\$ (?=PayLife<X>)", r"\g<0>Mandatory "))

# A card that cannot enter stays where it is.
_IF_IT_IS = r"(ConditionDefined\$ Remembered \| ConditionPresent\$ [^|]+) \| ForgetChanged\$ True"
_THEN_TO_HAND = r".*\n.*Origin\$ Library \| Destination\$ Hand"
for phrase in ("otherwise, put it into your hand", "otherwise, put that card into your hand"):
    amend(phrase, (_IF_IT_IS + _THEN_TO_HAND, r"\g<0> | \1 | ConditionCompare$ EQ0"))

# The condition is part of the effect, and no limit on activating it.
amend(
    "is on the battlefield, it deals",
    (
        r"IsPresent\$ Card\.Self \| PresentZone\$ Battlefield",
        "ConditionPresent$ Card.Self | ConditionZone$ Battlefield",
    ),
)
amend(
    "it enters with an additional loyalty counter on it for each",
    (
        r"RememberChanged\$ True \| SubAbility\$ DBCounter",
        "WithCountersType$ LOYALTY | WithCountersAmount$ X",
    ),
    (r"^SVar:(?:DBCounter|DBCleanup):.*\n", ""),
)

# One shuffle, whatever was found.
amend(
    "then repeat this process for instant cards",
    (r"Destination\$ Hand(?= \| SubAbility)", r"\g<0> | NoShuffle$ True"),
)
amend(
    "then shuffle the rest of the revealed cards",
    (r"(DigUntil .*) \| Shuffle\$ True(?=(?:.*\n)+.*DB\$ Shuffle$)", r"\1"),
)
amend(
    "repeat this process once. if you search your library this way, shuffle",
    (r"(DB\$ Shuffle \| Defined\$ You) \| Condition.*", r"\1"),
    without("RememberChanged"),
    (r"^SVar:DBCleanup:.*\n", ""),
)

# To put cards from a library into a graveyard is not always to mill them (CR 701.17a).
amend(
    "if they don't, put those cards into your graveyard",
    (
        r"Mill \| Defined\$ SourceController \| NumCards\$ X",
        "ChangeZone | Defined$ Remembered | Origin$ Library | Destination$ Graveyard",
    ),
    (r"^SVar:X:Count\$RememberedSize\n", ""),
)
amend(
    "then puts the top card of their library into their graveyard",
    (r"Mill \| NumCards\$ 1", "Dig | DigNum$ 1 | ChangeNum$ All | DestinationZone$ Graveyard"),
)

# A face-down card in exile has no mana value (CR 406.3a).
amend("mana value", (r"(Count\$ValidExile Card)(?=\$\w*CardManaCost)", r"\1.faceUp"))
amend("mana value", (r"Count\$ValidExile Card\.YouOwn(?=\$\w*CardManaCost)", r"\g<0>+faceUp"))
