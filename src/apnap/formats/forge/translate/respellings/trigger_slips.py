"""Triggers that watch for another event than their text names."""

from __future__ import annotations

from apnap.formats.forge.translate.respelling import amend, respell, without

_DISAGREES = "script that disagrees with its text: "

respell(
    _DISAGREES + "any player's turn",
    "beginning of the end step,|at end of combat,",
    (r"(Phase\$ (?:End of Turn|EndCombat)) \| ValidPlayer\$ You", r"\1"),
)
respell(
    _DISAGREES + "any player",
    "whenever a creature attacks this turn",
    (r"(Mode\$ Attacks \| ValidCard\$ Creature)\.YouCtrl", r"\1"),
    (r"RememberObjects\$ Remembered", "SetChosenNumber$ X"),
    (r"NumAtt\$ \+X(.*)$", r"NumAtt$ +Milled\1\nSVar:Milled:Count$ChosenNumber"),
)
respell(
    _DISAGREES + "combat damage",
    "deals combat damage to a player",
    (r"Mode\$ DamageDone(?= \|)", r"\g<0> | CombatDamage$ True"),
)
respell(
    _DISAGREES + "you put",
    "whenever you put",
    (r"Mode\$ CounterAddedOnce", r"\g<0> | ValidSource$ You"),
)
respell(
    _DISAGREES + "your graveyard",
    "is put into your graveyard from the battlefield",
    (r"\.YouCtrl(?=[^|]*\|.*TriggerDescription)", ".YouOwn"),
)
# CR 603.2c: what happens at once triggers once for each blocker, recipient or source.
respell(
    _DISAGREES + "once for each blocker",
    "becomes blocked by an?",
    (r"Mode\$ AttackerBlocked(?= \|)", r"\g<0>ByCreature"),
)
respell(
    _DISAGREES + "once for each recipient", "is dealt", (r"Mode\$ DamageDone(?= \|)", r"\g<0>Once")
)
respell(
    _DISAGREES + "once for each source",
    "deals damage,",
    (r"Mode\$ DamageDoneOnce", "Mode$ DamageDealtOnce"),
)
respell(
    _DISAGREES + "intervening if",
    "when you do, if",
    (r"(\$ ImmediateTrigger.*)ConditionPresent", r"\1IsPresent"),
    (r"(\$ ImmediateTrigger.*)ConditionZone", r"\1PresentZone"),
    (r"(\$ ImmediateTrigger.*)ConditionCompare", r"\1PresentCompare"),
)
respell(
    _DISAGREES + "when you do",
    r"\. when you do, put a \+1/\+1 counter on each",
    (
        (
            r"^SVar:(\w+):DB\$ PutCounterAll( \| ConditionDefined.*ConditionCompare\$ GE1)"
            r"(.*) Remembered(.*)( \| SubAbility\$ \w+)$"
        ),
        (
            r"SVar:\1:DB$ ImmediateTrigger\2 | RememberObjects$ Remembered | Execute$ Reflex\5\n"
            r"SVar:Reflex:DB$ PutCounterAll\3 DelayTriggerRemembered\4"
        ),
    ),
)
# CR 603.7: the trigger is a delayed one, which does not depend on the source's abilities.
respell(
    _DISAGREES + "a trigger with no condition",
    "becomes untapped or you lose control of [^,]*, exile that creature",
    (r"^(A:.*RememberChanged\$ True)", r"\1 | SubAbility$ Later"),
    (r"^(T:|SVar:X:|SVar:TrigExile:).*$", ""),
    (
        r"^Oracle:",
        (
            "SVar:Later:DB$ Effect | Triggers$ Untaps,Leaves,IsTaken | RememberObjects$ Remembered"
            " | Duration$ Permanent | SubAbility$ DBCleanup\n"
            "SVar:Untaps:Mode$ Untaps | ValidCard$ Card.EffectSource"
            " | OneOff$ True | Execute$ Exile\n"
            "SVar:Leaves:Mode$ ChangesZone | Origin$ Battlefield | ValidCard$ Card.EffectSource"
            " | OneOff$ True | Execute$ Exile\n"
            "SVar:IsTaken:Mode$ ChangesController | ValidCard$ Card.EffectSource"
            " | ValidOriginalController$ You | OneOff$ True | Execute$ Exile\n"
            "SVar:Exile:DB$ ChangeZone | Defined$ Remembered | Origin$ Battlefield"
            " | Destination$ Exile\nOracle:"
        ),
    ),
)
respell(r"parameter \w+\.TriggerZone", "", (r"TriggerZone\$", "TriggerZones$"))
# CR 603.3a: an ability is its source's controller's, whoever the text has act.
respell(
    r"parameter ChangesZone\.TriggerController",
    "when enchanted creature dies, return it|when that creature leaves the battlefield, return",
    without("TriggerController"),
)
respell(
    r"parameter (Untaps|Discarded)\.TriggerController",
    "that permanent phases in|whenever a player discards a card during your turn, they",
    without("TriggerController"),
)
respell(r"parameter ChangesZone\.ValidCards", "", (r"(Mode\$ ChangesZone \| ValidCard)s", r"\1"))
respell(
    r"parameter Phase\.TriggerController",
    "that player chooses a card exiled with",
    without("TriggerController"),
    (r"GainControl\$ True", "GainControl$ TriggeredPlayer"),
)
respell(
    r"parameter ChangesZone\.ValidCard=as it was in a zone other than the battlefield",
    r"to the battlefield under their control\. when that permanent enters",
    (r"^(A:SP\$ ChangeZone)", r"\1 | RememberChanged$ True"),
    (
        r"DelayedTrigger \| RememberObjects\$ Targeted.*IsTriggerRemembered",
        (
            "ImmediateTrigger | RememberObjects$ Remembered | ConditionDefined$ Remembered"
            " | ConditionPresent$ Card"
        ),
    ),
    (r"TriggeredCard\$", "DelayTriggerRemembered$"),
)
respell(
    r"parameter \w+\.PresentPlayer2",
    "",
    (r"(IsPresent2\$ Card)( \|.*) \| PresentPlayer2\$ You", r"\1.YouCtrl\2"),
)
respell(
    r"parameter DealDamage\.Optional",
    r"you may have \w+ deal \d+ damage to you\. when you do",
    without("Optional", "RememberDamaged", "ConditionDefined", "ConditionPresent"),
    (r"^T:Mode\$ \w+", r"\g<0> | OptionalDecider$ You"),
)

