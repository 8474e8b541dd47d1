"""Dungeons (CR 309, 701.49). One is a card in the command zone, and its marker a note."""

from dataclasses import dataclass
from typing import Final

from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.measures import Measure
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.rules.asking import ask_listed, ask_word
from apnap.engine.rules.layers import refresh
from apnap.engine.rules.questions import applies
from apnap.engine.rules.triggering import announce, triggers_under_way
from apnap.engine.state.abilities import Ability, Keyword, Target, Triggered
from apnap.engine.state.card import Card
from apnap.engine.state.context import Context
from apnap.engine.state.event import ACTION
from apnap.engine.state.state import State
from apnap.engine.state.statics import CANT_VENTURE
from apnap.engine.state.terms import COMMAND, NOBODY
from apnap.engine.state.words import NOTHING, Condition, Effect, Selector

ROOM: Final = "room"  # the note on a dungeon, and the label of the event of entering one
_COMPLETED: Final = "completed "  # begins a note on a player


@dataclass(eq=False)
class InRoom(Condition):
    """The venture marker on this dungeon is in the room of this `name` (CR 309.4).

    With `idle`, none of the dungeon's abilities may be waiting to resolve (CR 309.6).
    """

    name: str
    idle: bool = False

    def holds(self, state: State, ctx: Context) -> bool:
        if state.notes(state.recall(ctx.source)).word(ROOM) != self.name:
            return False
        return not self.idle or all(each.source != ctx.source for each in triggers_under_way(state))


@dataclass(eq=False)
class CompleteDungeon(Effect):
    """This dungeon is removed from the game, and its owner has completed it (CR 309.7, 704.5t)."""

    def resolve(self, state: State, ctx: Context) -> None:
        if (dungeon := state.find(ctx.source)) != NOBODY:
            _complete(state, dungeon)


def _complete(state: State, dungeon: int) -> None:
    owner, note = state.owner(dungeon), _COMPLETED + state.card(dungeon).name
    state.set_notes(
        owner, state.notes(owner).with_number(note, state.notes(owner).number(note) + 1)
    )
    state.cease(dungeon)
    refresh(state)
    announce(state, ACTION, state.ref(dungeon), NOBODY, owner, 0, "complete")


@dataclass(eq=False)
class DungeonRoom(Keyword):
    """A room, its ability and the rooms that it `leads_to`. The first is the top (CR 309.4)."""

    name: str
    effect: Effect = NOTHING
    targets: tuple[Target, ...] = ()
    leads_to: tuple[str, ...] = ()

    def keyword(self) -> str:
        return "room"

    def stands_for(self) -> tuple[Ability, ...]:
        entry = While(On(("action",), ITSELF, label=ROOM), InRoom(self.name))
        zones = ("command",)
        text = f"{self.name}: {self.text}"
        ability = Triggered(entry, effect=self.effect, targets=self.targets, zones=zones, text=text)
        if self.leads_to:
            return (ability,)
        is_over = While(On(("state",)), InRoom(self.name, idle=True))
        return ability, Triggered(is_over, immediate=True, effect=CompleteDungeon(), zones=zones)


def _rooms(dungeon: Card) -> dict[str, DungeonRoom]:
    return {each.name: each for each in dungeon.abilities if isinstance(each, DungeonRoom)}


@dataclass(eq=False)
class Venture(Effect):
    """Some players go on to another room, or else enter one of the `dungeons` (CR 701.49)."""

    dungeons: tuple[Card, ...]
    player: Selector = YOU

    def __post_init__(self) -> None:
        for rooms in [_rooms(each) for each in self.dungeons] or [{}]:
            if not rooms or any(name not in rooms for r in rooms.values() for name in r.leads_to):
                raise ValueError("a dungeon is needed, with rooms that lead only to its own")

    def resolve(self, state: State, ctx: Context) -> None:
        for player in self.player.players(state, ctx):
            if applies(state, CANT_VENTURE, player):
                continue
            dungeon, room = self._next_room(state, ctx, player)
            state.set_notes(dungeon, state.notes(dungeon).with_word(ROOM, room))
            refresh(state)
            announce(state, ACTION, state.ref(dungeon), NOBODY, player, 0, ROOM)

    def _next_room(self, state: State, ctx: Context, player: int) -> tuple[int, str]:
        for dungeon in state.cards(player, COMMAND):
            if here := _rooms(state.card(dungeon)).get(state.notes(dungeon).word(ROOM)):
                if here.leads_to:
                    return dungeon, ask_word(state, ctx, player, "room", here.leads_to)
                _complete(state, dungeon)
        names: list[object] = [each.name for each in self.dungeons]
        chosen = self.dungeons[ask_listed(state, ctx, player, "dungeon", names)]
        return state.create(chosen, player, COMMAND, 0), next(iter(_rooms(chosen)))


@dataclass(eq=False)
class DungeonsCompleted(Measure):
    """How many dungeons a player has completed: of one `name`, or `different` ones (CR 309.7)."""

    name: str = ""
    different: bool = False

    def of(self, state: State, ctx: Context, entity: int) -> int:
        numbers = state.notes(entity).numbers
        counts = [numbers[note] for note in numbers if note.startswith(_COMPLETED + self.name)]
        return len(counts) if self.different else sum(counts)
