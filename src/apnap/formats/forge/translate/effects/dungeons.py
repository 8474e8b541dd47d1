"""Dungeons and the initiative (CR 309)."""

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.rare.crowns import TakeInitiative
from apnap.engine.mechanics.rare.dungeons import DungeonRoom, DungeonsCompleted, Venture
from apnap.engine.mechanics.selectors import YOU
from apnap.engine.state.words import Amount, Effect
from apnap.formats.forge.translate.chain import body
from apnap.formats.forge.translate.keywords.parts import Meaning
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import Missing, count, effect, keyword
from apnap.formats.forge.translate.scope import Scope

_UNDERCITY = "undercity"
# Forge's token scripts for the dungeons that any player may enter, and for the initiative's.
_OPEN_DUNGEONS = ("dungeon_of_the_mad_mage", "lost_mine_of_phandelver", "tomb_of_annihilation")

count.constants(
    {
        "DungeonsCompleted$Amount": Measured(DungeonsCompleted(), YOU),
        "DungeonsCompleted$DifferentCardNames": Measured(DungeonsCompleted(different=True), YOU),
    }
)


@count(r"DungeonsCompleted\$Valid Card\.named([\w ]+)")
def _completed(scope: Scope, name: str) -> Amount:
    return Measured(DungeonsCompleted(name), YOU)


@effect("TakeInitiative")
def _take_initiative(line: Line) -> Effect:
    return TakeInitiative(line.unit.load_token(_UNDERCITY), line.players())


@effect("Venture")
def _venture(line: Line) -> Effect:
    return Venture(tuple(map(line.unit.load_token, _OPEN_DUNGEONS)), line.players())


@keyword(r"Dungeon:([\w,]+)")
def _dungeon(scope: Scope, names: str) -> Meaning:
    """CR 309.4."""
    svars = scope.unit.face.svars
    titles = {name: Line(scope, svars.get(name, "")).need("RoomName") for name in names.split(",")}
    rooms = []
    for name, title in titles.items():
        with scope.unit.collecting(), scope.unit.svar(name) as text:
            line = Line(scope.granted(), text)
            line.take("RoomName")
            exits = tuple(titles.get(each, each) for each in line.names("NextRoom"))
            does = body(line)
            if does.modal is not None:
                raise Missing("modal room")
            shown = line.text("SpellDescription")
            rooms.append(DungeonRoom(title, does.effect, does.targets, exits, text=shown))
    return rooms


@keyword(r"You can't enter this dungeon unless you \"venture into \w+\.\"")
def _closed_dungeon(scope: Scope) -> Meaning:
    """Only the initiative leads there, since it is not among the open dungeons."""
    return []
