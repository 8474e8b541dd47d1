"""Conditions that ask another thing than their card does, or ask it at another time."""

from apnap.formats.forge.translate.mending import DISAGREES, amend, respell, without

amend(
    "if its power is greater than 0, note",
    (r" \| ConditionCheckSVar\$ X", ""),
    (r"ValidCard\$ Card.Self(?= \| Execute)", r"\g<0>+powerGE1"),
)
amend("more permanents than each other player", (r"withMostPermanentInPlay\b", r"\g<0>Only"))
amend(
    "activate only during your upkeep",
    (r"^(?!.*PlayerTurn)(.*ActivationPhases\$ Upkeep)(?= \|)", r"\1 | PlayerTurn$ True"),
)
amend(
    r"that card.\nequip abilities you activate cost",
    (r"(Activated\.Equip .*) \| Condition\$ PlayerTurn", r"\1"),
)
amend(
    "to you unless it came under your control",
    (
        r"(?<=\| )ConditionPresent\$ Card\.Self\+",
        "ConditionDefined$ Self | ConditionPresent$ Card.",
    ),
)
respell(
    "filter MoreLand",
    "if that player controls more lands than you",
    (
        r"\+ControllerControlsMoreLand",
        " | CheckDefinedPlayer$ Player.TriggeredCardController+withMoreLandsThanYou",
    ),
)
respell(
    r"count Count\$SecondMostProminentColor",
    "the chosen color is the most common",
    ("SecondMostProminentColor", "MostOfAnotherColor"),
)
respell(
    "property SharesColorWith",
    "as long as they all share a color",
    (r"Count\$Valid ([\w.]+)\+SharesColorWith MostProminentColor", r"Count$MostOfOneColor \1"),
)
amend("an opponent controls a black permanent", (r"(IsPresent\$) Creature", r"\1 Permanent"))
amend(
    "if a card is exiled this way, you may conjure",
    (
        r"DB\$ MakeCard(?!.*Condition)",
        r"\g<0> | ConditionDefined$ Remembered | ConditionPresent$ Card",
    ),
)
amend(
    "shuffle a card from your hand into your library. if you do, draw two",
    (
        r"DB\$ DelayedTrigger(?!.*Condition)",
        r"\g<0> | ConditionDefined$ Remembered | ConditionPresent$ Card",
    ),
)
amend(
    "if it has a counter on it, it also gains",
    (r"Targeted \| ConditionPresent", "Targeted | ConditionDefined$ Targeted | ConditionPresent"),
)
respell(
    DISAGREES + "only as a sorcery",
    "",
    (r"(?<=:)AB\$ \w+(?= \|.*Sac<1/CARDNAME)", r"\g<0> | SorcerySpeed$ True"),
)
for _phrase in (
    "if it targets one or more other permanents",
    "copy that spell if it targets a permanent",
):
    # The spell may have left the stack (CR 608.2h).
    amend(_phrase, (r"\bSpell\.IsTargeting", "Card.IsTargeting"))
amend(
    "exile another creature card from your graveyard. when you do",
    (r"(ConditionPresent\$ Card)\.nonLand", r"\1"),
)
respell(
    DISAGREES + "intervening if",
    "when you do, if",
    (r"(\$ ImmediateTrigger.*)ConditionPresent", r"\1IsPresent"),
    (r"(\$ ImmediateTrigger.*)ConditionZone", r"\1PresentZone"),
    (r"(\$ ImmediateTrigger.*)ConditionCompare", r"\1PresentCompare"),
)
respell(
    r"parameter \w+\.PresentPlayer2",
    "",
    (r"(IsPresent2\$ Card)( \|.*) \| PresentPlayer2\$ You", r"\1.YouCtrl\2"),
)
amend("didn't attack during your last combat", ("attackedThisTurn", "attackedThisCombat"))
amend("if a black card was milled this way", without(r"ConditionCompare\$ EQ1"))
amend(
    "enters tapped if you were the starting player",
    (r"Compare\$ LT3", "Compare$ LE3"),
    (r"StartingPlayer\.0\.3", "StartingPlayer.0.4"),
)
respell(
    DISAGREES + "a trigger with no condition",
    "any number of cards from your graveyard with four or more card types among them",
    without("Delirium"),
)

