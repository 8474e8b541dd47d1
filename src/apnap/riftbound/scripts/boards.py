"""The first part of a position: `KEY: VALUE` lines that lay out a turn with no chain."""

import re
from collections.abc import Sequence
from dataclasses import replace

from apnap.core.errors import InvalidInput, Unsupported
from apnap.core.spelling import did_you_mean, quoted
from apnap.riftbound.cards.library import Library
from apnap.riftbound.kernel.action import VERBS
from apnap.riftbound.kernel.model import (
    ANY,
    DOMAINS,
    KEYWORDS,
    MAIN_DECK_KINDS,
    UNKNOWN_CARD,
    UNKNOWN_RUNE,
    Card,
)
from apnap.riftbound.kernel.state import (
    BATTLEFIELDS,
    FLAGS,
    NOBODY,
    NOWHERE,
    Change,
    Place,
    Player,
    Seat,
    State,
    Thing,
    Zone,
)
from apnap.riftbound.kernel.targets import place_named, things_named
from apnap.riftbound.lines import Line
from apnap.riftbound.names import key

RESERVED = (*VERBS, "know", "expect", "refuse", "resolve", "settle", "game", "nobody", "it")

_SHARED = ("players", "battlefields", "turn", "phase")
_MAIN_DECK = (*MAIN_DECK_KINDS, "unknown")
_ZONES = {
    "legend": (Zone.LEGEND, ("legend",)),
    "champion": (Zone.CHAMPION, ("unit",)),
    "hand": (Zone.HAND, _MAIN_DECK),
    "deck": (Zone.DECK, _MAIN_DECK),
    "trash": (Zone.TRASH, _MAIN_DECK),
    "banishment": (Zone.BANISHMENT, _MAIN_DECK),
    "runes": (Zone.BOARD, ("rune",)),
    "rune deck": (Zone.RUNE_DECK, ("rune",)),
    "base": (Zone.BOARD, ("unit", "gear")),
    "at": (Zone.BOARD, ("unit", "gear")),
    "facedown at": (Zone.FACEDOWN, _MAIN_DECK),
}
_COUNTS = ("points", "xp", "played")
_FIELDS = (*_ZONES, *_COUNTS, "pool", "scored")
_UNKNOWN_DECK = 20
_RUNES = 12
_MOST_IN_A_ZONE = 60


def seat_named(state: State, name: str) -> Seat | None:
    return next((n for n, each in enumerate(state.players) if key(each.name) == key(name)), None)


def _number(text: str, least: int = 0, most: int = 99) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,3}", text) or not least <= int(text) <= most:
        raise InvalidInput(f"expected a number from {least} to {most}, not {quoted(text)}")
    return int(text)


def entries_of(text: str) -> list[tuple[str, list[str]]]:
    """`2x Squire (buffed, damage 1); Spark`, as a name and its statuses for each copy."""
    entries: list[tuple[str, list[str]]] = []
    for each in filter(None, map(str.strip, text.split(";"))):
        found = re.fullmatch(r"(?:([0-9]{1,3}) ?[xX]? )?([^()]+?) ?(?:\(([^()]*)\))?", each)
        if not found:
            raise InvalidInput(f"expected something like `2x Squire (buffed)`, not {quoted(each)}")
        # A name, which may have a comma, can only come last.
        plain, attached, bearer = (found[3] or "").lower().partition("attached to ")
        statuses = [*plain.split(","), attached + bearer]
        entries += [(found[2], [s.strip() for s in statuses if s.strip()])] * int(found[1] or 1)
        if len(entries) > _MOST_IN_A_ZONE:
            raise InvalidInput(f"a line lists at most {_MOST_IN_A_ZONE} cards")
    return entries


