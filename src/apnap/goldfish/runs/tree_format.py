"""The columns of a stored search tree: checking them, and reading a node out of them."""

from collections.abc import Mapping
from typing import Any

from apnap.formats.strict_json import Node

MOST_NODES = 30_000

ZONES = ("battlefield", "hand", "graveyard", "exile", "command", "stack")
_WORDS = ("move", "step", "properties", "fate", "reason", "mana_pool")
_FLAGS = ("is_own_turn", "is_winning")
_NUMBERS = ("turn", "life", "opponent_life", "library")
COLUMNS = ("parent", *_WORDS, *_FLAGS, *_NUMBERS, *ZONES)


def check_references(tree: Node) -> None:
    """That the columns are of one length, and that every number points at something."""
    words, objects, piles = (len(tree[key].value) for key in ("words", "objects", "piles"))
    for pile in tree["piles"].items():
        _check_indexes(pile, objects)
    root, *others = parents = tree["nodes"]["parent"].items() or [tree["nodes"]["parent"]]
    if root.value is not None or len(parents) > MOST_NODES:
        tree["nodes"]["parent"].fail(f"must be null for the root, and have at most {MOST_NODES:,}")
    for before, parent in enumerate(others):
        parent.integer(0, before)
    for name in COLUMNS[1:]:
        column = tree["nodes"][name]
        if not isinstance(column.value, list) or len(column.value) != len(parents):
            column.expected(f"a list of {len(parents):,} numbers")
        size = words if name in _WORDS else piles if name in ZONES else 2
        _check_indexes(column, None if name in _NUMBERS else size)


def _check_indexes(column: Node, size: int | None) -> None:
    for at, value in enumerate(column.value):
        if type(value) is not int or not (size is None or 0 <= value < size):
            Node(value, at, column).integer(0, None if size is None else size - 1)


def node_of(tree: Mapping[str, Any], number: int) -> dict[str, Any]:
    row = {name: tree["nodes"][name][number] for name in COLUMNS}
    row |= {name: tree["words"][row[name]] for name in _WORDS}
    row |= {name: bool(row[name]) for name in _FLAGS}
    row |= {name: [tree["objects"][at] for at in tree["piles"][row[name]]] for name in ZONES}
    return row | {"properties": row["properties"].split()}
