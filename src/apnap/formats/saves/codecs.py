"""How each kind of value in a position is written as plain data and read back."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from apnap.engine.state.layout import ENTITY_BITS, ENTITY_MASK, REF_MASK
from apnap.engine.state.mana_cost import MOST_OF_A_TYPE, count_in, mana_of
from apnap.engine.state.terms import MANA_LETTERS, NOBODY, names_in
from apnap.formats.strict_json import Node

_LARGEST_STORED = 2**31 - 1
_REF = re.compile(r"([0-9]{1,5})#([0-9]{1,5})")


class Codec(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Node], Any]


def _same(value: Any) -> Any:
    return value


def number(least: int = -_LARGEST_STORED, most: int = _LARGEST_STORED) -> Codec:
    return Codec(_same, lambda node: node.integer(least, most))


NUMBER = number()
COUNT = number(0)
TEXT = Codec(_same, Node.text)
BOOLEAN = Codec(_same, Node.boolean)


def name(names: tuple[str, ...]) -> Codec:
    return Codec(names.__getitem__, lambda node: node.index_in(names))


def name_set(names: tuple[str, ...]) -> Codec:
    """A bit set, as a list of names."""

    def write(bits: int) -> list[str]:
        assert bits >> len(names) == 0, f"a bit after {names[-1]} has no name"
        return names_in(bits, names)

    return Codec(write, lambda node: sum({1 << item.index_in(names) for item in node.items()}))


def seat_set(count: int) -> Codec:
    return Codec(
        lambda bits: [seat for seat in range(count) if bits >> seat & 1],
        lambda node: sum({1 << item.integer(0, count - 1) for item in node.items()}),
    )


def optional(codec: Codec, nothing: Any = None) -> Codec:
    """`nothing` is written as null."""
    return Codec(
        lambda value: None if value == nothing else codec.write(value),
        lambda node: nothing if node.value is None else codec.read(node),
    )


def sequence(codec: Codec) -> Codec:
    return Codec(
        lambda values: [codec.write(value) for value in values],
        lambda node: tuple([codec.read(item) for item in node.items()]),
    )


def mapping(codec: Codec) -> Codec:
    return Codec(
        lambda values: {key: codec.write(value) for key, value in values.items()},
        lambda node: {key: codec.read(item) for key, item in node.entries()},
    )


def reference(entity_count: int) -> Codec:
    """`"17#3"` is entity 17 after three changes of zone (CR 400.7). Null is nobody."""

    def read(node: Node) -> int:
        parts = _REF.fullmatch(node.text())
        if not parts or int(parts[1]) >= entity_count or int(parts[2]) << ENTITY_BITS > REF_MASK:
            node.expected("a reference to an object in this game, such as '17#3'")
        return int(parts[1]) | int(parts[2]) << ENTITY_BITS

    return optional(Codec(lambda ref: f"{ref & ENTITY_MASK}#{ref >> ENTITY_BITS}", read), NOBODY)


def _read_mana(node: Node) -> int:
    counts = node.only(tuple(MANA_LETTERS)).entries()
    return sum(mana_of(MANA_LETTERS.index(key), n.integer(0, MOST_OF_A_TYPE)) for key, n in counts)


MANA = Codec(
    lambda mana: {key: n for index, key in enumerate(MANA_LETTERS) if (n := count_in(mana, index))},
    _read_mana,
)


def write_fields(
    values: Mapping[str, Any], codecs: Mapping[str, Codec], defaults: Mapping[str, Any]
) -> dict[str, Any]:
    """Every value needs a codec, so that a field added to the engine cannot be left out unseen."""
    return {
        key: codecs[key].write(value)
        for key, value in values.items()
        if key not in defaults or value != defaults[key]
    }


def read_fields(
    node: Node, codecs: Mapping[str, Codec], defaults: Mapping[str, Any]
) -> dict[str, Any]:
    values = dict(defaults)
    for key, child in node.only(codecs).entries():
        values[key] = codecs[key].read(child)
    for key in codecs.keys() - values.keys():
        node.fail(f"{key!r} is missing")
    return values


def record(build: Callable[..., Any], codecs: Mapping[str, Codec], **defaults: Any) -> Codec:
    """A `Record`, which `build` makes from its fields."""
    return Codec(
        lambda value: write_fields(value.fields(), codecs, defaults),
        lambda node: build(**read_fields(node, codecs, defaults)),
    )
