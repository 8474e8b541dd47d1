"""One line of `Key$ value` parameters, which knows which of them have been read."""

from __future__ import annotations

import copy
import re
from collections.abc import Collection
from typing import NoReturn

from apnap.engine.mechanics.selectors import Targeted
from apnap.engine.state.words import ANYTHING, NOTHING, Amount, Effect, Filter, Selector
from apnap.formats.forge.script import parse_parameters
from apnap.formats.forge.translate.ignored import is_ignored_parameter
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope

_HEADS = ("SP", "AB", "DB", "ST", "Mode", "Event")
_ZONES = ("Library", "Hand", "Battlefield", "Graveyard", "Exile", "Command", "Sideboard", "Stack")


class Line:
    """Reading a parameter consumes it. A handler must not read one and then leave it unused."""

    def __init__(self, scope: Scope, text: str) -> None:
        self.scope = scope
        self.unit = scope.unit
        self.source_text = text
        pairs = parse_parameters(text)
        self._unread = {key: value for key, value in pairs if not is_ignored_parameter(key)}
        self._ignored = {key: value for key, value in pairs if is_ignored_parameter(key)}
        if any(self._unread.get(key, value) != value for key, value in pairs):
            self.unit.lack("parameter given twice")
        for value in self._ignored.values():
            if " " not in value:  # a hint may name a variable that nothing else does
                self.unit.excuse_svars(value)
        self.head = next((key for key in _HEADS if key in self._unread), "")
        self.name = self._unread.pop(self.head, "")
        self.slot: int | None = None  # of its own target, if it has one
        self.following: str | None = None  # the next step of its chain, unless a handler takes it

    # Plain values

    def has(self, *keys: str) -> bool:
        """Whether any of the keys is there and unread. It does not consume them."""
        return any(key in self._unread for key in keys)

    def peek(self, key: str) -> str | None:
        return self._unread.get(key)

    def unread_text(self) -> str:
        return " ".join(self._unread.values())

    def take(self, key: str) -> str | None:
        return self._unread.pop(key, None)

    def put(self, key: str, value: str) -> None:
        """For a handler that hands the rest of the line on in a simpler form."""
        self._unread[key] = value

    def fork(self) -> Line:
        """A copy to read from, for what two handlers of one line both need."""
        twin = copy.copy(self)
        twin._unread = dict(self._unread)
        return twin

    def need(self, key: str) -> str:
        value = self.take(key)
        if value is None:
            raise Missing(f"{self.name} without {key}")
        return value

    def flag(self, key: str) -> bool:
        """A parameter whose only modelled value is `True`."""
        return self.choice(key, ("True", "true")) is not None

    def choice(self, key: str, allowed: Collection[str]) -> str | None:
        value = self.take(key)
        if value is not None and value not in allowed:
            self.refuse(key, value)
        return value

    def listed(self, key: str, separator: str = " & ") -> list[str]:
        """The items of a list. `separator` is a pattern."""
        text = self.take(key)
        return [] if text is None else [part.strip() for part in re.split(separator, text)]

    def names(self, key: str) -> list[str]:
        """A list of single words, which scripts separate either way."""
        return self.listed(key, "[&,]")

    def name_in(self, key: str) -> str:
        """A name that the script gives to something of its own, such as a variable."""
        name = self.need(key)
        return name if name.isidentifier() else self.refuse(key, name)

    def expect(self, **values: str) -> None:
        """Parameters that make up an idiom, and so must be just these."""
        for key, value in values.items():
            if self.need(key) != value:
                self.refuse(key)

    def refuse(self, key: str, value: str | None = None) -> NoReturn:
        raise Missing(f"parameter {self.name}.{key}" + ("" if value is None else f"={value}"))

    def text(self, *keys: str) -> str:
        """Display text, from the first of these ignored parameters that is there."""
        shown = next((self._ignored[key] for key in keys if key in self._ignored), "")
        return shown.replace("CARDNAME", self.unit.name).replace("NICKNAME", self.unit.name)

    def finish(self) -> None:
        """Whatever has not been read is missing."""
        for key in self._unread:
            self.unit.lack(f"parameter {self.name}.{key}")

    # Words

    def amount(self, key: str, default: str = "1") -> Amount:
        return self.scope.amount(self.take(key) or default)

    def filter(self, key: str) -> Filter:
        text = self.take(key)
        return ANYTHING if text is None else self.scope.filter(text)

    def player_filter(self, key: str) -> Filter:
        text = self.take(key)
        return ANYTHING if text is None else self.scope.player_filter(text)

    def entity_filter(self, key: str) -> Filter:
        text = self.take(key)
        return ANYTHING if text is None else self.scope.entity_filter(text)

    def zones(self, key: str, default: str = "Battlefield") -> tuple[str, ...]:
        """Our names for a list of zones. `All` and `Any` give `("any",)`."""
        text = self.take(key) or default
        if text in ("All", "Any"):
            return ("any",)
        names = [name.strip() for name in text.split(",")]
        if not set(names) <= set(_ZONES):
            self.refuse(key, text)
        return tuple(name.lower() for name in names)

    @property
    def targets_players(self) -> bool:
        return self.slot is not None and "players" in self.scope.targets[self.slot].zones

    @property
    def targets_objects(self) -> bool:
        return self.slot is not None and self.scope.targets[self.slot].zones != ("players",)

    def objects(self, key: str = "Defined", default: str = "Self") -> Selector:
        """What the line acts on: the objects that `key` names, or else its own targets."""
        if self.slot is not None and self.targets_objects and not self.has(key):
            return Targeted(self.slot)
        return self.scope.objects(self.take(key) or default)

    def players(self, key: str = "Defined", default: str = "You") -> Selector:
        """Whom the line acts on: the players that `key` names, or else its own targets."""
        if self.slot is not None and self.targets_players and not self.has(key):
            return Targeted(self.slot)
        return self.scope.players(self.take(key) or default)

    def entities(self, key: str = "Defined", default: str = "Self") -> Selector:
        if self.slot is not None and not self.has(key):
            return Targeted(self.slot)
        return self.scope.entities(self.take(key) or default)

    def remembering(self, effect: Effect, *keys: str) -> Effect:
        """The effect, adding what it acts on to `Remembered` if one of these flags is set."""
        is_set = [self.flag(key) for key in keys]
        if any(is_set) and effect is NOTHING:
            self.refuse(keys[is_set.index(True)], "of an effect that acts on nothing")
        return self.scope.remembered.add_results(effect) if any(is_set) else effect
