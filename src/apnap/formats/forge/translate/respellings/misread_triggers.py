"""Triggered abilities whose script waits for the wrong event, or asks wrongly."""

from apnap.formats.forge.translate.respelling import amend, without

amend("a commander you control enters or attacks", (r"IsCommander\+YouOwn", "IsCommander+YouCtrl"))
amend(
    "whenever a creature dies, you may roll a six-sided die",
    (r"^T:(?!.*OptionalDecider).*Execute\$ \w+", r"\g<0> | OptionalDecider$ You"),
)
amend("if the two spells have the same mana value", without("RevealOptional"))
