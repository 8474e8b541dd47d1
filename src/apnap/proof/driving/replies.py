"""An answer as people write it, and the option that it means."""

import re

from apnap.api.labels import describe_choice
from apnap.core.spelling import fold
from apnap.engine.state import choice as shapes
from apnap.engine.state.choice import Choice, card_of
from apnap.engine.state.context import Context
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY
from apnap.proof.driving.moves import face_name, way_of
from apnap.proof.driving.phrases import mana_in, parse_ref
from apnap.proof.driving.references import Labels, everything, is_same_name, leads_to, stand_in


def meaning_of(state: State, labels: Labels, choice: Choice, reply: str) -> tuple[int, int] | None:
    """The value, with the object that it stands for if it is a twin. None if no option fits."""
    if choice.shape == shapes.ENTITIES and reply != "none":
        ref = parse_ref(reply)
        for meant in ref.among(state, labels, dict.fromkeys([*everything(state), *choice.values])):
            value = stand_in(state, meant, choice.values)
            if value != NOBODY:
                return value, meant
        return None
    values = [value for value in choice.values if _means(state, labels, choice, reply, value)]
    if not values and choice.kind != "name" and choice.shape in (shapes.LISTED, shapes.ACTIONS):
        options = zip(choice.values, describe_choice(state)["options"], strict=True)
        values = [value for value, option in options if fold(reply) in fold(option["label"])]
    return (values[0], NOBODY) if values else None


def steps_towards(choice: Choice, reply: str) -> list[int]:
    """The option that narrows a long list of names or numbers down towards the reply."""
    if choice.kind == "at_least" and re.fullmatch(r"\d{1,10}", reply):
        return [value for value in choice.values if value <= int(reply)][-1:]
    if choice.kind == "name" and choice.items is not None:
        return [value for value in choice.values if leads_to(choice.items[value], reply)][:1]
    return []


def _means(state: State, labels: Labels, choice: Choice, reply: str, value: int) -> bool:
    if choice.shape == shapes.YES_NO:
        return reply == ("yes" if value else "no")
    if choice.shape == shapes.NUMBERS:
        return reply == str(value)
    if choice.shape == shapes.MANA:
        return (
            bool(re.fullmatch(r"(\{[WUBRGC]\}|[WUBRGC]){1,99}", reply)) and mana_in(reply) == value
        )
    if choice.kind == "way_to_cast":  # every option is of one card, so its face tells them apart
        return is_same_name(reply, face_name(state, value)) or reply == way_of(state, value)
    if choice.shape == shapes.ACTIONS:
        return parse_ref(reply).fits(state, labels, card_of(value))
    if value == NOBODY or choice.items is None:
        return reply == "none" and value == NOBODY
    item = choice.items[value]
    if isinstance(item, Active):
        item = item.ctx
    if isinstance(item, Context) and parse_ref(reply).is_behind(state, labels, item):
        return True
    return reply == f"mode {value + 1}" or (isinstance(item, str) and is_same_name(item, reply))
