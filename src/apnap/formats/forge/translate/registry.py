"""The tables of handlers, one for each kind of Forge feature."""

from __future__ import annotations

import functools
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Generic, TypeVar

from apnap.engine.mechanics.measures import Measure
from apnap.engine.state.abilities import Ability
from apnap.engine.state.words import Amount, Condition, CostPart, Effect, Filter, Selector

if TYPE_CHECKING:
    from apnap.formats.forge.translate.line import Line
    from apnap.formats.forge.translate.scope import Scope
    from apnap.formats.forge.translate.triggering import Watch


T = TypeVar("T")


class Missing(Exception):
    """A piece of a script that is not modelled. The message names it, as in `effect Clash`."""


class ByName(Generic[T]):
    """Handlers of a line of parameters, by the name that the line starts with."""

    def __init__(self, what: str) -> None:
        self.what = what
        self.handlers: dict[str, Callable[[Line], T]] = {}
        self._shapes: dict[str, list[Callable[[Line], T | None]]] = {}

    def __call__(self, *names: str) -> Callable[[Callable[[Line], T]], Callable[[Line], T]]:
        def register(handler: Callable[[Line], T]) -> Callable[[Line], T]:
            for name in names:
                assert name not in self.handlers, f"two handlers for {self.what} {name}"
                self.handlers[name] = handler
            return handler

        return register

    def shape(
        self, *names: str
    ) -> Callable[[Callable[[Line], T | None]], Callable[[Line], T | None]]:
        """Register a handler of one shape of such lines. It leaves any other unread, with None."""

        def register(handler: Callable[[Line], T | None]) -> Callable[[Line], T | None]:
            for name in names:
                self._shapes.setdefault(name, []).append(handler)
            return handler

        return register

    def translate(self, line: Line) -> T:
        for handler in self._shapes.get(line.name, ()):
            if (found := handler(line)) is not None:
                return found
        if line.name not in self.handlers:
            raise Missing(f"{self.what} {line.name}")
        return self.handlers[line.name](line)


class ByPattern(Generic[T]):
    """Handlers of a short text, by a regular expression that must match all of it.

    A handler gets the scope and then the expression's groups. None lets the others try. They are
    tried in the order of their registering, so two that could both answer belong in one module.
    """

    def __init__(self, what: str) -> None:
        self.what = what
        self._handlers: dict[str, Callable[..., T | None]] = {}
        self._constants: dict[str, T] = {}

    def __call__(
        self, pattern: str
    ) -> Callable[[Callable[..., T | None]], Callable[..., T | None]]:
        def register(handler: Callable[..., T | None]) -> Callable[..., T | None]:
            assert pattern not in self._handlers, f"two handlers for {self.what} {pattern}"
            self._handlers[pattern] = handler
            return handler

        return register

    def constants(self, table: dict[str, T]) -> None:
        """Register texts that mean the same in every scope."""
        assert not table.keys() & self._constants.keys(), f"a {self.what} is registered twice"
        self._constants.update(table)

    def find(self, scope: Scope, text: str) -> T | None:
        if text in self._constants:
            return self._constants[text]
        for pattern, handler in self._handlers.items():
            if match := _compiled(pattern).fullmatch(text):
                if (word := handler(scope, *match.groups())) is not None:
                    return word
        return None

    def translate(self, scope: Scope, text: str) -> T:
        word = self.find(scope, text)
        if word is None:
            raise Missing(f"{self.what} {piece_name(text)}")
        return word


_compiled = functools.cache(re.compile)


def piece_name(text: str) -> str:
    """A text without its arguments, so that cards that lack the same feature count together."""
    head = re.split(r"[:<._ ]", text, maxsplit=1)[0] or text
    is_sentence = " " in text and ":" not in text and text.endswith(".")
    return text if is_sentence else head


effect: ByName[Effect] = ByName("effect")
trigger: ByName[Watch] = ByName("trigger")
static: ByName[Sequence[Ability]] = ByName("static")
replacement: ByName[Sequence[Ability]] = ByName("replacement")

# A keyword gives abilities, and the names of simple keywords.
keyword: ByPattern[Sequence[Ability | str]] = ByPattern("keyword")
cost_part: ByPattern[CostPart] = ByPattern("cost")
object_property: ByPattern[Filter] = ByPattern("property")
player_property: ByPattern[Filter] = ByPattern("player property")
defined_objects: ByPattern[Selector] = ByPattern("defined")
defined_players: ByPattern[Selector] = ByPattern("defined player")
condition: ByPattern[Condition] = ByPattern("condition")  # by name, such as `Threshold`
count: ByPattern[Amount] = ByPattern("count")  # a whole expression, such as `Count$xPaid`
object_measure: ByPattern[Measure] = ByPattern("measure")  # such as `CardPower`
player_measure: ByPattern[Measure] = ByPattern("player measure")  # such as `LifeTotal`
