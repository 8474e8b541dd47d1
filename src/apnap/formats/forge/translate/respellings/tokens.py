"""The tokens that a script creates, and the cards that it conjures."""

from apnap.formats.forge.translate.mending import adding, amend, supply

amend(
    "artifact destroyed this way into your hand",
    (r"SP\$ Destroy(?!.*Remember)", r"\g<0> | RememberDestroyed$ True"),
    (r"DefinedName\$ Targeted", "DefinedName$ Remembered"),
)
supply("a tapped token", "", adding("Token", "TokenTapped$ True"))
amend("human soldier creature token", (r"TokenScript\$ w_1_1_human(?= )", r"\g<0>_soldier"))
amend(
    "this permanent isn't a creature until end of turn",
    (r"^Types:.* Alien Angel$", r"Colors:black\n\g<0>"),
)

# The duplicate is changed, and not the card that it is of.
amend(
    "duplicate",
    (r"(DefinedName\$ Remembered.*) RememberMade(\$ True)", r"\1 ImprintMade\2"),
    (r"(Animate (?=.*Perpetual).*Defined\$) Remembered", r"\1 Imprinted"),
    (r"(Animate .*Perpetual(?:.*\n)+.*ClearRemembered\$ True)", r"\1 | ClearImprinted$ True"),
)

# It is the card in the graveyard that is doubled, and not the creature that it was.
amend("perpetually double", ("TriggeredCardLKICopy", "TriggeredNewCardLKICopy"))

# The token's own script has other creature types than the card gives it.
amend(
    "1/1 green elf creature token",
    (r"g_1_1_elf(?= \|)(?!.*TokenSubtypes)", r"\g<0> | TokenSubtypes$ Elf"),
)
amend(
    "legendary 2/1 red monkey pirate",
    (r"TokenScript\$ \w+\b(?!.*TokenSubtypes)", r"\g<0> | TokenSubtypes$ Monkey,Pirate"),
)
