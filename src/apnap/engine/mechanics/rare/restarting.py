"""Restarting the game (CR 727), or ending it in a draw."""

from dataclasses import dataclass

from apnap.engine.mechanics.patterns import On
from apnap.engine.rules import lasting
from apnap.engine.rules.commanders import make_commander
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.merging import is_component
from apnap.engine.rules.opening import HAND_SIZE
from apnap.engine.rules.triggering import announce
from apnap.engine.state.abilities import FOREVER, Triggered
from apnap.engine.state.context import NO_NOTES, Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.flags import (
    ABILITY,
    BY_EFFECT,
    COMMANDER,
    COPY,
    DREW_FROM_NOTHING,
    KEPT_HAND,
    MULLIGAN,
    PHASED_OUT,
    RELAYER,
    SUMMONING_SICK,
    TOKEN,
    TURN_FLAGS,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import (
    COMMAND,
    EXILE,
    HAND,
    LIBRARY,
    NOBODY,
    PAST,
    SIDEBOARD,
    UNTAP,
    UNUSED,
)
from apnap.engine.state.words import NOTHING, Effect, Selector

_KEPT = "kept"


@dataclass(eq=False)
class RestartGame(Effect):
    """A new game begins, in which you play first and `keeps` stay in exile (CR 727).

    `then` is followed just before its first turn, with those cards noted as `kept` (CR 727.4).
    """

    keeps: Selector
    then: Effect = NOTHING

    def __post_init__(self) -> None:
        first_turn = On(("action",), label="turn")
        self.finishing = Triggered(first_turn, immediate=True, effect=BeforeTheTurn(self.then))

    def resolve(self, state: State, ctx: Context) -> None:
        kept = self.keeps.present_in(state, ctx, EXILE)
        announce(state, ACTION, NOBODY, NOBODY, ctx.controller, 0, "restart")
        state.set_lasting(())
        state.clear_waiting_triggers()
        state.empty_pools()
        state.set_extra_turns(())
        state.set_extra_steps(())
        for player in state.players():
            _reset(state, player)
        _gather(state, kept)
        _deal(state, ctx.controller)
        ctx.notes = NO_NOTES.with_refs(_KEPT, tuple(state.ref(card) for card in kept))
        lasting.begin(state, ctx, self.finishing, FOREVER, 1)
        state.add_chore(RELAYER)
        refresh(state)


@dataclass(eq=False)
class BeforeTheTurn(Effect):
    """As a turn begins: the permanents that an instruction brings were there before (CR 727.4)."""

    effect: Effect

    def resolve(self, state: State, ctx: Context) -> None:
        before = state.permanents()
        self.effect.resolve(state, ctx)
        for card in state.permanents():
            if card not in before:
                state.backdate(card)
        state.clear_permanents_flags(state.active_player(), SUMMONING_SICK)
        refresh(state)


def _reset(state: State, player: int) -> None:
    state.set_life(player, state.settings.starting_life())
    state.set_notes(player, NO_NOTES)
    for kind in list(state.details(player).counters):
        state.set_counters(player, kind, 0)
    state.clear_flag(player, TURN_FLAGS)
    state.set_player_flag(player, KEPT_HAND | DREW_FROM_NOTHING, False)
    state.set_mulligans(player, 0)
    state.set_turns_taken(player, 0)
    state.set_turns_to_skip(player, 0)


def _gather(state: State, kept: list[int]) -> None:
    """Every card goes back to its owner's deck, and all else ceases to exist (CR 727.2)."""
    for card in [
        each for each in range(state.player_count, state.entity_count()) if _is_in_game(state, each)
    ]:
        if state.has_flag(card, TOKEN | COPY | ABILITY) or not state.card(card).traits.types:
            state.clear_flag(card, PHASED_OUT)
            if state.zone(card) != PAST:
                state.cease(card)
            continue
        is_commander = state.has_flag(card, COMMANDER)
        if card not in kept:  # CR 727.5a
            state.relocate(card, COMMAND if is_commander else LIBRARY, state.owner(card), 0, None)
        if is_commander:
            make_commander(state, card)


def _is_in_game(state: State, row: int) -> bool:
    if state.zone(row) == PAST:
        return state.has_flag(row, PHASED_OUT) or is_component(state, row)
    return state.zone(row) not in (SIDEBOARD, UNUSED) and not state.has_lost(state.owner(row))


def _deal(state: State, first: int) -> None:
    """CR 103.3-5, 727.1a."""
    state.set_starting_player(first)
    state.start_turn(0, first, False)
    state.set_step(UNTAP)
    for player in state.players():
        state.shuffle_library(player)
        for card in state.top_cards(player, HAND_SIZE):
            state.relocate(card, HAND, player, 0, None)
    state.set_priority(first, 0)
    state.set_stage(MULLIGAN)


@dataclass(eq=False)
class DrawGame(Effect):
    """The game is a draw (CR 104.4c)."""

    def resolve(self, state: State, ctx: Context) -> None:
        state.end_game(NOBODY, BY_EFFECT)
