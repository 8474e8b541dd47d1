"""The rows that sum up each player. All that is in them is public."""

from typing import Final

from mypy_extensions import i64

from apnap.engine.mechanics.rare.crowns import INITIATIVE, MONARCH
from apnap.engine.mechanics.rare.speed import SPEED
from apnap.engine.mechanics.rare.the_ring import TEMPTATIONS
from apnap.engine.rules.commanders import commander_damage, commanders_of
from apnap.engine.rules.mana_pool import unrestricted
from apnap.engine.state.context import DESIGNATION, NO_NOTES
from apnap.engine.state.flags import PLAY_OR_DRAW
from apnap.engine.state.mana_cost import total_of
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, CREATURE, LAND, STACK
from apnap.learn.encoding.columns import PLAYERS
from apnap.learn.encoding.sheets import Sheet

_LIFE: Final[i64] = PLAYERS.index("life")
_POISON: Final[i64] = PLAYERS.index("poison")
_ENERGY: Final[i64] = PLAYERS.index("energy")
_OTHER_COUNTERS: Final[i64] = PLAYERS.index("other_counters")
_HAS_LOST: Final[i64] = PLAYERS.index("has_lost")
_ACTIVE: Final[i64] = PLAYERS.index("active")
_STARTED: Final[i64] = PLAYERS.index("started")
_MULLIGANS: Final[i64] = PLAYERS.index("mulligans")
_ZONES: Final[i64] = PLAYERS.index("library")
_POOL: Final[i64] = PLAYERS.index("pool_w")
_RESTRICTED: Final[i64] = PLAYERS.index("pool_restricted")
_TALLIES: Final[i64] = PLAYERS.index("lands_played")
_LANDS: Final[i64] = PLAYERS.index("lands")
_UNTAPPED_LANDS: Final[i64] = PLAYERS.index("untapped_lands")
_CREATURES: Final[i64] = PLAYERS.index("creatures")
_UNTAPPED_CREATURES: Final[i64] = PLAYERS.index("untapped_creatures")
_POWER: Final[i64] = PLAYERS.index("power")
_TOUGHNESS: Final[i64] = PLAYERS.index("toughness")
_ATTACKING_POWER: Final[i64] = PLAYERS.index("attacking_power")
_MONARCH: Final[i64] = PLAYERS.index("monarch")
_INITIATIVE: Final[i64] = PLAYERS.index("initiative")
_SPEED: Final[i64] = PLAYERS.index("speed")
_TEMPTED: Final[i64] = PLAYERS.index("times_tempted")
_COMMANDER_DAMAGE: Final[i64] = PLAYERS.index("commander_damage")
_MONARCH_NOTE: Final = DESIGNATION + MONARCH
_INITIATIVE_NOTE: Final = DESIGNATION + INITIATIVE


def is_turn_of(state: State, player: i64) -> bool:
    return state.active_player() == player and state.stage() != PLAY_OR_DRAW


def write_player(sheet: Sheet, state: State, player: i64) -> None:
    sheet.begin_blank()
    sheet.put(_LIFE, state.life(player))
    sheet.mark_if(_HAS_LOST, state.has_lost(player))
    sheet.mark_if(_ACTIVE, is_turn_of(state, player))
    sheet.mark_if(_STARTED, state.starting_player() == player and state.stage() != PLAY_OR_DRAW)
    sheet.put(_MULLIGANS, state.mulligans(player))
    for zone in range(i64(STACK)):
        sheet.put(_ZONES + zone, state.count(player, zone))
    for tally in range(_LANDS - _TALLIES):
        sheet.put(_TALLIES + tally, state.tally(player, tally))
    if state.pool_total(player):
        mana = unrestricted(state, player)
        sheet.put_mana(_POOL, mana)
        sheet.put(_RESTRICTED, state.pool_total(player) - total_of(mana))
    _write_board(sheet, state, player)
    if state.has_counters(player):
        _write_counters(sheet, state, player)
    if state.notes(player) is not NO_NOTES:
        _write_standing(sheet, state, player)


def _write_board(sheet: Sheet, state: State, player: i64) -> None:
    lands: i64 = 0
    untapped_lands: i64 = 0
    card = state.first(player, BATTLEFIELD)
    while card:
        if state.has_type(card, LAND):
            lands += 1
            if not state.is_tapped(card):
                untapped_lands += 1
        if state.has_type(card, CREATURE):
            _add_creature(sheet, state, card)
        card = state.after(card)
    sheet.put(_LANDS, lands)
    sheet.put(_UNTAPPED_LANDS, untapped_lands)


def _add_creature(sheet: Sheet, state: State, card: i64) -> None:
    power = max(state.power(card), 0)
    sheet.add(_CREATURES, 1)
    sheet.add(_POWER, power)
    sheet.add(_TOUGHNESS, max(state.toughness(card), 0))
    if not state.is_tapped(card):
        sheet.add(_UNTAPPED_CREATURES, 1)
    if state.is_attacking(card):
        sheet.add(_ATTACKING_POWER, power)


def _write_counters(sheet: Sheet, state: State, player: i64) -> None:
    for kind, count in state.details(player).counters.items():
        column = _POISON if kind == "poison" else _ENERGY if kind == "energy" else _OTHER_COUNTERS
        sheet.add(column, count)


def _write_standing(sheet: Sheet, state: State, player: i64) -> None:
    notes = state.notes(player)
    sheet.put(_MONARCH, notes.number(_MONARCH_NOTE))
    sheet.put(_INITIATIVE, notes.number(_INITIATIVE_NOTE))
    sheet.put(_SPEED, notes.number(SPEED))
    sheet.put(_TEMPTED, notes.number(TEMPTATIONS))
    if state.settings.is_commander:
        most: i64 = 0
        for owner in range(state.player_count):
            for card in commanders_of(state, owner):
                most = max(most, commander_damage(state, card, player))
        sheet.put(_COMMANDER_DAMAGE, most)
