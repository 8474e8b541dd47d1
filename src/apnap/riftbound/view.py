"""A game as plain data. Both seats are the user's, so nothing is hidden."""

from typing import Any

from apnap.riftbound.kernel.announcing import chosen_by
from apnap.riftbound.kernel.game import Game
from apnap.riftbound.kernel.model import MAIN_DECK_KINDS, UNKNOWN_CARD, Form
from apnap.riftbound.kernel.state import FLAGS, NOBODY, Item, Seat, State, Thing, Zone
from apnap.riftbound.kernel.traits import keywords, might, victory_score

_NUMBERED = ("assault", "shield", "deflect", "hunt")


def _name(state: State, seat: Seat) -> str | None:
    return None if seat == NOBODY else state.name_of(seat)


def _thing(game: Game, thing: Thing) -> dict[str, Any]:
    state, card = game.state, thing.card
    flags = [each for each in FLAGS if getattr(thing, each)]
    if thing.damage:
        flags.append(f"damage {thing.damage}")
    if thing.designation:
        flags.append(thing.designation)
    if thing.attached_to is not None:
        flags.append(f"attached to {state.thing(thing.attached_to).unique_name}")
    if thing.zone is Zone.FACEDOWN and thing.hidden_on == state.turn:
        flags.append("hidden this turn")
    flags += ["blank"] * card.is_blanked
    spelt = [
        f"{name} {value}" if name in _NUMBERED else name.replace("_", "-")
        for name, value in keywords(game.table, thing).items()
    ]
    has_flow = card.having(Form.FLOW) or any(each.what == "flow" for each in thing.changes)
    is_paid_for = card.kind in MAIN_DECK_KINDS and not thing.in_play
    return {
        "name": thing.unique_name or card.name,
        "kind": card.kind,
        "player": _name(state, thing.controller),
        "might": might(game.table, thing) if card.kind == "unit" else None,
        "cost": f"{card.energy}" + f"+{card.power}" * bool(card.power) if is_paid_for else None,
        "domains": sorted(card.domains),
        "statuses": flags,
        "keywords": spelt + ["flow"] * bool(has_flow),
        "is_modelled": not card.gaps and card is not UNKNOWN_CARD,
    }


def _item(game: Game, item: Item) -> dict[str, Any]:
    state = game.state
    return {
        "name": state.thing(item.thing).unique_name,
        "player": state.name_of(item.controller),
        "is_pending": item.is_pending,
        "targets": [state.label(each) for each in chosen_by(game.table, item)],
    }


def _player(game: Game, seat: Seat) -> dict[str, Any]:
    state, player = game.state, game.state.players[seat]
    board = [each for each in state.zone(Zone.BOARD) if each.place == seat]
    zones = (Zone.LEGEND, Zone.CHAMPION, Zone.HAND, Zone.TRASH, Zone.BANISHMENT)
    return {
        "name": player.name,
        "points": player.points,
        "xp": player.xp,
        "energy": player.energy,
        "power": sorted(player.power),
        "deck": len(state.zone(Zone.DECK, seat)),
        "runes": [_thing(game, each) for each in board if each.card.kind == "rune"],
        "base": [_thing(game, each) for each in board if each.card.kind != "rune"],
        **{zone.value: [_thing(game, each) for each in state.zone(zone, seat)] for zone in zones},
    }


def _battlefield(game: Game, thing: Thing) -> dict[str, Any]:
    state, showdown = game.state, game.state.showdown
    is_here = showdown is not None and showdown.place == thing.place
    fight = "combat" if showdown and showdown.attacker != NOBODY else "showdown"
    return {
        "name": thing.unique_name,
        "is_modelled": not thing.card.gaps,
        "controller": _name(state, thing.controller),
        "contested_by": _name(state, thing.contested_by),
        "ongoing": fight if is_here else None,
        **{
            field: [_thing(game, each) for each in state.zone(zone) if each.place == thing.place]
            for field, zone in (("units", Zone.BOARD), ("facedown", Zone.FACEDOWN))
        },
    }


def view_of(game: Game) -> dict[str, Any]:
    state, asked = game.state, game.decision
    return {
        "turn": state.turn,
        "turn_player": state.name_of(state.turn_player),
        "phase": state.phase,
        "state": state.turn_state,
        "priority": _name(state, state.priority),
        "focus": _name(state, state.focus),
        "winner": _name(state, state.winner),
        "victory_score": victory_score(game.table),
        "decision": asked
        and {"player": state.name_of(asked.player), "prompt": asked.prompt, "rule": asked.rule},
        "chain": [_item(game, each) for each in reversed(state.chain)],
        "battlefields": [_battlefield(game, each) for each in state.zone(Zone.BATTLEFIELD)],
        "players": [_player(game, seat) for seat in (0, 1)],
    }
