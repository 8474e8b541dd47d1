"""Moves, each stored by its number and by its meaning.

    {"option": 2, "player": 0, "kind": "priority", "action": "cast", "card": "Shock", "id": 17}
    {"redraw": {"seat": 0, "seed": 5}}
    {"redraw": {"seat": 0, "seed": 5, "lists": [[], [3, 3, 4]], "sideboards": [[], []]}}
    {"concede": 1}

A meaning holds no label, so rewording a prompt changes no replay.
"""

from __future__ import annotations

import json
from typing import Any

from apnap.engine.rules.permits import option_of
from apnap.engine.rules.timeline import Move, Origin, Timeline, begin
from apnap.engine.rules.twins import look_alike
from apnap.engine.state import choice as shapes
from apnap.engine.state.card import Card
from apnap.engine.state.choice import Choice, Guess, Redraw, card_of, index_in, verb_of
from apnap.engine.state.context import Context
from apnap.engine.state.flags import CONCEDED, LOST
from apnap.engine.state.frames import FACE_NAMES
from apnap.engine.state.layout import MOST_ENTITIES
from apnap.engine.state.records import Active
from apnap.engine.state.settings import Settings
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.formats.saves.codecs import MANA, Codec
from apnap.formats.saves.definitions import DefinitionReader, DefinitionWriter
from apnap.formats.strict_json import Node

_VERBS = ("pass", "play", "cast", "activate", "activate_mana", "turn_over")

ACTION = Codec(
    lambda act: {"action": _VERBS[verb_of(act)], "id": card_of(act), "index": index_in(act)},
    lambda node: shapes.action(
        node["action"].index_in(_VERBS),
        node["id"].integer(0, MOST_ENTITIES - 1),
        node["index"].integer(0, 2**20),
    ),
)


class Divergence(Exception):
    """A stored move is not among the options. The message names it and says why."""


def write_move(state: State, move: Move, definitions: DefinitionWriter) -> dict[str, Any]:
    """A move that is about to be made in `state`."""
    if move.redraw is not None:
        return {"redraw": _write_redraw(move.redraw, definitions)}
    if move.conceder != NOBODY:
        return {"concede": move.conceder}
    choice = state.choice
    if choice is None or move.index >= len(choice.values):
        raise Divergence(f"move {move.number} was made in a game that has since been edited")
    return {"option": move.index, **write_question(choice), **_meaning(state, choice, move.index)}


def write_question(choice: Choice) -> dict[str, Any]:
    return {"player": choice.player, "kind": choice.kind}


def read_moves(nodes: list[Node], settings: Settings, definitions: DefinitionReader) -> Move | None:
    """The last of a chain of moves, by their numbers alone."""
    last = None
    for node in nodes:
        redraw = _read_redraw(node, settings, definitions)
        conceder = _conceder(node, settings.player_count)
        is_option = redraw is None and conceder == NOBODY
        last = Move(last, node["option"].integer(0) if is_option else NOBODY)
        last.redraw, last.conceder = redraw, conceder
    return last


def follow(origin: Origin, nodes: list[Node], definitions: DefinitionReader) -> Timeline:
    """Play stored moves by their meanings. Raises Divergence."""
    timeline = begin(origin)
    for number, node in enumerate(nodes, start=1):
        state = timeline.state
        if redraw := _read_redraw(node, state.settings, definitions):
            timeline.resample(redraw.seat, redraw.seed, redraw.guess)
            continue
        if (conceder := _conceder(node, state.player_count)) != NOBODY:
            if state.choice is None or state.has_player_flag(conceder, LOST | CONCEDED):
                raise Divergence(f"diverges at move {number}: player {conceder} is no longer in it")
            timeline.concede(state.choice, conceder)
            continue
        index = _find(state, node)
        if state.choice is None or index is None:
            raise Divergence(_why_not(state, node, number))
        timeline.choose(state.choice, index)
    return timeline


def _conceder(node: Node, seats: int) -> int:
    is_concession = node.get("concede", None).value is not None
    return node["concede"].integer(0, seats - 1) if is_concession else NOBODY


def _write_redraw(redraw: Redraw, definitions: DefinitionWriter) -> dict[str, Any]:
    written: dict[str, Any] = {"seat": redraw.seat, "seed": redraw.seed}
    if guess := redraw.guess:
        for key, piles in (("lists", guess.lists), ("sideboards", guess.sideboards)):
            written[key] = [[definitions.number(card) for card in pile] for pile in piles]
    return written


