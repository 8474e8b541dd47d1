"""A game: its players, its turn, the effects in force, and the step being run."""

from __future__ import annotations

from typing import Final, cast, final

from librt.vecs import vec
from mypy_extensions import i32, i64

from apnap.engine.state import layout as at
from apnap.engine.state.abilities import Spell
from apnap.engine.state.card import PLAYER_CARD
from apnap.engine.state.choice import Bookmark, Choice, Policy, Redraw, UniformPolicy
from apnap.engine.state.context import Context
from apnap.engine.state.event import MOVE, Event, facets_of_move
from apnap.engine.state.flags import (
    CHECK_PLAYERS,
    CONCESSION,
    ENLIST,
    LOST,
    OVER,
    PAYS_MANUALLY,
    RELAYER,
    STACK_TRIGGERS,
)
from apnap.engine.state.inputs import LIFE, TURN, UNTRACKED
from apnap.engine.state.mana_cost import mana_of
from apnap.engine.state.records import Active, Chain, Details, RestrictedMana, unchain
from apnap.engine.state.roster import EMPTY_ROSTER, Bearer
from apnap.engine.state.settings import MANUAL_MANA, Settings
from apnap.engine.state.store import blank_details, blank_traits, zeros
from apnap.engine.state.terms import MANA_TYPES, NOBODY, PAST, PLAYERS, bounded, count_bits
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Word
from apnap.engine.state.zones import Zones

# The summary has the seats that have lost as its lowest bits, and then which records are not empty.
_LOSERS: Final = 0xFF
_WITHDRAWN: Final = 1 << 8
_EXTRA_STEPS: Final = 1 << 9

_SPARE_ROWS: Final = 6  # for abilities on the stack, and last known information


