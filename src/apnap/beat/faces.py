"""Cards as text frames."""

from collections.abc import Iterable
from dataclasses import dataclass

from apnap.api.describing import rules_text
from apnap.engine.rules.faces import is_face_down
from apnap.engine.state.card import Card
from apnap.engine.state.digest import fingerprint
from apnap.engine.state.state import State
from apnap.engine.state.terms import MANA_LETTERS, TYPE_NAMES, names_in

HIDDEN = "?"


@dataclass(frozen=True, slots=True)
class CardFace:
    """`notes` say what the card loses in this mode, and where else its model departs from print."""

    name: str
    cost: str
    mana_value: int
    colors: str
    types: list[str]
    subtypes: list[str]
    text: str
    size: tuple[int, int] | None
    notes: list[str]


class Faces:
    """The frames of one match's cards and tokens, each under a key by which views refer to it."""

    def __init__(self, cards: Iterable[Card]) -> None:
        self._named = {face.name: face for card in cards for face in (*card.faces, card)}
        self._frames = {HIDDEN: CardFace("Face-down card", "", 0, "", [], [], "", None, [])}

    def __getitem__(self, key: str) -> CardFace:
        return self._frames[key]

    def key_of(self, state: State, entity: int, seat: int) -> str:
        """Of what `seat` knows it to be, which for a copy is what it copies."""
        if not state.is_seen_by(entity, seat):
            return HIDDEN
        card = state.card(entity)
        if state.traits(entity).name != card.name and not is_face_down(state, entity):
            card = self._named.get(state.traits(entity).name, card)
        key = f"{card.name} #{fingerprint(card)[:6]}"  # tokens share names
        if key not in self._frames:
            self._frames[key] = face_of(card)
        return key


def face_of(card: Card) -> CardFace:
    traits = card.traits
    return CardFace(
        card.name,
        card.cost or "",
        0 if traits.cost is None else traits.cost.mana_cost.least,
        "".join(names_in(traits.colors, tuple(MANA_LETTERS))),
        names_in(traits.types, TYPE_NAMES),
        list(card.subtypes),
        rules_text(card),
        (card.power, card.toughness) if "creature" in card.types else None,
        list(card.limits),
    )
