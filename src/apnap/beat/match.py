"""A world with its queue of commands, which people and scripts share, and its log."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

from apnap.beat.armies import Army
from apnap.beat.commands import Command
from apnap.beat.faces import Faces
from apnap.beat.world.clock import INPUT_DELAY
from apnap.beat.world.world import World, opening
from apnap.engine.state.flags import BY_TURN_LIMIT, ENDING_NAMES
from apnap.engine.state.terms import EXILE, GRAVEYARD, HAND, LIBRARY, NOBODY

_ZONES_HASHED = (LIBRARY, HAND, GRAVEYARD, EXILE)


class Logged(NamedTuple):
    tick: int
    seat: int
    command: Command


class Refusal(NamedTuple):
    seat: int
    command: Command
    reason: str


@dataclass(frozen=True, slots=True)
class MatchEnd:
    winner: int | None
    reason: str


class Match:
    """`log` has the commands that were obeyed, and `hashes` how each beat so far has ended."""

    def __init__(self, armies: Sequence[Army], seed: int) -> None:
        self.armies = tuple(armies)
        self.seed = seed
        libraries = [list(army.library) for army in armies]
        self.world = World(opening(libraries, [list(army.commanders) for army in armies], seed))
        self.faces = Faces(card for army in armies for card in army.commanders + army.library)
        self.log: list[Logged] = []
        self.hashes: list[str] = []
        self._queue: defaultdict[int, list[tuple[int, Command]]] = defaultdict(list)

    @property
    def tick(self) -> int:
        """How many ticks have been run."""
        return self.world.clock.tick

    @property
    def hash(self) -> str:
        return f"{self.world.hash:016x}"

    @property
    def revision(self) -> tuple[int, ...]:
        """While it stays the same, so do the views. It moves with secrets too."""
        world = self.world
        return world.channels.revision, world.board.revision, world.orders.obeyed, world.clock.end

    @property
    def ending(self) -> MatchEnd | None:
        state = self.world.state
        if not state.is_over():
            return None
        reason = "beat_limit" if state.ending() == BY_TURN_LIMIT else ENDING_NAMES[state.ending()]
        return MatchEnd(None if state.winner() == NOBODY else state.winner(), reason)

    def submit(self, seat: int, command: Command) -> None:
        """Every sender's command waits the same input delay."""
        self.schedule(Logged(self.tick + INPUT_DELAY, seat, command))

    def schedule(self, entry: Logged) -> None:
        self._queue[entry.tick].append((entry.seat, entry.command))

    def step(self) -> list[Refusal]:
        """Run one tick."""
        world, tick = self.world, self.tick
        due = self._queue.pop(tick, [])
        refusals = []
        for (seat, command), reason in zip(due, world.step(due), strict=True):
            if reason:
                refusals.append(Refusal(seat, command, reason))
            else:
                self.log.append(Logged(tick, seat, command))
        if self.tick > tick and (self.tick == world.clock.end or world.state.is_over()):
            self.hashes.append(_standing(world))
        return refusals


def _standing(world: World) -> str:
    """A hash of facts of the game alone, so that a replay outlives changes to how they are kept."""
    state = world.state
    seats = [
        [state.life(seat)]
        + [[state.card(card).name for card in state.cards(seat, zone)] for zone in _ZONES_HASHED]
        for seat in range(state.player_count)
    ]
    pieces = [
        [piece.seat, piece.hex, state.is_tapped(piece.entity), its.name, its.power, its.toughness]
        for piece in world.board.pieces.values()
        for its in [state.traits(piece.entity)]
    ]
    return blake2b(json.dumps([seats, pieces]).encode(), digest_size=8).hexdigest()