def _read_redraw(move: Node, settings: Settings, definitions: DefinitionReader) -> Redraw | None:
    node, seats = move.get("redraw", None), settings.player_count
    if node.value is None:
        return None

    def piles(key: str) -> list[list[Card]]:
        if len(node[key].items()) != seats:
            node[key].fail(f"the settings say that there are {seats} players")
        return [[definitions.numbered(n, Card) for n in pile.items()] for pile in node[key].items()]

    is_guessed = node.get("lists", None).value is not None
    guess = Guess(piles("lists"), piles("sideboards"), settings) if is_guessed else None
    return Redraw(0, node["seat"].integer(0, seats - 1), node["seed"].integer(), guess)


def _find(state: State, node: Node) -> int | None:
    choice, stored = state.choice, node["option"].integer(0)
    wanted = _stored_meaning(node)
    if choice is None or (node["player"].value, node["kind"].value) != (choice.player, choice.kind):
        return None
    if stored < len(choice.values) and _meaning(state, choice, stored) == wanted:
        return stored
    meanings = [_meaning(state, choice, index) for index in range(len(choice.values))]
    if wanted in meanings:
        return meanings.index(wanted)
    # Another of several interchangeable objects may be the one that is now offered.
    entity = node.get("id", NOBODY).integer()
    if 0 <= entity < state.entity_count():
        for index, meaning in enumerate(meanings):
            if "id" in meaning and meaning | {"id": entity} == wanted:
                if look_alike(state, meaning["id"], entity):
                    return index
    return None


def _stored_meaning(node: Node) -> dict[str, Any]:
    return {
        key: each.value for key, each in node.entries() if key not in ("option", "player", "kind")
    }


def _why_not(state: State, node: Node, number: int) -> str:
    choice = state.choice
    if choice is None:
        now = "the game is already over"
    elif (node["player"].value, node["kind"].value) != (choice.player, choice.kind):
        now = f"player {choice.player} is asked about {choice.kind} instead"
    else:
        now = "that is not among the options"
    was = json.dumps({key: each.value for key, each in node.entries() if key != "option"})
    return f"diverges at move {number}, in turn {state.turn()}: it was {was[:300]}, but {now}"


def _meaning(state: State, choice: Choice, index: int) -> dict[str, Any]:
    value = choice.values[index]
    if choice.shape == shapes.ACTIONS:
        return _action(state, value)
    if choice.shape == shapes.YES_NO:
        return {"answer": bool(value)}
    if choice.shape == shapes.NUMBERS:
        return {"number": value}
    if choice.shape == shapes.MANA:
        return {"mana": MANA.write(value)}
    if value == NOBODY:
        return {"decline": True}
    if choice.shape == shapes.ENTITIES:
        return _entity(state, value)
    return _item(state, choice.items or [], value)


def _entity(state: State, entity: int) -> dict[str, Any]:
    if state.is_player(entity):
        return {"seat": entity}
    return {"card": state.card(entity).name, "id": entity}


def _action(state: State, packed: int) -> dict[str, Any]:
    verb, card, index = verb_of(packed), card_of(packed), index_in(packed)
    if verb == shapes.PASS:
        return {"action": _VERBS[verb]}
    meaning = {"action": _VERBS[verb], **_entity(state, card)}
    if verb in (shapes.ACTIVATE_ABILITY, shapes.ACTIVATE_MANA, shapes.TURN_OVER):
        return {**meaning, "ability": index}
    if shapes.face_of(index):
        meaning["face"] = FACE_NAMES[shapes.face_of(index)]
    if verb == shapes.CAST_SPELL and shapes.faceless(index) != shapes.NORMALLY:
        option = option_of(state, card, index)
        meaning["way"] = "free" if option is None else option.name
    return meaning


def _item(state: State, items: list[object], index: int) -> dict[str, Any]:
    """Text is itself. An ability is the nth from its source, and a mode the nth in its list."""
    item = items[index]
    if isinstance(item, str):
        return {"item": item}
    sources = [_source(each) for each in items[: index + 1]]
    source = sources[-1]
    where = {} if source == NOBODY else _entity(state, state.entity_of(source))
    return {**where, "nth": sources.count(source) - 1}


def _source(item: object) -> int:
    ctx = item.ctx if isinstance(item, Active) else item
    return ctx.source if isinstance(ctx, Context) else NOBODY
