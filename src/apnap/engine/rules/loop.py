"""Running a game from one choice to the next.

The game advances in *steps* of the engine's own, each far shorter than a step of the turn. A step
starts at a checkpoint in the journal. Priority, attackers, blockers and mulligans are each the
first question of a step, so waiting for them costs nothing. Any other question pauses its step,
which is later run again from the checkpoint, or from a bookmark if it is a long one.
"""

from mypy_extensions import i64

from apnap.engine.rules.asking import Paused, share_sight
from apnap.engine.rules.attacking import declare_next_attacker
from apnap.engine.rules.blocking import declare_next_blocker
from apnap.engine.rules.hidden import redraw
from apnap.engine.rules.losing import has_conceded, remove_conceders
from apnap.engine.rules.opening import choose_starting_player, decide_mulligan, reveal_companions
from apnap.engine.rules.priority import give_priority_to_active_player, use_priority
from apnap.engine.rules.resolution import resolve_top
from apnap.engine.rules.stacking import TriggerRound, settle
from apnap.engine.rules.triggering import EndlessLoop
from apnap.engine.rules.turn import begin_step, end_step
from apnap.engine.state.choice import Bookmark, Choice, Guess, Policy, Redraw, UniformPolicy
from apnap.engine.state.flags import (
    ATTACKERS,
    BEGIN_STEP,
    BLOCKERS,
    BY_LOOP,
    BY_OBJECT_LIMIT,
    COMPANIONS,
    CONCEDED,
    CONCESSION,
    END_STEP,
    HAVE_PRIORITY,
    HELD,
    MULLIGAN,
    OVER,
    RESOLVE_TOP,
    SETTLE,
)
from apnap.engine.state.state import State
from apnap.engine.state.statics import CONTROLS_PLAYER
from apnap.engine.state.terms import NOBODY
from apnap.engine.state.zones import TooManyObjects


def run(state: State, bookmark: Bookmark | None = None) -> None:
    """Go on from the checkpoint or a bookmark, with `state.answers`, to the next choice."""
    state.choice = None
    state.is_mid_step = False
    state.bookmark = bookmark
    if bookmark is None:
        state.checkpoint = state.mark()
    state.answers_used = i64(0) if bookmark is None else bookmark.answers_used
    state.redraws_used = 0
    state.replacing = ()
    state.depth = 0
    state.entering = NOBODY
    state.resolving = NOBODY
    was_journaling = state.is_journaling
    try:
        if bookmark is not None:
            _resume(state, bookmark)
        _run_steps(state)
    except Paused:
        state.is_mid_step = True
    except EndlessLoop:
        state.end_game(NOBODY, BY_LOOP)
    except TooManyObjects:
        state.end_game(NOBODY, BY_OBJECT_LIMIT)
    state.is_journaling = was_journaling


def _run_steps(state: State) -> None:
    while state.choice is None:
        stage = state.stage()
        if stage == SETTLE and state.is_calm():
            state.set_stage(HAVE_PRIORITY)
            use_priority(state)
        elif stage == HAVE_PRIORITY:
            use_priority(state)
        elif stage == SETTLE:
            settle(state)
            _hand_on_priority(state)
        elif stage == END_STEP:
            end_step(state)
        elif stage == BEGIN_STEP:
            begin_step(state)
        elif stage == RESOLVE_TOP:
            give_priority_to_active_player(state)
            resolve_top(state)
        elif stage == ATTACKERS:
            if declare_next_attacker(state):
                give_priority_to_active_player(state)
        elif stage == BLOCKERS:
            if declare_next_blocker(state):
                give_priority_to_active_player(state)
        elif stage == MULLIGAN:
            decide_mulligan(state)
        elif stage == COMPANIONS:
            reveal_companions(state)
        elif stage == OVER:
            return
        else:
            choose_starting_player(state)

        _close_step(state)


def _resume(state: State, bookmark: Bookmark) -> None:
    bookmark.resume(state)
    if isinstance(bookmark, TriggerRound):
        _hand_on_priority(state)
    _close_step(state)


