"""Observations as NumPy arrays."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, SupportsIndex

from apnap.api.game import Game
from apnap.api.origins import number_within
from apnap.core.errors import InvalidInput
from apnap.core.extras import extra
from apnap.learn.encoding import columns
from apnap.learn.encoding.encoder import NO_LIMIT, SPARE_OBJECTS, TABLES, Encoder
from apnap.learn.encoding.options import page_end

with extra("learn"):
    import numpy as np
    from numpy.typing import NDArray

Observation = dict[str, NDArray[Any]]

COLUMNS: Mapping[str, tuple[str, ...]] = MappingProxyType(
    {
        "game": columns.GAME,
        "players": columns.PLAYERS,
        "objects": columns.OBJECTS,
        "object_links": columns.OBJECT_LINKS,
        "options": columns.OPTIONS,
        "option_links": columns.OPTION_LINKS,
    }
)
_SHAPES = {name: (-1, len(names)) for name, names in COLUMNS.items() if name != "game"}
_DTYPES = {name: np.dtype("<i2" if name.endswith("_links") else "i1") for name in TABLES}


def observe(
    game: Game,
    seat: SupportsIndex | None = None,
    *,
    max_objects: SupportsIndex | None = None,
    max_options: SupportsIndex | None = None,
    page: SupportsIndex = 0,
) -> Observation:
    """What `seat` may know of a game. By default that is the seat that must choose.

    There is a row for each object in sight, and for each option in the order of `game.choice`.
    `max_objects` and `max_options` fix the number of rows instead, as an environment does.
    """
    if not isinstance(game, Game):
        raise InvalidInput(f"{game!r:.80} is not a Game")
    state = game._timeline.state
    if seat is None and state.choice is None:
        raise InvalidInput("the game is over, so say which seat observes it")
    viewer = (
        state.choice.player
        if seat is None and state.choice
        else game._seat(0 if seat is None else seat)
    )
    if max_objects is not None and max_options is None:
        raise InvalidInput("max_objects needs max_options too, since each option keeps its object")
    encoder = encoder_for(state.player_count, max_objects, max_options)
    is_asked = state.choice is not None and state.choice.player == viewer
    count = len(state.choice.values) if state.choice and is_asked else 0
    last_page = 0
    while page_end(count, last_page, encoder.most_options) < count:
        last_page += 1
    encoder.encode(state, viewer, number_within(page, "page", 0, last_page))
    return arrays_of(encoder)


def encoder_for(
    players: int, max_objects: SupportsIndex | None, max_options: SupportsIndex | None
) -> Encoder:
    most = NO_LIMIT // 2
    options = (
        NO_LIMIT if max_options is None else number_within(max_options, "max_options", 2, most)
    )
    if max_objects is None:
        return Encoder(NO_LIMIT, options)
    least = options + players + SPARE_OBJECTS
    name = f"with {players} players and max_options={options}, max_objects"
    return Encoder(number_within(max_objects, name, least, NO_LIMIT - 1), options)


def arrays_of(encoder: Encoder) -> Observation:
    """New arrays of what was encoded last, padded up to the encoder's limits."""
    arrays, in_use = {}, 0
    for name, sheet in zip(TABLES, encoder.sheets, strict=True):
        # Links are written only as far as the last, and have as many rows as the table before.
        in_use = in_use if name.endswith("_links") else sheet.row_count()
        rows = in_use if (limit := _rows_of(encoder, name)) == NO_LIMIT else limit
        content = bytearray(sheet.content())
        content += sheet.blank * (rows - sheet.row_count())
        arrays[name] = np.frombuffer(content, _DTYPES[name]).reshape(_SHAPES.get(name, -1))
    return arrays


def blank_arrays(encoder: Encoder, players: int, *batch: int) -> Observation:
    """Arrays that hold nothing but padding, for an encoder that has both limits."""
    arrays = {}
    for name in TABLES:
        rows = {"game": (), "players": (players,)}.get(name, (_rows_of(encoder, name),))
        width = (len(COLUMNS[name]),) if name in COLUMNS else ()
        filler = -1 if name.endswith("_links") else 0
        arrays[name] = np.full((*batch, *rows, *width), filler, _DTYPES[name])
    return arrays


def _rows_of(encoder: Encoder, table: str) -> int:
    if table in ("game", "players"):
        return NO_LIMIT
    return encoder.most_objects if table.startswith("object") else encoder.most_options
