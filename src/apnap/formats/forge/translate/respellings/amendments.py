"""Slips that would translate, into something that their card does not say."""

from apnap.formats.forge.translate.respelling import amend, without

amend(", seek a", (r"(Seek \| Defined\$) Player \|", r"\1 You |"))
amend("look at the top two cards of your library", without(r"ValidTgts\$ You"))
amend("choose a vehicle you control", (r"Choices\$ Vehicle(?= \|)", r"\g<0>.YouCtrl"))
amend(
    "this turn, return it to the battlefield tapped",
    (r"Destination\$ Battlefield \| Defined\$ TriggeredCard$", r"\g<0> | Tapped$ True"),
)
amend(
    "{2}, exile this artifact: you gain",
    (r"Cost\$ 2 T Sac<1/CARDNAME/[\w ]+>", "Cost$ 2 Exile<1/CARDNAME>"),
)
amend(
    "permanent spell from your graveyard",
    (r"(Affected\$ Permanent\.non(?:(?!You)\S)+)( .*MayPlay\$)", r"\1+YouOwn\2"),
)
amend(
    "from your graveyard: you may play it",
    (r"(Defined\$ ExiledCards \|) ValidSA\$ Spell \|(?!.*Optional)", r"\1 Optional$ True |"),
)
amend(
    "if this spell would deal",
    (r"^SVar:\w+:Event\$ DamageDone(?!.*ActiveZones)", r"\g<0> | ActiveZones$ Stack"),
)
amend(
    "artifact destroyed this way into your hand",
    (r"SP\$ Destroy(?!.*Remember)", r"\g<0> | RememberDestroyed$ True"),
    (r"DefinedName\$ Targeted", "DefinedName$ Remembered"),
)

# The duplicate is changed, and not the card that it is of.
amend(
    "duplicate",
    (r"(DefinedName\$ Remembered.*) RememberMade(\$ True)", r"\1 ImprintMade\2"),
    (r"(Animate (?=.*Perpetual).*Defined\$) Remembered", r"\1 Imprinted"),
    (r"(Animate .*Perpetual(?:.*\n)+.*ClearRemembered\$ True)", r"\1 | ClearImprinted$ True"),
)

# It is the card in the graveyard that is doubled, and not the creature that it was.
amend("perpetually double", ("TriggeredCardLKICopy", "TriggeredNewCardLKICopy"))

amend(
    "if its power is greater than 0, note",
    (r" \| ConditionCheckSVar\$ X", ""),
    (r"ValidCard\$ Card.Self(?= \| Execute)", r"\g<0>+powerGE1"),
)
amend(
    "a random elf creature card in your hand",
    (r"Choices\$ Elf\.YouOwn", "Choices$ Creature.Elf+YouOwn"),
)

# It becomes blocked once, by however many creatures or by none (CR 509.3c).
amend(
    "blocks or becomes blocked, target opponent gains control",
    (r"Blocks \| ValidCard\$ Creature \| ValidBlocked\$", "AttackerBlocked | ValidCard$"),
    without(r"SubAbility\$ RemCombat"),
    (r"^SVar:RemCombat:.*\n", ""),
)

# There is one shuffle, however many names are searched for.
amend(
    "for each card exiled this way, search that player's graveyard, hand, and library",
    (r"(Chooser\$ You \|) Shuffle\$ True", r"\1 NoShuffle$ True"),
    (
        r"RepeatSubAbility\$ \w+ \| SubAbility\$ ",
        r"\g<0>Shuffling\nSVar:Shuffling:DB$ Shuffle | Defined$ TargetedPlayer | SubAbility$ ",
    ),
)

# If it is one of the others too, it gets both counters.
amend(
    "and a +1/+1 counter on each",
    (r"PutCounterAll \| ValidCards\$ Card\.Self,", "PutCounter | Defined$ Self & Valid "),
)

# A change of control counts, and the condition is also checked as it would trigger (CR 603.4).
amend(
    "didn't attack or come under your control this turn",
    (r"ThisTurnEntered_Battlefield_Card\.Self", "Valid Card.Self+firstTurnControlled"),
    without("ConditionCheckSVar", "ConditionSVarCompare"),
    (r"Execute\$ TrigSacrifice", r"CheckSVar$ X | SVarCompare$ EQ0 | \g<0>"),
)