def _hand_on_priority(state: State) -> None:
    if state.has_lost(state.priority()):  # CR 800.4a
        state.set_priority(state.next_player(state.priority()), 0)
    if not (state.has_step_flag(CONCESSION) and remove_conceders(state)):
        state.set_stage(HAVE_PRIORITY)


def _close_step(state: State) -> None:
    if state.is_answered(CONTROLS_PLAYER):
        share_sight(state)
    if state.is_journaling:
        state.checkpoint = state.mark()
        state.bookmark = None
    if state.answers_used:
        state.answers = []
        state.answers_used = 0
        state.redraws = ()
        state.redraws_used = 0


def answer(state: State, value: i64) -> None:
    """Answer the pending choice with one of its values, and run on."""
    bookmark = None if state.redraws else state.bookmark
    if state.is_mid_step:
        state.rewind(state.checkpoint if bookmark is None else bookmark.mark)
    state.answers = [*state.answers, value] if state.answers else [value]
    run(state, bookmark)


def return_to(
    state: State, checkpoint: i64, answers: list[int], redraws: tuple[Redraw, ...]
) -> None:
    """Go back to an earlier choice, given as the step that it was in."""
    state.rewind(checkpoint)
    state.checkpoint = checkpoint
    state.answers = answers.copy()
    state.redraws = redraws
    run(state)


def return_to_boundary(state: State, checkpoint: i64, choice: Choice | None) -> None:
    """The same for a choice that began its step, which need not be listed again."""
    state.rewind(checkpoint)
    state.checkpoint = checkpoint
    state.answers = []
    state.redraws = ()
    state.is_mid_step = False
    state.bookmark = None
    state.choice = choice


def return_to_start_of(
    state: State, checkpoint: i64, answers: list[int], choice: Choice | None
) -> None:
    """The same for a choice in the middle of a step, but stopping short of running the step.

    The game can be answered from there, since that runs the step anyway, but not read.
    """
    return_to_boundary(state, checkpoint, choice)
    state.answers = answers
    state.is_mid_step = True


def resample(state: State, seat: i64, seed: int, guess: Guess | None = None) -> None:
    """Redraw what `seat` cannot know. The pending choice stays pending, with its options anew."""
    if guess is not None:
        state.settings = guess.settings
    if state.is_mid_step:
        state.rewind(state.checkpoint)
        state.answers = state.answers.copy()
        state.redraws = (*state.redraws, Redraw(len(state.answers), seat, seed, guess))
    else:
        redraw(state, seat, seed, guess)
        state.set_step_flag(HELD, not state.is_over())
        state.checkpoint = state.mark()
    run(state)


def concede(state: State, player: i64) -> None:
    """CR 104.3a. If others play on, the player leaves before anyone next gets priority."""
    is_last_rival = len([each for each in state.players() if not has_conceded(state, each)]) <= 2
    if state.is_mid_step and not is_last_rival:
        state.rewind(state.checkpoint)
        state.answers = state.answers.copy()
    else:
        state.answers = []
        state.redraws = ()
    state.scratch = None
    state.set_player_flag(player, CONCEDED, True)
    state.set_step_flag(CONCESSION, True)
    if is_last_rival:
        remove_conceders(state)
    elif state.stage() == HAVE_PRIORITY and not state.is_mid_step:
        state.set_stage(SETTLE)
    state.checkpoint = state.mark()
    run(state)


def play_out(state: State, policy: Policy) -> None:
    """Finish the game with the journal off, which is safe only because nothing can pause."""
    if state.is_mid_step:
        state.rewind(state.checkpoint)
    state.drop_journal()
    state.checkpoint = 0
    state.answers = state.answers.copy()
    state.is_journaling = False
    state.can_pause = len(state.redraws) > 0  # redraws are placed by counting answers
    inline: Policy | None = policy
    state.policies = [inline] * state.player_count
    if isinstance(policy, UniformPolicy) and not state.can_pause:
        state.sampler = policy
    try:
        run(state)
    finally:
        state.policies = None
        state.sampler = None
        state.can_pause = True
        state.is_journaling = True
