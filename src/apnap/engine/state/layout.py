"""Where each part of a game is kept. Only this package knows these offsets.

The integers are the game's own, a block for each seat, and then a row for each *entity*. Players
are the first entities, so a seat is an entity too. A *pile* is a zone as a doubly linked list of
rows. Entity 0 is a player and so in no pile, which lets 0 end a list.

A *reference* names an object for as long as it stays in its zone (CR 400.7): it is the entity's
number with a count of zone changes above it.
"""

from typing import Final

SEATS: Final = 8  # that there is room for
ENTITY_BITS: Final = 14
MOST_ENTITIES: Final = 1 << ENTITY_BITS
ENTITY_MASK: Final = MOST_ENTITIES - 1
REF_MASK: Final = (1 << 30) - 1

# A pile.
FIRST: Final = 0
LAST: Final = 1
SIZE: Final = 2
PILE_WIDTH: Final = 3

# The game.
TURN: Final = 0
STEP: Final = 1
ACTIVE_PLAYER: Final = 2
TURN_ORDER: Final = 3  # who had the last turn that was not an extra one
STARTING_PLAYER: Final = 4
STAGE: Final = 5  # what the game does next
PRIORITY: Final = 6
PASSES: Final = 7  # players who have passed in succession
CURSOR: Final = 8  # how far a declaration of attackers or blockers has got
STEP_FLAGS: Final = 9
RESOLUTIONS: Final = 10  # this turn
WINNER: Final = 11
ENDING: Final = 12
OBJECT_COUNT: Final = 13
CLOCK: Final = 14  # the last timestamp given out
RANDOM_KEY: Final = 15
RANDOM_COUNTER: Final = 17
SHARED_PILES: Final = 18  # the stack, the past and unused rows
CHORES: Final = 27  # what has changed since it was last looked at
KNOWN: Final = 28  # two caches: see `caches.py`
WATCHED: Final = 29
SUMMARY: Final = 30  # of other fields: see `state.py`
QUICK_AMONG_MAIN: Final = 31  # a cache
GAME_WIDTH: Final = 32

# A player.
PILES: Final = 0  # one for each zone that a player has
LIFE: Final = 21
POOL: Final = 22
POOL_TOTAL: Final = 28  # restricted mana included
PLAYER_FLAGS: Final = 29
MULLIGANS: Final = 30
TURNS_TO_SKIP: Final = 31
TURNS_TAKEN: Final = 32
LIST_INPUTS: Final = 33  # a cache
TALLIES: Final = 34
PLAYER_WIDTH: Final = 40

# An entity.
ROWS: Final = GAME_WIDTH + SEATS * PLAYER_WIDTH
REF: Final = 0
ZONE: Final = 1
PREVIOUS: Final = 2
NEXT: Final = 3
OWNER: Final = 4
CONTROLLER: Final = 5
BASE_CONTROLLER: Final = 6  # before any control-changing effect
FLAGS: Final = 7
SEEN_BY: Final = 8
TIMESTAMP: Final = 9
ARRIVED: Final = 10  # the turn in which it came to this zone
DAMAGE: Final = 11
HOST: Final = 12  # 1 + a reference to what it is attached to
FOE: Final = 13  # a reference to what it attacks or blocks
DEFENDER: Final = 14
POWER_BONUS: Final = 15  # from counters
TOUGHNESS_BONUS: Final = 16
EARLIER: Final = 17  # the row that holds its last known information
LEFT_ZONE: Final = 18  # of a row in the past
LAST_REF: Final = 19  # of an unused row
ROW_WIDTH: Final = 20

# The game's records. Each entity has two more, in tables of their own.
LASTING: Final = 0
WAITING_TRIGGERS: Final = 1
TURN_LOG: Final = 2
EXTRA_TURNS: Final = 3
EXTRA_STEPS: Final = 4
RESTRICTED_MANA: Final = 5
WITHDRAWN: Final = 6
ROAMERS: Final = 7  # a cache
ROSTER: Final = 8  # a cache
FIXED_RESULTS: Final = 9  # of coins and dice, set by a tool: no part of the position
MAIN_ACTIONS: Final = 10  # a cache
TOOL_RECORD: Final = 11  # no part of the position
MEANS: Final = 12  # two caches for each player, from here on
QUICK_ACTIONS: Final = 13
PLAYER_RECORDS: Final = 2
