"""What has changed since it was last looked at, and what is known until something does.

The caches are journaled like the rest, so they stay right through an undo. None of them changes
which options there are, or their order.
"""

from __future__ import annotations

from typing import Final

from librt.vecs import vec
from mypy_extensions import i32, i64

from apnap.engine.state import layout as at
from apnap.engine.state.flags import CHECK_DURATIONS, REFRESH, RELAYER
from apnap.engine.state.inputs import UNTRACKED
from apnap.engine.state.means import Means
from apnap.engine.state.records import Details
from apnap.engine.state.roster import Roster
from apnap.engine.state.settings import MOST_PLAYERS, Settings
from apnap.engine.state.store import Store
from apnap.engine.state.traits import Traits

# What can be known of a player, as the bit for seat 0.
IDLE: Final = 1  # they have nothing to do at instant speed
IDLE_IN_MAIN_PHASE: Final = 1 << MOST_PLAYERS  # nor at sorcery speed
NOTHING_ELSEWHERE: Final = 1 << 2 * MOST_PLAYERS  # no card off the battlefield has a way of its own
NO_SPLIT_SECOND: Final = 1 << 3 * MOST_PLAYERS  # on the stack, which is the same for all seats
_IDLENESS: Final = NOTHING_ELSEWHERE - 1


class Caches(Store):
    def __init__(
        self,
        settings: Settings,
        ints: vec[i32],
        traits: vec[Traits],
        details: vec[Details],
        records: list[object],
    ) -> None:
        super().__init__(ints, traits, details, records)
        self.settings = settings
        self.player_count: i64 = settings.player_count

    # Chores

    def has_chore(self, chores: i64) -> bool:
        return self._get(at.CHORES) & chores != 0

    def add_chore(self, chores: i64) -> None:
        self._put(at.CHORES, self._get(at.CHORES) | chores)

    def clear_chore(self, chores: i64) -> None:
        self._put(at.CHORES, self._get(at.CHORES) & ~chores)

    def note_change(self, inputs: i64) -> None:
        """Have the effects that read any of these inputs looked at again."""
        if self._roster.inputs & inputs:
            self.add_chore(RELAYER if self._roster.layer_inputs & inputs else CHECK_DURATIONS)

    def may_be_stale(self) -> bool:
        """Whether some effect has to be looked at again."""
        return self.has_chore(REFRESH) or self._roster.inputs & UNTRACKED != 0

    # The roster

    def roster(self) -> Roster:
        return self._roster

    def set_roster(self, roster: Roster) -> None:
        self._put_record(at.ROSTER, roster)
        self._roster = roster

    # What players can do

    def knows(self, fact: i64, player: i64) -> bool:
        return self._get(at.KNOWN) & fact << player != 0

    def learn(self, facts: i64, player: i64) -> None:
        self._put(at.KNOWN, self._get(at.KNOWN) | facts << player)

    def wake_players(self) -> None:
        self._put(at.KNOWN, self._get(at.KNOWN) & ~_IDLENESS)

    def forget_facts(self) -> None:
        self._put(at.KNOWN, 0)

    def known_means(self, player: i64) -> Means | None:
        means = self._records[at.MEANS + player]
        return means if isinstance(means, Means) else None

    def keep_means(self, player: i64, means: Means) -> None:
        self._put_record(at.MEANS + player, means)

    def forget_means(self, player: i64) -> None:
        self._put_record(at.MEANS + player, None)

    def forget_all_means(self) -> None:
        for player in range(self.player_count):
            self.forget_means(player)

    def _board_changed(self, controller: i64) -> None:
        for player in range(self.player_count):
            means = self.known_means(player)
            if means is not None and (player == controller or means.reads_board):
                self.forget_means(player)
