"""Misspellings, and parameters that a script has by mistake."""

from apnap.formats.forge.translate.respelling import respell, without

respell("filter Player, Planeswalker", "player or planeswalker", (r"(ValidTgts\$ Player,) ", r"\1"))
respell(
    r"filter Creature NumAtt.*", "target creature gets", (r"(Tgts\$ Creature) (?=NumAtt)", r"\1 | ")
)
respell("filter Nautilid", "nautilids", (r"Nautilid\.[\w+]+,", ""))  # no such type (CR 205.3m)
respell("property EnchantedPlayerCtr", "enchanted player controls", (r"PlayerCtr\b", "PlayerCtrl"))
respell("property Other", "another target", (r"\.Other\.", ".Other+"))
respell("property Chosen", "choose a creature card", (r"Card\.Chosen$", "Card.ChosenCard"))
respell("property inRealZone", "exile that card", ("inRealZone ", "inRealZone"))
respell(
    "property ControlledBy",
    "that player is the monarch",
    (r"By EnchantedController\.", "By Player."),
)
respell("player filter controlsArtifact", "each player who", (",controls", ",Player.controls"))
respell("property ThisTurnCast", "protection from spells and", (r"Spell\.ThisTurnCast", "Spell"))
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
    "defined Targeted",
    "enters, target creature blocks",
    (r"DB\$ Effect(?= \|)(?!.*ValidTgts)", "DB$ Effect | ValidTgts$ Creature"),
)
respell(
    r"count TriggeredCard\$CardCounters",
    "age counters on",
    (r"TriggeredCard(?=\$CardCounters)", "Count"),
)
respell(
    "filter Affinity", "affinity for affinity", (r"^(K:\w+):Affinity\b", r"\1:Card.withAffinity")
)
respell(
    "filter ChosenType", "landwalk of the chosen type", ("Landwalk:Chosen", "Landwalk:Land.Chosen")
)
respell(
    "cost Draw",
    "ha(ve|s) you draw a card",
    (r"Draw<1/Player\.Activator>", "Draw<1/Player.CardController>"),
)
respell("parameter given twice", "put any number of artifact cards", without(r"ChangeNum\$ X"))
respell(
    r"parameter RaiseCost\.Affected",
    "this spell costs",
    (r"(RaiseCost \|) Affected\$", r"\1 ValidCard$"),
)
respell(r"parameter Token\.ActivationPhases", "dies during combat", without("ActivationPhases"))
respell(r"parameter Attacks\.TargetMin", "fights target", without(r"TargetM(?:in|ax)\$ 1"))
respell(
    r"parameter DamageAll\.ConditionCompare",
    "if you do",
    ("ConditionCompare", "ConditionSVarCompare"),
)
respell(
    r"parameter Destroy\.ConditionPresentCompare",
    "two target",
    ("ConditionPresentCompare", "ConditionCompare"),
)
respell(
    r"parameter (PutCounter|Untap)\.ConditionDefined",
    "",
    (r" \| ConditionDefined\$ \w+\b(?!.*Condition)", ""),
)
respell(r"parameter Play\.ShowCards", "reveal the top", without("ShowCards"))
respell(
    r"parameter Play\.(Defined|ValidZone=Hand|ValidZone=Library)",
    "cast (that card|the discarded card|it without)|casts it without",
    (
        (
            r"^(SVar:\w+:DB\$ Play(?=.* Defined\$).*?) \| ValidZone\$ \w+(?: \| Valid\$ "
            r"Card[\w.+]+)?(?= \|)(?!.* Valid\$)"
        ),
        r"\1",
    ),
)
respell(
    r"parameter Counter\.Optional",
    "when you cycle .* you may counter",
    without(r"Optional\$ True"),
    (r"^T:Mode\$ Cycled", r"\g<0> | OptionalDecider$ You"),
)
respell(
    r"parameter PutCounter\.CounterNum=other than what is divided",
    "distribute up to that many",
    (r"DividedAsYouChoose\$ X(?= \| DividedUpTo)", r"CounterNum$ X | \g<0>"),
)
respell(
    "target unlike its text: none needed",
    r"destroy target [\w ]+ defending player controls",
    without(r"TargetM(?:in|ax)"),
)
respell(
    "target unlike its text: planeswalker",
    "and up to one target planeswalker",
    (
        r"^SVar:(\w+):(DB\$ Destroy \| Defined\$ Targeted)",
        (
            r"SVar:\1:DB$ Pump | ValidTgts$ Planeswalker | TargetMin$ 0 | TargetMax$ 1 | "
            r"SubAbility$ "
            r"DestroyThem\nSVar:DestroyThem:\2"
        ),
    ),
)
respell(
    r"parameter DealDamage\.TargetsAtRandom",
    "damage to a creature an opponent controls chosen at random",
    (
        r"^SVar:(\w+):(DB\$ DealDamage.*?) \| ValidTgts\$ ([\w.]+)(.*) \| TargetsAtRandom\$ True",
        (
            r"SVar:\1:DB$ ChooseCard | Choices$ \3 | AtRandom$ True | SubAbility$ HitIt"
            r"\nSVar:HitIt:\2 | Defined$ ChosenCard\4"
        ),
    ),
)


respell(
    r"parameter Play\.Defined",
    "an instant or sorcery card. you may cast",
    without("RememberObjects", r"Defined\$ Remembered"),
)
respell(
    r"parameter AlternativeCost\.AffectedZone",
    "unearth cost",
    without("AffectedZone", "EffectZone"),
)
respell(
    r"parameter CastWithFlash\.AffectedZone", "as though they had flash", without("AffectedZone")
)
respell(
    r"parameter CastWithFlash\.ValidSA",
    r"cast \w+ spells as though",
    (r"ValidCard\$ Card \| ValidSA\$ Spell\.(\w+)", r"ValidCard$ \1 | ValidSA$ Spell"),
)
respell(
    r"parameter PutCounter\.TgtZone",
    "exile",
    (r"^(?!.*ValidTgts)(.*PutCounter.*) \| TgtZone\$ Exile", r"\1"),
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


respell(
    "defined TriggeredCardLKICopy",
    "this creature fights",
    (r"(DB\$ Fight \| Defined\$) TriggeredCardLKICopy", r"\1 Self"),
)
respell("property CanTransform", "transform any number of", (r"\+CanTransform", ""))
