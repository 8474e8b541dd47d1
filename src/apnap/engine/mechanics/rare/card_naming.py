"""Choosing a card's name (CR 201.4), a letter at a time."""

import functools
from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from apnap.engine.mechanics.noting import keep_notes, notes_of
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask_listed, ask_word
from apnap.engine.rules.triggering import announce
from apnap.engine.state.card import nameable_faces
from apnap.engine.state.context import CHOSEN, Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import ABILITY, TOKEN
from apnap.engine.state.frames import HALVES_JOINER
from apnap.engine.state.settings import CardNames
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, PAST, TYPE_NAMES, bits_of
from apnap.engine.state.words import NEEDS_CARD_NAMES, Effect, Selector

MOST_NAMES_LISTED: Final = 30
MORE: Final = "…"  # ends an option that stands for all the names that begin with it


@dataclass(eq=False)
class ChooseName(Effect):
    """A player chooses the `name` of a card in the pool, for the source (CR 201.4, 607.2d).

    The card has all of `types` and none of `without`, and is one of `among` if that is given.
    """

    types: tuple[str, ...] = ()
    without: tuple[str, ...] = ()
    player: Selector = YOU
    among: Selector | None = None

    def __post_init__(self) -> None:
        self.wanted = bits_of(self.types, TYPE_NAMES, "type")
        self.unwanted = bits_of(self.without, TYPE_NAMES, "type")

    def needs(self) -> int:
        return NEEDS_CARD_NAMES if self.among is None else 0

    def resolve(self, state: State, ctx: Context) -> None:
        if self.among is not None:
            pool = _names_of(state, self.among.present(state, ctx), False)
        else:  # a position that a tool has set up may have only its own cards to go by
            everything = list(range(state.player_count, state.entity_count()))
            pool = state.settings.card_names or _names_of(state, everything, True)
        names = _fitting(pool, self.wanted, self.unwanted)
        for player in self.player.players(state, ctx) if names else []:
            name = _spell_out(state, ctx, player, names)
            notes = notes_of(state, ctx, True).with_word(CHOSEN + "name", name)
            keep_notes(state, ctx, True, notes)
            announce(state, ACTION, NOBODY, NOBODY, player, 0, f"names {name}")


def _names_of(state: State, cards: list[int], with_other_faces: bool) -> CardNames:
    found: dict[int, list[str]] = {}
    for entity in cards:
        if state.zone(entity) < PAST and not state.has_flag(entity, TOKEN | ABILITY):
            for face in nameable_faces(state.card(entity)):
                if with_other_faces or face.name in state.traits(entity).name.split(HALVES_JOINER):
                    found.setdefault(face.traits.types, []).append(face.name)
    return CardNames(found)


@functools.lru_cache(maxsize=16)
def _fitting(pool: CardNames, wanted: int, unwanted: int) -> list[str]:
    groups = [
        names
        for types, names in pool.by_types.items()
        if types & wanted == wanted and not types & unwanted
    ]
    return sorted({name for names in groups for name in names})


def _spell_out(state: State, ctx: Context, player: int, names: list[str]) -> str:
    """Each step offers the ways to go on, until few enough names are left to list them."""
    first, end = 0, len(names)
    while end - first > MOST_NAMES_LISTED:
        length = 1  # one more than all of them share
        while names[first][:length] == names[end - 1][:length]:
            length += 1
        starts = [first]
        while starts[-1] < end:
            prefix = names[starts[-1]][:length]
            is_whole = len(prefix) < length
            starts.append(starts[-1] + 1 if is_whole else bisect_left(names, prefix + "\U0010ffff"))
        items: list[object] = [
            names[start] if stop == start + 1 else names[start][:length] + MORE
            for start, stop in pairwise(starts)
        ]
        index = ask_listed(state, ctx, player, "name", items)
        first, end = starts[index], starts[index + 1]
    return ask_word(state, ctx, player, "name", tuple(names[first:end]))
