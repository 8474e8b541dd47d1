"""Costs that Forge works out backwards, spreads over several lines, or has wrong."""

from apnap.engine.state.terms import CARD_TYPES, LAND, TYPE_NAMES, names_in
from apnap.formats.forge.translate.mending import (
    amend,
    respell,
    supply,
    with_step,
    without,
    without_variables,
)

_X_PAID = "SVar:X:Count$xPaid"
_X_DEFINED = "X in a cost that (the card defines|depends on a choice)"

respell(r"count Targeted\$CardManaCost", r"you may pay \{x\}", (r":Targeted\$", ":FirstTarget$"))
respell(
    r"count TargetedController\$\w+",
    "less to cast if it targets",
    (":TargetedController", ":FirstTargetController"),
)
respell(
    r"count Targeted\$Amount",
    "costs 3 life more to cast for each target",
    (r" PayLife<X>", ""),
    (r"^SVar:Max\w+:Count\$YourLifeTotal.*$", ""),
    (r"TargetMax\$ \w+", "TargetMax$ Count$Valid Creature"),
    (
        r"^SVar:X:.*$",
        (
            "S:Mode$ RaiseCost | ValidCard$ Card.Self | Type$ Spell | Cost$ PayLife<3> | Amount$ "
            "Y | "
            "EffectZone$ All"
        ),
    ),
    (r":Targeted\$Amount", ":TargetedObjects$Amount"),
)
respell(
    r"parameter Draw\.AnnounceType|" + _X_DEFINED,
    "x is the number of cards in an opponent's hand",
    without("AnnounceType"),
    (r"Cost\$ X T", r"\g<0> Requires<Hands>"),
    (r"^SVar:X:.*$", _X_PAID + r"\nSVar:Hands:PlayerCountOpponents$ConditionEQX CardsInHand"),
)
respell(
    r"parameter DealDamage\.AnnounceType",
    "choose a number between 0 and",
    (r"AnnounceType\$ ChooseNumber \| Min\$ 0 \| Max\$", "XMax$"),
    (r"^SVar:X:Count\$ChosenNumber$", _X_PAID),
)
respell(
    r"parameter ChangeZone\.AnnounceType",
    "of the creature type of your choice",
    (r"AnnounceType\$ CreatureType", "TargetsWithSameCreatureType$ True"),
    (r"\bChosenType", "hasACreatureType"),
)
respell(
    r"parameter \w+\.XMax", "x can't be greater", (r"(Cost\$ X) \| XMax\$ (\w+)", r"\1 XMax<\2>")
)
respell(_X_DEFINED, r"\{1\} more to cast it for each", (r"RaiseCost\$ X", r"RaiseCost$ Mana<1\\X>"))
respell(
    "X announced during a resolution",
    "where x is that spell's mana value",
    (r"Cost\$ X \| XAlternative\$ Count\$CardManaCost", "Cost$ CardManaValue"),
)
respell(
    "cost Mana",
    "and pay its mana cost",
    (r"ExileFromGrave<1/(\w+)> Mana<0\\Exiled>", r"ExileAndPayFor<\1>"),
)
respell(
    "AB SVar as a sub-ability",
    "enters, pay any amount of life",
    (r"AB\$ StoreSVar \| Cost\$ Mandatory PayLife<X>", "DB$ ChooseNumber | PayThatMuchLife$ True"),
    without(r"SVar\$ LifePaidOnETB", r"Type\$ Calculate", r"Expression\$ X"),
    (r"^SVar:X:Count\$xPaid$", ""),
    (r"(LifePaidOnETB):Number\$0", r"\1:Count$ChosenNumber"),
)
respell(
    "cost ChooseCreatureType",
    "as an additional cost to cast this spell, choose a creature type",
    (r"\.ChosenType", ".TypeChosenInCasting"),
)
respell(
    r"parameter RaiseCost\.ValidCard=as it would be on the stack",
    r"a spell cast this way costs \{\d\} more",
    (r"(RaiseCost \| ValidCard\$ Card\.IsRemembered)(?= \|)", r"\1+CastSa Spell.MayPlaySource"),
)
respell(
    r"parameter RaiseCost\.AffectedZone",
    r"a spell cast by an opponent this way costs \{2\} more",
    (r"^SVar:CostsMore:.*$", ""),
    (
        r"^SVar:MayPlay:(.*Card\.IsRemembered)(.*MayPlayPlayer\$ CardOwner)",
        r"SVar:MayPlay:\1+YouOwn\2\nSVar:CostsMore:\1+YouDontOwn\2 | RaiseCost$ 2",
    ),
)
respell(
    r"count Count\$TypesSharedWith",
    "for each card type they share with cards exiled",
    (r"^SVar:AffectedX:.*$", ""),
    (
        r"^(S:Mode\$ ReduceCost \| ValidCard\$) Card (.*)AffectedX(.*)$",
        r"\n".join(
            rf"\1 {kind} \g<2>1 | IsPresent$ {kind}.ExiledWithSource | PresentZone$ Exile\3"
            for kind in map(str.title, names_in(CARD_TYPES & ~LAND, TYPE_NAMES))
        ),
    ),
)
respell(
    r"mana symbol PayLife<X>",
    "pay 2 life that many times",
    (r"Card\.Self\+wasCastFromCommand", "Card.Self"),
    (r"Cost\$ PayLife<X>", "Cost$ PayLife<1> | Amount$ X"),
    (r"^SVar:X:", r"SVar:X:Count$wasCastFromCommand.Tax.0\nSVar:Tax:"),
)
respell(
    "property FromTopGrave",
    "exile the top",
    (r"ExileFromGrave<(\d/[\w.]+)\+FromTopGrave>", r"ExileFromTopOfGrave<\1>"),
)
respell(
    _X_DEFINED, r"you may pay \{x\}\{.\}, where x is", (r"^(SVar:.*Cost\$) X ", r"\1 Mana<1\\X> ")
)
amend(
    'additional "sacrifice a swamp" to cast for each black mana symbol',
    (r" \| EffectZone\$ All", ""),
)
amend(
    "first activated ability you activate during your turn that targets",
    (r"SVarCompare\$ LE1", "SVarCompare$ EQ0"),
)
amend(
    "{2}, exile this artifact: you gain",
    (r"Cost\$ 2 T Sac<1/CARDNAME/[\w ]+>", "Cost$ 2 Exile<1/CARDNAME>"),
)
amend(
    "all other cards from graveyards with the same name as that card",
    (r"Cost\$ 2 W B Sac", "Cost$ 2 W B T Sac"),
)
supply("{T}", "", (r"Cost\$ ((?:[\dWUBRG]+ )*)(?=Sac<1/(?:CARD|NICK)NAME)", r"Cost$ \1T "))
supply(
    "reveal",
    r"reveal [^:]* from your hand: ",
    (r"Cost\$ (\w+)(?=.*ActivationZone\$ Hand)", r"Cost$ \1 Reveal<1/CARDNAME>"),
)
respell(
    "cost Draw",
    "ha(ve|s) you draw a card",
    (r"Draw<1/Player\.Activator>", "Draw<1/Player.CardController>"),
)
respell(
    "cost that depends on X",
    "for each creature, its controller sacrifices it unless they pay x life",
    (
        r"^(A:SP\$ RepeatEach) .*?( \| SpellDescription)",
        r"\1 | RepeatCards$ Creature | RepeatSubAbility$ DBPay\2",
    ),
    with_step(
        "DBPay",
        "SacrificeAll | Defined$ Remembered | UnlessCost$ PayLife<X>"
        " | UnlessPayer$ RememberedController",
    ),
    without_variables("DBChooseKeep", "DBRepeatPay", "DBSacAll", "DBCleanup", "Y", "Z"),
)
respell(
    r"parameter Token\.XMax",
    "x can't be greater",
    (r"(Cost\$ X)( \| TokenAmount.*?) \| XMax\$ (\w+)", r"\1 XMax<\3>\2"),
)
respell(
    "cost CardManaCost", "spell you cast has emerge", ("Emerge:CardManaCost", "EmergeForManaCost")
)
amend("enters, pay any amount of life", (r"Cost\$ (?=PayLife<X>)", r"\g<0>Mandatory "))
amend("when you sacrifice one or more artifacts this way", (r"Cost\$ (?=Sac<X/)", "Cost$ XMin1 "))
amend("sacrifice him unless you sacrifice three creatures", without("UnlessSwitched"))

