"""Naming players and objects, as a script does."""

import functools
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from apnap.core.spelling import fold
from apnap.engine.mechanics.rare.card_naming import MORE
from apnap.engine.rules.attacker_groups import AttackerGroups
from apnap.engine.rules.block_plans import are_blockers_tied
from apnap.engine.rules.blocking import blockers_of
from apnap.engine.rules.twins import distinct, look_alike_but_for
from apnap.engine.state.abilities import Ability
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.context import Context
from apnap.engine.state.flags import COPY
from apnap.engine.state.frames import NEITHER
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, EXILE, NOBODY, STACK

# `@name` to the entity that has the label, wherever it goes.
Labels = Mapping[str, int]

FACE_DOWN = "face-down"
LOCKED_ROOM = "locked-room"

_SEAT = re.compile(r"p([0-7])")
_folded = functools.lru_cache(maxsize=1 << 14)(fold)


def seat_named(text: str) -> int | None:
    found = _SEAT.fullmatch(text)
    return int(found[1]) if found else None


def is_same_name(first: str, second: str) -> bool:
    return first == second or _folded(first) == _folded(second)


def leads_to(item: object, name: str) -> bool:
    """Whether an option is a step towards naming a card, as `Light…` is (CR 201.4)."""
    return (
        isinstance(item, str) and item.endswith(MORE) and name.startswith(item.removesuffix(MORE))
    )


@dataclass(frozen=True)
class Ref:
    """A seat (`p1`), a label (`@1`) or a name. An empty name is any object.

    With `is_ability` it is an ability on the stack, and the name is that of its source.
    """

    name: str
    is_ability: bool = False
    is_copy: bool | None = None
    nth: int | None = None
    controller: int | None = None

    def fits(self, state: State, labels: Labels, entity: int) -> bool:
        if entity == NOBODY or state.is_ability(entity) != self.is_ability:
            return False
        if self.controller is not None and state.controller(entity) != self.controller:
            return False
        if self.is_copy is not None and _is_copy(state, entity) != self.is_copy:
            return False
        if self.is_ability:
            play = state.play(entity)
            return play is not None and self.is_behind(state, labels, play)
        return self.names(state, labels, entity)

    def names(self, state: State, labels: Labels, row: int) -> bool:
        """Whether the name alone fits. `row` may be last known information."""
        if state.is_player(row):
            return seat_named(self.name) == row
        if self.name.startswith("@"):
            return labels.get(self.name) == state.entity_of(state.ref(row))
        return not self.name or any(is_same_name(self.name, each) for each in names_of(state, row))

    def is_behind(self, state: State, labels: Labels, play: Context) -> bool:
        """Whether the name is that of an ability's source, or of the card that granted it."""
        source = state.recall(play.source)
        return self.names(state, labels, source) or is_printed_on(
            state, self.name, source, play.ability
        )

    def among(self, state: State, labels: Labels, entities: Iterable[int]) -> list[int]:
        """Those that fit, oldest first."""
        found = [entity for entity in entities if self.fits(state, labels, entity)]
        found.sort(key=state.timestamp)
        if self.nth is None:
            return found
        in_play = [each for each in found if state.zone(each) in (BATTLEFIELD, STACK)]
        return in_play[self.nth - 1 : self.nth]

    def __str__(self) -> str:
        text = f"ability of {self.name or 'anything'}" if self.is_ability else self.name
        if self.is_copy is not None:
            text = f"{'copy of' if self.is_copy else 'original'} {text}"
        if self.controller is not None:
            text = f"p{self.controller}'s {text}"
        return text if self.nth is None else f"{text} #{self.nth}"


def names_of(state: State, row: int) -> list[str]:
    """What a script may call an object."""
    traits = state.traits(row)
    if state.last_zone(row) not in (BATTLEFIELD, STACK):
        hidden = [FACE_DOWN] * (
            state.zone(row) == EXILE and state.seen_by(row) != state.every_seat()
        )
        return [state.card(row).name, *traits.names(), *hidden]
    if traits.name:
        return [traits.name]
    return [LOCKED_ROOM if traits.face == NEITHER else FACE_DOWN]


def is_printed_on(state: State, name: str, source: int, ability: Ability | None) -> bool:
    """Whether the source of an ability has that name, or got the ability from a card that has."""
    if any(is_same_name(name, each) for each in state.traits(source).names()):
        return True
    cards = {state.card(entity) for entity in range(state.entity_count())}
    faces = [word for card in cards for word in words_within(card) if isinstance(word, Card)]
    return any(ability in words_within(face) for face in faces if is_same_name(name, face.name))


def _is_copy(state: State, entity: int) -> bool:
    card, name = state.card(entity), state.traits(entity).name
    is_renamed = name not in ("", card.name, *(face.name for face in card.faces))
    return state.has_flag(entity, COPY) or state.is_token(entity) or is_renamed


def names_in_game(state: State) -> set[str]:
    """Every name that an object has, or that a card in the game could give one."""
    rows = range(state.player_count, state.entity_count())
    words = [word for card in {state.card(row) for row in rows} for word in words_within(card)]
    names = {word.name for word in words if isinstance(word, Card)}
    return {FACE_DOWN, LOCKED_ROOM, *names, *(state.traits(row).name for row in rows)}


def unknown_in(state: State, labels: Labels, refs: Iterable[Ref]) -> list[str]:
    """The names that nothing in the game could answer to."""
    known = {"", *labels, *(f"p{seat}" for seat in range(state.player_count))}
    names = [ref.name for ref in refs if ref.name not in known]
    in_game = set(map(_folded, names_in_game(state) if names else ()))
    return [name for name in names if _folded(name) not in in_game]


def objects_in(state: State, zone: int) -> list[int]:
    piles = range(1 if zone == STACK else state.player_count)
    return [card for seat in piles for card in state.cards(seat, zone)]


def everything(state: State) -> list[int]:
    """The players, then every object in every zone."""
    objects = [card for zone in range(STACK + 1) for card in objects_in(state, zone)]
    return [*range(state.player_count), *objects]


def stand_in(state: State, wanted: int, offered: Iterable[int]) -> int:
    """`wanted`, or the twin that is offered in its place, or NOBODY."""
    options = [each for each in offered if each != NOBODY]
    if wanted in options:
        return wanted
    choice = state.choice
    if choice is not None and choice.kind == "block" and not are_blockers_tied(state):
        groups = AttackerGroups(state)
        return next((each for each in options if groups.are_together(each, wanted)), NOBODY)
    ctx = None if choice is None else choice.ctx
    return next(
        (each for each in options if len(distinct(state, ctx, [each, wanted])) == 1), NOBODY
    )


def swapped(state: State, labels: Labels, first: int, second: int) -> Labels:
    """The labels, once two interchangeable objects and their blockers have changed parts."""
    trade = {first: second, second: first}
    if first != second and state.is_attacking(first) and state.is_attacking(second):
        others = blockers_of(state, second)
        for blocker in blockers_of(state, first):
            for other in others:
                if other not in trade and look_alike_but_for(state, blocker, other, 0):
                    trade |= {blocker: other, other: blocker}
                    break
    return {name: trade.get(entity, entity) for name, entity in labels.items()}
