"""A position between two steps, as plain data."""

from __future__ import annotations

from typing import Any

from apnap.engine.rules.arranging import assume_turns_in_order
from apnap.engine.rules.layers import rebuild_roster
from apnap.engine.state import flags
from apnap.engine.state.abilities import Resolvable
from apnap.engine.state.card import ABILITY_CARD, PLAYER_CARD, Card
from apnap.engine.state.event import EVENT_NAMES
from apnap.engine.state.layout import MOST_ENTITIES, REF_MASK
from apnap.engine.state.settings import MANA_MODE_NAMES, MOST_PLAYERS, CardNames, Settings
from apnap.engine.state.snapshot import (
    PLAYER_FIELDS,
    ROW_FIELDS,
    Row,
    Snapshot,
    restore,
    take_snapshot,
)
from apnap.engine.state.state import State
from apnap.engine.state.terms import NOBODY, PAST, PLAYERS, TYPE_NAMES, UNUSED, ZONE_NAMES
from apnap.formats.saves import codecs
from apnap.formats.saves.codecs import COUNT, NUMBER, Codec, name, name_set, optional, sequence
from apnap.formats.saves.definitions import DefinitionReader, DefinitionWriter
from apnap.formats.saves.moves import ACTION
from apnap.formats.saves.records import STEP, ZONE, Records
from apnap.formats.strict_json import Node

_TYPES = name_set(TYPE_NAMES)


def _write_names(names: CardNames) -> list[dict[str, Any]]:
    """A line for each name, since a text is read much faster than a long list."""
    return [
        {"types": _TYPES.write(types), "names": "\n".join(group)}
        for types, group in names.by_types.items()
    ]


def _read_names(node: Node) -> CardNames:
    groups = node.items()
    return CardNames({_TYPES.read(n["types"]): n["names"].text().split("\n") for n in groups})


_SETTINGS = {
    "player_count": codecs.number(1, MOST_PLAYERS),
    "stops_everywhere": codecs.BOOLEAN,
    "mana_mode": name(MANA_MODE_NAMES),
    "turn_limit": COUNT,
    "remembered_events": name_set((*EVENT_NAMES, "graveyard_order")),
    "is_commander": codecs.BOOLEAN,
    "card_names": Codec(_write_names, _read_names),
}
_USUAL_SETTINGS = {"is_commander": False, "card_names": None}
_PLAYER = dict.fromkeys(PLAYER_FIELDS, NUMBER) | {"flags": name_set(flags.PLAYER_FLAG_NAMES)}
_BLANK_PLAYER = dict.fromkeys(PLAYER_FIELDS, 0)
_BLANK_ROW = dict.fromkeys(ROW_FIELDS, 0)
_ROW_RECORDS = ("id", "card", "details", "traits")


def write_settings(settings: Settings) -> dict[str, Any]:
    return codecs.write_fields(settings.fields(), _SETTINGS, _USUAL_SETTINGS)


def read_settings(node: Node, definitions: DefinitionReader) -> Settings:
    values = codecs.read_fields(node, _SETTINGS, _USUAL_SETTINGS)
    for word in definitions.words:  # A card may look back on more than it did when it was saved.
        values["remembered_events"] |= word.remembered_events if isinstance(word, Card) else 0
    return Settings(**values)


def write_position(state: State, definitions: DefinitionWriter) -> dict[str, Any]:
    taken = take_snapshot(state)
    form = _Form(Records(definitions, len(taken.players), len(taken.rows)), len(taken.players))
    # Holders before what they hold: cards, then their tokens, then effects, then the rest.
    for row in sorted(taken.rows, key=lambda row: row.numbers["flags"] & flags.TOKEN):
        if row.details.card not in (PLAYER_CARD, ABILITY_CARD):
            definitions.number(row.details.card)
    lists = {key: getattr(taken, key) for key in form.lists}
    return {
        **codecs.write_fields(taken.game, form.game, {}),
        **codecs.write_fields(lists, form.lists, dict.fromkeys(lists, ())),
        "players": [codecs.write_fields(each, _PLAYER, _BLANK_PLAYER) for each in taken.players],
        "objects": [form.write_row(row) for row in taken.rows],
    }


def read_position(node: Node, settings: Settings, definitions: DefinitionReader) -> State:
    """A state that has not been run yet."""
    seats, objects = settings.player_count, node["objects"].items()
    if len(node["players"].items()) != seats:
        node["players"].fail(f"the settings say that there are {seats}")
    if not seats <= len(objects) <= MOST_ENTITIES:
        node["objects"].fail(f"there must be from {seats} to {MOST_ENTITIES:,}")
    form = _Form(Records(definitions, seats, len(objects)), seats)
    node.only([*form.game, *form.lists, "players", "objects"])

    taken = Snapshot(settings)
    taken.game = {key: codec.read(node[key]) for key, codec in form.game.items()}
    for key, codec in form.lists.items():
        setattr(taken, key, codec.read(node.get(key, [])))
    taken.players = [codecs.read_fields(n, _PLAYER, _BLANK_PLAYER) for n in node["players"].items()]
    taken.rows = [form.read_row(each) for each in objects]
    _check_rows(taken.rows, objects, seats)
    for ctx, each in zip(
        taken.waiting_triggers, node.get("waiting_triggers", []).items(), strict=True
    ):
        if not isinstance(ctx.ability, Resolvable):
            each.fail("it needs an ability that can go on the stack")
    state = restore(taken)
    if not state.turns_taken(state.active_player()):  # the file does not count them
        assume_turns_in_order(state)
    rebuild_roster(state)
    return state


