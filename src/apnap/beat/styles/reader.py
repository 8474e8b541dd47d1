"""A style that learns from the reveals how often the opponent attacks, and plays against that."""

from itertools import combinations

from apnap.beat.seats import Seat
from apnap.beat.styles.field import Field, Fighter
from apnap.beat.styles.script import Script
from apnap.beat.world.hexes import distance

_LARGEST_GANG = 3
_HOME_GROUND = 4  # hexes from the Nexus, within which it hunts raiders
_BOLD = 50  # percent
_LEAD_OVER_THE_BOLD = 120  # percent of their army, with which it advances
_LEAD_OVER_THE_WARY = 80


class Reader(Script):
    """An attacker is tapped, and cannot strike back. So the bolder they are, the more it hits."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat)
        self._chances = 2  # that their units have had to attack
        self._taken = 1
        self._beat_watched = 0

    @property
    def boldness(self) -> int:
        """The chance, in percent, that a unit of theirs that can attack does."""
        return 100 * self._taken // self._chances

    def watch(self, field: Field) -> None:
        if self._beat_watched == field.view.timing.beat:
            return
        self._beat_watched = field.view.timing.beat
        mine = [field.home, *(each.hex for each in field.mine)]
        for foe in field.theirs.values():
            if foe.unit.attacking is not None:
                self._taken += 1
                self._chances += 1
            elif _may_attack(foe) and any(distance(foe.hex, place) == 1 for place in mine):
                self._chances += 1

    def is_advancing(self, field: Field) -> bool:
        lead = _LEAD_OVER_THE_BOLD if self.boldness >= _BOLD else _LEAD_OVER_THE_WARY
        return field.is_ahead(lead)

    def march(self, field: Field) -> None:
        raiders = field.foes_within(field.home, _HOME_GROUND)
        is_advancing = self.is_advancing(field)
        guards = []
        for fighter in field.mine:
            can_hit_fliers = fighter.has("flying") or fighter.has("reach")
            prey = [foe for foe in raiders if can_hit_fliers or not foe.has("flying")]
            is_home = distance(fighter.hex, field.home) <= _HOME_GROUND + 1
            if fighter.is_warlike and prey and (is_home or not is_advancing):
                self.attack(fighter, min(prey, key=lambda foe: distance(foe.hex, fighter.hex)).id)
            elif fighter.is_warlike and is_advancing:
                self.attack(fighter, field.their_nexus)
            else:
                guards.append(fighter)
        self.guard(field, guards)

    def choose_attacks(self, field: Field) -> None:
        free = [each for each in field.mine if each.is_warlike and each.plan.in_reach]
        at_nexus = [each for each in free if field.their_nexus in each.plan.in_reach]
        is_lethal = (
            sum(each.unit.power for each in at_nexus) >= field.view.sides[field.their_nexus].life
        )
        orders = {each.id: field.their_nexus for each in at_nexus if is_lethal}
        while gang := self._best_gang(
            field, [each for each in free if each.id not in orders], orders
        ):
            orders |= gang
        for fighter in at_nexus:
            if fighter.id not in orders and self._is_safe_at_nexus(field, fighter):
                orders[fighter.id] = field.their_nexus
        for fighter in field.mine:
            if fighter.id in orders:
                self.attack(fighter, orders[fighter.id])
            else:
                self.hold(fighter)

    def _best_gang(
        self, field: Field, free: list[Fighter], orders: dict[int, int]
    ) -> dict[int, int]:
        """Orders for the few units whose kill gains the most, if any gains."""
        best: dict[int, int] = {}
        most = 0
        for foe in field.theirs.values():
            able = [each for each in free if foe.id in each.plan.in_reach]
            for size in range(1, 0 if foe.id in orders.values() else _LARGEST_GANG + 1):
                for gang in combinations(able, size):
                    if foe.falls_to(gang) and (gain := self._gain(field, gang, foe)) > most:
                        best, most = {each.id: foe.id for each in gang}, gain
        return best

    def _gain(self, field: Field, gang: tuple[Fighter, ...], foe: Fighter) -> int:
        """In hundredths of worth."""
        lost = max([each.worth for each in gang if each.dies_attacking(foe)], default=0)
        exposed = sum(self._exposure(field, each, foe) for each in gang)
        return 100 * foe.worth - self._stands_ready(foe) * lost - exposed - len(gang)

    def _stands_ready(self, foe: Fighter) -> int:
        """The chance that it will be untapped to block."""
        if foe.is_tapped:
            return 0
        return 100 if foe.has("vigilance") or not _may_attack(foe) else 100 - self.boldness

    def _exposure(self, field: Field, fighter: Fighter, target: Fighter | None) -> int:
        """The kill that it gives up by being tapped when another attacks."""
        if fighter.has("vigilance"):
            return 0
        foes = [foe for foe in field.foes_within(fighter.hex, 1) if foe is not target]
        kills = [foe.worth for foe in foes if _may_attack(foe) and foe.falls_to([fighter])]
        return self.boldness * max(kills, default=0) // 2

    def _is_safe_at_nexus(self, field: Field, fighter: Fighter) -> bool:
        guards = [
            foe
            for foe in field.foes_within(fighter.hex, 1)
            if distance(foe.hex, field.their_home) == 1
            and (not fighter.has("flying") or foe.has("flying") or foe.has("reach"))
        ]
        risks = [self._stands_ready(foe) for foe in guards if fighter.dies_attacking(foe)]
        risk = max(risks, default=0) * fighter.worth + self._exposure(field, fighter, None)
        return risk < 100 * fighter.unit.power


def _may_attack(foe: Fighter) -> bool:
    return foe.is_warlike and not foe.unit.is_new and not foe.is_tapped
