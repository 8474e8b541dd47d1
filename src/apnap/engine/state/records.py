"""The immutable records that a game's state refers to. Clones share them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final, final

from mypy_extensions import i64, mypyc_attr

from apnap.engine.state.abilities import FOREVER, Ability, Duration, ManaRider, SpendOnly
from apnap.engine.state.context import Context, Notes, Record
from apnap.engine.state.traits import Traits
from apnap.engine.state.words import Change

if TYPE_CHECKING:
    from apnap.engine.state.card import Card


NO_COUNTERS: Final[dict[str, int]] = {}


@final
@mypyc_attr(free_list_len=1)
class Details(Record):
    """What an object has besides its status and its characteristics.

    `base` is its copiable values (CR 707.2). `play` is how it was cast or put on the stack, which a
    permanent keeps from the spell that it was.
    """

    def __init__(
        self, card: Card, base: Traits, counters: dict[str, int], notes: Notes, play: Context | None
    ) -> None:
        self.card = card
        self.base = base
        self.counters = counters
        self.kinds_of_counter: i64 = 0 if counters is NO_COUNTERS else len(counters)
        self.notes = notes
        self.play = play

    def fields(self) -> dict[str, object]:
        return {
            "card": self.card,
            "base": self.base,
            "counters": self.counters,
            "notes": self.notes,
            "play": self.play,
        }


@final
class Active(Record):
    """An ability that is in force: an object's own, or one that a resolved effect left behind.

    The latter kind is *lasting*. It has a duration and, if it is a continuous effect, the objects
    and changes that were locked in (CR 611.2c). `uses` counts down a prevention shield or a
    delayed trigger that fires once, and is 0 for no limit.
    """

    def __init__(self, ability: Ability, ctx: Context, timestamp: i64) -> None:
        self.ability = ability
        self.ctx = ctx
        self.timestamp = timestamp
        self.is_lasting = False
        self.duration: Duration = FOREVER
        self.turn: i64 = 0
        self.uses: i64 = 0
        self.affected: tuple[int, ...] = ()
        self.changes: tuple[Change, ...] = ()

    def with_uses(self, uses: i64) -> Active:
        twin = Active(self.ability, self.ctx, self.timestamp)
        twin.is_lasting = self.is_lasting
        twin.duration = self.duration
        twin.turn = self.turn
        twin.uses = uses
        twin.affected = self.affected
        twin.changes = self.changes
        return twin

    def is_same_as(self, other: Active) -> bool:
        """Whether both are one effect, though the roster was rebuilt in between."""
        return self.ability is other.ability and (
            self.timestamp == other.timestamp and self.ctx.source == other.ctx.source
        )

    def fields(self) -> dict[str, object]:
        return {
            "ability": self.ability,
            "ctx": self.ctx,
            "timestamp": self.timestamp,
            "is_lasting": self.is_lasting,
            "duration": self.duration,
            "turn": self.turn,
            "uses": self.uses,
            "affected": self.affected,
            "changes": self.changes,
        }


@final
class RestrictedMana(Record):
    """Mana in a pool that can be spent only on some things, or is special otherwise (CR 106.6)."""

    def __init__(
        self,
        player: i64,
        mana: i64,
        spend_only: SpendOnly | None,
        ctx: Context,
        rider: ManaRider | None = None,
    ) -> None:
        self.player = player
        self.mana = mana
        self.spend_only = spend_only
        self.ctx = ctx
        self.rider = rider

    def with_mana(self, mana: i64) -> RestrictedMana:
        return RestrictedMana(self.player, mana, self.spend_only, self.ctx, self.rider)

    def fields(self) -> dict[str, object]:
        return {
            "player": self.player,
            "mana": self.mana,
            "spend_only": self.spend_only,
            "ctx": self.ctx,
            "rider": self.rider,
        }


@final
class Chain:
    """An immutable list that grows at its end in constant time."""

    def __init__(self, earlier: Chain | None, last: Record) -> None:
        self.earlier = earlier
        self.last = last


def unchain(chain: Chain | None) -> list[Record]:
    records = []
    while chain is not None:
        records.append(chain.last)
        chain = chain.earlier
    records.reverse()
    return records
