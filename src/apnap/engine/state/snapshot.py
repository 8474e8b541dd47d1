"""Reading a whole position out of a state by name, and building a state from one."""

from __future__ import annotations

from typing import Final, final

from mypy_extensions import i64

from apnap.engine.state import layout as at
from apnap.engine.state.context import Context
from apnap.engine.state.event import Event
from apnap.engine.state.flags import COPY, LOST, TALLY_NAMES
from apnap.engine.state.records import Active, Details, RestrictedMana
from apnap.engine.state.settings import Settings
from apnap.engine.state.state import State, new_state
from apnap.engine.state.terms import MANA_LETTERS, PAST, STACK, UNUSED
from apnap.engine.state.traits import Traits

# Every integer but the caches, and the links and counts that follow from the piles.
GAME_FIELDS: Final[dict[str, int]] = {
    "turn": at.TURN,
    "step": at.STEP,
    "active_player": at.ACTIVE_PLAYER,
    "turn_order": at.TURN_ORDER,
    "starting_player": at.STARTING_PLAYER,
    "stage": at.STAGE,
    "priority": at.PRIORITY,
    "passes": at.PASSES,
    "cursor": at.CURSOR,
    "step_flags": at.STEP_FLAGS,
    "resolutions": at.RESOLUTIONS,
    "winner": at.WINNER,
    "ending": at.ENDING,
    "clock": at.CLOCK,
    "first_random_key": at.RANDOM_KEY,
    "second_random_key": at.RANDOM_KEY + 1,
    "random_counter": at.RANDOM_COUNTER,
    "chores": at.CHORES,
}
PLAYER_FIELDS: Final[dict[str, int]] = {
    "life": at.LIFE,
    "flags": at.PLAYER_FLAGS,
    "mulligans": at.MULLIGANS,
    "turns_to_skip": at.TURNS_TO_SKIP,
    "turns_taken": at.TURNS_TAKEN,
    "pool_total": at.POOL_TOTAL,
    **{f"pool_{letter}": at.POOL + index for index, letter in enumerate(MANA_LETTERS)},
    **{name: at.TALLIES + index for index, name in enumerate(TALLY_NAMES)},
}
ROW_FIELDS: Final[dict[str, int]] = {
    "ref": at.REF,
    "zone": at.ZONE,
    "owner": at.OWNER,
    "controller": at.CONTROLLER,
    "base_controller": at.BASE_CONTROLLER,
    "flags": at.FLAGS,
    "seen_by": at.SEEN_BY,
    "timestamp": at.TIMESTAMP,
    "arrived": at.ARRIVED,
    "damage": at.DAMAGE,
    "host": at.HOST,
    "foe": at.FOE,
    "defender": at.DEFENDER,
    "power_bonus": at.POWER_BONUS,
    "toughness_bonus": at.TOUGHNESS_BONUS,
    "earlier": at.EARLIER,
    "left_zone": at.LEFT_ZONE,
    "last_ref": at.LAST_REF,
}


@final
class Row:
    """One entity. `numbers` has the keys of ROW_FIELDS."""

    def __init__(
        self, entity: i64, numbers: dict[str, int], details: Details, traits: Traits
    ) -> None:
        self.entity = entity
        self.numbers = numbers
        self.details = details
        self.traits = traits


@final
class Snapshot:
    """A position between two steps. `rows` has the players, then each pile from the bottom up."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.game: dict[str, int] = {}
        self.players: list[dict[str, int]] = []
        self.rows: list[Row] = []
        self.lasting: tuple[Active, ...] = ()
        self.waiting_triggers: tuple[Context, ...] = ()
        self.turn_log: tuple[Event, ...] = ()
        self.extra_turns: tuple[int, ...] = ()
        self.extra_steps: tuple[int, ...] = ()
        self.restricted_mana: tuple[RestrictedMana, ...] = ()
        self.withdrawn: tuple[int, ...] = ()


def take_snapshot(state: State) -> Snapshot:
    state._store_registers()
    taken = Snapshot(state.settings)
    taken.game = {name: state._get(offset) for name, offset in GAME_FIELDS.items()}
    entities: list[int] = list(range(state.player_count))
    for player in range(state.player_count):
        taken.players.append(
            {name: state._player_field(player, field) for name, field in PLAYER_FIELDS.items()}
        )
        for zone in range(STACK):
            entities.extend(state.cards(player, zone))
    for zone in range(STACK, UNUSED + 1):
        entities.extend(state.cards(0, zone))
    for entity in entities:
        numbers: dict[str, int] = {
            name: state._field(entity, field) for name, field in ROW_FIELDS.items()
        }
        taken.rows.append(Row(entity, numbers, state.details(entity), state.traits(entity)))
    taken.lasting = state.lasting()
    taken.waiting_triggers = tuple(state.waiting_triggers())
    taken.turn_log = tuple(state.turn_log())
    taken.extra_turns = state.extra_turns()
    taken.extra_steps = state.extra_steps()
    taken.restricted_mana = state.restricted_mana()
    taken.withdrawn = state.withdrawn()
    return taken


def restore(taken: Snapshot) -> State:
    """The state of a snapshot that has one row for each entity. It has no roster yet."""
    state = new_state(taken.settings, len(taken.rows) - len(taken.players), 0)
    state._put(at.OBJECT_COUNT, len(taken.rows))
    roamers = []
    for row in taken.rows:
        for name, value in row.numbers.items():
            state._set_field(row.entity, ROW_FIELDS[name], value)
        state._set_details(row.entity, row.details)
        state.set_traits(row.entity, row.traits)
        if not state.is_player(row.entity):
            state._link(row.entity, 0)
        may_roam = row.details.card.watches or state.has_flag(row.entity, COPY)
        if may_roam and state.zone(row.entity) < PAST:
            roamers.append(row.entity)
    state._put_record(at.ROAMERS, tuple(sorted(roamers)))

    state.set_lasting(taken.lasting)
    for ctx in taken.waiting_triggers:
        state.add_waiting_trigger(ctx)
    for event in taken.turn_log:
        state.log_event(event)
    state.set_extra_turns(taken.extra_turns)
    state.set_extra_steps(taken.extra_steps)
    state._put_record(at.RESTRICTED_MANA, taken.restricted_mana)
    state.set_withdrawn(taken.withdrawn)

    # Last, since the setters above add chores.
    state._store_registers()
    for name, value in taken.game.items():
        state._put(GAME_FIELDS[name], value)
    state._load_registers()
    for player in range(len(taken.players)):
        for name, value in taken.players[player].items():
            state._set_player_field(player, PLAYER_FIELDS[name], value)
        if state.has_player_flag(player, LOST):
            state.remove_player(player)
    return state
