"""Saved games and replays. docs/saves.md describes the files."""

from __future__ import annotations

import itertools
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from apnap.api.game import Game
from apnap.api.origins import MOST_CARDS, Deal, Frozen
from apnap.core.errors import InvalidInput, Unsupported
from apnap.core.files import StrPath, read_bytes, write_bytes
from apnap.engine.rules.timeline import Move, Origin, Timeline, begin, moves_up_to
from apnap.engine.state.card import Card
from apnap.engine.state.digest import digest
from apnap.engine.state.settings import Settings
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.formats.saves import container, moves, position
from apnap.formats.saves.definitions import DefinitionReader, DefinitionWriter
from apnap.formats.strict_json import Node


class SaveWarning(UserWarning):
    """A save from another release opened, but not quite as it was left."""


def save_game(game: Game, path: StrPath) -> None:
    """Write JSON if the name ends in `.json`, and otherwise the same content in binary."""
    _write(path, _save(game._timeline))


def save_replay(game: Game, path: StrPath) -> None:
    """Write only the setup and the moves. It works too for a game whose last move raised."""
    _write(path, replay_in(pack_replays([game]), 0))


def pack_replays(games: Sequence[Game]) -> dict[str, Any]:
    """The replays of games that have the same settings, with the cards written once for all."""
    definitions = DefinitionWriter()
    try:
        histories = [_history(game._timeline, definitions, is_checked=False) for game in games]
    except moves.Divergence as error:
        raise Unsupported(f"this game has no replay: {error}") from None
    head = _head(container.REPLAY, games[0]._timeline.state.settings, definitions)
    return {"head": head, "histories": histories}


def replay_in(pack: Mapping[str, Any], index: int) -> dict[str, Any]:
    """One of those, as its file would hold it."""
    return container.sealed(pack["head"] | pack["histories"][index])


def load_game(path: StrPath) -> Game:
    """The game in a save, or at the end of a replay."""
    return from_bytes(read_bytes(path, container.MAX_BYTES), str(path))


def to_bytes(game: Game) -> bytes:
    return container.as_binary(_save(game._timeline))


def from_bytes(data: bytes, source: str = "<bytes>") -> Game:
    root = container.unpack(data, source)
    definitions = DefinitionReader(root["definitions"])
    settings = position.read_settings(root["settings"], definitions)
    if root["format"].value == container.SAVE:
        return Game._of(_open_save(root, settings, definitions))
    try:
        origin = _read_origin(root["start"], settings, definitions)
        return Game._of(moves.follow(origin, root["moves"].items(), definitions))
    except moves.Divergence as error:
        raise InvalidInput(f"{source}: {error}") from None


# Writing


def _write(path: StrPath, document: dict[str, Any]) -> None:
    is_json = os.fspath(path).lower().endswith(".json")
    write_bytes(path, container.as_json(document) if is_json else container.as_binary(document))


def _head(kind: str, settings: Settings, definitions: DefinitionWriter) -> dict[str, Any]:
    head = {"format": kind, "version": container.VERSION, "engine": container.engine_checksum()}
    body = {"settings": position.write_settings(settings), "definitions": definitions.entries}
    return head | body


def _save(timeline: Timeline) -> dict[str, Any]:
    state, definitions = timeline.state, DefinitionWriter()
    try:
        content = _history(timeline, definitions, is_checked=True)
    except moves.Divergence:
        content = {}  # No moves lead to the position: it was edited by hand, or guessed.
    boundary = state.clone()
    if state.is_mid_step and state.choice is not None:
        boundary.rewind(boundary.checkpoint)
        boundary.is_mid_step = False
        content["since"] = list(_moves_in_step(boundary, state, definitions))
        content["pending"] = moves.write_question(state.choice)
    content = {"position": position.write_position(boundary, definitions)} | content
    return container.sealed(_head(container.SAVE, state.settings, definitions) | content)


def _history(timeline: Timeline, definitions: DefinitionWriter, is_checked: bool) -> dict[str, Any]:
    """A move's meaning depends on the position it was made in, so the game is played again."""
    if any(move.redraw and move.redraw.guess for move in moves_up_to(timeline.last)):
        # A file has one set of settings, and the guessed cards may have changed them on the way.
        raise moves.Divergence("its lists were drawn from candidate decks")
    start = _write_origin(timeline.origin, definitions)
    written = []
    if is_checked or timeline.last is not None:
        again = begin(timeline.origin)
        for move in moves_up_to(timeline.last):
            written.append(moves.write_move(again.state, move, definitions))
            if is_checked or move is not timeline.last:
                again.repeat(move)
        if is_checked and digest(again.state) != digest(timeline.state):
            raise moves.Divergence("its moves lead to another position")
    return {"start": start, "moves": written}


