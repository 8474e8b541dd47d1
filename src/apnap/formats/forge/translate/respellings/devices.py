"""Scripts that get their result by a device of Forge's own, such as a marker or a keyword."""

from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.formats.forge.translate.respelling import respell, without

_STATIC_TRIGGERS = r"^T:.*Static\$ True.*$"

respell(
    "ability that a spell is granted",
    "prevent all damage (that would be dealt by )?target instant or sorcery spell",
    (r"StaticAbilities(?=\$ PreventDmg)", "ReplacementEffects"),
    (
        r"^(SVar:PreventDmg):.*$",
        r"\1:Event$ DamageDone | Prevent$ True | ValidSource$ Card.IsRemembered",
    ),
)
respell(
    r"parameter Effect\.\w+|filter Effect",
    r"you've (cast|cycled) .* named .* this game",
    (r"Count\$ValidCommand Effect\.YouCtrl\+named", "Count$Markers "),
)
respell(
    r"parameter (DamageDone|Effect)\..*|player property HasCardsInCommand",
    "dealt combat damage this game by a creature named",
    (_STATIC_TRIGGERS, ""),
    (r"^SVar:\w+:DB\$ Effect.*$", ""),
    (r"HasCardsInCommand_[^|\n]*_GE1", "wasDealtCombatDamageThisGameByNamesake"),
)
respell(
    r"parameter TurnFaceUp\..*",
    "you turned a permanent face up this turn",
    (_STATIC_TRIGGERS, ""),
    (r"^SVar:\w+:DB\$ (Pump \| ImprintCards|Cleanup \| ClearImprinted).*$", ""),
    (r"Count\$ImprintedSize", "Count$YouTurnedFaceUpThisTurn"),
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
for _key, _lead in ((r"IsPresent\$ ", "CheckSVar$ "), (r"Count\$Valid ", "")):
    respell(
        "property EnteredUnder",
        "as long as another .* entered the battlefield under your control this turn",
        (
            _key + r"(\w+)\.(?:(?:Strictly)?(Other\+))?ThisTurnEntered\+EnteredUnder You",
            _lead + r"Count$ThisTurnEntered_Battlefield_\1.\2YouCtrl",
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
respell(
    "property shares(Controller|CardType)With",
    "attach target aura .* to another permanent",
    (r"shares(?:(Controller)|Card(Type))With AttachedBy Targeted", r"AnotherLikeHost\1\2"),
)
respell(
    "filter YourBasic",
    "for each basic land type among lands you control",
    (
        r"^(S:.*Landwalk:)YourBasic(.*)$",
        r"\n".join(rf"\g<1>{name} | IsPresent$ Land.{name}+YouCtrl\2" for name in BASIC_LAND_TYPES),
    ),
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
    "defined Targeted",
    "it enters with .* additional",
    (
        (
            r"^(.*\$ Effect) \| RememberObjects\$ Targeted(?: & Self)?(.*?)ExileOnMoved\$ "
            r"Graveyard(?:,Stack)?((?s:.*?)DB\$ ChangeZone.*?) \| (ValidTgts\$ [^|\n]*?)(?= \||$)"
        ),
        (
            r"\1 | \4 | TgtZone$ Graveyard | RememberObjects$ Targeted\2ExileOnMoved$ Graveyard\3 "
            r"| "
            r"Defined$ Targeted"
        ),
    ),
)
respell(
    r"parameter ChangeZone\.ForgetOtherTargets",
    "its controller reveals their hand and exiles all cards from it",
    without("ForgetOtherTargets", r"DefinedPlayer\$ RememberController"),
    (
        (
            r"^SVar:(\w+):(DB\$ ChangeZoneAll.*?)( \| ConditionDefined\$ \w+ \| ConditionPresent\$ "
            r"\w+)"
        ),
        (
            r"SVar:\1:DB$ RevealHand | Defined$ RememberedController\3 | SubAbility$ ExileThem"
            r"\nSVar:ExileThem:\2\3 | Defined$ RememberedController"
        ),
    ),
)
respell(
    r"parameter Dig\.ConditionDefined",
    "the next time they would draw a card this turn, instead they exile",
    without(
        r"StaticAbilities\$ PlayOpp \| ExileOnMoved", "IsPresent", "PresentZone", "PresentCompare"
    ),
    (
        r"(DB\$ Dig) \| ConditionDefined\$ Remembered(.*)RememberChanged\$ True",
        (
            r"\1\2RememberChanged$ True | SubAbility$ LetThem\nSVar:LetThem:DB$ Effect"
            r" | StaticAbilities$ PlayOpp | RememberObjects$ RememberedCard"
            r" | ExileOnMoved$ Exile | SubAbility$ End"
            r"\nSVar:End:DB$ ChangeZone | Defined$ Self | Origin$ Command | Destination$ Exile"
        ),
    ),
)
respell(
    r"count Count\$Random",
    "a number from . to . chosen at random",
    (r"(Random\$ True(?s:.*))Count\$Random\.\d\.\d", r"\1Count$ChosenNumber"),
)
respell(
    r"count Count\$Random",
    "a number (chosen randomly )?from 0 to 2",
    (
        r"^(SVar:\w+:DB|A:AB)\$ (DealDamage|Pump)((?: \| Cost\$ [^|]+?)?)( \| Num\w+\$ \+?X.*)$",
        (
            r"\1$ ChooseNumber\3 | Min$ 0 | Max$ 2 | Random$ True | SubAbility$ UseIt"
            r"\nSVar:UseIt:DB$ "
            r"\2\4"
        ),
    ),
    (r"Count\$Random\.0\.2", "Count$ChosenNumber"),
)

# Targets and the stack

for _whom in ("Player", "Opponent"):
    respell(
        r"parameter \w+\.TargetUnique=across modes",
        rf"each mode must target a different player.*target {_whom.lower()}",
        without("TargetUnique"),
        (rf"ValidTgts\$ {_whom}\b", r"\g<0> | TargetOfNoOtherMode$ True"),
        (r"\bCharmNum\$ (\w+)", rf"CharmNum$ Count$PossibleTargets {_whom}/LimitMax.\1"),
    )
respell(
    r"parameter ControlSpell\.Mode=Exchange",
    "you may exchange control of .* and that spell. if you do, you may choose new targets",
    (
        r"DB\$ ControlSpell.*",
        (
            "DB$ ExchangeSpellAndRetarget | Spell$ TriggeredSpellAbility | Permanent$ Self | "
            "Chooser$ "
            "You"
        ),
    ),
    (r"^SVar:\w+:DB\$ (ChangeTargets|Cleanup).*$", ""),
)
respell(
    r"parameter ChangeTargets\.Chooser",
    r"exchange control of target noncreature spell and target creature\. then the spell's "
    r"controller",
    without("ImprintCards"),
    (r"^SVar:\w+:DB\$ (?!Pump \| ValidTgts).*$", ""),
    (
        r"DB\$ Pump \| ValidTgts\$ Creature.*",
        "DB$ ExchangeSpellAndRetarget | ValidTgts$ Creature | Spell$ ParentTarget",
    ),
)
respell(
    r"parameter ChangeTargets\..*|trigger SpellAbilityCopy",
    "whenever a spell or ability is put onto the stack, if it has a single target",
    without("IsSingleTarget", "ValidSA"),
    (r"Mode\$ SpellAbilityCast", "Mode$ PutOnStack | Role$ other"),
    (r"Mode\$ SpellAbilityCopy", "Mode$ PutOnStack | Role$ card"),
)


respell(
    "keyword CARDNAME count as .*", "count it as a card named", ("AddHiddenKeyword", "AddKeyword")
)


respell(
    r"count Count\$ActivatedThisGame",
    "doesn't untap during its controller's next two untap steps",
    (
        r"ReplacementEffects\$ RUntap.*",
        "SkipsUntapSteps$ 2 | RememberObjects$ Targeted",
    ),
    (r"^SVar:(RUntap|ExileEff|Exile):.*\n", ""),
)
respell(
    "filter AtLeastAsManyLand",
    "puts that land onto the battlefield then sacrifices a land",
    (
        r"^(R:Event\$ Moved) .*?( \| Description)",
        r"\1 | ForRivalWithAsMany$ Land | Afterwards$ SacLand\2",
    ),
    (r"^SVar:MoveToPlay:.*\n", ""),
)
respell(
    "defined player RememberedOwner",
    "each opponent who does can't attack you",
    (r"RememberedOwner\.Opponent", "Player.Opponent+IsRememberedOrController"),
)
respell(
    "lasting continuous effect that is not locked in",
    "for as long as they're the monarch",
    (
        r"DB\$ Effect \| ImprintCards\$ Targeted( \| ValidTgts\$ [^|]+)\|.*",
        (
            r"DB$ GainControl\1| LoseControl$ StaticCommandCheck"
            r" | StaticCommandCheckSVar$ X | "
            r"StaticCommandSVarCompare$ EQ0"
        ),
    ),
    (r"^SVar:(GainControl|ExileMe|ExileEffect):.*\n", ""),
    ("PlayerCountRememberedPlayer", "PlayerCountDefinedTriggeredPlayer"),
)
respell(
    r"parameter Play\.Destination",
    "if you cast a creature spell this way, it gains haste",
    (
        r"Valid\$ Card\.Self (.*)\| ValidZone\$ Exile \| Destination\$ Battlefield",
        r"Defined$ Self \1| RememberPlayed$ True",
    ),
    (
        r"Defined\$ Self( \| KW\$ Haste.*ConditionDefined\$) Self",
        r"Defined$ Remembered\1 Remembered",
    ),
)


respell(
    "cost CardManaCost", "spell you cast has emerge", ("Emerge:CardManaCost", "EmergeForManaCost")
)
