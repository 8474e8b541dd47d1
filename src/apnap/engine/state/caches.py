"""What has changed since it was last looked at, and what is known until something does.

The caches are journaled like the rest, so they stay right through an undo. None of them changes
which options there are, or their order.
"""

from __future__ import annotations

from typing import Final, cast

from librt.vecs import vec
from mypy_extensions import i32, i64

from apnap.engine.state import layout as at
from apnap.engine.state.choice import ONLY_PASSING
from apnap.engine.state.flags import CHECK_DURATIONS, REFRESH, RELAYER
from apnap.engine.state.inputs import UNTRACKED
from apnap.engine.state.means import Means
from apnap.engine.state.records import Details
from apnap.engine.state.roster import Roster
from apnap.engine.state.settings import Settings
from apnap.engine.state.store import Store
from apnap.engine.state.traits import Traits

# Facts about a player, as the bit for seat 0.
IDLE: Final = 1  # they have nothing to do at instant speed
_LISTED: Final = 1 << 8  # what they can do at instant speed has been kept
NOTHING_ELSEWHERE: Final = 1 << 16  # no card off the battlefield has a way of its own to be used
# Facts about the game, which are asked of seat 0.
NO_SPLIT_SECOND: Final = 1 << 24  # on the stack
IDLE_IN_MAIN_PHASE: Final = 1 << 25  # the active player has nothing to do at sorcery speed either
_MAIN_LISTED: Final = 1 << 26  # what they can do at sorcery speed has been kept
_OF_MAIN_PHASE: Final = IDLE_IN_MAIN_PHASE | _MAIN_LISTED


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
        return self._chores & chores != 0

    def add_chore(self, chores: i64) -> None:
        self._chores |= chores

    def clear_chore(self, chores: i64) -> None:
        self._chores &= ~chores

    def note_change(self, inputs: i64) -> None:
        """Have the effects and options that read any of these inputs looked at again."""
        if (self._roster.inputs | self._watched) & inputs:
            self._follow_change(inputs)

    def _follow_change(self, inputs: i64) -> None:
        if self._roster.layer_inputs & inputs:
            self.add_chore(RELAYER)
        if self._roster.duration_inputs & inputs:
            self.add_chore(CHECK_DURATIONS)
        self.forget_actions_that_read(inputs)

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
        return self._known & fact << player != 0

    def learn(self, facts: i64, player: i64) -> None:
        self._known |= facts << player

    def forget_facts(self) -> None:
        self._known = self._watched = 0

    def wake_players(self) -> None:
        """Something has happened, of whatever kind."""
        self._known &= ~_OF_MAIN_PHASE
        self.forget_actions_that_read(UNTRACKED)

    def known_quick_actions(self, player: i64) -> list[int] | None:
        if not self.knows(_LISTED, player):
            is_implied = self.knows(_MAIN_LISTED, 0) and player == self._active_player
            return self._quick_among_main(player) if is_implied else None
        if self.knows(IDLE, player):
            return ONLY_PASSING
        return cast("list[int]", self._records[at.QUICK_ACTIONS + player * at.PLAYER_RECORDS])

    def keep_quick_actions(self, player: i64, actions: list[int], inputs: i64) -> None:
        """They hold until one of the inputs changes, or the player's hand or means do."""
        if len(actions) > 1:
            self._put_record(at.QUICK_ACTIONS + player * at.PLAYER_RECORDS, actions)
        self._put(at.GAME_WIDTH + player * at.PLAYER_WIDTH + at.LIST_INPUTS, inputs)
        self._watched |= inputs
        self._known &= ~(IDLE << player)
        self.learn(_LISTED | IDLE if len(actions) == 1 else _LISTED, player)

    def known_main_actions(self) -> list[int] | None:
        if not self.knows(_MAIN_LISTED, 0):
            return None
        return cast("list[int]", self._records[at.MAIN_ACTIONS])

    def keep_main_actions(self, actions: list[int], quick_places: i64, inputs: i64) -> None:
        """They hold until anything happens. `quick_places` is a bit set, or 0 if it is unknown."""
        self._put_record(at.MAIN_ACTIONS, actions)
        self._put(at.QUICK_AMONG_MAIN, quick_places)
        player = self._active_player
        if not self.knows(_LISTED, player):
            self._put(at.GAME_WIDTH + player * at.PLAYER_WIDTH + at.LIST_INPUTS, inputs)
        self.learn(_OF_MAIN_PHASE if len(actions) == 1 else _MAIN_LISTED, 0)

    def _quick_among_main(self, player: i64) -> list[int] | None:
        places = self._get(at.QUICK_AMONG_MAIN)
        if not places:
            return None
        actions = cast("list[int]", self._records[at.MAIN_ACTIONS])
        if places + 1 != 1 << len(actions):
            actions = [actions[place] for place in range(i64(len(actions))) if places >> place & 1]
        inputs = self._get(at.GAME_WIDTH + player * at.PLAYER_WIDTH + at.LIST_INPUTS)
        self.keep_quick_actions(player, actions, inputs)
        return actions

    def forget_actions(self, player: i64) -> None:
        self._known &= ~((_LISTED | IDLE) << player | _MAIN_LISTED)

    def forget_actions_if_any(self, player: i64) -> None:
        """They have less to act with, which gives an idle player nothing new to do."""
        if not self.knows(IDLE, player):
            self.forget_actions(player)

    def forget_actions_that_read(self, changed: i64) -> None:
        if self._watched & changed:
            self._forget_readers(changed)

    def _forget_readers(self, changed: i64) -> None:
        self._watched = 0
        for player in range(self.player_count):
            inputs = self._get(at.GAME_WIDTH + player * at.PLAYER_WIDTH + at.LIST_INPUTS)
            if inputs & changed:
                self.forget_actions(player)
            elif self.knows(_LISTED, player):
                self._watched |= inputs

    def known_means(self, player: i64) -> Means | None:
        means = self._records[at.MEANS + player * at.PLAYER_RECORDS]
        return means if isinstance(means, Means) else None

    def keep_means(self, player: i64, means: Means) -> None:
        self._put_record(at.MEANS + player * at.PLAYER_RECORDS, means)

    def forget_means(self, player: i64) -> None:
        self._drop_means(player)
        self.forget_actions(player)

    def _drop_means(self, player: i64) -> None:
        self._put_record(at.MEANS + player * at.PLAYER_RECORDS, None)

    def forget_all_means(self) -> None:
        for player in range(self.player_count):
            self.forget_means(player)

    def board_changed(self, controller: i64, is_of_use: bool) -> None:
        """A permanent has entered, left or changed. It is of use if it has anything to activate."""
        if is_of_use:
            self.forget_means(controller)
        for player in range(self.player_count):
            means = self.known_means(player)
            if means is not None and means.reads_board:
                self.forget_means(player)
