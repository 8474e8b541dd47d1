"""The named bits and small codes that a game's integers hold."""

from typing import Final

# An object's status and marks.
TAPPED: Final = 1 << 0
SUMMONING_SICK: Final = 1 << 1  # not controlled continuously since the turn began (CR 302.6)
TOKEN: Final = 1 << 2
COPY: Final = 1 << 3  # a copy of a spell
ABILITY: Final = 1 << 4  # an ability on the stack
ATTACKING: Final = 1 << 5
BLOCKING: Final = 1 << 6
BLOCKED: Final = 1 << 7
STRUCK_FIRST: Final = 1 << 8  # CR 510.4
TOUCHED_BY_DEATH: Final = 1 << 9  # CR 704.5h
SKIPS_UNTAP: Final = 1 << 10  # during its controller's next untap step
ATTACKED_THIS_TURN: Final = 1 << 11
BLOCKED_THIS_TURN: Final = 1 << 12
DAMAGED_THIS_TURN: Final = 1 << 13
COMMANDER: Final = 1 << 14  # CR 903.3
FROM_OUTSIDE: Final = 1 << 15  # it began the game in a sideboard
PHASED_OUT: Final = 1 << 16  # its row waits in the past (CR 702.26b)
BLOCKS_SEVERAL: Final = 1 << 17
SADDLED: Final = 1 << 18  # CR 702.171b
UNPLACED: Final = 1 << 19  # in a library that KEEPS_ORDER, where a shuffle left it
CONJURED: Final = 1 << 20  # a card that came from no deck
BANDED: Final = 1 << 21  # CR 702.22c
STATUS_NAMES: Final[tuple[str, ...]] = (  # the flags that cards can ask about
    "tapped",
    "summoning_sick",
    "token",
    "copy",
    "ability",
    "attacking",
    "blocking",
    "blocked",
    "struck_first",
    "touched_by_death",
    "skips_untap",
    "attacked_this_turn",
    "blocked_this_turn",
    "damaged_this_turn",
    "commander",
    "from_outside",
    "phased_out",
    "blocks_several",
    "saddled",
)
FLAG_NAMES: Final[tuple[str, ...]] = (*STATUS_NAMES, "unplaced", "conjured", "banded")
COMBAT_FLAGS: Final = ATTACKING | BLOCKING | BLOCKED | STRUCK_FIRST | BLOCKS_SEVERAL | BANDED
TURN_FLAGS: Final = ATTACKED_THIS_TURN | BLOCKED_THIS_TURN | DAMAGED_THIS_TURN | SADDLED
CARD_FLAGS: Final = COMMANDER | FROM_OUTSIDE | CONJURED  # of the card itself, in whatever zone

# A player's marks.
LOST: Final = 1 << 0
DREW_FROM_NOTHING: Final = 1 << 1  # CR 704.5b
KEPT_HAND: Final = 1 << 2
BEING_SEARCHED: Final = 1 << 3  # whoever sees their library now does not see its order
CONCEDED: Final = 1 << 4  # and leaves as soon as the step in progress allows
PAYS_MANUALLY: Final = 1 << 5  # set by a tool, whatever the game's mana mode
KEEPS_ORDER: Final = 1 << 6  # set by a tool: see `library.shuffle_the_known`
PLAYER_FLAG_NAMES: Final[tuple[str, ...]] = (
    "lost",
    "drew_from_nothing",
    "kept_hand",
    "being_searched",
    "conceded",
    "pays_manually",
    "keeps_order",
)

# What is counted for each player in each turn.
LANDS_PLAYED: Final = 0
CARDS_DRAWN: Final = 1
SPELLS_CAST: Final = 2
LIFE_GAINED: Final = 3
LIFE_LOST: Final = 4
ATTACKERS_DECLARED: Final = 5
TALLY_NAMES: Final[tuple[str, ...]] = (
    "lands_played",
    "cards_drawn",
    "spells_cast",
    "life_gained",
    "life_lost",
    "attackers_declared",
)

# Marks on the step in progress.
HELD: Final = 1 << 0  # the next choice is offered even if a redraw left it one option
REPEAT_CLEANUP: Final = 1 << 1  # CR 514.3a
HAS_ATTACKERS: Final = 1 << 2  # this combat, CR 508.8
CONCESSION: Final = 1 << 3  # a player has conceded and has yet to leave
HAS_BANDS: Final = 1 << 4  # that have yet to be blocked
STEP_FLAG_NAMES: Final[tuple[str, ...]] = (
    "held",
    "repeat_cleanup",
    "has_attackers",
    "concession",
    "has_bands",
)

# Chores: work that a change has made necessary.
RELAYER: Final = 1 << 0
CHECK_PLAYERS: Final = 1 << 1
CHECK_PERMANENTS: Final = 1 << 2
CHECK_STRAYS: Final = 1 << 3  # a token or copy is where it cannot exist
STACK_TRIGGERS: Final = 1 << 4
CHECK_DURATIONS: Final = 1 << 5  # of lasting effects
ENLIST: Final = 1 << 6  # other abilities are in force, but the same continuous effects
ARRIVALS: Final = 1 << 7  # the layers have yet to reach some permanents, and nothing else is new
EVERY_CHORE: Final = (1 << 8) - 1
REFRESH: Final = RELAYER | CHECK_DURATIONS | ENLIST | ARRIVALS
STATE_CHECKS: Final = CHECK_PLAYERS | CHECK_PERMANENTS | CHECK_STRAYS
CHORE_NAMES: Final[tuple[str, ...]] = (
    "relayer",
    "check_players",
    "check_permanents",
    "check_strays",
    "stack_triggers",
    "check_durations",
    "enlist",
    "arrivals",
)

# Stages: what the game does next.
PLAY_OR_DRAW: Final = 0
MULLIGAN: Final = 1
BEGIN_STEP: Final = 2
ATTACKERS: Final = 3
BLOCKERS: Final = 4
SETTLE: Final = 5
HAVE_PRIORITY: Final = 6
RESOLVE_TOP: Final = 7
END_STEP: Final = 8
OVER: Final = 9
COMPANIONS: Final = 10
STAGE_NAMES: Final[tuple[str, ...]] = (
    "play_or_draw",
    "mulligan",
    "begin_step",
    "attackers",
    "blockers",
    "settle",
    "priority",
    "resolve",
    "end_step",
    "over",
    "companions",
)

# Why a game ended.
BY_LIFE: Final = 1
BY_EMPTY_LIBRARY: Final = 2
BY_POISON: Final = 3
BY_EFFECT: Final = 4
BY_CONCESSION: Final = 5
BY_TURN_LIMIT: Final = 6
BY_LOOP: Final = 7
BY_OBJECT_LIMIT: Final = 8
BY_COMMANDER_DAMAGE: Final = 9
# Those that a limit of apnap's brings about, and not the rules, as a bit set.
BY_A_LIMIT: Final = 1 << BY_TURN_LIMIT | 1 << BY_LOOP | 1 << BY_OBJECT_LIMIT
ENDING_NAMES: Final[tuple[str, ...]] = (
    "",
    "life",
    "empty_library",
    "poison",
    "effect",
    "concession",
    "turn_limit",
    "loop",
    "object_limit",
    "commander_damage",
)
