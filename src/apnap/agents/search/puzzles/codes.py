"""Numbers for what a move means, which stay the same from one line of play to another."""

from mypy_extensions import i64

from apnap.engine.state.choice import (
    ACTIONS,
    ENTITIES,
    LISTED,
    PASS,
    Choice,
    card_of,
    index_in,
    verb_of,
)
from apnap.engine.state.context import Context
from apnap.engine.state.flags import ABILITY, COPY, TOKEN
from apnap.engine.state.hashing import mix, word_key
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, STACK


def object_code(state: State, entity: i64) -> i64:
    """A card keeps its number, but what is made in play is numbered by the order of events."""
    if entity == NOBODY or not state.has_flag(entity, TOKEN | COPY | ABILITY):
        return entity
    play = state.play(entity)
    if play is not None and state.is_ability(entity):
        return _play_code(state, play)
    return mix(word_key(state.card(entity)), state.controller(entity))


def _play_code(state: State, play: Context) -> i64:
    source = word_key(state.card(state.recall(play.source)))
    return source if play.ability is None else mix(source, word_key(play.ability))


def move_code(state: State, choice: Choice, value: i64) -> i64:
    """Passing is 0."""
    if choice.shape == ACTIONS and value != PASS:
        return mix(object_code(state, card_of(value)), index_in(value) << 4 | verb_of(value))
    if choice.shape == ENTITIES and value != NOBODY and state.is_token(value):
        return mix(object_code(state, value), state.power(value) << 24 | state.flags(value))
    if choice.shape == ENTITIES:
        return object_code(state, value)
    if choice.shape == LISTED and choice.items is not None and value != NOBODY:
        item = choice.items[value]
        if isinstance(item, Context):
            return _play_code(state, item)
    return value


def topic_code(state: State, choice: Choice) -> i64:
    """What the question is about. Priority is 0."""
    kind = choice.kind
    if kind == "priority":
        return 0
    code = mix(len(kind) << 8 | ord(kind[0]), object_code(state, choice.subject))
    ctx = choice.ctx
    return code if ctx is None else mix(mix(code, len(ctx.targets)), _play_code(state, ctx))


def moment_code(state: State, choice: Choice) -> i64:
    """The turn, the step and, at priority, what is about to resolve."""
    top = state.top(0, STACK) if choice.kind == "priority" else i64(0)
    return mix(state.turn() << 8 | state.step(), object_code(state, top))
