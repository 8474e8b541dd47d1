"""The story of a scripted game, told with nothing hidden, to explain a failure."""

from apnap.api.labels import describe_choice
from apnap.api.narration import narrate
from apnap.api.sight import Sight
from apnap.engine.state.choice import Observer
from apnap.engine.state.event import STEP, Event
from apnap.engine.state.state import State
from apnap.engine.state.terms import SIDEBOARD, STEP_NAMES

_MOST_OPTIONS_SHOWN = 12
_MOST_LINES = 200


class Log(Observer):
    def __init__(self) -> None:
        self._entries: list[tuple[int | None, str, str]] = []
        self._seen = 0

    def saw(self, state: State, event: Event) -> None:
        self._seen += 1
        is_setup = event.origin == SIDEBOARD and not state.turn()
        if event.kind != STEP and not is_setup and (text := narrate(Sight(state, 0), event)):
            self._entries.append((self._seen, moment(state), text))

    def rewound(self, count: int) -> None:
        self._seen -= count
        self._entries = [each for each in self._entries if (each[0] or 0) <= self._seen]

    def note_answer(self, state: State, value: int) -> None:
        """Record the answer that the pending choice is about to get."""
        assert state.choice is not None
        described = describe_choice(state)
        label = described["options"][state.choice.values.index(value)]["label"]
        text = f"> p{state.choice.player}, {described['prompt']} -> {label}"
        self._entries.append((None, moment(state), text))

    def lines(self) -> list[str]:
        lines, heading = [], ""
        for _, when, text in self._entries[-_MOST_LINES:]:
            if when != heading:
                lines.append(heading := when)
            lines.append(f"  {text}")
        return lines if len(self._entries) <= _MOST_LINES else ["...", *lines]


def moment(state: State) -> str:
    if not state.turn():
        return "Before the first turn"
    return f"Turn {state.turn()} (p{state.active_player()}), {STEP_NAMES[state.step()]}"


def pending(state: State) -> str:
    """What the game is waiting for, in a line."""
    if state.choice is None:
        return "the game is over"
    described = describe_choice(state)
    labels = [option["label"] for option in described["options"]]
    shown = labels[:_MOST_OPTIONS_SHOWN] + ["..."] * (len(labels) > _MOST_OPTIONS_SHOWN)
    return f"p{state.choice.player} is asked ({state.choice.kind}): {' | '.join(shown)}"
