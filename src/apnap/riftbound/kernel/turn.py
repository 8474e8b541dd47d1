"""The phases (314 to 317), and the loop that runs a game until a player has priority (334)."""

from apnap.core.errors import Unsupported
from apnap.riftbound.kernel import board, zones
from apnap.riftbound.kernel.chain import finalize_pending
from apnap.riftbound.kernel.cleanup import clean_up
from apnap.riftbound.kernel.combat import continue_combat
from apnap.riftbound.kernel.scoring import hold
from apnap.riftbound.kernel.state import NOBODY, Event, Player, State, Zone
from apnap.riftbound.kernel.table import Table
from apnap.riftbound.kernel.triggers import emit

_MOST_TASKS = 500


def advance(table: Table) -> None:
    state = table.state
    for _ in range(_MOST_TASKS):
        if not state.chain and state.chain_passes_focus:  # 346, 346.1
            state.chain_passes_focus = False
            if state.showdown:
                state.showdown.focus = 1 - state.showdown.focus
                table.tell(f"focus passes to {state.name_of(state.showdown.focus)}", "346")
        clean_up(table)
        if pending := [each for each in state.chain if each.is_pending]:
            finalize_pending(table, pending[0])  # 337.1
        elif state.chain:
            if state.priority == NOBODY:
                state.priority = state.chain[-1].controller  # 337.4, 340.4
            return
        elif state.showdown and state.showdown.step != "showdown":
            continue_combat(table, state.showdown)
        elif state.showdown or not state.next_step:
            state.priority = state.focus if state.showdown else state.turn_player  # 335
            return
        else:
            _take_step(table)
    raise Unsupported(f"no player has had priority for {_MOST_TASKS} tasks")


def end_turn(table: Table) -> None:
    state = table.state
    state.phase, state.next_step, state.priority = "ending", "expiration", NOBODY
    table.tell(f"{state.name_of(state.turn_player)} ends the turn", "316.9")
    emit(table, [Event("ending", state.turn_player)])


def _take_step(table: Table) -> None:
    state, seat = table.state, table.state.turn_player
    match state.next_step:
        case "awaken":
            state.phase, state.next_step = "awaken", "beginning"
            table.tell(f"turn {state.turn} is {state.name_of(seat)}'s", "315.1")
            mine = state.zone(Zone.BOARD, seat) + state.zone(Zone.LEGEND, seat)
            board.change_status(table, seat, mine, "readied")
        case "beginning":
            state.phase, state.next_step = "beginning", "scoring"
            emit(table, [Event("beginning", seat)])
        case "scoring":
            state.next_step = "channel"
            hold(table)
        case "channel":
            state.phase, state.next_step = "channel", "draw"
            zones.channel(table, seat, 2 + (state.turn == 2))  # 485.7
        case "draw":
            state.phase, state.next_step = "draw", "main"
            zones.draw(table, seat, 1)
        case "main":
            state.phase, state.next_step = "main", ""
            _empty_pools(state)
            emit(table, [Event("main", seat)])
        case "expiration":
            added = state.items_added
            clean_up(table, _expire)
            if state.items_added == added and not state.showdown:  # 317.2.f
                _next_turn(state)


def _empty_pools(state: State) -> None:
    for player in state.players:
        player.energy, player.power = 0, ()


def _expire(table: Table) -> None:
    board.heal(table, table.state.on_board("unit"), "317.2.b")
    for thing in table.state.things.values():
        thing.stunned = False
        thing.changes = tuple(each for each in thing.changes if each.lasting == "always")
    _empty_pools(table.state)


def _next_turn(state: State) -> None:
    state.players = [Player(each.name, each.points, each.xp) for each in state.players]
    state.turn, state.turn_player, state.next_step = state.turn + 1, 1 - state.turn_player, "awaken"
    state.first_times, state.past = frozenset(), {}
