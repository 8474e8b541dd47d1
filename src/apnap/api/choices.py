"""The choice that a game waits at, and its options. Making them builds no text."""

from __future__ import annotations

from typing import Any, final

from apnap.engine.rules.timeline import Timeline, replay
from apnap.engine.state.choice import Choice as Question


@final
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
    """One answer to a choice. `index` is what `Game.choose` takes."""

    def __init__(self, moment: Moment, index: int) -> None:
        self._moment = moment
        self.index = index

    def to_dict(self) -> dict[str, Any]:
        """Its index, its label and its meaning, as plain data."""
        return dict(self._moment.described()["options"][self.index])

    def __str__(self) -> str:
        return str(self._moment.described()["options"][self.index]["label"])

    def __repr__(self) -> str:
        return f"<Option {self.index}: {self}>"


@final
class Choice:
    """What `player` must decide. `kind` is one word, such as `priority` or `target`."""

    def __init__(self, moment: Moment) -> None:
        self._moment = moment
        self._options: list[Option] | None = None

    @property
    def player(self) -> int:
        return self._moment.question.player

    @property
    def kind(self) -> str:
        return self._moment.question.kind

    @property
    def options(self) -> list[Option]:
        options = self._options
        if options is None:
            moment = self._moment
            options = [Option(moment, index) for index in range(len(moment.question.values))]
            self._options = options
        return options

    @property
    def prompt(self) -> str:
        return str(self._moment.described()["prompt"])

    def to_dict(self) -> dict[str, Any]:
        """The player, kind, prompt and options, as plain data."""
        return {**self._moment.described(), "options": [each.to_dict() for each in self.options]}

    def __str__(self) -> str:
        return "\n".join([self.prompt, *[f"  {each.index}: {each}" for each in self.options]])

    def __repr__(self) -> str:
        return f"<Choice of player {self.player}: {self.kind}, {len(self.options)} options>"
