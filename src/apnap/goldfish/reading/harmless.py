"""The words that are known to bring no mana, land or card by themselves.

Only what is listed here is taken to be so. A word that joins the vocabulary later is wild until it
is listed, which makes the search slower and never wrong.
"""


def names(text: str) -> frozenset[str]:
    return frozenset(text.split())


# They do what the words in them do, at most once each.
PLAIN = names(
    # Effects
    "Nothing Sequence If OnlyIf May MayPay Noting Naming Afterwards Perform Announce WhenYouDo "
    "Note NoteNumber NoteOn ShareNote Forget ForgetChoice CountUse Choose ChooseWord ChooseNumber "
    "ChooseName ChooseSource ChooseOption ChoosePile ChooseProtector Reveal LookAt Discard "
    "Destroy Sacrifice Blight DealDamage DealDividedDamage DamageAtOnce DealWithOverflow Fight "
    "Heal PutCounters DistributeCounters RemoveCounters Proliferate DoubleCounters MoveCounters "
    "CountersAtOnce NoteForEffects "
    "CopyCounters AnotherCounter SpreadCounters Monstrosity Tap SkipNextUntap Attach Unattach "
    "GainLife LoseLife SetLife ExchangeLife Apply EndThisEffect EndEffects Designate Suspect "
    "BecomeSaddled RemoveFromCombat RollDie ChangeSpeed EnterTapped EnterWithCounters "
    "EnterWithFewer AmountInstead Redirect SpendShield LinkExiled ExileAfterward OnceMoved "
    "OnceDealt ChangeTargets EndTurn Prepare EnterPrepared WinGame LoseGame DrawGame "
    "MayCastBy Earmark EnterChanged "
    # Costs
    "PayLife PayCounters PayByAddingCounters PayByDoing PayWithPower PayForTarget PayEither "
    "PayByChoosing PayCountersFrom PayByExilingTotal Behold MoreMana NoteGranter "
    "PayInstead PayToReduce Discount PayOwnManaCost "
    # Rewrites
    "Instead Modify Prevent Regenerate AfterDamage GuardedByCounter "
    # Changes
    "Lose Boost SetSize SwitchSize SetColors CannotHave GainWardingProtection "
    # Selectors
    "Source You Opponents EachPlayer ActivePlayer DefendingPlayer Targeted FromEvent Noted HostOf "
    "ControllerOf OwnerOf Those AsTheyAre Together Pick EverySeat InSeat Surplus CounterBearer "
    "InvolvedThisTurn NotedInCasting TargetsOf SourceOf PairedWith StartingPlayer MostVoted "
    "Neighbor RingBearer AsPlayed Granter AttachmentsOf StartingWithYou InChosenOrder FoeOf "
    # Rule changes
    "Toll DoesNotTrigger CantGetCounters CrewsAs CostFloor OnlyManaFrom"
)
# They do so any number of times.
REPEATING = names("Repeat RepeatWhile FlipCoin Vote ShareOut")
# They bring about no other creature's death, but for what the words in them do.
SPARING = names(
    "Nothing Sequence If OnlyIf May MayPay Noting Naming Afterwards Perform Announce WhenYouDo "
    "ForEach ForEachAtOnce Repeat Note NoteNumber Forget ForgetChoice CountUse Choose ChooseWord "
    "ChooseName ChooseOption Reveal LookAt Discard Draw Mill Scry Surveil Shuffle Search GainLife "
    "LoseLife AddMana Counter Tap Untap Attach Apply Enact Establish EnterTapped "
    "Instead Modify AmountInstead PayLife PayFromLibrary PayByDoing PayCounters Behold Discount"
)

_RULE_BEGINNINGS = ("cant_", "must_", "min_", "max_", "attack", "block", "ignores_")
_RULES = names(
    "has_flash_timing hexproof_from protection doesnt_untap may_stay_tapped no_hand_limit "
    "hand_limit hand_limit_change damage_by_toughness toxic goaded extra_blocks untap_limit "
    "keeps_damage assigns_no_damage may_ignore_blockers crew_power activates_as_instant "
    "may_look_at search_depth survives_without_life damaged_as_by_infect"
)

# An opponent who does nothing causes none of these events.
DEEDS = names("cast play_land activate attack block tap_for_mana")
# Replacing one of these events gains nothing, unless what is done instead does.
REPLACEABLE = names(
    "move destroy damage gain_life lose_life add_counters remove_counters lose_game"
)


def is_harmless_rule(rule: str) -> bool:
    return rule.startswith(_RULE_BEGINNINGS) or rule in _RULES
