"""The parameters that give one of Forge's effects a target."""

from apnap.engine.mechanics.conditions import Depending
from apnap.engine.mechanics.filters import Among, ControlledBy, Not
from apnap.engine.mechanics.selectors import Noted, Targeted
from apnap.engine.state.abilities import Target
from apnap.engine.state.context import TARGET_CHOOSER
from apnap.engine.state.words import ANYTHING, ZERO, Filter, Number
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.valid import alternatives, names_objects, names_players

# These effects look for their targets in the zone that they move them from.
_TARGET_IN_ORIGIN = ("ChangeZone",)
_ONLY_IF_KICKED = r"if this spell was kicked, (?![^.]*instead)[^.]*\btarget\b"


def read_target(line: Line) -> None:
    """Add the line's target, if it has one, to its scope, and set `line.slot`."""
    line.scope.own_slot = None
    text = line.take("ValidTgts")
    if text is None:
        return
    scope = line.scope
    if line.has("TargetType"):
        zones, wanted = _on_the_stack(line, text)
    elif not names_objects(text):
        zones, wanted = ("players",), scope.player_filter(text)
    elif names_players(text):
        zones, wanted = (*_zones(line), "players"), scope.entity_filter(text)
    else:
        zones, wanted = _zones(line), scope.filter(text)

    if line.flag("TargetUnique") and scope.targets:  # CR 115.3: "another target"
        earlier = together(*[Targeted(slot) for slot in range(len(scope.targets))])
        wanted = all_of(wanted, Not(Among(earlier)))
    if line.has("TargetsWithDefinedController"):
        wanted = all_of(
            wanted, ControlledBy(scope.players(line.need("TargetsWithDefinedController")))
        )
    chooser = None
    if line.has("TargetingPlayer"):
        chooser = scope.players(line.need("TargetingPlayer"))
        if line.flag("TargetingPlayerControls"):
            wanted = all_of(wanted, ControlledBy(Noted(TARGET_CHOOSER)))
    divide = line.amount("DividedAsYouChoose") if line.has("DividedAsYouChoose") else None
    least, most = line.amount("TargetMin"), line.amount("TargetMax")
    is_conditional = line.peek("Condition") == "Kicked" and isinstance(most, Number)
    if is_conditional and says(line, _ONLY_IF_KICKED):  # CR 702.33g
        is_kicked = registry.condition.translate(scope, "Kicked")
        least, most = Depending(is_kicked, least, ZERO), Depending(is_kicked, most, ZERO)
    line.slot = scope.own_slot = len(scope.targets)
    scope.targets.append(Target(wanted, zones, least, most, divide, chooser))


def _zones(line: Line) -> tuple[str, ...]:
    origin = line.peek("Origin") if line.name in _TARGET_IN_ORIGIN else None
    if line.name == "CopySpellAbility":
        origin = "Stack"
    return line.zones("TgtZone", origin or "Battlefield")


def _on_the_stack(line: Line, text: str) -> tuple[tuple[str, ...], Filter]:
    line.choice("TgtZone", ("Stack",))
    kinds = alternatives(line.need("TargetType"))
    if [base for base, _ in kinds] != ["Spell"]:
        raise Missing("target that is an ability")
    properties = "+".join(kinds[0][1])
    restriction = line.scope.filter(f"Card.{properties}") if properties else ANYTHING
    return ("stack",), all_of(line.scope.filter(text), restriction)
