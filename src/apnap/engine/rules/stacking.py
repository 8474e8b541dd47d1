"""Before a player gets priority (CR 117.5): triggered abilities go on the stack."""

from typing import final

from mypy_extensions import i64

from apnap.engine.rules.announcing import choose_all_targets, choose_modes, has_choices
from apnap.engine.rules.asking import ask_listed
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.looking import show_what_may_be_seen
from apnap.engine.rules.state_based import perform_state_based_actions
from apnap.engine.rules.targeting import announce_targets
from apnap.engine.rules.triggering import announce, check_state_triggers
from apnap.engine.rules.twins import look_alike, look_alike_but_for
from apnap.engine.state.abilities import Resolvable, Triggered
from apnap.engine.state.choice import Bookmark
from apnap.engine.state.context import Context
from apnap.engine.state.event import DRAW_CARD, MOVE, STATE, TRIGGER
from apnap.engine.state.flags import EVERY_CHORE, REFRESH, SETTLE, STACK_TRIGGERS
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY


def settle(state: State) -> bool:
    """Perform state-based actions and stack triggers until neither is left. Says if any were."""
    has_acted = False
    while not state.is_over() and _may_be_unsettled(state):
        if state.has_chore(REFRESH):
            refresh(state)
        check_state_triggers(state)
        if state.has_chore(REFRESH):  # one that acts at once may have used up a lasting effect
            refresh(state)
        if perform_state_based_actions(state):
            has_acted = True
        elif state.has_chore(STACK_TRIGGERS) and not state.is_over():
            has_acted = True
            if not _stack_triggers(state):
                break
        else:
            break
    show_what_may_be_seen(state)
    return has_acted


def _may_be_unsettled(state: State) -> bool:
    return state.has_chore(EVERY_CHORE) or state.roster().is_precarious or state.may_trigger(STATE)


def _stack_triggers(state: State) -> bool:
    """CR 603.3b. Says whether any of them reached the stack."""
    waiting = state.waiting_triggers()
    state.clear_waiting_triggers()
    if len(waiting) == 1:
        only = waiting[0]
        return not state.has_lost(only.controller) and put_trigger_on_stack(state, only.copy())
    return TriggerRound(state, waiting).stack_all(state)


@final
class TriggerRound(Bookmark):
    """The abilities that go on the stack together, as far as they have yet to."""

    def __init__(self, state: State, waiting: list[Context]) -> None:
        super().__init__()
        self._waiting = waiting
        self._players = state.players()
        self._groups: list[list[Context]] = []
        self._has_stacked = False
        self._is_whole_step = state.stage() == SETTLE  # and not a part of the cleanup step

    def resume(self, state: State) -> None:
        if self.stack_all(state):
            settle(state)
        else:
            show_what_may_be_seen(state)

    def stack_all(self, state: State) -> bool:
        while self._groups or self._players:
            if self._groups:
                self._stack_one(state)
            else:
                player = self._players.pop(0)
                own = [ctx for ctx in self._waiting if ctx.controller == player]
                self._groups = _group_alike(state, own)
            if self._is_whole_step:
                state.place_bookmark(self)
        state.bookmark = None
        return self._has_stacked

    def _stack_one(self, state: State) -> None:
        """The round changes only once every question about the ability has been answered."""
        groups = self._groups
        index: i64 = 0
        if len(groups) > 1:
            firsts: list[object] = [group[-1] for group in groups]
            index = ask_listed(state, None, groups[0][-1].controller, "trigger_order", firsts)
        if put_trigger_on_stack(state, groups[index][-1].copy()):
            self._has_stacked = True
        groups[index].pop()
        if not groups[index]:
            groups.pop(index)


def _group_alike(state: State, triggers: list[Context]) -> list[list[Context]]:
    """Triggers whose order among themselves makes no difference, each group last to first."""
    groups: list[list[Context]] = []
    for ctx in triggers:
        for group in groups:
            if _are_alike(state, group[0], ctx):
                group.append(ctx)
                break
        else:
            groups.append([ctx])
    for group in groups:
        group.reverse()
    return groups


def _are_alike(state: State, first: Context, second: Context) -> bool:
    if first.ability is not second.ability or first.targets != second.targets:
        return False
    if not first.notes.is_same_as(second.notes):
        return False
    one = first.event
    other = second.event
    # What a creature was fighting when it died matters only to an ability that asks.
    ability = first.ability
    ignores_foes = isinstance(ability, Triggered) and not ability.minds_foes
    ignores_foes = ignores_foes and one is not None and one.kind == MOVE
    if not _same_or_twins(state, first.source, second.source, ignores_foes):
        return False
    if one is None or other is None or one is other:
        return one is other
    if one.kind != other.kind or one.label != other.label:
        return False
    if one.kind == DRAW_CARD:  # which card it was is hidden
        return one.player == other.player
    return (
        one.player == other.player
        and one.amount == other.amount
        and _same_or_twins(state, one.card, other.card, ignores_foes)
        and _same_or_twins(state, one.other, other.other, ignores_foes)
    )


def _same_or_twins(state: State, first: i64, second: i64, ignores_foes: bool) -> bool:
    if first == second or first == NOBODY or second == NOBODY:
        return first == second
    if ignores_foes:
        return look_alike_but_for(state, state.recall(first), state.recall(second), 0)
    return look_alike(state, state.recall(first), state.recall(second))


def put_trigger_on_stack(state: State, play: Context) -> bool:
    """One with no legal modes or targets is removed instead (CR 603.3c-d)."""
    ability = play.ability
    assert isinstance(ability, Resolvable)
    if ability.targets or ability.modal is not None:
        play.forget_targets()
        if not has_choices(state, play, ability) or not choose_modes(state, play, ability, None):
            return False
        if not choose_all_targets(state, play, ability, None):
            return False
    item = state.create_ability(play)
    refresh(state)
    announce(state, TRIGGER, play.source, state.ref(item), play.controller)
    if ability.targets or ability.modal is not None:
        announce_targets(state, item, play)
    return True
