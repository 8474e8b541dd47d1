"""Costs and restrictions on activating that a script states wrongly."""

from apnap.formats.forge.translate.respelling import amend

amend(
    "all other cards from graveyards with the same name as that card",
    (r"Cost\$ 2 W B Sac", "Cost$ 2 W B T Sac"),
)

# Instructions that a script gives as a cost, which could then be declined.
amend(
    "attacks, put a card exiled with it into its owner's graveyard. if you do",
    (r"Cost\$ (?=ExiledMoveToGrave)", r"\g<0>Mandatory "),
)
amend(
    "]: sacrifice a creature. if you do, search",
    (r"UnlessCost\$ (?=Sac<)", r"\g<0>Mandatory "),
)
