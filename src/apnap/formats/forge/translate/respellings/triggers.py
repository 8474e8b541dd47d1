"""Triggers that watch for another event than their text names, or take its parties amiss."""

import re
from collections.abc import Iterator

from apnap.formats.forge.translate.mending import (
    DISAGREES,
    amend,
    each_place,
    mends,
    respell,
    without,
)

# For a phrase that a trigger falls short of: its mode, and the parameter that it lacks.
_NARROWINGS = {
    "enters": ("ChangesZone", "Destination", "Battlefield"),
    "your turn": ("Phase", "ValidPlayer", "You"),
    "you cast": ("SpellCast", "ValidActivatingPlayer", "You"),
}

respell(
    DISAGREES + "any player's turn",
    "beginning of the end step,|at end of combat,",
    (r"(Phase\$ (?:End of Turn|EndCombat)) \| ValidPlayer\$ You", r"\1"),
)
respell(
    DISAGREES + "any player",
    "whenever a creature attacks this turn",
    (r"(Mode\$ Attacks \| ValidCard\$ Creature)\.YouCtrl", r"\1"),
    (r"RememberObjects\$ Remembered", "SetChosenNumber$ X"),
    (r"NumAtt\$ \+X(.*)$", r"NumAtt$ +Milled\1\nSVar:Milled:Count$ChosenNumber"),
)
respell(
    DISAGREES + "combat damage",
    "deals combat damage to a player",
    (r"Mode\$ DamageDone(?= \|)", r"\g<0> | CombatDamage$ True"),
)
respell(
    DISAGREES + "you put",
    "whenever you put",
    (r"Mode\$ CounterAddedOnce", r"\g<0> | ValidSource$ You"),
)
respell(
    DISAGREES + "your graveyard",
    "is put into your graveyard from the battlefield",
    (r"\.YouCtrl(?=[^|]*\|.*TriggerDescription)", ".YouOwn"),
)
respell(
    DISAGREES + "when you do",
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
amend(
    "or another permanent you control is turned face up",
    (r"(TurnFaceUp \| ValidCard\$ Card\.Self,)Creature", r"\1Permanent"),
)
amend(
    "whenever a creature with a bounty counter on it dies",
    (r"Creature\.OppCtrl\+(?=counters_GE1_BOUNTY)", "Creature."),
)
amend(
    "deals combat damage to an opponent",
    (r"(ValidTarget\$) Player(?= \|.*combat damage to an opponent)", r"\1 Opponent"),
)
respell(
    "filter LessPowerThanAttacker",
    "by a creature with lesser power",
    (
        r"LessPowerThanAttacker",
        "Creature | CheckSVar$ Blocker | SVarCompare$ LTAttacker | NoResolvingCheck$ True",
    ),
    (
        r"LessPowerThanBlocker",
        "Creature | CheckSVar$ Attacker | SVarCompare$ LTBlocker | NoResolvingCheck$ True",
    ),
    (
        r"^Oracle:",
        (
            r"SVar:Blocker:TriggeredBlocker$CardPower\nSVar:Attacker:TriggeredAttacker$CardPower"
            r"\nOracle:"
        ),
    ),
)
respell(
    r"parameter ChangeTargets\..*|trigger SpellAbilityCopy",
    "whenever a spell or ability is put onto the stack, if it has a single target",
    without("IsSingleTarget", "ValidSA"),
    (r"Mode\$ SpellAbilityCast", "Mode$ PutOnStack | Role$ other"),
    (r"Mode\$ SpellAbilityCopy", "Mode$ PutOnStack | Role$ card"),
)
amend(
    "whenever equipped creature becomes blocked",
    (r"(DamageAll .*Creature\.blocking)Equipped", r"\1TriggeredAttackerLKICopy"),
)
amend("a commander you control enters or attacks", (r"IsCommander\+YouOwn", "IsCommander+YouCtrl"))
amend(
    "deals combat damage to a player for the first time each turn",
    (r"^T:(?!.*CombatDamage\$).*BySourceTimes EQ1", r"\g<0> | CombatDamage$ True"),
)
amend(
    "whenever you play a land",
    (r"(?<=LandPlayed \| )(ValidCard\$ Land\.)YouOwn\+", r"ValidActivatingPlayer$ You | \1"),
)
respell(
    "defined TriggeredSourceSA",
    "casts a spell",
    ("TriggeredSourceSA", "TriggeredSpellAbility"),
    (
        r"ValidSA\$ (Spell\.singleTarget)",
        r"PresentDefined$ TriggeredCard | IsPresent$ Card.CastSa \1",
    ),
)
respell("defined TriggeredNewCardLKICopy", 'has "whenever', without("AddAbility"))
respell(
    "defined TriggeredBlockerLKICopy",
    "whenever a creature blocks",
    (r"Mode\$ AttackerBlocked\b", "Mode$ AttackerBlockedByCreature"),
)
respell(
    r"count TriggeredCard\$CardCounters",
    "age counters on",
    (r"TriggeredCard(?=\$CardCounters)", "Count"),
)
respell(
    "defined TriggeredCardLKICopy",
    "this creature fights",
    (r"(DB\$ Fight \| Defined\$) TriggeredCardLKICopy", r"\1 Self"),
)
amend(
    "whenever you sacrifice another permanent",
    (r"Sacrificed \| ValidCard\$ Permanent(?= \|)", r"\g<0>.Other"),
)

# CR 603.2c: what happens at once triggers once for each blocker, recipient or source.
respell(
    DISAGREES + "once for each blocker",
    "becomes blocked by an?",
    (r"Mode\$ AttackerBlocked(?= \|)", r"\g<0>ByCreature"),
)
respell(
    DISAGREES + "once for each recipient", "is dealt", (r"Mode\$ DamageDone(?= \|)", r"\g<0>Once")
)
respell(
    DISAGREES + "once for each source",
    "deals damage,",
    (r"Mode\$ DamageDoneOnce", "Mode$ DamageDealtOnce"),
)

# CR 603.7: the trigger is a delayed one, which does not depend on the source's abilities.
respell(
    DISAGREES + "a trigger with no condition",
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

# It becomes blocked once, by however many creatures or by none (CR 509.3c).
amend(
    "blocks or becomes blocked, target opponent gains control",
    (r"Blocks \| ValidCard\$ Creature \| ValidBlocked\$", "AttackerBlocked | ValidCard$"),
    without(r"SubAbility\$ RemCombat"),
    (r"^SVar:RemCombat:.*\n", ""),
)

# It triggers for the rest of the game, and knows of a counter that is put on after its source left.
amend(
    "upkeeps for the rest of the game, remove all",
    (r"(Triggers\$ \w+) \| ForgetOnMoved\$ Battlefield", r"\1 | ImprintOnHost$ True"),
    without(r"SubAbility\$ DBExileSelf"),
    (r"^SVar:DBExileSelf:.*", "SVar:DBTell:DB$ RememberForEffect | Defined$ Targeted"),
    (r"ForgetCounter\$ \w+", r"\g<0> | SubAbility$ DBTell"),
)

# "It" is the creature that attacked, wherever the Equipment is by then (CR 608.2k).
_THE_ATTACKER = (r"(Defined\$|sharesNameWith) Equipped\b", r"\1 TriggeredAttackerLKICopy")
amend("equipped creature attacks, if it's the first combat phase", _THE_ATTACKER)
amend(
    "equipped creature attacks, it perpetually gets",
    _THE_ATTACKER,
    ("!EquippedBy", "!TriggeredAttacker"),
)

# "You" controls the ability, whoever has since taken the creature (CR 109.5).
amend("opponents you attacked", (r"TriggeredCardController\$", "PlayerCountPropertyYou$"))

# "It" is the creature of the event, though the Aura has moved since.
amend(
    "deals combat damage to a player, sacrifice it and attach",
    (
        r"(SacrificeAll \|) ValidCards\$ Card\.EnchantedBy",
        r"\1 Defined$ TriggeredSourceLKICopy | Controller$ You | RememberSacrificed$ True",
    ),
    (r"ConditionPresent\$ Card(?= \||$)", r"\g<0> | ConditionCompare$ GE2"),
)

# "Those creatures" and "that many" are the ones that attacked, whatever has become of them.
amend(
    "you attack with one or more other creatures with flying",
    (r"(TriggerObjectsAttackers\$)Valid Creature\.withFlying", r"\1Amount"),
    (r"PumpAll \| ValidCards\$ \S+withFlying\+attacking", "Pump | Defined$ TriggeredAttackers"),
)

# A card that names itself counts whatever it is (CR 201.5).
amend(
    "and/or one or more other vampires",
    (r"ValidCards\$ (?=Vampire)", r"\g<0>Card.Self,"),
)
amend(
    "and/or one or more other nontoken creatures you control enter, if none of them were cast",
    (
        r"ValidCards\$ (?=Creature)",
        r"\g<0>Card.Self+!wasCast,Card.Self+CastSa Spell.ManaSpent EQ0,",
    ),
)


@mends(DISAGREES + "(enters|your turn|you cast)")
def _looser_trigger(script: str, text: str, piece: re.Match[str]) -> Iterator[str]:
    mode, key, value = _NARROWINGS[piece[1]]
    yield from each_place(
        script, rf"^T:Mode\$ {mode}(?= \|)(?!.*{key}\$)", rf"\g<0> | {key}$ {value}"
    )
