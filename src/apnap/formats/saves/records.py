"""The codecs of the records that a position refers to: effects, contexts, events and traits."""

from __future__ import annotations

from typing import Any, NoReturn, TypeVar

from apnap.engine.state import event as events
from apnap.engine.state.abilities import FOREVER, Ability, Cost, Duration, ManaRider, SpendOnly
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context, Notes
from apnap.engine.state.event import EVENT_FLAG_NAMES, EVENT_NAMES, Event
from apnap.engine.state.frames import FACE_NAMES, LAYOUT_NAMES, USUAL
from apnap.engine.state.keywords import KEYWORD_NAMES
from apnap.engine.state.kit import Kit
from apnap.engine.state.records import Active, Details, RestrictedMana
from apnap.engine.state.terms import COLOR_NAMES, NOBODY, STEP_NAMES, TYPE_NAMES, ZONE_NAMES
from apnap.engine.state.traits import Sides, Traits
from apnap.engine.state.words import Change, Word
from apnap.formats.saves import codecs
from apnap.formats.saves.codecs import (
    BOOLEAN,
    COUNT,
    MANA,
    NUMBER,
    TEXT,
    Codec,
    mapping,
    name,
    name_set,
    optional,
    record,
    sequence,
)
from apnap.formats.saves.definitions import DefinitionReader, DefinitionWriter
from apnap.formats.strict_json import Node

T = TypeVar("T")

ZONE = name(ZONE_NAMES)
STEP = name(STEP_NAMES)

# The kinds of event whose amount is no plain number.
_AMOUNTS = {events.STEP: STEP, events.TAP_FOR_MANA: MANA}


