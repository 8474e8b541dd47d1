"""The beat. Every duration is a share of one, so the rate of ticks alone sets the game's pace."""

from typing import Final, final

BEAT: Final = 320  # ticks
TICKS_A_SECOND: Final = 20  # at the usual pace
MOST_BEATS: Final = 60

OPEN_TICKS: Final = BEAT * 5 // 8
BLOCK_TICKS: Final = BEAT // 4
TICKS_AN_ATTACK: Final = BEAT // 32  # more for blocks, for each attack beyond the usual
USUAL_ATTACKS: Final = 4
MOST_BLOCK_TICKS: Final = BEAT * 3 // 8
TRICK_TICKS: Final = BEAT * 3 // 32
MOST_TRICK_TICKS: Final = 3 * TRICK_TICKS
DAMAGE_TICKS: Final = BEAT // 32
FIRST_STRIKE_LEAD: Final = BEAT // 64

INPUT_DELAY: Final = BEAT // 80
SLOW_CHANNEL: Final = BEAT // 8
QUICK_CHANNEL: Final = BEAT // 16
PATIENCE: Final = BEAT // 4  # with a question
MARCH_TICKS: Final = BEAT * 3 // 10  # in which a unit covers all its hexes of a beat

OPEN: Final = 0
BLOCKS: Final = 1
TRICKS: Final = 2
DAMAGE: Final = 3
PHASE_NAMES: Final[tuple[str, ...]] = ("open", "blocks", "tricks", "damage")


@final
class Clock:
    """`tick` is the one to be run next. The other ticks are where this beat's phases begin."""

    def __init__(self) -> None:
        self.tick = 0
        self.beat = 0
        self.phase = OPEN
        self.began = 0
        self.reveal = 0
        self.tricks = 0
        self.damage = 0
        self.end = 0

    def begin_beat(self) -> None:
        self.beat += 1
        self.phase = OPEN
        self.began = self.tick
        self.reveal = self.tick + OPEN_TICKS
        self.make_room_for(0)

    def make_room_for(self, attacks: int) -> None:
        """The beat grows by what the blocks need besides, so they never squeeze out the tricks."""
        more = TICKS_AN_ATTACK * max(attacks - USUAL_ATTACKS, 0)
        self.tricks = self.reveal + min(BLOCK_TICKS + more, MOST_BLOCK_TICKS)
        self._put_damage_at(self.tricks + TRICK_TICKS)

    def leave_time_to_answer(self) -> None:
        """After a trick, as far as the limit on the phase allows."""
        wanted = max(self.damage, self.tick + TRICK_TICKS)
        self._put_damage_at(min(wanted, self.tricks + MOST_TRICK_TICKS))

    def _put_damage_at(self, tick: int) -> None:
        self.damage = tick
        self.end = tick + DAMAGE_TICKS
