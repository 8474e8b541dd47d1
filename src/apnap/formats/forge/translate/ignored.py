"""All that the translator ignores on purpose: display text, art, and hints to Forge's AI.

Nothing that can change play belongs here. The `Oracle:` line need not be consumed, but it is read:
`printed` lets it settle what a script leaves open, and `crosscheck` and `contradictions` refuse a
script that disagrees with it, unless `mending` can put the script right.
"""

import re

from apnap.formats.forge.script import Face

_LINES = frozenset({"Oracle", "AI", "DeckHas", "DeckHints", "DeckNeeds", "ODeckHints"})

_DISPLAY_PARAMETER = re.compile(
    r"\w*Description|\w+Desc|\w*Prompt\d?|\w*Title|Image|Secondary|OptionQuestion|SacMessage|VoteMessage"
    r"|OrString|ValidMessage|ShowCurrentCard|ValidTgtsDes|ChoiceTitleAppend|LockInText|OrderDuplicates"
    r"|MayPlayText|ShowChoice|ShowMessage|ShowCardToActivator|SpellbookName"
    r"|DiscardMessage|AlternativeMessage|RepeatOptionalMessage|Notify|DontNotify|ShowMilledCards"
    r"|ShowSacrificedCards|PromptToSkipOptionalAbility"
)
_AI_PARAMETER = re.compile(r"AI[A-Z]\w*|\w+AI|IsCurse|Ultimate|Stackable")

_AI_VARIABLES = """
    AIPreference AIPriorityModifier AITapDown AIUntapPreference AIEvaluationModifier
    AIPlayForSub AIDontSacToCasualty AIRollPlanarDieParams AISkipDiscardCostCheck
    AIOnlyAffectsAI AmbushAI AntiBuffedBy AttachAILogic AttachAITgts BuffedBy DiscardMe
    DiscardMeByOpp DonateMe DoNotDiscardIfAble EnchantMe EndOfTurnLeavePlay EquipMe FreeSpellAI
    HasAttackEffect HasBlockEffect HasCombatEffect LikeLifeLink ManaNeededToAvoidNegativeEffect
    MaxQuestEffect
    MaxQuantity MustAttack MustBeBlocked NeedsToPlay NeedsToPlayKicked NeedsToPlayKickedVar
    NeedsToPlayVar NoZeroToughnessAI NonCombatPriority NonStackingAttachEffect NonStackingEffect
    PlayBeforeLandDrop PlayMain1 PreferredHandSize SacMe SacMeAfterBlock Targeting UntapMe
    AICastPreference AICounterOverrideTIME AICurseEffect AIGraftPreference AINoCopy AttachAi
    DeckHas DeckHints DeckNeeds NeedsToPlayEvoked NeedsToPlayEvokedVar
    ChosenProtection AILandRemovalMinScore
    AI_SpellsNeedExtraMana SpellsNeedExtraManaEffect
    OblivionRing UntapsEachTurn UntapsEachOtherPlayerTurn SacrificeEndCombat
    AICounterOverrideQUEST AllowFreeCast IsReanimatorCard TributeAILogic
    AIPreferenceParams AIRemoveCounterCostPriority AttachAIValid DestroyWhenDamaged
    DontEquip
    AIManaPref AIPaymentPreference AICounterOverrideDEPLETION AICounterOverrideICE
    AILegendaryException AIPreferBestCard AIExertCondition AINoCasualtyPayment SelfDamageAmount
"""
SVARS = frozenset(_AI_VARIABLES.split())

# A `Text:` line is only shown, but Forge also has rules of its own for a few such cards. So it is
# passed over only where the script has what it says.
_SPELT_OUT = (
    (r"\[Developer's note.*", ""),
    (r"[\w ]+ is all colors\.", "'Colors', 'all'"),
    (r"Cast (this spell|CARDNAME) only (during|before) [\w' ]+\.(\\r\\n)?", "ActivationPhases"),
    (r"X can't be 0\.(\\r\\n)?", "XMin"),
    (r"(Spend only mana produced by [a-z ]+|You can't spend mana) to cast this spell\.", "ManaRes"),
)


def is_ignored_line(key: str, value: str, face: Face) -> bool:
    if key == "Text":
        return any(
            re.fullmatch(text, value) and sign in str(face.lines) for text, sign in _SPELT_OUT
        )
    is_other_printed_name = key == "Variant" and value.split(":")[1:2] == ["FlavorName"]
    return key in _LINES or is_other_printed_name


def is_ignored_parameter(key: str) -> bool:
    return bool(_DISPLAY_PARAMETER.fullmatch(key) or _AI_PARAMETER.fullmatch(key))