# "Otherwise" goes by the card, even if it could not enter (CR 608.2c).
_REVEALING = r"DB\$ Dig \| DigNum\$ 1 \| Reveal\$ True \| ChangeNum\$ All \| ChangeValid\$ (\w+) .*"
for _phrase in (
    "put it onto the battlefield. otherwise, you may put that card on the bottom",
    "put it onto the battlefield tapped. otherwise, draw a card",
):
    amend(
        _phrase,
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
for _phrase in (
    "onto the battlefield. otherwise, the",
    "under your control. otherwise, you may cast",
):
    amend(_phrase, (r"(DB\$ Play .*Valid\$ Card\.IsRemembered)(?= )", r"\1+nonLand"))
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
        r"AttackedTarget\$ Player\.IsPoisoned(?!.*CheckSVar)(.*)",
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

# A change of control counts, and the condition is also checked as it would trigger (CR 603.4).
amend(
    "didn't attack or come under your control this turn",
    (r"ThisTurnEntered_Battlefield_Card\.Self", "Valid Card.Self+firstTurnControlled"),
    without("ConditionCheckSVar", "ConditionSVarCompare"),
    (r"Execute\$ TrigSacrifice", r"CheckSVar$ X | SVarCompare$ EQ0 | \g<0>"),
)

# A copy was not cast, so one spell that was is already another (CR 707.10).
amend(
    "if you've cast another spell this turn, draw",
    (r"ConditionSVarCompare\$ GE2", "ConditionSVarCompare$ GE1"),
    (r"ThisTurnCast_Card\.YouCtrl$", r"\g<0>+!CastSaSource"),
)

# Each attacker has its own defending player, who controls its blockers (CR 802.2a, 802.4a).
amend(
    "each creature you control can't be blocked as long as defending player controls",
    (
        r"IsPresent\$ (\w+)\.DefenderCtrl\+(\w+)",
        r"ValidBlocker$ Creature.ControlledBy Player.controls\1.\2",
    ),
)

# A noncreature permanent would keep the bonus for when it became a creature (CR 208.3a).
amend(
    "if it's a creature, it gets +1/+1",
    (r"^SVar:\w+:DB\$ Pump (?!.*Condition).*Defined\$ Targeted$", r"\g<0>.Creature"),
)

# It is the card in the hand that is judged, and not the permanent that it was (CR 400.7).
amend(
    "to its owner's hand. if it's a non-angel creature card",
    (
        r"ConditionDefined\$ Remembered \| (ConditionPresent\$ \S+)",
        r"\1+IsRemembered | ConditionZone$ Hand",
    ),
)

# The card that was exiled is another object than the spell (CR 400.7).
amend(
    "exiles it. if the player does",
    (r"ConditionDefined\$ TriggeredCard(?=.*Card\.IsRemembered)", "ConditionDefined$ Remembered"),
)

# A card that cannot enter stays where it is.
_IF_IT_IS = r"(ConditionDefined\$ Remembered \| ConditionPresent\$ [^|]+) \| ForgetChanged\$ True"
_THEN_TO_HAND = r".*\n.*Origin\$ Library \| Destination\$ Hand(?!.*Condition)"
for _phrase in ("otherwise, put it into your hand", "otherwise, put that card into your hand"):
    amend(_phrase, (_IF_IT_IS + _THEN_TO_HAND, r"\g<0> | \1 | ConditionCompare$ EQ0"))

# The condition is part of the effect, and no limit on activating it.
amend(
    "is on the battlefield, it deals",
    (
        r"IsPresent\$ Card\.Self \| PresentZone\$ Battlefield",
        "ConditionPresent$ Card.Self | ConditionZone$ Battlefield",
    ),
)

# This is checked as the ability resolves, and is no restriction on activating it.
amend(
    "is tapped, exile target creature card from a graveyard and untap",
    (r"IsPresent\$ (Card\.Self\+tapped)", r"ConditionPresent$ \1"),
)

# It may have left the battlefield (CR 608.2h).
amend(
    ", you may cast the discarded card",
    (r"ConditionPresent\$ Card\.Self\+counters", r"ConditionDefined$ Self | \g<0>"),
)
