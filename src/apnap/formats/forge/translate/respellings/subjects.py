"""Scripts that reach other objects or players than their card does."""

from apnap.formats.forge.translate.mending import amend, respell, supply, without

amend(", seek a", (r"(Seek \| Defined\$) Player \|", r"\1 You |"))
amend("choose a vehicle you control", (r"Choices\$ Vehicle(?= \|)", r"\g<0>.YouCtrl"))
amend(
    "a random elf creature card in your hand",
    (r"Choices\$ Elf\.YouOwn", "Choices$ Creature.Elf+YouOwn"),
)
amend(
    "nonland card from it or a card from their graveyard",
    (r"ChangeType\$ Card\.nonLand", r"\g<0>,Card.inZoneGraveyard"),
)
amend(
    "untapped creatures that share a creature type with it",
    (r"TriggeredCard\.sharesCreatureTypeWith", "Creature.sharesCreatureTypeWith TriggeredCard"),
)
amend(
    "return it to its owner's hand unless that player pays",
    (r"(RepeatCards\$) Creature\.", r"\1 Permanent."),
    (r"(UnlessPayer\$) RememberedController", r"\1 RememberedOwner"),
)
amend(
    "and target creature it's blocking",
    (r"(Destroy \| Defined\$) Targeted$", r"\1 Self & Targeted"),
)
amend(
    "multicolored creatures you control get",
    (r"(Affected\$ Creature\.MultiColor)\+Other(?!.*Other multi)", r"\1"),
)
respell(
    "property doesNotShareNameWith",
    "you control that doesn't have the same name as a token you control",
    (
        r"doesNotShareNameWith Card\.token\+YouCtrl",
        "YouCtrl+doesNotShareNameWith Card.token~YouCtrl",
    ),
)
respell(
    "property doesNotShareNameWith",
    "same name as another creature you control or a creature card in your graveyard",
    (
        r"doesNotShareNameWith YourGraveyard\+doesNotShareNameWith \w+",
        "hasNoNamesakeCreatureOfYours",
    ),
)
amend(
    "you choose a spirit or arcane card",
    (r"Creature\.Spirit,Instant\.Arcane,Sorcery\.Arcane", "Spirit,Arcane"),
)
amend(
    "and all equipment attached to that creature",
    (r"Card\.Equipment\+Attached\b", "Equipment.AttachedTo Targeted"),
)
amend(
    "return a creature card exiled with this land to the battlefield",
    (r"(Hidden\$ True \| ChangeType\$) Card\.Exiled", r"\1 Creature.Exiled"),
)
supply("you control", "", (r"(PutCounterAll \| ValidCards\$ Creature\.)", r"\1YouCtrl+"))
supply(
    "permanent card",
    "",
    (r"(ChangeType|ValidTgts)\$ (?=[A-Z]\w+ \|)", r"\g<0>Permanent."),
)
supply("nonland", "seeks? a nonland card", (r"(\$ Seek.*Type\$ Card\.)", r"\1nonLand+"))
supply("creature", "seek a creature card", (r"(\$ Seek.*Type\$) Card\.", r"\1 Creature."))
supply(
    "each opponent",
    "",
    (r"(ChangeZoneAll.*ChangeType\$ Card\.)(?=!IsRemembered)", r"\1OppOwn+"),
)
amend(
    "until they exile a nonland card, then",
    (r"(DigUntil.* Valid\$) Permanent\.nonLand", r"\1 Card.nonLand"),
)
amend(
    "each creature target player controls. those creatures perpetually",
    without("RememberDamaged"),
    (r"DB\$ Pump \| Defined\$ Remembered", "DB$ PumpAll | ValidCards$ Creature.TargetedPlayerCtrl"),
)
respell(
    "property ControlledBy",
    "cumulative upkeep, that player",
    ("ControlledBy TriggeredCardController", "YouCtrl"),
)
respell(
    "property ControlledBy",
    "another opponent controls",
    ("By TargetedController", "By TriggeredSpellAbilityTargetsOrController"),
)
respell(
    "defined (Targeted|TriggeredDefendingPlayer)",
    "attached to target opponent|curse defending player",
    (r"AttachedTo\$ (Targeted|TriggeredDefendingPlayer)", r"AttachedTo$ ThePlayer \1"),
)
amend(
    "from among cards in your graveyard that were put there",
    (r"Affected\$ Creature\.nonLand(?!\S*You)", r"\g<0>+YouOwn"),
)

# If it is one of the others too, it gets both counters.
amend(
    "and a +1/+1 counter on each",
    (r"PutCounterAll \| ValidCards\$ Card\.Self,", "PutCounter | Defined$ Self & Valid "),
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

# A card of yours that another player has cast is still one that you own.
amend(
    "cards you own that aren't on the battlefield",
    (
        r"Affected\$ ((?:Creature\.|Permanent\.nonLand\+))YouCtrl(?=\S* \| AffectedZone\$ All)",
        r"Affected$ \1YouOwn+inZoneStack,\1YouCtrl",
    ),
)

# A land can have the highest mana value, and then nothing is returned.
amend(
    "nonland permanent they control with the highest mana value among permanents",
    (r"greatestCMC_NonLandPermanent", "nonLand+greatestCMC_Permanent"),
)

# A kindred card has creature types too (CR 308.2).
amend("destroy target cleric.", (r"ValidTgts\$ Creature\.Cleric", "ValidTgts$ Cleric"))
amend("target spirit permanent card", (r"\$ Spirit\.YouCtrl", "$ Permanent.Spirit+YouCtrl"))
