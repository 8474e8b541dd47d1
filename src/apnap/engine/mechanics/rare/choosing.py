"""Rarer choices for a source, and asking what was chosen (CR 607.2d)."""

from dataclasses import dataclass

from apnap.engine.mechanics.noting import keep_notes, notes_of
from apnap.engine.rules.asking import ask, question
from apnap.engine.state.choice import ENTITIES
from apnap.engine.state.context import CHOSEN, CHOSEN_COLOR, Context
from apnap.engine.state.inputs import NOTES
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    COLOR_NAMES,
    COMMAND,
    HIDDEN_ZONES,
    NOBODY,
    PERMANENT_TYPES,
    STACK,
    index_of,
)
from apnap.engine.state.words import ANYTHING, Condition, Effect, Filter


@dataclass(eq=False)
class WasChosen(Condition):
    """This `word` was chosen for the source, as a `color`, `type` or `word` (CR 607.2d, 607.2m)."""

    word: str
    quality: str = "word"

    def __post_init__(self) -> None:
        if index_of(self.quality, ("color", "type", "word"), "quality to choose") == 0:
            index_of(self.word, COLOR_NAMES, "colour")
        self.note = CHOSEN + self.quality

    def holds(self, state: State, ctx: Context) -> bool:
        return ctx.source_word(state, self.note) == self.word

    def reads(self) -> int:
        return NOTES


@dataclass(eq=False)
class ForgetChoice(Effect):
    """The `color`, `type` or `name` that was chosen for the source no longer is (CR 607.2d)."""

    quality: str

    def resolve(self, state: State, ctx: Context) -> None:
        keep_notes(
            state, ctx, True, notes_of(state, ctx, True).with_word(CHOSEN + self.quality, "")
        )


def chosen_color(state: State, ctx: Context) -> int:
    """The source's, as a bit."""
    name = ctx.source_word(state, CHOSEN_COLOR)
    return 1 << COLOR_NAMES.index(name) if name else 0


@dataclass(eq=False)
class ChooseSource(Effect):
    """You choose a matching source of damage, which is noted as `chosen card` (CR 609.7a)."""

    filter: Filter = ANYTHING

    def resolve(self, state: State, ctx: Context) -> None:
        rows = [row for row in _sources(state) if self.filter.matches(state, ctx, row)]
        chosen: tuple[int, ...] = ()
        if rows:
            row = ask(state, question(ctx, ctx.controller, "choose", ENTITIES, rows))
            chosen = (state.ref(row),)
            if state.zone(row) == STACK and state.has_type(row, PERMANENT_TYPES):
                chosen += (state.successor(chosen[0]),)  # the permanent that it will become
        keep_notes(state, ctx, True, notes_of(state, ctx, True).with_refs(CHOSEN + "card", chosen))


def _sources(state: State) -> list[int]:
    """Permanents, spells, emblems, and whatever the stack or a lasting effect refers to."""
    rows = state.permanents()
    contexts = [active.ctx for active in state.lasting()]
    for item in state.cards(0, STACK):
        if not state.is_ability(item):
            rows.append(item)
        if (play := state.play(item)) is not None:
            contexts.append(play)
    for player in state.players():
        rows += state.cards(player, COMMAND)
    for ctx in contexts:
        refs = [ctx.source, *(ref for slot in ctx.targets for ref in slot)]
        if ctx.event is not None:
            refs += [ctx.event.card, ctx.event.other]
        rows += [state.recall(ref) for ref in refs if _can_be_recalled(state, ref)]
    return list(dict.fromkeys(rows))


def _can_be_recalled(state: State, ref: int) -> bool:
    if ref == NOBODY:
        return False
    row = state.recall(ref)
    is_open = not HIDDEN_ZONES >> state.zone(row) & 1
    return state.ref(row) == ref and is_open and not (state.is_player(row) or state.is_ability(row))
