"""Energy and Power: from the pool, from runes, and from other Add abilities (357.1.a, 429.3).

The pool is spent first. The player chooses which runes to recycle and which other abilities to
use, and the runes to exhaust are picked for them. Adding by hand beforehand overrides that.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

from apnap.core.errors import Unsupported
from apnap.riftbound.kernel import board, zones
from apnap.riftbound.kernel.model import ANY, DOMAINS, UNKNOWN_RUNE, Ability, Form, Speed
from apnap.riftbound.kernel.state import Seat, Thing, Zone
from apnap.riftbound.kernel.table import Scope, Table

Symbol: TypeAlias = frozenset[str]  # the domains that can pay one Power

_ENERGY = "energy"
_MOST_WAYS = 2000


@dataclass(frozen=True, order=True)
class Tap:
    """A kind of source of one resource. `verb` is `spend`, `recycle` or `use`."""

    verb: str
    name: str
    gives: str

    def pays(self, symbol: Symbol) -> bool:
        return self.gives in (ANY, *symbol) or (self.gives == "" and len(symbol) == len(DOMAINS))


Way: TypeAlias = tuple[Tap, ...]


def _adding_ability(table: Table, thing: Thing) -> Ability | None:
    """A pack allows a card one of these, which exhausts it and adds one resource."""
    scope = Scope(table, thing, thing.controller)
    for ability in thing.card.having(Form.ACTIVATED):
        if ability.adds and ability.speed is Speed.REACTION and scope.holds(ability.only):
            return None if thing.exhausted else ability
    return None


def _taps(table: Table, seat: Seat, reserved: Collection[int]) -> list[Tap]:
    state = table.state
    taps = [Tap("spend", f"{each} power", each) for each in state.players[seat].power]
    for rune in state.on_board("rune", seat):
        taps.append(Tap("recycle", rune.card.name, min(rune.card.domains, default="")))
    for thing in state.active():
        if thing.controller == seat and thing.id not in reserved:
            if ability := _adding_ability(table, thing):
                (gives,) = ability.effects[0].arguments["*"]
                # Units differ in more than their names, so each is a kind of its own.
                name = thing.unique_name if thing.card.kind == "unit" else thing.card.name
                taps.append(Tap("use", name, gives if isinstance(gives, str) else _ENERGY))
    return taps


def _ways_to_power(taps: Sequence[Tap], power: Sequence[Symbol]) -> list[Way]:
    supply = Counter(taps)
    ways: set[Way] = {()}
    for symbol in power:
        ways = {
            tuple(sorted((*way, tap)))
            for way in ways
            for tap, count in supply.items()
            if tap.pays(symbol) and way.count(tap) < count
        }
        if len(ways) > _MOST_WAYS:
            raise Unsupported(f"there are over {_MOST_WAYS:,} ways to pay")
    from_pool = {way: sum(tap.verb == "spend" for tap in way) for way in ways}
    return sorted(way for way in ways if from_pool[way] == max(from_pool.values()))


def unknown_domain() -> Unsupported:
    why = "it depends on the domain of a rune that is not named: use a `know` step"
    return Unsupported(why, {UNKNOWN_RUNE.name: [why]})


def ways_to_pay(
    table: Table, seat: Seat, energy: int, power: Sequence[Symbol], reserved: Collection[int] = ()
) -> dict[str, Way]:
    state = table.state
    short = max(0, energy - state.players[seat].energy)
    if not short and not power:
        return {"": ()}
    taps = _taps(table, seat, reserved)
    ready = sum(not each.exhausted for each in state.on_board("rune", seat))
    spare = sorted(each for each in taps if each.gives == _ENERGY)
    if 2 ** len(spare) > _MOST_WAYS:
        raise Unsupported(f"there are over {_MOST_WAYS:,} ways to pay")
    for_energy = [
        way
        for count in range(max(0, short - ready), min(short, len(spare)) + 1)
        for way in dict.fromkeys(combinations(spare, count))
    ]
    for_power = _ways_to_power(taps, power)
    if for_energy and not for_power:
        if _ways_to_power([Tap(each.verb, each.name, each.gives or ANY) for each in taps], power):
            raise unknown_domain()
    ways = [first + second for first in for_power for second in for_energy]
    return {" + ".join(f"{tap.verb} {tap.name}" for tap in way) or "runes": way for way in ways}


def exhaust_rune(table: Table, rune: Thing) -> None:
    rune.exhausted = True
    table.state.players[rune.controller].energy += 1


def spend(table: Table, seat: Seat, energy: int, way: Way) -> None:
    state, player = table.state, table.state.players[seat]
    runes = sorted(state.on_board("rune", seat), key=lambda each: not each.exhausted)
    recycled: list[Thing] = []
    for tap in way:
        if tap.verb == "spend":
            pool = list(player.power)
            pool.remove(tap.gives)
            player.power = tuple(pool)
        elif tap.verb == "recycle":
            recycled.append(next(r for r in runes if r.card.name == tap.name and r not in recycled))
        else:
            _use(table, seat, tap)
    # A rune that is about to go is exhausted first, so that its Energy is not wasted.
    for rune in recycled:
        if not rune.exhausted:
            exhaust_rune(table, rune)
    while player.energy < energy:
        ready = [each for each in runes if not each.exhausted]
        counts = Counter(each.card.name for each in ready)
        exhaust_rune(table, max(ready, key=lambda each: counts[each.card.name]))
    player.energy -= energy
    zones.send_all(table, recycled, Zone.RUNE_DECK, "164.2.b")


def _use(table: Table, seat: Seat, tap: Tap) -> None:
    thing, ability = next(
        (each, ability)
        for each in table.state.active()
        if each.controller == seat and tap.name in (each.unique_name, each.card.name)
        if (ability := _adding_ability(table, each))
    )
    board.change_status(table, seat, [thing], "exhausted")
    if ability.cost and any(each.name == "kill" for each in ability.cost.walk()):
        board.kill(table, [thing], "428.1.a.1")
    table.state.players[seat].energy += tap.gives == _ENERGY
