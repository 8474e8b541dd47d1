"""Scripts that translate in full, but take a shortcut that their card's text does not."""

from apnap.formats.forge.translate.respelling import amend, without

amend(
    "is dealt damage, it deals that much damage to any target that isn't",
    (r"DB\$ DealDamage(?!.*DamageSource)", r"\g<0> | DamageSource$ TriggeredTargetLKICopy"),
)
amend(
    "deals combat damage to a player for the first time each turn",
    (r"^T:(?!.*CombatDamage\$).*BySourceTimes EQ1", r"\g<0> | CombatDamage$ True"),
)
amend(
    "artifacts they controlled that were put into a graveyard this way",
    (
        r"Count\$ValidGraveyard Artifact\.IsRemembered",
        "Count$ThisTurnEntered_Graveyard_from_Battlefield_Card.targetedBy",
    ),
    without("RememberTargets"),
)
amend(
    "until they exile a nonland card, then",
    (r"(DigUntil.* Valid\$) Permanent\.nonLand", r"\1 Card.nonLand"),
)
for _phrase in (
    "if it targets one or more other permanents",
    "copy that spell if it targets a permanent",
):
    # The spell may have left the stack (CR 608.2h).
    amend(_phrase, (r"\bSpell\.IsTargeting", "Card.IsTargeting"))
amend(
    "return each other card exiled with",
    (r"^(T:.*Static\$ True|SVar:(DBForget|DBCleanImprinted):).*$", ""),
    (r"Defined\$ Imprinted \| SubAbility\$ DBCleanup", "Defined$ ExiledWith | SubAbility$ DBExile"),
    (r"^SVar:DBCleanup:.*$", ""),
    without(r"Imprint\$ True"),
    (r"Imprinted\.ExiledWithSource", "ExiledWith"),
)


amend(
    "you may reveal a legendary creature card from among them",
    (r"(DigNum\$ X \| ChangeNum\$ 1) \| ChangeValid", r"\1 | Optional$ True | ChangeValid"),
)
amend(
    "is less than half their starting life total", ("StartingLife/HalfDown", "StartingLife/HalfUp")
)
amend(
    "target player returns a",
    (
        r"(DB\$ ChangeZone \| ValidTgts\$ Player .*TargetUnique\$ True) \| Hidden",
        r"\1 | Chooser$ Targeted | Hidden",
    ),
)
amend("sacrifice him unless you sacrifice three creatures", without("UnlessSwitched"))
amend(
    "reveal their hand. if you do, choose a nonland card from it and exile",
    (r"(Chooser\$ You \| Imprint\$ True)", r"\1 | Mandatory$ True"),
)
amend(
    "deals damage equal to its power to defending player",
    (r"Player\.attackedBySourceThisCombat", "TriggeredDefendingPlayer"),
)


amend(
    "becomes untapped or leaves the battlefield, that permanent phases in",
    without("ForgetOnPhasedIn"),
    (
        r"Defined\$ Remembered \| PhaseInOrOut\$ True",
        (
            r"\g<0> | SubAbility$ End"
            r"\nSVar:End:DB$ ChangeZone | Defined$ Self | Origin$ Command | Destination$ Exile"
        ),
    ),
)

# It may have left the battlefield (CR 608.2h).
amend(
    ", you may cast the discarded card",
    (r"ConditionPresent\$ Card\.Self\+counters", r"ConditionDefined$ Self | \g<0>"),
)
amend(
    "whenever you play a land",
    (r"(?<=LandPlayed \| )(ValidCard\$ Land\.)YouOwn\+", r"ValidActivatingPlayer$ You | \1"),
)
amend(
    "they choose another player",
    (r"(Defined\$ TriggeredCardOwner \| Choices\$ Player\.)Other", r"\1!TriggeredCardOwner"),
)
amend(
    "each creature target player controls. those creatures perpetually",
    without("RememberDamaged"),
    (r"DB\$ Pump \| Defined\$ Remembered", "DB$ PumpAll | ValidCards$ Creature.TargetedPlayerCtrl"),
)
amend(
    "if you've cycled a card named",
    (
        r"^(T:Mode\$ Cycled \| ValidCard\$ Card\.Self)(.*)DBEffect",
        r"\1 | Static$ True | Execute$ DBEffect\n\1\2DBBranch",
    ),
    without(r"SubAbility\$ DBBranch"),
)
# A kindred card has creature types too (CR 308.2).
amend("destroy target cleric.", (r"ValidTgts\$ Creature\.Cleric", "ValidTgts$ Cleric"))
amend("target spirit permanent card", (r"\$ Spirit\.YouCtrl", "$ Permanent.Spirit+YouCtrl"))
amend(
    "exile another creature card from your graveyard. when you do",
    (r"(ConditionPresent\$ Card)\.nonLand", r"\1"),
)
# The counters are counted while the card is still in exile.
amend(
    "where x is the number of voyage counters on it",
    (r"SubAbility\$ DBReturn$", "SubAbility$ Tally"),
    without("RememberLKI"),
    (
        r"^SVar:X:RememberedLKI(.*)$",
        (
            r"SVar:X:Number$0\nSVar:Voyages:Count\1\nSVar:Tally:DB$ StoreSVar | SVar$ X"
            r" | Type$ CountSVar | Expression$ Voyages | ForThisResolution$ True"
            r" | SubAbility$ DBReturn"
        ),
    ),
)
# It is the spell that must have the mana value, whichever part of its card that is (CR 601.3e).
amend(
    "you may cast a spell with mana value equal to",
    (
        r"^SVar:TrigChoose:.*Graveyard \| Choices\$ Card\.YouCtrl\+cmcEQX.*\nSVar:\w+:",
        "SVar:TrigChoose:",
    ),
    (
        r"Defined\$ ChosenCard \| ValidSA\$ Spell",
        "Valid$ Card.YouOwn | ValidZone$ Graveyard | ValidSA$ Spell.cmcEQX",
    ),
)
# The player who faces the choice would otherwise take the creature's place in the memory.
amend(
    "that creature's controller faces a villainous choice",
    (r"DefinedCards\$ Targeted", r"\g<0> | UseImprinted$ True"),
    (r"Defined\$ Remembered", "Defined$ Imprinted"),
)
amend("this turn is dealt to you instead", without(r"Duration\$ UntilHostLeavesPlayOrEOT"))
