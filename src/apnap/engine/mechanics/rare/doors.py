"""The doors of Rooms (CR 709.5)."""

from dataclasses import dataclass

from apnap.engine.mechanics.measures import Measure
from apnap.engine.rules import turning
from apnap.engine.rules.asking import ask_listed
from apnap.engine.state.context import Context
from apnap.engine.state.frames import LEFT, RIGHT, ROOM
from apnap.engine.state.state import State
from apnap.engine.state.terms import BATTLEFIELD, count_bits
from apnap.engine.state.words import Effect, Selector


@dataclass(eq=False)
class Unlock(Effect):
    """You unlock a locked door of each Room, `or_lock` an unlocked one (CR 709.5f, 709.5g)."""

    what: Selector
    or_lock: bool = False

    def resolve(self, state: State, ctx: Context) -> None:
        for room in self.what.present_in(state, ctx, BATTLEFIELD):
            sides = state.traits(room).sides
            if sides is None or sides.layout != ROOM:
                continue
            locked = turning.locked_doors(state, room)
            doors = [LEFT, RIGHT] if self.or_lock else locked
            labels: list[object] = [
                f"{'Unlock' if door in locked else 'Lock'} {sides.shown(door).name}"
                for door in doors
            ]
            if doors:
                door = doors[ask_listed(state, ctx, ctx.controller, "choose", labels)]
                if door in locked:
                    turning.unlock(state, room, door, ctx.controller)
                else:
                    turning.set_doors(state, room, turning.open_doors(state, room) & ~door)


@dataclass(eq=False)
class UnlockedDoors(Measure):
    """How many of its doors are unlocked (CR 709.5j)."""

    def of(self, state: State, ctx: Context, entity: int) -> int:
        return count_bits(turning.open_doors(state, entity))