# A kindred card has the creature type too, and is no creature card (CR 308.2).
_OF_A_TRIBE = r"\1 Creature.\2+"
amend("target boar creature card", (r"(ValidTgts\$) (Boar)\.", _OF_A_TRIBE))
amend("target pirate creature card", (r"(ValidTgts\$) (Pirate)\.", _OF_A_TRIBE))
amend("return a zombie creature card", (r"(ChangeType\$) (Zombie)\.", _OF_A_TRIBE))
amend("cast a zombie creature spell", (r"(Affected\$) (Zombie)\.(?=.*MayPlay)", _OF_A_TRIBE))
amend("cast dinosaur creature spells", (r"(Affected\$) (Dinosaur)\.", _OF_A_TRIBE))
amend("cast a dragon creature spell", (r"(ValidCard\$) (Dragon)\.", _OF_A_TRIBE))
amend("put a hero creature card", (r"(ChangeType\$) (Hero)\.", _OF_A_TRIBE))
amend("put a hero creature card", (r"ChangeType\$ Hero(?= \|)", r"\g<0>.Creature"))
amend("cast a bird creature spell", (r"ValidCard\$ Bird(?= \|)", r"\g<0>.Creature"))
amend(
    "put a doctor creature card",
    (r"^(?=.*Origin\$ Hand)(.*ChangeType\$) Card\.Doctor", r"\1 Creature.Doctor"),
)

# The token is created at once: no copy of the spell goes on the stack (CR 111.2).
amend(
    "create a token that's a copy of it, except",
    (
        r"CopySpellAbility(.* Defined\$) TriggeredSpellAbility",
        r"CopyPermanent\1 TriggeredCard",
    ),
)

# An artifact is a permanent, and not a card that deals damage from a hand (CR 109.2).
amend("this turn by artifacts", (r"DamageThisTurn Artifact(?= )", r"\g<0>.inZoneBattlefield"))

# The spell is exiled before its addendum is followed (CR 608.2c).
amend(
    "addendum",
    (r"SubAbility\$ DBAddendum", "SubAbility$ DBExile"),
    (r"^(SVar:DBAddendum:.*) \| SubAbility\$ DBExile", r"\1"),
    (r"^SVar:DBExile:.*Origin\$ Stack \| Destination\$ Exile", r"\g<0> | SubAbility$ DBAddendum"),
)

# New card types replace the old, unless the card says that they are kept (CR 205.1a-b).
amend(
    "become a legendary equipment artifact",
    (
        r"Types\$ Legendary,Artifact\S*",
        r"\g<0> | RemoveCardTypes$ True | RemoveArtifactTypes$ True",
    ),
)
_ONLY_A_CREATURE = (r"Animate .*\| Types\$ Legendary,Creature\S*", r"\g<0> | RemoveCardTypes$ True")
amend("legendary horror creature named", _ONLY_A_CREATURE)
amend("it becomes a legendary creature named", _ONLY_A_CREATURE)

