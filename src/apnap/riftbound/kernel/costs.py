"""Costs, and whether and how they can be paid (201, 357)."""

from __future__ import annotations

from dataclasses import dataclass, replace

from apnap.core.errors import Illegal
from apnap.riftbound.kernel import board, zones
from apnap.riftbound.kernel.model import DOMAINS, Card
from apnap.riftbound.kernel.resources import Symbol, spend, ways_to_pay
from apnap.riftbound.kernel.state import Seat, Thing, Zone
from apnap.riftbound.kernel.table import Table

ANY_POWER: Symbol = frozenset(DOMAINS)

# Each deed that a cost can ask for, and the clause that wants it done in full.
_DEEDS = {
    "exhaust": "414.4",
    "disempower": "203.3",
    "unbuff": "702.2.b.1",
    "kill": "203.3",
    "discard": "422.3",
    "recycle": "416.3",
    "return": "203.3",
    "banish": "203.3",
}
_STATUS_AFTER = {"exhaust": "exhausted", "disempower": "disempowered", "unbuff": "unbuffed"}


@dataclass(frozen=True)
class Deed:
    """A cost that is no resource: `verb`, done to `count` of the `things`."""

    verb: str
    count: int
    things: tuple[Thing, ...]

    def candidates(self) -> list[Thing]:
        status = _STATUS_AFTER.get(self.verb)
        return [
            each
            for each in self.things
            if not each.gone and (status is None or board.would_change(each, status))
        ]


@dataclass(frozen=True)
class Cost:
    energy: int = 0
    power: tuple[Symbol, ...] = ()
    xp: int = 0
    burn: int = 0
    deeds: tuple[Deed, ...] = ()

    def __add__(self, other: Cost) -> Cost:
        return Cost(
            self.energy + other.energy,
            self.power + other.power,
            self.xp + other.xp,
            self.burn + other.burn,
            self.deeds + other.deeds,
        )

    def less(self, energy: int, power: int) -> Cost:
        """Never below nothing (356.6). The Power that is hardest to pay goes first."""
        kept = tuple(sorted(self.power, key=len)[power:])
        return replace(self, energy=max(0, self.energy - energy), power=kept)

    def __str__(self) -> str:
        symbols = ["any" if each == ANY_POWER else "/".join(sorted(each)) for each in self.power]
        parts = [f"{self.energy} energy"] * bool(self.energy)
        parts += [f"{symbols.count(each)} {each} power" for each in dict.fromkeys(symbols)]
        parts += [f"{self.xp} XP"] * bool(self.xp) + [f"burn {self.burn}"] * bool(self.burn)
        parts += [f"{each.verb} {each.count}" for each in self.deeds]
        return " + ".join(parts) or "nothing"


FREE = Cost()


def own_power(card: Card) -> Symbol:
    return card.domains or ANY_POWER  # 135.2.e.6


def _reserved(cost: Cost) -> set[int]:
    """What a deed must use up cannot also add resources."""
    forced = [each for each in cost.deeds if len(each.candidates()) <= each.count]
    return {thing.id for each in forced for thing in each.things}


def why_unpayable(table: Table, seat: Seat, cost: Cost) -> Illegal | None:
    player = table.state.players[seat]
    for deed in cost.deeds:
        if len(deed.candidates()) < deed.count:
            message = f"the cost is to {deed.verb} {deed.count}, which {player.name} cannot do"
            return Illegal(message, [_DEEDS[deed.verb]])
    if player.xp < cost.xp:
        return Illegal(f"it costs {cost.xp} XP, and {player.name} has {player.xp}", ["203.3"])
    if not ways_to_pay(table, seat, cost.energy, cost.power, _reserved(cost)):
        return Illegal(f"it costs {cost}, which {player.name} cannot pay", ["357.1", "419.2.a"])
    return None


def pay(table: Table, seat: Seat, cost: Cost) -> None:
    if cost != FREE:
        table.tell(f"{table.state.name_of(seat)} pays {cost}", "357")
    ways = ways_to_pay(table, seat, cost.energy, cost.power, _reserved(cost))
    spend(table, seat, cost.energy, table.ask(seat, f"How is {cost} paid?", "357.1.a", ways))
    table.state.players[seat].xp -= cost.xp
    zones.take_from_deck(table, seat, cost.burn, Zone.TRASH, "440.1")
    for deed in cost.deeds:
        prompt = f"What is there to {deed.verb} as a cost?"
        things = table.pick(seat, prompt, "357.2", deed.candidates(), deed.count)
        if deed.verb in _STATUS_AFTER:
            board.change_status(table, seat, things, _STATUS_AFTER[deed.verb])
        elif deed.verb == "kill":
            board.kill(table, things, "428.1.a.1")
        elif deed.verb == "discard":
            zones.discard(table, seat, things)
        elif deed.verb == "recycle":
            zones.recycle(table, things)
        else:
            zone = Zone.HAND if deed.verb == "return" else Zone.BANISHMENT
            zones.send_all(table, things, zone, "357.2")
