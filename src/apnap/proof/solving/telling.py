"""Playing a winning line again under the rules monitor, and putting it into words."""

from collections.abc import Sequence
from typing import Any

from apnap.api.labels import describe_choice, describe_move
from apnap.api.sight import Sight
from apnap.engine.rules.timeline import Origin
from apnap.engine.state.state import State
from apnap.engine.state.terms import STACK, STEP_NAMES
from apnap.proof.monitor.finding import Finding
from apnap.proof.monitor.watching import Monitor
from apnap.proof.solving.puzzle import PLAYER


def replayed(origin: Origin, indexes: Sequence[int]) -> list[dict[str, Any]]:
    """Each choice of the line. Raises a Finding if it breaks a rule, or does not win."""
    monitor = Monitor(origin)
    monitor.start()
    moves: list[dict[str, Any]] = []
    for index in indexes:
        state = monitor.timeline.state
        if state.choice is None or index >= len(state.choice.values):
            raise Finding("line", "", f"its choice {len(moves) + 1} is not offered")
        moves.append(_move(state, index))
        monitor.choose(index)
    if monitor.timeline.state.winner() != PLAYER:
        raise Finding("line", "", "it does not win")
    return moves


def _move(state: State, index: int) -> dict[str, Any]:
    choice = describe_choice(state)
    option = choice["options"][index]
    text, top = describe_move(choice, index), state.top(0, STACK)
    if choice["kind"] == "priority" and top and option["action"] != "pass":
        text = f"In response to {Sight(state, 1 << choice['player']).name(top)}: {text}"
    return {
        "turn": state.turn(),
        "step": STEP_NAMES[state.step()],
        "player": choice["player"],
        "kind": choice["kind"],
        "text": text,
        "option": option,
    }