# It is still a creature, and no new creature type replaces its own (CR 205.1a).
amend(
    "it becomes a legendary creature named",
    (r"(Types\$ Legendary,Creature .*) \| RemoveCreatureTypes\$ True", r"\1"),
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

# A copy was not cast, so one spell that was is already another (CR 707.10).
amend(
    "if you've cast another spell this turn, draw",
    (r"ConditionSVarCompare\$ GE2", "ConditionSVarCompare$ GE1"),
    (r"ThisTurnCast_Card\.YouCtrl$", r"\g<0>+!CastSaSource"),
)

amend(
    "nonland card from it or a card from their graveyard",
    (r"ChangeType\$ Card\.nonLand", r"\g<0>,Card.inZoneGraveyard"),
)

# "You" controls the ability, whoever has since taken the creature (CR 109.5).
amend("opponents you attacked", (r"TriggeredCardController\$", "PlayerCountPropertyYou$"))

# The revealed cards are still on top of the library as the damage is dealt (CR 608.2c).
_TO_THE_BOTTOM = r"RevealedDestination\$ Library \| RevealedLibraryPosition\$ -1"
_LEFT_ON_TOP = (_TO_THE_BOTTOM, "NoMoveRevealed$ True | ImprintRevealed$ True")
_BURIED_LAST = (
    r"^SVar:DBCleanup:.*",
    (
        "SVar:DBCleanup:DB$ ChangeZone | Defined$ Imprinted | Origin$ Library"
        " | Destination$ Library | LibraryPosition$ -1 | SubAbility$ DBForget\n"
        "SVar:DBForget:DB$ Cleanup | ClearImprinted$ True"
    ),
)
_FORGOTTEN = (r"^SVar:DBForget:.*", r"\g<0> | ClearRemembered$ True")
amend("permanent or player. put the revealed cards on", _LEFT_ON_TOP, _BURIED_LAST, _FORGOTTEN)
amend("damage instead. put the revealed cards on", _LEFT_ON_TOP, _BURIED_LAST, _FORGOTTEN)
amend(
    "planeswalker, then you put the revealed cards on",
    without("ImprintFound"),  # the lands add nothing to the mana value
    _LEFT_ON_TOP,
    _BURIED_LAST,
)
amend(
    "permanent or player. put the nonland card into your hand",
    (r"FoundDestination\$ Hand", r"\g<0> | NoMoveFound$ True"),
    _LEFT_ON_TOP,
    _BURIED_LAST,
    _FORGOTTEN,
    (
        r"SubAbility\$ DBCleanup$",
        (
            "SubAbility$ DBTake\nSVar:DBTake:DB$ ChangeZone | Defined$ Remembered | Origin$ Library"
            r" | Destination$ Hand | \g<0>"
        ),
    ),
)

# "It" is the creature of the event, though the Aura has moved since.
amend(
    "deals combat damage to a player, sacrifice it and attach",
    (
        r"(SacrificeAll \|) ValidCards\$ Card\.EnchantedBy",
        r"\1 Defined$ TriggeredSourceLKICopy | Controller$ You | RememberSacrificed$ True",
    ),
    (r"ConditionPresent\$ Card(?= \||$)", r"\g<0> | ConditionCompare$ GE2"),
)

# A card of yours that another player has cast is still one that you own.
amend(
    "cards you own that aren't on the battlefield",
    (
        r"Affected\$ ((?:Creature\.|Permanent\.nonLand\+))YouCtrl(?=\S* \| AffectedZone\$ All)",
        r"Affected$ \1YouOwn+inZoneStack,\1YouCtrl",
    ),
)

# Each attacker has its own defending player, who controls its blockers (CR 802.2a, 802.4a).
amend(
    "each creature you control can't be blocked as long as defending player controls",
    (
        r"IsPresent\$ (\w+)\.DefenderCtrl\+(\w+)",
        r"ValidBlocker$ Creature.ControlledBy Player.controls\1.\2",
    ),
)

# A land can have the highest mana value, and then nothing is returned.
amend(
    "nonland permanent they control with the highest mana value among permanents",
    (r"greatestCMC_NonLandPermanent", "nonLand+greatestCMC_Permanent"),
)

# What cannot be sacrificed cannot be chosen for it (CR 608.2d).
_ABLE = r"\g<0>+CanBeSacrificed"
amend("permanent of the first type", (r"Choices\$ \w+\.RememberedPlayerCtrl", _ABLE))
amend("sacrifice a land of an opponent's choice", (r"Choices\$ Land\.YouCtrl", _ABLE))
amend("sacrifice", (r"Choices\$ Creature\.greatestPowerControlledByRemembered", _ABLE))
amend("sacrifices a creature or planeswalker with", (r"RememberedPlayerCtrl\+cmcEQX", _ABLE))

# The script has another number than the card.
amend("deals 3 damage to any target.\\nlook at the top five", (r"NumDmg\$ 4", "NumDmg$ 3"))
amend("you gain 2 life and scry 2", (r"LifeAmount\$ 3", "LifeAmount$ 2"))

# A noncreature permanent would keep the bonus for when it became a creature (CR 208.3a).
amend(
    "if it's a creature, it gets +1/+1",
    (r"^SVar:\w+:DB\$ Pump (?!.*Condition).*Defined\$ Targeted$", r"\g<0>.Creature"),
)

# The discard comes first.
amend(
    "discards a card and you draw a card",
    (
        r"DB\$ (Draw .*)( \| SubAbility\$ (\w+)\nSVar:\3:DB\$ )(Discard(?!.*SubAbility).*)",
        r"DB$ \4\2\1",
    ),
)

# A granted ability keeps its note to itself, or the creature would forget what it had exiled.
amend(
    'has "{1}{u}: exile this creature, then return it',
    without("ForgetOtherRemembered"),
    (
        r"^SVar:.*Defined\$ Remembered.*",
        r"\g<0> | SubAbility$ DBCleanup\nSVar:DBCleanup:DB$ Cleanup | ClearRemembered$ True",
    ),
)
