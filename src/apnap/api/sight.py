"""Naming objects for those who may not know them. All that is shown to players passes here."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from apnap.api.describing import describe
from apnap.engine.rules.faces import is_face_down
from apnap.engine.state.abilities import Ability, Activated, Mode, Resolvable
from apnap.engine.state.context import Context
from apnap.engine.state.layout import MOST_ENTITIES
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, UNUSED

UNKNOWN = "a card"
EVERYTHING = 0  # With no seat to hide things from, a sight has no secrets.


def player_name(seat: int) -> str:
    return f"Player {seat}"


def listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def text_of(word: Ability | Mode) -> str:
    """What an ability or a mode does, in its card's own words if it has any."""
    if not word.text:
        return describe(word)
    if isinstance(word, Activated) and ": " not in word.text:
        return f"{describe(word.cost)}: {word.text}"
    return word.text


def text_of_play(play: Context) -> str:
    """The same for a spell or ability as it was announced, with only the modes chosen."""
    ability = play.ability
    if isinstance(ability, Resolvable) and ability.modal is not None and play.modes:
        return " ".join(text_of(ability.modal.modes[mode]) for mode in play.modes)
    return "" if ability is None else text_of(ability)


@dataclass(frozen=True)
class Sight:
    """What every one of the `seats`, a bit set, knows. An unknown card shows not even its id."""

    state: State
    seats: int

    def sees(self, entity: int) -> bool:
        return self.state.seen_by(entity) & self.seats == self.seats

    def identify(self, entity: int) -> dict[str, Any]:
        """A player or an object as plain data. `entity` may be a row of last known information."""
        state = self.state
        if state.is_player(entity):
            return {"player": entity}
        if not self.sees(entity):
            if is_face_down(state, entity):  # its own number might be known from an earlier sight
                return {"id": MOST_ENTITIES + state.timestamp(entity), "name": "a face-down card"}
            return {"id": None, "name": None}
        name = state.traits(entity).name or state.card(entity).name
        if is_face_down(state, entity):
            name = f"face-down {name}"
        if state.is_ability(entity) and (play := state.play(entity)):
            name = f"{self.identify_ref(play.source).get('name') or UNKNOWN}'s ability"
        return {"id": state.entity_of(state.ref(entity)), "name": name}

    def identify_ref(self, ref: int) -> dict[str, Any]:
        state = self.state
        row = NOBODY if ref == NOBODY else state.recall(ref)
        if row == NOBODY or state.zone(row) == UNUSED:
            return {"id": None, "name": None}
        if state.ref(row) != ref and (
            state.is_ability(row) or state.entity_of(state.ref(row)) != row
        ):
            return {"id": None, "name": None}  # It is gone, and its row holds something else.
        return self.identify(row)

    def name(self, entity: int) -> str:
        return spoken(self.identify(entity))

    def name_ref(self, ref: int) -> str:
        return spoken(self.identify_ref(ref))


def spoken(identity: Mapping[str, Any]) -> str:
    """`Birds of Paradise (81)`, for what `identify` gave."""
    if "player" in identity:
        return player_name(identity["player"])
    return UNKNOWN if identity["id"] is None else f"{identity['name']} ({identity['id']})"
