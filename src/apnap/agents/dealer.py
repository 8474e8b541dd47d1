"""Dealing many games from the same decks, also on a machine that has no card pool."""

import io
import pickle
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from apnap.api.deck import Deck
from apnap.api.game import Game
from apnap.api.origins import Deal
from apnap.core.errors import InvalidInput
from apnap.engine.rules.timeline import begin
from apnap.engine.state.card import Card
from apnap.engine.state.settings import CardNames, Settings

T = TypeVar("T")


@dataclass(frozen=True)
class Setup:
    """All that some decks bring to a game, with a pile of each kind for each deck."""

    settings: Settings
    libraries: list[list[Card]]
    commanders: list[list[Card]]
    sideboards: list[list[Card]]
    mulligans: bool

    @classmethod
    def of(cls, decks: Sequence[Deck], mulligans: bool, turn_limit: int) -> "Setup":
        """Raises what a game of these decks would."""
        deal = Game(decks, 0, turn_limit=turn_limit)._timeline.origin
        assert isinstance(deal, Deal)
        return cls(deal.settings, deal.libraries, deal.commanders, deal.sideboards, mulligans)

    def game(self, seed: int, shift: int = 0) -> Game:
        """Deck `shift` takes seat 0, which goes first, and the others follow it round."""
        deal = Deal(
            self.settings,
            rotated(self.libraries, shift),
            seed,
            0,
            self.mulligans,
            rotated(self.commanders, shift),
            rotated(self.sideboards, shift),
        )
        return Game._of(begin(deal))


def limits_of(setups: Sequence[Setup]) -> dict[str, Any]:
    """`Game.limits`, of all these games together. One game with a deck shows its cards."""
    firsts = {id(library): setup for setup in reversed(setups) for library in setup.libraries}
    each = [setup.game(0).limits for setup in firsts.values()]
    models = {name: model for limits in each for name, model in limits["card_models"].items()}
    return each[0] | {"card_models": dict(sorted(models.items()))}


def rotated(items: list[T], shift: int) -> list[T]:
    return items[shift:] + items[:shift]


class Dealer:
    """Setups that pickle with their cards, each card once. A deck pickles as its pool's folder."""

    def __init__(self, setups: Iterable[Setup]) -> None:
        self.setups = list(setups)

    def __reduce__(self) -> tuple[Any, ...]:
        packer = _Packer(data := io.BytesIO())
        packer.dump(self.setups)
        return _unpacked, (_release(), packer.definitions.entries, data.getvalue())


class _Packer(pickle.Pickler):
    """Native objects do not pickle, so cards go as a save stores them, and settings by field."""

    def __init__(self, file: io.BytesIO) -> None:
        from apnap.formats.saves.definitions import DefinitionWriter

        super().__init__(file)
        self.definitions = DefinitionWriter()

    def persistent_id(self, obj: object) -> int | None:
        return self.definitions.number(obj) if isinstance(obj, Card) else None

    def reducer_override(self, obj: object) -> Any:
        if isinstance(obj, (Settings, CardNames)):
            fields: dict[str, Any] = obj.fields()
            return partial(type(obj), **fields), ()
        return NotImplemented


def _release() -> str:
    from apnap.core.version import version
    from apnap.formats.saves.container import engine_checksum

    return f"{version()} (engine {engine_checksum()})"


def _unpacked(release: str, definitions: list[dict[str, Any]], data: bytes) -> Dealer:
    from apnap.formats.saves.definitions import DefinitionReader
    from apnap.formats.strict_json import Node

    if release != _release():
        raise InvalidInput(
            f"a worker has apnap {_release()}, not {release}: install the same on every machine"
        )
    words = DefinitionReader(Node(definitions, "<cards sent to a worker>")).words

    class Unpacker(pickle.Unpickler):
        def persistent_load(self, number: int) -> object:
            return words[number]

    return Dealer(Unpacker(io.BytesIO(data)).load())
