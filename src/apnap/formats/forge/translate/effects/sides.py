"""Effects that sort players into sides, such as friends and foes."""

import re

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.filters import Among, Not
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import Forget
from apnap.engine.mechanics.selectors import EACH_PLAYER, Noted, Pick, Those
from apnap.engine.state.words import Effect, Filter
from apnap.formats.forge.translate.compose import in_sequence, only_if
from apnap.formats.forge.translate.effects.common import untargeted_chain
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect, player_property
from apnap.formats.forge.translate.scope import Scope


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


@player_property(r"NotedFor(\w+)")
def _took_a_side(scope: Scope, name: str) -> Filter | None:
    """The card's own choice: one that lasts as long as it does, or that it clears with others."""
    script, lines = " ".join(scope.unit.face.svars.values()), str(scope.unit.face.lines)
    is_cleared = re.search(rf"ClearNotedCardsFor\$ [\w,]*\b{name}\b", script)
    is_lasting = scope.unit.is_instant_or_sorcery or "ETBReplacement" in lines
    if f"NoteCardsFor$ {name}" not in script or not (is_cleared or is_lasting):
        return None
    return Among(Noted(f"chose {name.lower()}", on_source=True))


@effect.shape("Pump")
def _sides_are_forgotten(line: Line) -> Effect | None:
    if "," not in (line.peek("ClearNotedCardsFor") or ""):
        return None
    line.expect(Defined="Player")
    names = line.need("ClearNotedCardsFor").lower().split(",")
    return in_sequence(*[Forget(f"chose {name}", on_source=True) for name in names])