# X is announced, and limits the targets.
for _least, _phrase in (("X", r"(\\n|(?<!up to )\b)x target"), ("0", "up to x target")):
    respell(
        rf"{_X_DEFINED}|count TargetedObjects\$Amount",
        _phrase,
        (r"^SVar:X:TargetedObjects\$Amount$", _X_PAID),
        (r"TargetMin\$ 0 \| TargetMax\$ \w+", f"TargetMin$ {_least} | TargetMax$ X"),
        (r"^SVar:(Max\w+|Y):(Count\$Valid|PlayerCount|SVar\$Max)(?!.*Remembered).*$", ""),
    )
respell(
    _X_DEFINED,
    "with mana value x or less",
    (r"^SVar:X:Targeted\$CardManaCost$", _X_PAID),
    (r"ValidTgts\$ Creature\.YouCtrl", r"\g<0>+cmcLEX"),
)

_OWN_REDUCTION = r"^S:Mode\$ ReduceCost \| ValidCard\$ Card\.Self .*Relative\$ True.*$"
_NO_VARIABLES = (r"^SVar:(X:Count\$xPaid|Y:SVar\$X/Times\.2)$", "")
_X_FOR_ANOTHER = "X announced for another spell or ability"
# Something is given up, for less mana.
for _each in "12":
    respell(
        _X_FOR_ANOTHER,
        rf"(sacrifice|exile) any number of .* costs \{{{_each}\}} less to cast for each \w+ \w+ "
        r"this way",
        (r"(Sac|ExileFromGrave)<X/([^/>]+)[^>]*>", rf"LessForEach<{_each}/\1/\2>"),
        (_OWN_REDUCTION, ""),
        _NO_VARIABLES,
    )
