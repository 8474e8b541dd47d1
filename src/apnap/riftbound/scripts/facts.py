"""What an `expect` line can say: `expect Squire: might 3, exhausted, at Left`."""

import re

from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.riftbound.kernel.game import Game
from apnap.riftbound.kernel.model import KEYWORDS
from apnap.riftbound.kernel.state import FLAGS, NOBODY, Seat, Thing, Zone
from apnap.riftbound.kernel.traits import keyword, might
from apnap.riftbound.names import key
from apnap.riftbound.scripts.boards import seat_named

Facts = dict[str, object]

_PILES = (Zone.HAND, Zone.DECK, Zone.TRASH, Zone.BANISHMENT, Zone.FACEDOWN)
_STATUSES = (*FLAGS, "damage")
_OF_THINGS = (*_STATUSES, *KEYWORDS, "ready", "might", "attacker", "defender", "at", "attached")
_OF_THINGS += ("controller", "contested", "in")


def _of_game(game: Game) -> Facts:
    state = game.state
    return {
        "state": state.turn_state,
        "turn": state.turn,
        "phase": state.phase,
        "priority": state.name_of(state.priority),
        "focus": state.name_of(state.focus),
        "chain": len(state.chain),
        "pending": sum(each.is_pending for each in state.chain),
        "top": state.thing(state.chain[-1].thing).unique_name if state.chain else "nothing",
        "combat": state.showdown is not None and state.showdown.attacker != NOBODY,
        "asks": state.name_of(game.decision.player if game.decision else NOBODY),
        "options": len(game.decision.options) if game.decision else 0,
        "winner": state.name_of(state.winner),
    }


def _of_player(game: Game, seat: Seat) -> Facts:
    state, player = game.state, game.state.players[seat]
    runes, deck = state.on_board("rune", seat), state.zone(Zone.DECK, seat)
    return {
        **{zone.value: len(state.zone(zone, seat)) for zone in _PILES},
        "points": player.points,
        "xp": player.xp,
        "energy": player.energy,
        "power": len(player.power),
        "runes": len(runes),
        "ready": sum(not each.exhausted for each in runes),
        "units": len(state.on_board("unit", seat)),
        "gear": len(state.on_board("gear", seat)),
        "top": deck[0].card.name if deck else "nothing",
        "bottom": deck[-1].card.name if deck else "nothing",
        "peeking": player.sees_facedown,
    }


def _of_thing(game: Game, thing: Thing) -> Facts:
    state, table = game.state, game.table
    bearer = None if thing.attached_to is None else state.thing(thing.attached_to)
    return {
        **{name: getattr(thing, name) for name in _STATUSES},
        **{name: keyword(table, thing, name) for name in KEYWORDS},
        "ready": not thing.exhausted,
        "might": might(table, thing),
        "attacker": thing.designation == "attacker",
        "defender": thing.designation == "defender",
        "at": state.place_name(thing.place),
        "attached": bearer.unique_name if bearer else False,
        "controller": state.name_of(thing.controller),
        "contested": thing.contested_by != NOBODY,
    }


def _differs(facts: Facts, claim: str) -> str:
    is_denied = claim.startswith("not ")
    name, _, value = claim.removeprefix("not ").partition(" ")
    if name not in facts:
        hint = did_you_mean(name, facts) or f"; use one of {', '.join(facts)}"
        raise InvalidInput(f"{quoted(name)} is no fact that can be expected{hint}")
    if not value and (isinstance(facts[name], str) and name != "attached"):
        raise InvalidInput(f"`{name}` needs a value")
    holds = key(str(facts[name])) == key(value) if value else bool(facts[name])
    found = ("so" if facts[name] else "not so") if isinstance(facts[name], bool) else None
    return "" if holds != is_denied else f"expected {claim}, but {name} is {found or facts[name]}"


def _departed(game: Game, subject: str) -> list[Thing]:
    """A card loses its number as it leaves play. After that turn, any copy may be the one."""
    state, is_ability = game.state, " ability" in subject.lower()
    # A misspelling is no absence.
    card = game.cards.card(re.sub(r"(?i) ?#\d+$| ability.*", "", subject))
    serials = [each.serial for each in state.past.values() if state.goes_by(each, subject)]
    if serials or is_ability:
        return [each for each in state.things.values() if each.serial in serials[-1:]]
    copies = [each for each in state.things.values() if each.card.name == card.name]
    return [each for each in copies if not each.unique_name]


def _of_card(game: Game, subject: str, claim: str) -> str:
    state = game.state
    things = [each for each in state.things.values() if state.goes_by(each, subject)]
    things = things or _departed(game, subject)
    name, _, value = claim.removeprefix("not ").partition(" ")
    if name == "in":
        if value not in (*Zone, "nowhere"):
            raise InvalidInput(f"{quoted(value)} is no zone; use {', '.join(Zone)} or nowhere")
        zones = sorted({each.zone.value for each in things}) or ["nowhere"]
        holds = (value in zones) != claim.startswith("not ")
        return "" if holds else f"expected {claim}, but it is in {', '.join(zones)}"
    if in_play := [each for each in things if each.in_play]:
        return _differs(_of_thing(game, in_play[0]), claim)
    _differs(dict.fromkeys(_OF_THINGS, 0), claim)
    return f"expected {claim}, but it is not on the board"


def unmet(game: Game, text: str) -> list[str]:
    """How the game differs from an expectation."""
    subject, colon, rest = (each.strip() for each in text.partition(":"))
    if not colon or not rest:
        raise InvalidInput("expected `expect SUBJECT: FACT, FACT`")
    claims = [each.strip().lower() for each in rest.split(",")]
    seat = seat_named(game.state, subject)
    if seat is None and key(subject) != "game":
        found = [_of_card(game, subject, each) for each in claims]
    else:
        facts = _of_game(game) if seat is None else _of_player(game, seat)
        found = [_differs(facts, each) for each in claims]
    return [f"{subject}: {each}" for each in found if each]
