"""What Forge's words mean inside one ability: its targets, its event and its memory."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar

from apnap.engine.mechanics.noting import Forget, Note, Noting
from apnap.engine.mechanics.selectors import SOURCE, YOU, Noted
from apnap.engine.state.abilities import Target
from apnap.engine.state.words import ANYTHING, ONE, Amount, Effect, Filter, Selector
from apnap.formats.forge.translate import expressions, valid
from apnap.formats.forge.translate.unit import Unit

if TYPE_CHECKING:
    from apnap.formats.forge.translate.line import Line


T = TypeVar("T")


@dataclass(frozen=True)
class Memory:
    """Where one of Forge's lists, such as `Remembered`, is kept."""

    name: str
    on_source: bool

    def read(self) -> Selector:
        return Noted(self.name, self.on_source)

    def add(self, what: Selector) -> Effect:
        return Note(what, self.name, self.on_source)

    def add_results(self, effect: Effect) -> Effect:
        return Noting(effect, self.name, self.on_source)

    def clear(self, what: Selector | None = None) -> Effect:
        return Forget(self.name, self.on_source, what)


def _announces_x(unit: Unit) -> bool:
    """Whether casting the card can announce an X."""
    extra = r"^(Kicker|Madness|Foretell|Freerunning):.*\bX\b|^SP\$.* XMax\$ \d"
    extra += r"|^Mode\$ RaiseCost.*Card\.Self.*Cost\$ \w+<X"
    has_extra = any(
        key in ("K", "S", "A") and re.search(extra, text) for key, text in unit.face.lines
    )
    return has_extra or "X" in (unit.face.value("ManaCost") or "").split()


class Scope:
    """The methods that read a text note what is missing and return a stand-in, never raising."""

    def __init__(self, unit: Unit) -> None:
        self.unit = unit
        self.targets: list[Target] = []
        self.own_slot: int | None = None  # the target of the line being read
        self.has_x = _announces_x(unit)
        self.remembered = Memory("remembered", unit.keeps_memory)
        self.imprinted = Memory("imprinted", unit.keeps_memory)
        # Names that mean something only here: `TriggeredCard`, `Sacrificed`, `TriggerCount$Amount`.
        self.objects_named: dict[str, Selector] = {}
        self.players_named: dict[str, Selector] = {}
        self.amounts_named: dict[str, Amount] = {}
        # Effects that mean something else here, as in a replacement. None leaves one as usual.
        self.effects_named: dict[str, Callable[[Line], Effect | None]] = {}
        # What is done, at no price, as the spell or ability is paid for.
        self.on_payment: list[Effect] = []
        # True in an ability that a card grants to another, where "this card" is not the source.
        self.is_granted = False
        self.is_about_spell = False  # in a trigger on a spell being cast

    def nested(self) -> Scope:
        """The scope of a mode, or of a delayed trigger: the same names, and targets of its own."""
        inner = Scope(self.unit)
        inner.remembered = self.remembered
        inner.imprinted = self.imprinted
        inner.objects_named = dict(self.objects_named)
        inner.players_named = dict(self.players_named)
        inner.amounts_named = dict(self.amounts_named)
        inner.effects_named = dict(self.effects_named)
        inner.is_granted = self.is_granted
        inner.has_x = self.has_x
        inner.on_payment = self.on_payment
        inner.is_about_spell = self.is_about_spell
        return inner

    def granted(self) -> Scope:
        """The scope of an ability that is given to another object."""
        inner = Scope(self.unit)
        inner.is_granted = True
        inner.has_x = False
        return inner

    def filter(self, text: str) -> Filter:
        """A `Valid` expression that is only ever put to objects."""
        return self._read(valid.object_filter, text, ANYTHING)

    def player_filter(self, text: str) -> Filter:
        """A `Valid` expression that is only ever put to players."""
        return self._read(valid.player_filter, text, ANYTHING)

    def entity_filter(self, text: str) -> Filter:
        """A `Valid` expression that is put to both objects and players."""
        return self._read(valid.entity_filter, text, ANYTHING)

    def objects(self, text: str) -> Selector:
        """A `Defined` expression, read as objects."""
        return self._read(expressions.objects, text, SOURCE)

    def players(self, text: str) -> Selector:
        """A `Defined` expression, read as players."""
        return self._read(expressions.players, text, YOU)

    def entities(self, text: str) -> Selector:
        """A `Defined` expression, read as both."""
        return self._read(expressions.entities, text, SOURCE)

    def amount(self, text: str) -> Amount:
        """A number, a variable's name or a count, perhaps with a sign."""
        return self._read(expressions.amount, text, ONE)

    def _read(self, reader: Callable[[Scope, str], T], text: str, stand_in: T) -> T:
        with self.unit.collecting():
            return reader(self, text.strip())
        return stand_in
