"""Styles that do the same whatever the opponent has shown."""

from apnap.beat.styles.field import Field, Fighter
from apnap.beat.styles.script import Script

_OVERWHELMING = 200  # percent of the opponent's army
_SMALLEST_HOST = 20


class AllIn(Script):
    """Every unit marches on the Nexus, and attacks it or whatever is in the way, every beat."""

    def is_advancing(self, field: Field) -> bool:
        return True

    def choose_attacks(self, field: Field) -> None:
        for fighter in field.mine:
            if fighter.is_warlike and fighter.plan.in_reach:
                self.attack(fighter, _best_target(field, fighter))


class Turtle(AllIn):
    """It rings its Nexus and takes only fights that it cannot lose, until it is twice as strong."""

    def is_advancing(self, field: Field) -> bool:
        return field.is_ahead(_OVERWHELMING, _SMALLEST_HOST)

    def choose_attacks(self, field: Field) -> None:
        if self.is_advancing(field):
            super().choose_attacks(field)
            return
        for fighter in field.mine:
            prey = [foe for foe in field.in_reach(fighter) if _is_easy(fighter, foe)]
            if prey:
                self.attack(fighter, max(prey, key=lambda foe: foe.worth).id)
            else:
                self.hold(fighter)


def _is_easy(fighter: Fighter, foe: Fighter) -> bool:
    return foe.falls_to([fighter]) and not fighter.dies_attacking(foe)


def _best_target(field: Field, fighter: Fighter) -> int:
    if field.their_nexus in fighter.plan.in_reach:
        return field.their_nexus
    if not (foes := field.in_reach(fighter)):
        return fighter.plan.in_reach[0]  # a planeswalker
    return max(foes, key=lambda foe: (foe.falls_to([fighter]), -foe.unit.toughness)).id
