"""Effects that sort players into friends and foes, or have each act on their own."""

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.filters import Among, Not
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.selectors import EACH_PLAYER, Noted, Pick, Those
from apnap.engine.state.words import Effect
from apnap.formats.forge.translate.compose import in_sequence, only_if
from apnap.formats.forge.translate.effects.common import untargeted_chain
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect


@effect("AssignGroup")
def _friend_or_foe(line: Line) -> Effect:
    """Each group's instruction finds its players in `Remembered`."""
    line.choice("Defined", ("Player",))
    groups = [Noted("friends"), Noted("foes")]
    names = line.need("Choices").split(",")
    if len(names) != len(groups) or not says(line, "choose friend or foe"):
        line.refuse("Choices")
    friends = Pick(EACH_PLAYER, count=Count(EACH_PLAYER), up_to=True, purpose="friend")
    memory = line.scope.remembered
    steps = [
        only_if(
            Exists(group),
            in_sequence(memory.add(group), untargeted_chain(line, name), memory.clear()),
        )
        for group, name in zip(groups, names, strict=True)
    ]
    foes = Those(EACH_PLAYER, Not(Among(groups[0])))
    return Naming(friends, groups[0].name, Naming(foes, groups[1].name, in_sequence(*steps)))


@effect.shape("SacrificeAll")
def _by_their_controllers(line: Line) -> None:
    if not line.has("Controller") and "their controllers sacrifice" in (
        line.unit.face.value("Oracle") or ""
    ):
        line.put("Controller", "Player")
