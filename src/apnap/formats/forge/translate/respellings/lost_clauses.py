"""Scripts that leave out a word or a clause of their card."""

from apnap.formats.forge.translate.respelling import amend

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