class Records:
    """The codecs for one position. Given a writer they only write, and given a reader only read."""

    def __init__(
        self, definitions: DefinitionWriter | DefinitionReader, seats: int, entities: int
    ) -> None:
        self._definitions = definitions
        self.seat = codecs.number(0, seats - 1)
        self.entity = codecs.number(0, entities - 1)
        self.ref = codecs.reference(entities)
        self.card = self._numbered(Card)
        self.counters = mapping(COUNT)
        self.notes = self._notes()
        self.event = self._event()
        self.context = self._context()
        self.active = self._active()
        self.traits = self._traits()
        self.restricted_mana = record(
            RestrictedMana,
            {
                "player": self.seat,
                "mana": MANA,
                "spend_only": optional(self._inline(SpendOnly), None),
                "ctx": self.context,
                "rider": optional(self._inline(ManaRider), None),
            },
            rider=None,
        )

    def _numbered(self, kind: type[Word]) -> Codec:
        table = self._definitions
        if isinstance(table, DefinitionWriter):
            return Codec(table.number, _wrong_way)
        return Codec(_wrong_way, lambda node: table.numbered(node, kind))

    def _inline(self, kind: type[Word]) -> Codec:
        table = self._definitions
        if isinstance(table, DefinitionWriter):
            return Codec(table.inline, _wrong_way)
        return Codec(_wrong_way, lambda node: table.inline(node, kind))

    def _notes(self) -> Codec:
        fields = {
            "refs": mapping(sequence(self.ref)),
            "numbers": mapping(NUMBER),
            "words": mapping(TEXT),
        }
        return record(Notes, fields, refs={}, numbers={}, words={})

    def _event(self) -> Codec:
        def build(kind: int, card: int, other: int, player: int, amount: int, **rest: Any) -> Event:
            return _filled(Event(kind, card, other, player, amount), rest)

        fields = {
            "kind": name(EVENT_NAMES),
            "card": self.ref,
            "other": self.ref,
            "player": optional(self.seat, NOBODY),
            "amount": NUMBER,
            "label": TEXT,
            "flags": name_set(EVENT_FLAG_NAMES),
            "origin": optional(ZONE, NOBODY),
            "destination": optional(ZONE, NOBODY),
            "host": self.ref,
            "counters": mapping(NUMBER),
        }
        defaults = Event(0, NOBODY, NOBODY, NOBODY, 0).fields()
        del defaults["kind"]
        plain = record(build, fields, **defaults)
        special = {
            kind: record(build, fields | {"amount": amount}, **defaults)
            for kind, amount in _AMOUNTS.items()
        }

        def codec(kind: int, label: object) -> Codec:
            return special.get(events.TAP_FOR_MANA if label == events.ADD_MANA else kind, plain)

        return Codec(
            lambda event: codec(event.kind, event.label).write(event),
            lambda node: codec(node["kind"].index_in(EVENT_NAMES), node.value.get("label")).read(
                node
            ),
        )

    def _context(self) -> Codec:
        def build(source: int, controller: int, ability: Ability | None, **rest: Any) -> Context:
            return _filled(Context(source, controller, ability), rest)

        fields = {
            "source": self.ref,
            "controller": self.seat,
            "ability": self._numbered(Ability),
            "x": NUMBER,
            "cast_from": ZONE,
            "mana_spent": MANA,
            "modes": sequence(COUNT),
            "targets": sequence(sequence(self.ref)),
            "shares": sequence(sequence(NUMBER)),
            "first_slot": COUNT,
            "event": self.event,
            "notes": self.notes,
            "moved": sequence(self.ref),
        }
        return record(build, fields, **Context(NOBODY, NOBODY, None).fields())

    def _active(self) -> Codec:
        def build(ability: Ability, ctx: Context, timestamp: int, **rest: Any) -> Active:
            return _filled(Active(ability, ctx, timestamp), rest)

        fields = {
            "ability": self._numbered(Ability),
            "ctx": self.context,
            "timestamp": COUNT,
            "is_lasting": BOOLEAN,
            "duration": self._inline(Duration),
            "turn": COUNT,
            "uses": COUNT,
            "affected": sequence(self.ref),
            "changes": sequence(self._inline(Change)),
        }
        return record(
            build, fields, is_lasting=True, duration=FOREVER, uses=0, affected=(), changes=()
        )

    def _traits(self) -> Codec:
        abilities = sequence(self._numbered(Ability))
        fields = {
            "name": TEXT,
            "cost": self._inline(Cost),
            "colors": name_set(COLOR_NAMES),
            "types": name_set(TYPE_NAMES),
            "subtypes": sequence(TEXT),
            "keywords": name_set(KEYWORD_NAMES),
            "kit": Codec(
                lambda kit: abilities.write(kit.abilities), lambda n: Kit(abilities.read(n))
            ),
            "power": NUMBER,
            "toughness": NUMBER,
            "loyalty": NUMBER,
        }
        blank = dict.fromkeys(("colors", "types", "keywords", "power", "toughness", "loyalty"), 0)
        defaults = {**blank, "cost": None, "subtypes": (), "sides": None, "face": USUAL}
        plain = record(_traits_from, fields, **defaults)
        sides = record(Sides, {"layout": name(LAYOUT_NAMES), "first": plain, "second": plain})
        faced = {**fields, "sides": sides, "face": name(FACE_NAMES)}
        return record(_traits_from, faced, **defaults)

    def write_details(self, details: Details) -> dict[str, Any]:
        """What it has beyond a card fresh from the printer."""
        return codecs.write_fields(details.fields(), self._details(), details.card.blank.fields())

    def read_details(self, node: Node, card: Card) -> Details:
        return Details(**codecs.read_fields(node, self._details(), card.blank.fields()))

    def _details(self) -> dict[str, Codec]:
        return {
            "base": self.traits,
            "counters": self.counters,
            "notes": self.notes,
            "play": self.context,
        }


def _traits_from(sides: Sides | None, face: int, **fields: Any) -> Traits:
    return _filled(Traits(**fields), {"sides": sides, "face": face})


def _wrong_way(_: object) -> NoReturn:
    raise AssertionError("these codecs were made for the other direction")


def _filled(made: T, fields: dict[str, Any]) -> T:
    for key, value in fields.items():
        setattr(made, key, value)
    return made
