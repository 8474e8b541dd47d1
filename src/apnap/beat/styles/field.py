"""The units in a view, and what a script makes of them."""

from collections.abc import Iterable
from dataclasses import dataclass

from apnap.beat.shapes import Plan, SeatView, Unit
from apnap.beat.world.hexes import NEXUS, distance

_NO_PLAN = Plan([], None, [], [])
_EDGES = {"flying", "first strike", "double strike", "deathtouch", "lifelink", "vigilance"}


@dataclass(slots=True)
class Fighter:
    id: int
    hex: int
    is_tapped: bool
    unit: Unit
    plan: Plan

    def has(self, keyword: str) -> bool:
        return keyword in self.unit.keywords

    @property
    def worth(self) -> int:
        unit = self.unit
        return 1 + unit.power + unit.toughness + len(_EDGES.intersection(unit.keywords))

    @property
    def is_warlike(self) -> bool:
        return self.unit.power > 0 and not self.has("defender")

    def harm_to(self, other: "Fighter") -> int:
        """The damage that it would deal in a fight, with deathtouch as plenty."""
        if other.has("indestructible") or self.unit.power <= 0:
            return 0
        dealt = self.unit.power * (2 if self.has("double strike") else 1)
        return max(dealt, other.unit.toughness) if self.has("deathtouch") else dealt

    def falls_to(self, foes: Iterable["Fighter"]) -> bool:
        return sum(foe.harm_to(self) for foe in foes) >= self.unit.toughness - self.unit.damage

    def strikes_before(self, other: "Fighter") -> bool:
        return self._is_quick and not other._is_quick

    @property
    def _is_quick(self) -> bool:
        return self.has("first strike") or self.has("double strike")

    def dies_attacking(self, target: "Fighter") -> bool:
        """If the target strikes back."""
        is_spared = self.strikes_before(target) and target.falls_to([self])
        return self.falls_to([target]) and not is_spared


class Field:
    def __init__(self, view: SeatView) -> None:
        self.view = view
        self.nexus = view.seat  # as an id
        self.their_nexus = 1 - view.seat
        self.home = NEXUS[view.seat]
        self.their_home = NEXUS[1 - view.seat]
        self.mine: list[Fighter] = []
        self.theirs: dict[int, Fighter] = {}
        for each in view.permanents:
            if each.unit is not None and each.hex is not None:
                plan = each.unit.plan or _NO_PLAN
                fighter = Fighter(each.id, each.hex, each.is_tapped, each.unit, plan)
                if each.seat == view.seat:
                    self.mine.append(fighter)
                else:
                    self.theirs[each.id] = fighter

    def has_combat(self) -> bool:
        return any(each.unit.attacking is not None for each in [*self.mine, *self.theirs.values()])

    def in_reach(self, fighter: Fighter) -> list[Fighter]:
        return [self.theirs[each] for each in fighter.plan.in_reach if each in self.theirs]

    def foes_within(self, place: int, hexes: int) -> list[Fighter]:
        return [foe for foe in self.theirs.values() if distance(foe.hex, place) <= hexes]

    def is_ahead(self, percent: int, margin: int = 0) -> bool:
        """Whether its army is worth that share of the opponent's, and `margin` more."""
        mine = sum(each.worth for each in self.mine if each.is_warlike)
        return 100 * (mine - margin) >= percent * sum(each.worth for each in self.theirs.values())
