"""The names that players may choose from, where a card has them name a card (CR 201.4)."""

import functools

from apnap.api.cards import Cards, own_names
from apnap.engine.state.card import nameable_faces
from apnap.engine.state.settings import CardNames


@functools.lru_cache(maxsize=4)
def names_of(pools: tuple[Cards, ...]) -> CardNames:
    """Every face of every card in the pools, supported or not."""
    found: dict[int, set[str]] = {}
    for pool in pools:
        library = pool.forge
        for types, names in (library.names_by_types() if library else {}).items():
            found.setdefault(types, set()).update(names)
        own = own_names(pool)
        for card in map(pool.definition, own if library else pool.names()):
            for face in nameable_faces(card):
                found.setdefault(face.traits.types, set()).add(face.name)
    return CardNames({types: sorted(found[types]) for types in sorted(found)})