# Scripts that keep count of what the turn's log already has, and so from every zone.
_NO_BOOKS = (r"^(T:.*Static\$ True|SVar:\w+:DB\$ (StoreSVar|Cleanup|Pump \| Remember)).*$", "")
respell(
    r"parameter Countered\.ValidSA",
    "if a creature spell you cast this turn was countered by a spell or ability an opponent",
    _NO_BOOKS,
    (r"^SVar:(\w+):Number\$0", r"SVar:\1:Count$OpponentsCountered Creature.wasCastByYou"),
)
respell(
    r"parameter Destroyed\.Static=in every zone",
    "if a noncreature permanent under your control was destroyed this turn by a spell",
    _NO_BOOKS,
    (r"Remembered\$Amount", "Count$OpponentsDestroyed Permanent.nonCreature+YouCtrl"),
)
respell(
    'script that leaves out "entered from"',
    "if it entered from your library or was cast from your library",
    (r"TriggeredCardLKI\$Valid Card\.inZoneLibrary", "Count$EnteredFromYourLibrary"),
)


respell(
    r"parameter LandPlayed\.Static=in every zone",
    "if you didn't play a card from exile this turn",
    (r"^(T:.*Static\$ True|SVar:\w+:DB\$ StoreSVar).*$", ""),
    (r"^SVar:(\w+):Number\$0", r"SVar:\1:Count$LandsPlayedFromExile"),
)
respell(
    r"parameter SpellCast\.Static=in every zone",
    "unless that player cast a spell or put a nontoken permanent onto the battlefield during",
    _NO_BOOKS,
    (r"^SVar:\w+:DB\$ Pump.*$", ""),
    (r"Player\.!IsRemembered", "Player.!wasBusyInTheirLastTurn"),
)
respell(
    "target unlike its text: yours",
    "in your graveyard that wasn't put there this combat",
    (r"^(T:.*Static\$ True|SVar:\w+:DB\$ (Cleanup|PumpAll)).*$", ""),
    ("IsRemembered", "YouOwn+!arrivedThisCombat"),
)


# These translate as they stand, and would play wrongly.
amend("when you sacrifice one or more artifacts this way", (r"Cost\$ (?=Sac<X/)", "Cost$ XMin1 "))
amend("didn't attack during your last combat", ("attackedThisTurn", "attackedThisCombat"))
