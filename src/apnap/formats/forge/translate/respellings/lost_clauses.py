"""Scripts that leave out a word or a clause of their card."""

from apnap.formats.forge.translate.respelling import amend, without

amend(
    "if you controlled it, return it to the battlefield tapped",
    (r"GainControl\$ True(?!.*Tapped)", r"\g<0> | Tapped$ True"),
)
amend(
    "you may choose a creature card from among them. until",
    (r"DB\$ Clone(?!.*Optional)", r"\g<0> | ChoiceOptional$ True"),
)
amend("base power to 1 plus", (r"AB\$ Animate(?=.*You may)", r"\g<0> | Optional$ True"))

# The permission outlasts the permanent that gave it.
amend(
    "from their hand. you may play that card for as long as it remains exiled",
    (r"^SVar:TrigExile:.*RememberChanged\$ True$", r"\g<0> | SubAbility$ Permit"),
    (
        r"^S:(Mode\$ Continuous \| MayPlay.*)\n(?:.*\n){3}(?=SVar:DBCleanup)",
        (
            r"SVar:Permit:DB$ Effect | RememberObjects$ Remembered | StaticAbilities$ Permission"
            r" | Duration$ Permanent | ForgetOnMoved$ Exile | SubAbility$ DBCleanup\n"
            r"SVar:Permission:\1\n"
        ),
    ),
)

# "You may".
for phrase, step in (
    ("you may gain control of target artifact defending player controls", "TrigGainControl"),
    ("you may return target instant or sorcery card with a cycling ability", "TrigChangeZone"),
    ("you may turn a face-down creature you control face up", "TrigState"),
):
    amend(phrase, (rf"^(?!.*Optional)T:.*Execute\$ {step}\b", r"\g<0> | OptionalDecider$ You"))
amend("copy the exiled card. you may cast", (r"DB\$ Play(?!.*Optional)", r"\g<0> | Optional$ True"))
amend(
    "if a card is exiled this way, you may conjure",
    (
        r"DB\$ MakeCard(?!.*Condition)",
        r"\g<0> | ConditionDefined$ Remembered | ConditionPresent$ Card",
    ),
)

# The library is shuffled for having been searched, whatever was found.
amend(
    "repeat this process once. if you search your library this way, shuffle",
    (r"(DB\$ Shuffle \| Defined\$ You) \| ConditionDefined.*GE1", r"\1"),
)

# The shield stays when the creature that it deals damage to has gone.
amend(
    "by sources you don't control. if damage is prevented this way, you may",
    without("ExileOnMoved"),
)

# This is checked as the ability resolves, and is no restriction on activating it.
amend(
    "is tapped, exile target creature card from a graveyard and untap",
    (r"IsPresent\$ (Card\.Self\+tapped)", r"ConditionPresent$ \1"),
)
