"""What has changed since it was last looked at, and what is known until something does.

The caches are journaled like the rest, so they stay right through an undo. None of them changes
which options there are, or their order.
"""

from __future__ import annotations

from typing import Final, cast

from librt.vecs import vec
from mypy_extensions import i32, i64

from apnap.engine.state import layout as at
from apnap.engine.state.flags import CHECK_DURATIONS, REFRESH, RELAYER
from apnap.engine.state.inputs import UNTRACKED
from apnap.engine.state.means import Means
from apnap.engine.state.records import Details
from apnap.engine.state.roster import Roster
from apnap.engine.state.settings import Settings
from apnap.engine.state.store import Store
from apnap.engine.state.traits import Traits

# Facts about a player, as the bit for seat 0. These hold for now, until anything changes.
IDLE: Final = 1  # they have nothing to do at instant speed
IDLE_IN_MAIN_PHASE: Final = 1 << 8  # nor at sorcery speed
_LISTED: Final = 1 << 16  # what they can do at instant speed has been kept
# These hold until something bears on them.
DESTITUTE: Final = 1  # they have nothing at instant speed that they might afford
NOTHING_ELSEWHERE: Final = 1 << 8  # no card off the battlefield has a way of its own to be used
NO_SPLIT_SECOND: Final = 1 << 16  # on the stack, so only seat 0's bit is used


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

    def knows_for_now(self, fact: i64, player: i64) -> bool:
        return self._get(at.KNOWN_FOR_NOW) & fact << player != 0

    def learn_for_now(self, facts: i64, player: i64) -> None:
        self._put(at.KNOWN_FOR_NOW, self._get(at.KNOWN_FOR_NOW) | facts << player)

    def wake_players(self) -> None:
        self._put(at.KNOWN_FOR_NOW, 0)

    def known_quick_actions(self, player: i64) -> list[int] | None:
        if not self.knows_for_now(_LISTED, player):
            return None
        return cast("list[int]", self._records[at.QUICK_ACTIONS + player * at.PLAYER_RECORDS])

    def keep_quick_actions(self, player: i64, actions: list[int]) -> None:
        self._put_record(at.QUICK_ACTIONS + player * at.PLAYER_RECORDS, actions)
        self.learn_for_now(_LISTED, player)

    def knows(self, fact: i64, player: i64) -> bool:
        return self._get(at.KNOWN) & fact << player != 0

    def learn(self, facts: i64, player: i64) -> None:
        self._put(at.KNOWN, self._get(at.KNOWN) | facts << player)

    def unlearn(self, facts: i64, player: i64) -> None:
        self._put(at.KNOWN, self._get(at.KNOWN) & ~(facts << player))

    def forget_facts(self) -> None:
        self._put(at.KNOWN, 0)
        self.wake_players()

    def known_means(self, player: i64) -> Means | None:
        means = self._records[at.MEANS + player * at.PLAYER_RECORDS]
        return means if isinstance(means, Means) else None

    def keep_means(self, player: i64, means: Means) -> None:
        self._put_record(at.MEANS + player * at.PLAYER_RECORDS, means)

    def forget_means(self, player: i64) -> None:
        self._lessen_means(player)
        self.unlearn(DESTITUTE, player)

    def _lessen_means(self, player: i64) -> None:
        self._put_record(at.MEANS + player * at.PLAYER_RECORDS, None)

    def forget_all_means(self) -> None:
        for player in range(self.player_count):
            self.forget_means(player)

    def _board_changed(self, controller: i64, is_of_use: bool) -> None:
        """A permanent has entered or left. One is of use if it has anything to activate."""
        if is_of_use:
            self.forget_means(controller)
        for player in range(self.player_count):
            means = self.known_means(player)
            if means is not None and means.reads_board:
                self.forget_means(player)