class _Form:
    """The codecs of a position's parts, which depend on how many players and objects it has."""

    def __init__(self, records: Records, seats: int) -> None:
        self._records = records
        self._seats = seats
        seat, ref = records.seat, records.ref
        self.game = {
            "turn": COUNT,
            "step": STEP,
            "active_player": seat,
            "turn_order": seat,
            "starting_player": seat,
            "stage": name(flags.STAGE_NAMES),
            "priority": seat,
            "passes": COUNT,
            "cursor": NUMBER,
            "step_flags": name_set(flags.STEP_FLAG_NAMES),
            "resolutions": COUNT,
            "winner": optional(seat, NOBODY),
            "ending": optional(name(flags.ENDING_NAMES), 0),
            "clock": COUNT,
            "first_random_key": COUNT,
            "second_random_key": COUNT,
            "random_counter": COUNT,
            "chores": name_set(flags.CHORE_NAMES),
        }
        self.lists = {
            "lasting": sequence(records.active),
            "waiting_triggers": sequence(records.context),
            "turn_log": sequence(records.event),
            "extra_turns": sequence(seat),
            "extra_steps": sequence(STEP),
            "restricted_mana": sequence(records.restricted_mana),
            "withdrawn": sequence(ACTION),
        }
        self._row = {
            "ref": ref,
            "zone": ZONE,
            "owner": seat,
            "controller": seat,
            "base_controller": seat,
            "flags": name_set(flags.FLAG_NAMES),
            "seen_by": codecs.seat_set(seats),
            "timestamp": COUNT,
            "arrived": COUNT,
            "damage": COUNT,
            "host": Codec(lambda host: ref.write(host - 1), lambda node: ref.read(node) + 1),
            "foe": ref,
            "defender": seat,
            "power_bonus": NUMBER,
            "toughness_bonus": NUMBER,
            "earlier": records.entity,
            "left_zone": ZONE,
            "last_ref": ref,
        }
        self._row_keys = {*self._row, *_ROW_RECORDS}

    def write_row(self, row: Row) -> dict[str, Any]:
        records, details = self._records, row.details
        data: dict[str, Any] = {"id": row.entity}
        if details.card is not self._usual_card(row.entity):
            data["card"] = records.card.write(details.card)
        defaults = self._usual_numbers(row.entity, row.numbers["owner"])
        data |= codecs.write_fields(row.numbers, self._row, defaults)
        if details is not details.card.blank:
            data["details"] = records.write_details(details)
        if row.traits is not details.base:
            data["traits"] = records.traits.write(row.traits)
        return data

    def read_row(self, node: Node) -> Row:
        records, given = self._records, node.only(self._row_keys).value
        entity = records.entity.read(node["id"])
        card = records.card.read(node["card"]) if "card" in given else self._usual_card(entity)
        numbers = self._usual_numbers(entity, records.seat.read(node["owner"]))
        numbers["zone"] = ZONE.read(node["zone"])
        for key in given.keys() & self._row.keys():
            numbers[key] = self._row[key].read(node[key])
        details = records.read_details(node["details"], card) if "details" in given else card.blank
        traits = records.traits.read(node["traits"]) if "traits" in given else details.base
        return Row(entity, numbers, details, traits)

    def _usual_card(self, entity: int) -> Card:
        return PLAYER_CARD if entity < self._seats else ABILITY_CARD

    def _usual_numbers(self, entity: int, owner: int) -> dict[str, int]:
        numbers = _BLANK_ROW | {"ref": entity, "controller": owner, "base_controller": owner}
        if entity >= self._seats:
            numbers["last_ref"] = (entity - MOST_ENTITIES) & REF_MASK
        del numbers["zone"], numbers["owner"]
        return numbers


def _check_rows(rows: list[Row], nodes: list[Node], seats: int) -> None:
    earlier: dict[int, int] = {}
    for row, node in zip(rows, nodes, strict=True):
        if row.entity in earlier:
            node.fail(f"the id {row.entity} is given twice")
        earlier[row.entity] = row.numbers["earlier"]
        zone = row.numbers["zone"]
        if zone not in ((PLAYERS, PAST) if row.entity < seats else range(UNUSED + 1)):
            node.fail(f"it cannot be in the zone {ZONE_NAMES[zone]!r}")
    sound = {0}
    for row, node in zip(rows, nodes, strict=True):
        trail, entity = set(), row.entity
        while entity not in sound:
            if entity in trail:
                node.fail("its last known information leads round in a circle")
            trail.add(entity)
            entity = earlier[entity]
        sound |= trail
