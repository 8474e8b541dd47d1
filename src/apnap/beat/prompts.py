"""Plays and questions, in words and as plain data."""

import re
from typing import Literal

from apnap.agents.heuristic.plays import score_action
from apnap.api.describing import describe
from apnap.api.labels import describe_choice
from apnap.api.sight import text_of
from apnap.beat import shapes
from apnap.beat.commands import VERBS
from apnap.beat.faces import CardFace, Faces
from apnap.beat.world.deeds import Question
from apnap.beat.world.ids import id_of
from apnap.beat.world.plays import PAYMENT_KINDS
from apnap.beat.world.world import World
from apnap.engine.rules.faces import traits_of_face
from apnap.engine.rules.permits import option_of
from apnap.engine.state import choice as choices
from apnap.engine.state.choice import card_of, face_in, index_in, verb_of
from apnap.engine.state.frames import DOWN
from apnap.engine.state.state import State
from apnap.engine.state.terms import CREATURE, PERMANENT_TYPES

_NUMBER_OF_OBJECT = re.compile(r" \((?:\d+|you)\)")
_PLAYER = re.compile(r"\bPlayer ([01])\b")


class Frames:
    """Collects the faces that one seat is shown."""

    def __init__(self, faces: Faces, seat: int) -> None:
        self.seat = seat
        self.shown: dict[str, CardFace] = {}
        self._faces = faces

    def of(self, state: State, entity: int) -> str:
        key = self._faces.key_of(state, entity, self.seat)
        self.shown[key] = self._faces[key]
        return key


def offer(world: World, seat: int, chosen: int) -> shapes.Offer:
    state, card, verb = world.state, card_of(chosen), verb_of(chosen)
    state.set_active_player(seat)
    place: Literal["unit", "building"] | None = None
    if verb in (choices.PLAY, choices.CAST_SPELL):
        traits = traits_of_face(state, card, face_in(chosen))
        if traits.types & PERMANENT_TYPES and traits.kit.enchant is None:
            place = "unit" if traits.types & CREATURE else "building"
    return shapes.Offer(
        id_of(state, card),
        VERBS[verb],
        index_in(chosen),
        _label(state, chosen),
        world.orders.channel_ticks(chosen),
        score_action(state, seat, chosen),
        place,
    )


def _label(state: State, chosen: int) -> str:
    card, verb, index = card_of(chosen), verb_of(chosen), index_in(chosen)
    if verb == choices.ACTIVATE_ABILITY:
        return text_of(state.kit(card).activated[index])
    if verb == choices.ACTIVATE_MANA:
        return text_of(state.kit(card).mana[index])
    if verb == choices.TURN_OVER:
        return "Turn it over"
    if face_in(chosen) == DOWN:
        return "Cast it face down"
    name = traits_of_face(state, card, face_in(chosen)).name
    if verb == choices.PLAY:
        return f"Play {name}"
    if (option := option_of(state, card, index)) is not None:
        return f"Cast {name} with {option.name} {describe(option.cost) if option.cost else ''}"
    return f"Cast {name}" + (" free" if choices.faceless(index) == choices.WITHOUT_PAYING else "")


def asked(question: Question, frames: Frames, number: int, due: int | None) -> shapes.Prompt:
    state, choice = question.state, question.choice
    described = describe_choice(state)

    def spoken(text: str) -> str:
        text = _NUMBER_OF_OBJECT.sub("", text)
        return _PLAYER.sub(
            lambda found: "You" if int(found[1]) == frames.seat else "Opponent", text
        )

    options = []
    for answer, value, told in zip(
        question.options, choice.values, described["options"], strict=True
    ):
        entity = card_of(value) if choice.shape == choices.ACTIONS else value
        is_object = answer >= 0 and choice.shape in (choices.ACTIONS, choices.ENTITIES)
        has_face = is_object and not state.is_player(entity)
        options.append(
            shapes.PromptOption(
                answer,
                spoken(told["label"]).removeprefix("Activate "),
                id_of(state, entity) if is_object else None,
                frames.of(state, entity) if has_face else None,
            )
        )
    return shapes.Prompt(
        number,
        spoken(described["prompt"]),
        described["text"],
        choice.kind in PAYMENT_KINDS,
        options,
        question.suggested,
        due,
    )
