"""What follows a commander through the game: its tax, its damage and its way back (CR 903).

The counts are notes on players, under the commander's name. They therefore stay right when a redraw
gives a hidden commander's place to another object.
"""

from typing import Final

from mypy_extensions import i64

from apnap.engine.rules.asking import ask_yes_no
from apnap.engine.rules.merging import send_components
from apnap.engine.state.context import Context
from apnap.engine.state.event import Event
from apnap.engine.state.flags import CHECK_PLAYERS, COMMANDER
from apnap.engine.state.state import State
from apnap.engine.state.terms import COMMAND, EXILE, GRAVEYARD, HAND, LIBRARY, bounded

_CASTS: Final = "casts of "
_DAMAGE: Final = "commander damage "
_IDENTITY: Final = "color identity"
_STAYS: Final = "stays out of the command zone"
TAX: Final = 2  # for each earlier cast (CR 903.8)
_LETHAL_DAMAGE: Final = 21


def make_commander(state: State, card: i64) -> None:
    """Designate a card as a game is set up (CR 903.3, 903.4a)."""
    owner = state.owner(card)
    state.set_flag(card, COMMANDER)
    colors = commander_colors(state, owner) | state.card(card).color_identity
    state.set_notes(owner, state.notes(owner).with_number(_IDENTITY, colors))


def commander_colors(state: State, player: i64) -> i64:
    """The colour identity of a player's commanders together (CR 702.124c)."""
    return state.notes(player).number(_IDENTITY)


def commanders_of(state: State, owner: i64) -> list[int]:
    """Wherever they are (CR 903.3e). Which objects they are may be hidden."""
    return [
        card
        for card in range(state.player_count, state.entity_count())
        if state.has_flag(card, COMMANDER)
        and state.owner(card) == owner
        and state.entity_of(state.ref(card)) == card
    ]


def times_cast(state: State, card: i64) -> i64:
    """How often its owner has cast it from the command zone."""
    return state.notes(state.owner(card)).number(_CASTS + state.card(card).name)


def set_times_cast(state: State, card: i64, count: i64) -> None:
    owner = state.owner(card)
    state.set_notes(owner, state.notes(owner).with_number(_CASTS + state.card(card).name, count))


def commander_tax(state: State, play: Context) -> i64:
    """The generic mana that a spell cast from the command zone costs more (CR 903.8)."""
    return TAX * times_cast(state, state.entity_of(play.source))


def _damage_note(state: State, card: i64) -> str:
    return f"{_DAMAGE}{state.owner(card)} {state.card(card).name}"


def commander_damage(state: State, card: i64, player: i64) -> i64:
    """The combat damage that it has dealt to a player over the game (CR 903.10a)."""
    return state.notes(player).number(_damage_note(state, card))


def count_commander_damage(state: State, card: i64, player: i64, amount: i64) -> None:
    total = bounded(commander_damage(state, card, player) + amount)
    state.set_notes(player, state.notes(player).with_number(_damage_note(state, card), total))
    state.add_chore(CHECK_PLAYERS)


def has_lethal_commander_damage(state: State, player: i64) -> bool:
    """CR 704.6c."""
    for name, amount in state.notes(player).numbers.items():
        if amount >= _LETHAL_DAMAGE and name.startswith(_DAMAGE):
            return True
    return False


def diverts_to_command_zone(state: State, card: i64, event: Event) -> bool:
    """Let its owner keep it out of a hand or library (CR 903.9b). Says whether they did."""
    if event.destination != HAND and event.destination != LIBRARY:
        return False
    state.set_seen_by(card, state.every_seat())  # everyone can tell a commander from other cards
    if not ask_yes_no(state, None, state.owner(card), "command_zone", card):
        return False
    send_components(state, card, event.destination)
    event.destination = COMMAND
    return True


def commanders_going_back(state: State) -> list[int]:
    """Those newly in a graveyard or exile that their owners send home (CR 704.6d, 903.9a)."""
    going: list[int] = []
    for player in state.players():
        for card in state.cards(player, GRAVEYARD) + state.cards(player, EXILE):
            if state.has_flag(card, COMMANDER) and not state.notes(card).number(_STAYS):
                state.set_notes(card, state.notes(card).with_number(_STAYS, 1))
                state.set_seen_by(card, state.every_seat())
                if ask_yes_no(state, None, player, "command_zone", card):
                    going.append(card)
    return going