@final
class State(Zones):
    """All of one game.

    The attributes are the step in progress, which is no part of the position: where it began in
    the journal, the answers given in it so far, and the choice that it is paused at.
    """

    def __init__(
        self,
        settings: Settings,
        ints: vec[i32],
        traits: vec[Traits],
        details: vec[Details],
        records: list[object],
        bearers: list[Bearer | None],
    ) -> None:
        super().__init__(settings, ints, traits, details, records)
        self.bearers = bearers  # a cache whose entries say when they hold, so clones share it
        self.has_read_step = False  # tells whether a result may change with the passing of a step
        self.checkpoint: i64 = 0
        self.answers: list[int] = []
        self.answers_used: i64 = 0
        self.redraws: tuple[Redraw, ...] = ()
        self.redraws_used: i64 = 0
        self.choice: Choice | None = None
        self.is_mid_step = False
        self.bookmark: Bookmark | None = None
        self.can_pause = True  # if not, no step is run twice and its answers need no keeping
        self.policies: list[Policy | None] | None = None
        self.sampler: UniformPolicy | None = None  # if that is every seat's, and nothing can pause
        self.replacing: tuple[Active, ...] = ()  # CR 614.5
        self.drafted: list[int] | None = None  # while layers are being applied
        self._proposal: Context | None = None  # while filters are judging it
        self.depth: i64 = 0  # of effects set off inside other effects
        self.entering: i64 = NOBODY  # the object whose move replacement effects are looking at
        self.resolving: i64 = NOBODY  # a reference to the spell or ability that is resolving

    def clone(self) -> State:
        """An independent copy with no policies and no observer. It can undo only its own step."""
        twin = State(
            self.settings,
            self._ints[:],
            self._traits[:],
            self._details[:],
            self._records.copy(),
            self.bearers,
        )
        twin._copy_registers(self)
        twin.choice = self.choice
        if self.is_mid_step:
            twin.is_mid_step = True
            twin._take_journal(self, self.checkpoint)
            twin.answers = self.answers.copy()
            twin.redraws = self.redraws
        return twin

    def place_bookmark(self, bookmark: Bookmark) -> None:
        if self.is_journaling:
            bookmark.mark = self.mark()
            bookmark.answers_used = self.answers_used
            self.bookmark = bookmark

    # Spells and abilities that are only proposed

    def propose(self, play: Context | None) -> Context | None:
        """Have filters judge a source as this play. The caller proposes what is returned again."""
        outer = self._proposal
        self._proposal = play
        return outer

    def proposal_of(self, entity: i64) -> Context | None:
        play = self._proposal
        return play if play is not None and play.source == self.ref(entity) else None

    def spell_play(self, entity: i64) -> Context | None:
        """How an object is being cast, or was."""
        play = self.proposal_of(entity)
        return play if play is not None and isinstance(play.ability, Spell) else self.play(entity)

    # The turn

    def turn(self) -> i64:
        return self._get(at.TURN)

    def step(self) -> i64:
        self.has_read_step = True
        return self._step

    def set_step(self, step: i64) -> None:
        self._step = step

    def active_player(self) -> i64:
        return self._active_player

    def is_active(self, player: i64) -> bool:
        return player == self._active_player or self.settings.shares_turn

    def set_active_player(self, player: i64) -> None:
        """In a shared turn: whose part of it is being played."""
        self._active_player = player

    def turn_order(self) -> i64:
        return self._get(at.TURN_ORDER)

    def starting_player(self) -> i64:
        return self._get(at.STARTING_PLAYER)

    def set_starting_player(self, player: i64) -> None:
        self._put(at.STARTING_PLAYER, player)
        self._active_player = player

    def start_turn(self, turn: i64, player: i64, is_extra: bool) -> None:
        self._put(at.TURN, turn)
        self._active_player = player
        if not is_extra:
            self._put(at.TURN_ORDER, player)
        self._put(at.RESOLUTIONS, 0)
        self._put_record(at.TURN_LOG, None)
        self.note_change(TURN)
        for seat in range(self.player_count):
            block = at.GAME_WIDTH + seat * at.PLAYER_WIDTH
            self._clear(block + at.TALLIES, block + at.PLAYER_WIDTH)

    def skip_in_turn_order(self, player: i64) -> None:
        self._put(at.TURN_ORDER, player)

    def extra_turns(self) -> tuple[int, ...]:
        """Whose they are. The last is taken first (CR 500.7)."""
        return cast("tuple[int, ...]", self._records[at.EXTRA_TURNS])

    def set_extra_turns(self, players: tuple[int, ...]) -> None:
        self._put_record(at.EXTRA_TURNS, players)

    def extra_steps(self) -> tuple[int, ...]:
        """The first steps of the phases that come after this one, out of the usual order."""
        self.has_read_step = True
        return cast("tuple[int, ...]", self._records[at.EXTRA_STEPS])

    def set_extra_steps(self, steps: tuple[int, ...]) -> None:
        self._put_record(at.EXTRA_STEPS, steps)
        self._sum_up(_EXTRA_STEPS, len(steps) > 0)

    def has_extra_steps(self) -> bool:
        return self._summary & _EXTRA_STEPS != 0

    def _sum_up(self, bit: i64, is_set: bool) -> None:
        self._summary = self._summary | bit if is_set else self._summary & ~bit

    def fixed_results(self) -> tuple[tuple[int, int], ...]:
        """Whose next coins and dice will show what, as far as a tool has fixed that."""
        return cast("tuple[tuple[int, int], ...]", self._records[at.FIXED_RESULTS])

    def set_fixed_results(self, results: tuple[tuple[int, int], ...]) -> None:
        self._put_record(at.FIXED_RESULTS, results)

    def tool_record(self) -> object:
        """Something immutable of a tool's own, which is undone and cloned with the game."""
        return self._records[at.TOOL_RECORD]

    def set_tool_record(self, record: object) -> None:
        self._put_record(at.TOOL_RECORD, record)

    def stage(self) -> i64:
        return self._stage

    def set_stage(self, stage: i64) -> None:
        if self.stage() != OVER:
            self._stage = stage

    def priority(self) -> i64:
        return self._priority

    def passes(self) -> i64:
        return self._passes

    def set_priority(self, player: i64, passes: i64) -> None:
        self._priority = player
        self._passes = passes

    def cursor(self) -> i64:
        return self._get(at.CURSOR)

    def set_cursor(self, card: i64) -> None:
        self._put(at.CURSOR, card)

    def has_step_flag(self, flag: i64) -> bool:
        return self._step_flags & flag != 0

    def set_step_flag(self, flag: i64, is_set: bool) -> None:
        flags = self._step_flags
        self._step_flags = flags | flag if is_set else flags & ~flag

    def count_resolutions(self, more: i64) -> i64:
        count = self._get(at.RESOLUTIONS) + more
        self._put(at.RESOLUTIONS, count)
        return count

    def withdrawn(self) -> tuple[int, ...]:
        """The actions that were tried with this priority and had to be reversed (CR 733)."""
        return cast("tuple[int, ...]", self._records[at.WITHDRAWN])

    def set_withdrawn(self, actions: tuple[int, ...]) -> None:
        self._put_record(at.WITHDRAWN, actions)
        self._sum_up(_WITHDRAWN, len(actions) > 0)

    def has_withdrawn(self) -> bool:
        return self._summary & _WITHDRAWN != 0

    def is_calm(self) -> bool:
        """Whether nothing is due before a player gets priority."""
        if self._chores or self._summary & _LOSERS or self._step_flags & CONCESSION:
            return False
        return not self._roster.is_restless

    # The end

    def is_over(self) -> bool:
        return self.stage() == OVER

    def winner(self) -> i64:
        return self._get(at.WINNER)

    def ending(self) -> i64:
        return self._get(at.ENDING)

    def end_game(self, winner: i64, ending: i64) -> None:
        if not self.is_over():
            self._put(at.WINNER, winner)
            self._put(at.ENDING, ending)
            self._stage = OVER

    # Players

    def _player_field(self, player: i64, field: i64) -> i64:
        return self._get(at.GAME_WIDTH + player * at.PLAYER_WIDTH + field)

    def _set_player_field(self, player: i64, field: i64, value: i64) -> None:
        self._put(at.GAME_WIDTH + player * at.PLAYER_WIDTH + field, value)

    def life(self, player: i64) -> i64:
        return self._player_field(player, at.LIFE)

    def set_life(self, player: i64, life: i64) -> None:
        self._set_player_field(player, at.LIFE, bounded(life))
        self.note_change(LIFE)
        if life <= 0:
            self.add_chore(CHECK_PLAYERS)

    def has_player_flag(self, player: i64, flag: i64) -> bool:
        return self._player_field(player, at.PLAYER_FLAGS) & flag != 0

    def set_player_flag(self, player: i64, flag: i64, is_set: bool) -> None:
        flags = self._player_field(player, at.PLAYER_FLAGS)
        self._set_player_field(player, at.PLAYER_FLAGS, flags | flag if is_set else flags & ~flag)

    def has_lost(self, player: i64) -> bool:
        return self._summary >> player & 1 != 0

    def remove_player(self, player: i64) -> None:
        self.set_player_flag(player, LOST, True)
        self._sum_up(1 << player, True)
        self._set_field(player, at.ZONE, PAST)
        self.forget_facts()

    def next_player(self, player: i64) -> i64:
        """The next in turn order who is still in the game."""
        other = self._next_seat(player)
        while self.has_lost(other) and other != player:
            other = self._next_seat(other)
        return other

    def _next_seat(self, seat: i64) -> i64:
        return seat + 1 if seat + 1 < self.player_count else i64(0)

    def players(self) -> list[int]:
        """Those still in the game, in APNAP order (CR 101.4)."""
        players = []
        player = self.active_player()
        while True:
            if not self.has_lost(player):
                players.append(player)
            player = self._next_seat(player)
            if player == self.active_player():
                return players

    def players_left(self) -> i64:
        return self.player_count - count_bits(self._summary & _LOSERS)

    def opponents(self, player: i64) -> list[int]:
        return [other for other in self.players() if other != player]

    def tally(self, player: i64, tally: i64) -> i64:
        return self._player_field(player, at.TALLIES + tally)

    def add_to_tally(self, player: i64, tally: i64, amount: i64) -> i64:
        total = bounded(self.tally(player, tally) + amount)
        self._set_player_field(player, at.TALLIES + tally, total)
        return total

    def mulligans(self, player: i64) -> i64:
        return self._player_field(player, at.MULLIGANS)

    def set_mulligans(self, player: i64, count: i64) -> None:
        self._set_player_field(player, at.MULLIGANS, count)

    def turns_taken(self, player: i64) -> i64:
        """The turn in progress included."""
        return self._player_field(player, at.TURNS_TAKEN)

    def set_turns_taken(self, player: i64, count: i64) -> None:
        self._set_player_field(player, at.TURNS_TAKEN, count)

    def turns_to_skip(self, player: i64) -> i64:
        return self._player_field(player, at.TURNS_TO_SKIP)

    def set_turns_to_skip(self, player: i64, count: i64) -> None:
        self._set_player_field(player, at.TURNS_TO_SKIP, bounded(count))

    # Mana pools

    def mana_mode(self, player: i64) -> i64:
        is_manual = self.has_player_flag(player, PAYS_MANUALLY)
        return i64(MANUAL_MANA) if is_manual else self.settings.mana_mode

    def pool_total(self, player: i64) -> i64:
        """How much mana is in the pool, restricted mana included."""
        return self._player_field(player, at.POOL_TOTAL)

    def has_unspent_mana(self) -> bool:
        for player in range(self.player_count):
            if self.pool_total(player):
                return True
        return False

    def pool_count(self, player: i64, mana_type: i64) -> i64:
        return self._player_field(player, at.POOL + mana_type)

    def pool(self, player: i64) -> i64:
        """The unrestricted mana, as an amount of mana."""
        mana: i64 = 0
        if self.pool_total(player):
            for mana_type in range(i64(MANA_TYPES)):
                mana |= mana_of(mana_type, self.pool_count(player, mana_type))
        return mana

    def change_pool(self, player: i64, mana_type: i64, change: i64) -> None:
        count = bounded(self.pool_count(player, mana_type) + change)
        self._set_player_field(player, at.POOL + mana_type, count)
        self._set_player_field(player, at.POOL_TOTAL, bounded(self.pool_total(player) + change))
        self.forget_means(player)

    def restricted_mana(self) -> tuple[RestrictedMana, ...]:
        return cast("tuple[RestrictedMana, ...]", self._records[at.RESTRICTED_MANA])

    def set_restricted_mana(
        self, pools: tuple[RestrictedMana, ...], player: i64, change: i64
    ) -> None:
        """Replace the restricted mana, which changes how much `player` has by `change`."""
        self._put_record(at.RESTRICTED_MANA, pools)
        self._set_player_field(player, at.POOL_TOTAL, self.pool_total(player) + change)
        self.forget_means(player)

    def empty_pools(self) -> bool:
        """CR 106.4. Says whether any mana was lost."""
        had_mana = False
        for player in range(self.player_count):
            if self.pool_total(player):
                had_mana = True
                for field in range(at.POOL, at.POOL_TOTAL + 1):
                    self._set_player_field(player, field, 0)
        if had_mana:
            self._put_record(at.RESTRICTED_MANA, ())
            self.forget_all_means()
        return had_mana

    # Effects, triggers and events

    def lasting(self) -> tuple[Active, ...]:
        return cast("tuple[Active, ...]", self._records[at.LASTING])

    def set_lasting(self, effects: tuple[Active, ...], alters_layers: bool = True) -> None:
        self._put_record(at.LASTING, effects)
        self.add_chore(RELAYER if alters_layers else ENLIST)

    def draft(self, entity: i64) -> Traits:
        """The characteristics that the layer system is working out, to be changed in place."""
        traits = self.traits(entity).copy()
        self.alter(entity, traits)
        return traits

    def alter(self, entity: i64, traits: Traits) -> None:
        """Have the layer system go on from these characteristics."""
        if self._traits[entity] is traits:
            return
        if self._traits[entity] is self._details[entity].base:
            assert self.drafted is not None, "only the layer system changes characteristics"
            self.drafted.append(entity)
        self.set_traits(entity, traits)

    def add_waiting_trigger(self, ctx: Context) -> None:
        waiting = cast("Chain | None", self._records[at.WAITING_TRIGGERS])
        self._put_record(at.WAITING_TRIGGERS, Chain(waiting, ctx))
        self.add_chore(STACK_TRIGGERS)

    def waiting_triggers(self) -> list[Context]:
        waiting = cast("Chain | None", self._records[at.WAITING_TRIGGERS])
        return [cast(Context, record) for record in unchain(waiting)]

    def clear_waiting_triggers(self) -> None:
        self._put_record(at.WAITING_TRIGGERS, None)
        self.clear_chore(STACK_TRIGGERS)

    def log_event(self, event: Event) -> None:
        self._put_record(at.TURN_LOG, Chain(self.latest_logged(), event))
        self.note_change(UNTRACKED)

    def turn_log(self) -> list[Event]:
        """This turn's events of the kinds that some card looks back on."""
        self.has_read_step = True  # steps are among them
        return [cast(Event, record) for record in unchain(self.latest_logged())]

    def latest_logged(self) -> Chain | None:
        return cast("Chain | None", self._records[at.TURN_LOG])

    def note_use(self, word: Word) -> None:
        if self.observer is not None:
            self.observer.used(word)

    def is_heard(self, kind: i64) -> bool:
        """Whether anything would notice an event of this kind. If not, none need be made."""
        return self.may_trigger(kind) or self.is_recorded(kind)

    def is_heard_of(self, kind: i64, card: i64) -> bool:
        """The same, for an event whose `card` is known."""
        if self.may_trigger(kind):
            if self._roster.others_events >> kind & 1 or self.kit(card).own_events >> kind & 1:
                return True
        return self.is_recorded(kind)

    def may_trigger(self, kind: i64) -> bool:
        return self._roster.triggering_events >> kind & 1 != 0

    def is_recorded(self, kind: i64) -> bool:
        return self.settings.remembered_events >> kind & 1 != 0 or self.observer is not None

    def hears_move(self, origin: i64, destination: i64) -> bool:
        return self.may_trigger_on_move(origin, destination) or self.is_recorded(MOVE)

    def may_trigger_on_move(self, origin: i64, destination: i64) -> bool:
        return self._roster.triggering_facets & facets_of_move(1 << origin, 1 << destination) != 0

    def is_replaced(self, kind: i64) -> bool:
        return self._roster.replaced_events >> kind & 1 != 0

    def is_answered(self, question: i64) -> bool:
        """False means that nothing answers it."""
        return self._roster.answers(question)


def new_state(settings: Settings, card_count: i64, seed: int) -> State:
    """A game with its players and nothing else, with room for `card_count` cards."""
    players = settings.player_count
    rows = players + card_count + _SPARE_ROWS
    size = at.ROWS + rows * at.ROW_WIDTH
    records: list[object] = [(), None, None, (), (), (), (), (), EMPTY_ROSTER, (), None, None]
    records += [None] * (players * at.PLAYER_RECORDS)
    state = State(settings, zeros(size), blank_traits(rows), blank_details(rows), records, [])
    state.is_journaling = False
    state.seed_random(seed)
    state._put(at.WINNER, NOBODY)
    state._put(at.OBJECT_COUNT, players)
    for player in range(players):
        state._set_field(player, at.REF, player)
        state._set_field(player, at.OWNER, player)
        state._set_field(player, at.CONTROLLER, player)
        state._set_field(player, at.BASE_CONTROLLER, player)
        state._set_field(player, at.ZONE, PLAYERS)
        state.set_seen_by(player, state.every_seat())
        state.redefine(player, PLAYER_CARD)
    return state
