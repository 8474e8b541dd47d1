"""Triggered abilities whose script waits for the wrong event, or asks wrongly."""

from apnap.formats.forge.translate.respelling import amend, without

amend("a commander you control enters or attacks", (r"IsCommander\+YouOwn", "IsCommander+YouCtrl"))
amend(
    "whenever a creature dies, you may roll a six-sided die",
    (r"^T:(?!.*OptionalDecider).*Execute\$ \w+", r"\g<0> | OptionalDecider$ You"),
)
amend("if the two spells have the same mana value", without("RevealOptional"))

# The "may" is not about the whole ability.
for _phrase in (
    "if you attacked this turn, exile the top two cards of your library. choose one",
    "equipped creature is activated, if it isn't a mana ability, copy",
    "you may cast a creature spell from that player's graveyard this turn",
):
    amend(_phrase, without("OptionalDecider"))
