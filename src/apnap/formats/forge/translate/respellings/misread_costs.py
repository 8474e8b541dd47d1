"""Costs and restrictions on activating that a script states wrongly."""

from apnap.formats.forge.translate.respelling import amend

amend(
    "all other cards from graveyards with the same name as that card",
    (r"Cost\$ 2 W B Sac", "Cost$ 2 W B T Sac"),
)
