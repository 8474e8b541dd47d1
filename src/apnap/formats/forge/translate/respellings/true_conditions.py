"""Scripts that ask what came of a step, or what is so now, where their card asks another thing."""

from apnap.formats.forge.translate.respelling import amend, without

# "Otherwise" goes by the card, even if it could not enter (CR 608.2c).
_REVEALING = r"DB\$ Dig \| DigNum\$ 1 \| Reveal\$ True \| ChangeNum\$ All \| ChangeValid\$ (\w+) .*"
for phrase in (
    "put it onto the battlefield. otherwise, you may put that card on the bottom",
    "put it onto the battlefield tapped. otherwise, draw a card",
):
    amend(
        phrase,
        (r" \| Condition.* \| SubAbility\$ DBCleanup$", ""),
        (r"^SVar:(?:DBCleanup:.*|X:Remembered\$Amount)\n", ""),
        without("RememberChanged"),
        (
            rf"({_REVEALING})( \| SubAbility\$ \w+)$",
            (
                r"DB$ Branch | BranchConditionSVar$ Fitting"
                r" | TrueSubAbility$ IfItIs | FalseSubAbility$ IfItIsNot\n"
                r"SVar:Fitting:Count$ValidLibrary \2.TopLibrary+YouOwn\n"
                r"SVar:IfItIs:\1\nSVar:IfItIsNot:\1\3"
            ),
        ),
    )

# A land that stays in exile is not cast as its Adventure or its other face.
for phrase in (
    "onto the battlefield. otherwise, the",
    "under your control. otherwise, you may cast",
):
    amend(phrase, (r"(DB\$ Play .*Valid\$ Card\.IsRemembered)(?= )", r"\1+nonLand"))
amend(
    "they put it onto the battlefield. otherwise, they may cast it",
    (r"(DB\$ Play .*ConditionPresent\$ Card)(?= )", r"\1.nonLand"),
)

# The draws go by the revealed cards, however many copies are made.
amend(
    "and each opponent draws a card. otherwise, you draw a card",
    (
        (
            r"(ConditionDefined\$ Imprinted \| ConditionPresent\$ [^|]+ \| )((?:.*\n)+?)"
            r"SVar:DBDrawAll:.*\nSVar:DBDrawYou:.*"
        ),
        (
            r"\1\2SVar:DBDrawAll:DB$ Draw | Defined$ Opponent | \1SubAbility$ DBCleanup\n"
            r"SVar:DBDrawYou:DB$ Draw | \1ConditionCompare$ EQ0 | SubAbility$ DBCopyCast"
        ),
    ),
    (r"(PeekAndReveal .*SubAbility\$) DBCopyCast", r"\1 DBDrawYou"),
    without("RememberNewCard", "ClearRemembered"),
)

# The condition is checked again on resolution (CR 603.4).
amend(
    "if one or more players being attacked are poisoned",
    (
        r"AttackedTarget\$ Player\.IsPoisoned(.*)",
        (
            r"AttackedTarget$ Player.IsPoisoned | CheckSVar$ Poisoned\1\n"
            r"SVar:Poisoned:PlayerCountDefinedPlayer.Defending$HasPropertyIsPoisoned"
        ),
    ),
)

# It need not be yours any longer.
amend(
    "unless it came under your control this turn",
    (r"!firstTurnControlled", "!cameUnderYourControlThisTurn"),
)