respell(
    _X_FOR_ANOTHER,
    r"costs \{2\} less to cast for each counter removed this way",
    (r"RemoveAnyCounter<X/[^>]*>", r"\g<0> LessForX<2>"),
    (_OWN_REDUCTION, ""),
    _NO_VARIABLES,
)
respell(
    r"parameter \w+\.Announce",
    r"costs \{1\} less to cast for each creature tapped this way",
    without("Announce"),
    (r"tapXType<Tapped/(\w+)>", r"LessForEach<1/tapXType/\1>"),
    (_OWN_REDUCTION, ""),
    (r"^SVar:Tapped:Number\$0$", ""),
)

# A cost is paid any number of times.
respell(
    r"parameter \w+\.Announce",
    "as an additional cost .* any number of times",
    without("Announce"),
    (r"^(S:Mode\$ RaiseCost.*) Amount\$", r"\1 AnyNumberOfTimes$"),
    (r"^SVar:(\w+):Number\$0$", r"SVar:\1:Count$TimesPaid.\1"),
)
for _phrase, _most in (("any number of times", ""), ("up to three times", "/3")):
    respell(
        "cost Mana",
        rf"{_phrase}\. when you pay this cost one or more times",
        (r"Mana<([\w ]+)\\NumTimes>", rf"XMin1 ManaTimesX<\1{_most}>"),
        without("Announce", r"AnnounceMax\$ 3", r"ConditionCheckSVar\$ NumTimes"),
        (r"RememberSVarAmount\$ NumTimes", "RememberSVarAmount$ Count$xPaid"),
    )

# Instructions that a script gives as a cost, which could then be declined.
amend(
    "attacks, put a card exiled with it into its owner's graveyard. if you do",
    (r"Cost\$ (?=ExiledMoveToGrave)", r"\g<0>Mandatory "),
)
amend(
    "]: sacrifice a creature. if you do, search",
    (r"UnlessCost\$ (?=Sac<)", r"\g<0>Mandatory "),
)