class _Board:
    def __init__(self, library: Library) -> None:
        self.library = library
        self.state = State([Player("A"), Player("B")], turn=5)
        self.given: set[tuple[Seat, str]] = set()
        self.facedown: list[tuple[Line, Thing]] = []
        self.attachments: list[tuple[Line, Thing, str]] = []

    def read_shared(self, name: str, value: str) -> None:
        state = self.state
        if name == "players":
            names = [each.strip() for each in re.split("[;,]", value)]
            are_plain = all(re.fullmatch(r"\w{1,20}", n) and key(n) not in RESERVED for n in names)
            if len(names) != 2 or key(names[0]) == key(names[1]) or not are_plain:
                raise InvalidInput("expected two different one-word names, as in `Ann; Bo`")
            state.players = [Player(each) for each in names]
        elif name == "battlefields":
            entries = entries_of(value)
            if len(entries) != len(BATTLEFIELDS):
                raise InvalidInput("a game of 1v1 has two battlefields (485.4)")
            for place, (card, statuses) in zip(BATTLEFIELDS, entries, strict=True):
                found = self._card(card, statuses, ("battlefield",))
                if set(statuses) - {"blank"}:
                    raise InvalidInput("the only status of a battlefield is `blank`")
                state.create(found, NOBODY, Zone.BATTLEFIELD, place)
        elif name == "turn":
            number, _, player = value.replace(",", " ").partition(" ")
            state.turn, seat = _number(number, 1, 999), seat_named(state, player)
            if seat is None:
                raise InvalidInput(
                    f"expected the turn and its player, as in `5, {state.name_of(0)}`"
                )
            state.turn_player = seat
        elif key(value) in ("awaken", "main"):
            state.phase, state.next_step = key(value), "awaken" * (key(value) == "awaken")
        else:
            raise InvalidInput("a position starts in the phase `main`, or before `awaken`")

    def read_own(self, line: Line, name: str, value: str) -> None:
        state = self.state
        who, _, field = name.partition(" ")
        seat, place = seat_named(state, who), NOWHERE
        if seat is None:
            valid = [*_SHARED, *(each.name for each in state.players)]
            raise InvalidInput(f"{quoted(who)} is no player or setting; use {', '.join(valid)}")
        if not field:
            raise InvalidInput("expected a zone before the `:`, or a step with no `:`")
        if found := re.fullmatch("(at|facedown at) (.+)", field):
            field, place = found[1], self._battlefield(found[2])
        elif field not in _FIELDS or field.endswith("at"):
            hint = did_you_mean(field, _FIELDS) or f"; use one of {', '.join(_FIELDS)}"
            raise InvalidInput(f"{quoted(field)} is nothing that a player has{hint}")
        if field in (*_COUNTS, "legend", "champion") and (seat, field) in self.given:
            raise InvalidInput(f"{who}'s {field} is given twice")
        self.given.add((seat, field))
        player = state.players[seat]
        if field == "played":
            player.played = player.finalized = _number(value)
        elif field in _COUNTS:
            setattr(player, field, _number(value))
        elif field == "scored":
            player.scored |= {self._battlefield(each) for each, _ in entries_of(value)}
        elif field == "pool":
            self._fill_pool(player, value)
        else:
            self._fill_zone(line, seat, field, place, value)

    def _battlefield(self, name: str) -> Place:
        place = place_named(self.state, name, NOWHERE)
        if place == NOWHERE:
            raise InvalidInput("a base is not a battlefield")
        return place

    def _fill_pool(self, player: Player, value: str) -> None:
        for name, statuses in entries_of(value):
            if key(name) not in ("energy", ANY, *DOMAINS) or statuses:
                raise InvalidInput(f"a pool holds energy, {', '.join(DOMAINS)} and {ANY}")
            player.energy += key(name) == "energy"
            player.power += (key(name),) * (key(name) != "energy")

    def _card(self, name: str, statuses: Sequence[str], kinds: Sequence[str]) -> Card:
        unknown = UNKNOWN_RUNE if "rune" in kinds else UNKNOWN_CARD
        card = unknown if name == "?" else self.library.card(name)
        if card.kind not in kinds:
            raise InvalidInput(f"{card.name} cannot be there: expected a {' or '.join(kinds[:3])}")
        if "blank" in statuses and card is not unknown:
            return replace(card, abilities=(), gaps=(), attached_gaps=(), is_blanked=True)
        return card

    def _fill_zone(self, line: Line, seat: Seat, field: str, place: Place, value: str) -> None:
        state, (zone, kinds) = self.state, _ZONES[field]
        for name, statuses in entries_of(value):
            card = self._card(name, statuses, kinds)
            if card.is_token and zone is not Zone.BOARD:
                raise InvalidInput(f"{card.name} is a token, which exists only in play (186)")
            if zone in (Zone.LEGEND, Zone.CHAMPION, Zone.FACEDOWN):
                if any(each.place == place for each in state.zone(zone, seat)):
                    raise InvalidInput("that zone holds one card")
            at = seat if zone is Zone.BOARD and place == NOWHERE else place
            thing = state.create(card, seat, zone, at)
            for status in statuses:
                self._set(line, thing, status)
            if zone is Zone.FACEDOWN:
                self.facedown.append((line, thing))
            if len(state.on_board("rune", seat) + state.zone(Zone.RUNE_DECK, seat)) > _RUNES:
                raise InvalidInput(f"a player has {_RUNES} runes in all (161.2.a)")
            if place in BATTLEFIELDS and card.kind == "unit" and zone is Zone.BOARD:
                if state.battlefield(place).controller == 1 - seat:
                    raise InvalidInput("both players have units there: reach a combat by steps")
                state.battlefield(place).controller = seat

    def _set(self, line: Line, thing: Thing, status: str) -> None:
        word, _, value = status.partition(" ")
        is_unit = thing.in_play and thing.card.kind == "unit"
        if status in FLAGS and (is_unit or (thing.in_play and word in ("exhausted", "empowered"))):
            setattr(thing, status, True)
        elif word == "damage" and is_unit:
            thing.damage = _number(value)
        elif word == "might" and is_unit:
            thing.changes += (Change(word, _number(value, -99), "turn"),)
        elif word in KEYWORDS and thing.in_play:
            lasting = "always" if word == "temporary" else "turn"
            thing.changes += (Change(word, _number(value or "1", 1), lasting),)
        elif status.startswith("attached to ") and thing.in_play and thing.card.kind == "gear":
            self.attachments.append((line, thing, status.removeprefix("attached to ")))
        elif status == "new" and thing.zone is Zone.FACEDOWN:
            thing.hidden_on = self.state.turn
        elif status != "blank" and not (status == "ready" and thing.in_play):
            hint = did_you_mean(word, {*FLAGS, *KEYWORDS, "damage", "might", "blank"} - {word})
            raise InvalidInput(f"{thing.card.name} cannot be {quoted(status)} there{hint}")

    def finish(self) -> None:
        state = self.state
        for line, gear, name in self.attachments:
            with line.blamed():
                units = [
                    each for each in things_named(state, name) if each in state.on_board("unit")
                ]
                if not units or units[0].place != gear.place:
                    raise InvalidInput(f"{name} is no unit in the same place as {gear.card.name}")
                gear.attached_to = units[0].id
        for line, hidden in self.facedown:
            card = hidden.card
            if state.battlefield(hidden.place).controller != hidden.controller:
                line.fail("a card is hidden only where its player has a unit, and so controls")
            if card is not UNKNOWN_CARD and not card.gaps and not card.is_blanked:
                if not any(each.keyword == "hidden" for each in card.abilities):
                    line.fail(f"{card.name} does not have Hidden")
        for seat in (0, 1):
            for _ in range(_UNKNOWN_DECK * ((seat, "deck") not in self.given)):
                state.create(UNKNOWN_CARD, seat, Zone.DECK)
            if (seat, "rune deck") not in self.given:
                for _ in range(_RUNES - len(state.on_board("rune", seat))):
                    state.create(UNKNOWN_RUNE, seat, Zone.RUNE_DECK)


def read_board(lines: Sequence[Line], library: Library, source: str) -> State:
    board = _Board(library)
    parts = [line.text.partition(":") for line in lines]
    fields = [(line, part[0], part[2].strip()) for line, part in zip(lines, parts, strict=True)]
    for wanted in _SHARED:
        found = [(line, value) for line, name, value in fields if key(name) == wanted]
        if len(found) > 1:
            found[1][0].fail(f"`{wanted}` is given twice")
        if not found and wanted == "battlefields":
            board.read_shared(wanted, "Left; Right")
        for line, value in found:
            with line.blamed():
                board.read_shared(wanted, value)
    try:
        for line, name, value in fields:
            if key(name) not in _SHARED:
                with line.blamed():
                    board.read_own(line, key(name), value)
        board.finish()
    except Unsupported as error:
        raise InvalidInput(f"{source}: {error}") from None
    return board.state
