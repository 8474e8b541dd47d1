"""The choice that a game waits at, and its options. Making them builds no text."""

from __future__ import annotations

import operator
from typing import Any, SupportsIndex, final

from mypy_extensions import mypyc_attr

from apnap.core.errors import Illegal
from apnap.engine.rules.timeline import Timeline, replay
from apnap.engine.state.choice import Choice as Question


@final
@mypyc_attr(free_list_len=1)
class Moment:
    """One choice of one game. It can be put into words later, wherever the game has got to."""

    def __init__(self, timeline: Timeline, question: Question) -> None:
        self.question = question
        self._timeline = timeline
        self._last = timeline.last
        self._described: dict[str, Any] | None = None

    def described(self) -> dict[str, Any]:
        if self._described is None:
            from apnap.api.labels import describe_choice

            timeline = self._timeline
            if timeline.last is not self._last:
                timeline = replay(timeline.origin, self._last, None)
            self._described = describe_choice(timeline.state)
        return self._described


@final
class Option:
    """One answer to a choice. `Game.choose` takes it, or its `index`."""

    def __init__(self, moment: Moment, index: int) -> None:
        self._moment = moment
        self.index = index

    def to_dict(self) -> dict[str, Any]:
        """Its index, its label and its meaning, as plain data."""
        return dict(self._moment.described()["options"][self.index])

    def __eq__(self, other: object) -> bool:
        return (
            isinstance(other, Option)
            and other.index == self.index
            and other._moment.question is self._moment.question
        )

    def __hash__(self) -> int:
        return hash((id(self._moment.question), self.index))

    def __str__(self) -> str:
        return str(self._moment.described()["options"][self.index]["label"])

    def __repr__(self) -> str:
        return f"<Option {self.index}: {self}>"


@final
@mypyc_attr(free_list_len=1)
class Choice:
    """What `player` must decide. `kind` is one word, such as `priority` or `target`."""

    def __init__(self, moment: Moment) -> None:
        self._moment = moment
        self._options: list[Option] | None = None

    @property
    def player(self) -> int:
        """The seat that decides."""
        return self._moment.question.player

    @property
    def kind(self) -> str:
        """What is decided, in one word."""
        return self._moment.question.kind

    @property
    def options(self) -> list[Option]:
        """Every answer that can be carried through."""
        options = self._options
        if options is None:
            moment = self._moment
            options = [Option(moment, index) for index in range(len(moment.question.values))]
            self._options = options
        return options

    @property
    def prompt(self) -> str:
        """The question, in words for a person."""
        return str(self._moment.described()["prompt"])

    def to_dict(self) -> dict[str, Any]:
        """The player, kind, prompt and options, as plain data."""
        return {**self._moment.described(), "options": [each.to_dict() for each in self.options]}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Choice) and other._moment.question is self._moment.question

    def __hash__(self) -> int:
        return id(self._moment.question)

    def __str__(self) -> str:
        return "\n".join([self.prompt, *[f"  {each.index}: {each}" for each in self.options]])

    def __repr__(self) -> str:
        return f"<Choice of player {self.player}: {self.kind}, {len(self.options)} options>"


def index_of(given: SupportsIndex | Option, question: Question) -> int:
    """Raises Illegal unless it is one of the question's options, or the index of one."""
    if isinstance(given, Option):
        if given._moment.question is not question:
            raise Illegal(f"{given!r} is an option of another choice")
        return given.index
    try:
        index = given if isinstance(given, int) else operator.index(given)
    except TypeError:
        index = -1
    if not 0 <= index < len(question.values):
        last = len(question.values) - 1
        raise Illegal(f"{given!r:.80} is not an option: choose from 0 to {last}")
    return index
