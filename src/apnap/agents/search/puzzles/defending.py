"""The foe in a puzzle's trial lines: it repeats what last refuted a win, or else plays plainly."""

from typing import Final, final

from mypy_extensions import i64

from apnap.agents.heuristic.policy import score_option
from apnap.agents.search.puzzles.challenge import only_taps_land
from apnap.agents.search.puzzles.codes import moment_code, move_code, object_code, topic_code
from apnap.engine.state.choice import Choice
from apnap.engine.state.flags import ATTACKING, BLOCKED
from apnap.engine.state.hashing import mix
from apnap.engine.state.keywords import DOUBLE_STRIKE, LIFELINK, TRAMPLE
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, STACK

_MOST_REMEMBERED: Final = 200_000


@final
class Defender:
    """A reply is kept under the moves that led to it, its `path`, and under its situation."""

    def __init__(self) -> None:
        self._replies: dict[int, int] = {}

    def learn(self, state: State, choice: Choice, path: i64, index: i64) -> None:
        if len(self._replies) > _MOST_REMEMBERED:
            self._replies.clear()
        move = move_code(state, choice, choice.values[index])
        self._replies[path] = self._replies[_situation(state, choice)] = move

    def choose(self, state: State, choice: Choice, path: i64) -> i64:
        is_priority = choice.kind == "priority"
        if self._replies and not (is_priority and _is_idle(state, choice)):
            move = self._replies.get(path)
            if move is None:
                move = self._replies.get(_situation(state, choice))
            for index in range(0 if move is None else len(choice.values)):
                if move == move_code(state, choice, choice.values[index]):
                    return index
        if is_priority:
            return 0
        best: i64 = 0
        best_score = _plain_score(state, choice, choice.values[0])
        for index in range(1, len(choice.values)):
            score = _plain_score(state, choice, choice.values[index])
            if score > best_score:
                best = index
                best_score = score
        return best


def _is_idle(state: State, choice: Choice) -> bool:
    if state.count(0, STACK):
        return False
    for index in range(1, len(choice.values)):
        if not only_taps_land(state, choice.values[index]):
            return False
    return True


def _situation(state: State, choice: Choice) -> i64:
    code = mix(topic_code(state, choice), moment_code(state, choice))
    if choice.kind == "block":
        for attacker in state.flagged_permanents(ATTACKING):
            code ^= mix(object_code(state, attacker), state.power(attacker))
    elif choice.kind == "priority" and state.count(0, STACK):
        play = state.play(state.top(0, STACK))
        for slot in () if play is None else play.targets:
            for ref in slot:
                code = mix(code, object_code(state, state.recall(ref)))
    return code


def _plain_score(state: State, choice: Choice, value: i64) -> i64:
    if choice.kind == "block" and choice.on_behalf_of == NOBODY:
        return i64(0) if value == NOBODY else _damage_spared(state, choice.subject, value)
    if choice.kind == "attack" and choice.on_behalf_of == NOBODY:
        return i64(value != NOBODY and state.is_player(value))
    return score_option(state, choice, value)


def _damage_spared(state: State, blocker: i64, attacker: i64) -> i64:
    spared = state.power(attacker) * (2 if state.has_keyword(attacker, DOUBLE_STRIKE) else 1)
    if state.has_keyword(attacker, TRAMPLE):
        spared = min(spared, state.toughness(blocker) - state.damage(blocker))
    elif state.has_flag(attacker, BLOCKED) or state.foe(attacker) != state.defender(attacker):
        spared = 0
    return spared + i64(state.has_keyword(blocker, LIFELINK))