def _moves_in_step(
    boundary: State, state: State, definitions: DefinitionWriter
) -> Iterator[dict[str, Any]]:
    """The answers and redraws of the step in progress, as moves. Forced answers need none."""
    again = begin(Frozen(boundary))
    redraws = list(state.redraws)
    while (choice := again.state.choice) is not None:
        given = len(again.state.answers)
        move = Move(None, NOBODY)
        if redraws and redraws[0].position == given:
            move.redraw = redraws.pop(0)
        elif given < len(state.answers):
            move.index = choice.values.index(state.answers[given])
        else:
            return
        yield moves.write_move(again.state, move, definitions)
        again.repeat(move)


def _write_origin(origin: Origin, definitions: DefinitionWriter) -> dict[str, Any]:
    if not isinstance(origin, Deal):
        return {"position": position.write_position(origin.build(), definitions)}
    extras = {"commanders": origin.commanders, "sideboards": origin.sideboards}
    return {
        "seed": origin.seed,
        "first_player": None if origin.first_player == NOBODY else origin.first_player,
        "mulligans": origin.has_mulligans,
        "libraries": _write_piles(origin.libraries, definitions),
        **{key: _write_piles(piles, definitions) for key, piles in extras.items() if any(piles)},
    }


def _write_piles(piles: list[list[Card]], definitions: DefinitionWriter) -> list[Any]:
    return [
        [
            {"card": definitions.number(card), "count": len(list(copies))}
            for card, copies in itertools.groupby(pile)
        ]
        for pile in piles
    ]


# Reading


def _open_save(root: Node, settings: Settings, definitions: DefinitionReader) -> Timeline:
    boundary = Frozen(position.read_position(root["position"], settings, definitions))
    try:
        timeline = moves.follow(boundary, root.get("since", []).items(), definitions)
        choice, pending = timeline.state.choice, root.get("pending", None).value
        if pending is not None and (choice is None or moves.write_question(choice) != pending):
            raise moves.Divergence("now ends at another question")
    except moves.Divergence as error:
        _warn(root, f"opened at the start of the step that it was saved in, which {error}")
        return begin(boundary)
    if "start" not in root.value:
        return timeline

    origin = _read_origin(root["start"], settings, definitions)
    nodes = root["moves"].items()
    if root["engine"].text() == container.engine_checksum():  # They were checked when saved.
        return Timeline(origin, timeline.state, moves.read_moves(nodes, settings, definitions))
    try:
        replayed = moves.follow(origin, nodes, definitions)
        if digest(replayed.state) != digest(timeline.state):
            raise moves.Divergence("now leads to another position")
    except moves.Divergence as error:
        _warn(root, f"opened without its history, which {error}")
        return timeline
    return replayed


def _warn(root: Node, message: str) -> None:
    warnings.warn(f"{root.where}: {message}", SaveWarning, stacklevel=5)


def _read_origin(node: Node, settings: Settings, definitions: DefinitionReader) -> Origin:
    if node.get("position", None).value is not None:
        return Frozen(position.read_position(node["position"], settings, definitions))
    piles: dict[str, list[list[Card]]] = {"libraries": [], "commanders": [], "sideboards": []}
    room = MOST_CARDS
    for key, group in piles.items():
        if key != "libraries" and key not in node.value:
            continue
        for pile in node[key].items():
            group.append([])
            for entry in pile.items():
                count = entry["count"].integer(0, room)
                group[-1] += [definitions.numbered(entry["card"], Card)] * count
                room -= count
        if len(group) != settings.player_count:
            node[key].fail(f"the settings say that there are {settings.player_count} players")
    first = node["first_player"]
    seat = NOBODY if first.value is None else first.integer(0, settings.player_count - 1)
    seed, has_mulligans = node["seed"].integer(), node["mulligans"].boolean()
    libraries, commanders, sideboards = piles.values()
    return Deal(settings, libraries, seed, seat, has_mulligans, commanders, sideboards)
