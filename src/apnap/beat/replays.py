"""A match as a file: its cards, its seed, its commands, and hashes to check them by."""

import json
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from apnap.beat.armies import DECK_SIZE, Army
from apnap.beat.commands import read_command
from apnap.beat.match import Logged, Match
from apnap.beat.world.clock import BEAT, MOST_BEATS
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath, read_text
from apnap.engine.state.card import Card
from apnap.formats.card_json.decoding import Decoder
from apnap.formats.card_json.encoding import encode_card
from apnap.formats.strict_json import Node, parse_json

FORMAT = "apnap-beat-replay"
VERSION = 1
MAX_REPLAY_BYTES = 8 << 20

_MOST_TICKS = 2 * BEAT * MOST_BEATS


class Diverged(InvalidInput):
    """Played again, the match did not go as its replay says."""


@dataclass(frozen=True)
class Replay:
    source: str
    armies: tuple[Army, ...]
    seed: int
    ticks: int
    log: tuple[Logged, ...]
    hashes: tuple[str, ...]

    def begin(self) -> Match:
        """The match at its start, with every command scheduled."""
        match = Match(self.armies, self.seed)
        for entry in self.log:
            match.schedule(entry)
        return match

    def play_to(self, match: Match, tick: int) -> None:
        """Advance a match from `begin`. Raises Diverged at the first sign of a difference."""
        while match.tick < min(tick, self.ticks):
            checked = len(match.hashes)
            if match.ending is not None:
                raise self._diverged(match, "the match is over too soon")
            for refusal in match.step():
                raise self._diverged(match, f"a command is refused: {refusal.reason}")
            if tuple(match.hashes[checked:]) != self.hashes[checked : len(match.hashes)]:
                raise self._diverged(match, "the hashes differ")
        if match.tick == self.ticks and len(match.hashes) < len(self.hashes):
            raise self._diverged(match, "the match is not over")

    def _diverged(self, match: Match, cause: str) -> Diverged:
        return Diverged(
            f"{self.source}: diverges in beat {match.world.clock.beat}, by tick {match.tick}:"
            f" {cause}. It was edited, or made under other rules"
        )


def replay_text(match: Match) -> str:
    """A line for each command and card."""
    cards = {card.name: card for army in match.armies for card in army.commanders + army.library}
    armies = (
        {"name": army.name, "commanders": _counts(army.commanders), "main": _counts(army.library)}
        for army in match.armies
    )
    head = {"format": FORMAT, "version": VERSION, "seed": match.seed, "ticks": match.tick}
    lists: dict[str, Iterable[object]] = {
        "armies": armies,
        "commands": ([tick, seat, command.to_dict()] for tick, seat, command in match.log),
        "hashes": match.hashes,
        "cards": map(encode_card, cards.values()),
    }
    parts = [
        f'"{key}": [\n' + ",\n".join(map(json.dumps, items)) + "\n]" for key, items in lists.items()
    ]
    return ",\n".join([json.dumps(head).removesuffix("}"), *parts]) + "}\n"


def _counts(cards: Iterable[Card]) -> dict[str, int]:
    return Counter(card.name for card in cards)


def load_replay(path: StrPath) -> Replay:
    return parse_replay(read_text(path, MAX_REPLAY_BYTES), str(path))


def parse_replay(text: str, source: str) -> Replay:
    root = Node(parse_json(text, source), source)
    root.check_format(FORMAT, VERSION, "a replay of War Beat")
    root.only(("format", "version", "seed", "ticks", "armies", "commands", "hashes", "cards"))
    ticks = root["ticks"].integer(0, _MOST_TICKS)
    if len(root["armies"].items()) != 2:
        root["armies"].fail("needs two armies")
    if len(root["cards"].items()) > 2 * DECK_SIZE:
        root["cards"].fail(f"holds more than {2 * DECK_SIZE} cards")
    cards = {node["name"].text(): Decoder().card(node) for node in root["cards"].items()}
    return Replay(
        source,
        tuple(_army(node, cards) for node in root["armies"].items()),
        root["seed"].integer(),
        ticks,
        tuple(_logged(node, ticks) for node in root["commands"].items()),
        tuple(node.text() for node in root["hashes"].items()),
    )


def _army(node: Node, cards: dict[str, Card]) -> Army:
    def held(part: Node) -> tuple[Card, ...]:
        found: list[Card] = []
        for name, count in sorted(part.entries(), key=lambda entry: entry[0]):
            if name not in cards:
                count.fail("is not among the replay's cards")
            found += [cards[name]] * count.integer(1, DECK_SIZE)
        return tuple(found)

    node.only(("name", "commanders", "main"))
    army = Army(node["name"].text(), held(node["commanders"]), held(node["main"]))
    if len(army.commanders + army.library) != DECK_SIZE:
        node.fail(f"needs {DECK_SIZE} cards")
    return army


def _logged(node: Node, ticks: int) -> Logged:
    if len(parts := node.items()) != 3:
        node.expected("a tick, a seat and a command")
    return Logged(parts[0].integer(0, ticks - 1), parts[1].integer(0, 1), read_command(parts[2]))
