"""Scripts that have one number, kind or verb where their card has another."""

from apnap.formats.forge.translate.respelling import amend, without

amend("deals 3 damage to any target.\\nlook at the top five", (r"NumDmg\$ 4", "NumDmg$ 3"))
amend("human soldier creature token", (r"TokenScript\$ w_1_1_human(?= )", r"\g<0>_soldier"))
amend(
    "this permanent isn't a creature until end of turn",
    (r"^Types:.* Alien Angel$", r"Colors:black\n\g<0>"),
)
amend(
    "exile it at the beginning of the next end step.\\nflashback",
    (r"AtEOT\$ Sacrifice", "AtEOT$ Exile"),
)
amend("if a black card was milled this way", without(r"ConditionCompare\$ EQ1"))
amend(
    "you may look at the top card of your library any time",
    (r"MayLookAt\$ Player", "MayLookAt$ You"),
)
amend("you may play one of those cards without paying", without(r"ValidSA\$ Spell"))
amend(
    "enters tapped if you were the starting player",
    (r"Compare\$ LT3", "Compare$ LE3"),
    (r"StartingPlayer\.0\.3", "StartingPlayer.0.4"),
)
amend("you may remove those counters and transform", ("RememberedSize", "RememberedNumber"))
amend("one target attacking creature gets +x/+x until end of turn,", without(r"KW\$ Trample"))

# "Less than" leaves out the number itself.
amend("with converted mana cost less than the number", (r"cmcLE(?=[XZ])", "cmcLT"))
amend("mana value is less than the number", (r"cmcLE(?=[XZ])", "cmcLT"))
amend("with power less than the number", ("powerLEX", "powerLTX"))
