"""Effects that turn cards over, and what else scripts say of faces, doors and daylight."""

from collections.abc import Sequence

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.drawing import Reveal
from apnap.engine.mechanics.faces import DoorUnlocked, HasLayout, Shows, Transform
from apnap.engine.mechanics.filters import ControlledBy, Not, OwnedBy
from apnap.engine.mechanics.flow import If, Repeat
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.battles import ProtectedBy
from apnap.engine.mechanics.rare.daylight import ItBecomes, ItIs
from apnap.engine.mechanics.rare.doors import Unlock, UnlockedDoors
from apnap.engine.mechanics.rare.face_down import (
    FlipOver,
    IsCreatureCard,
    Manifest,
    ManifestDread,
    TurnFaceDown,
    TurnFaceUp,
)
from apnap.engine.mechanics.rare.melding import Meld
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Modify
from apnap.engine.mechanics.selectors import (
    OPPONENTS,
    YOU,
    Every,
    FromEvent,
    Pick,
    Those,
    TopOfLibrary,
)
from apnap.engine.mechanics.zone_changes import FaceDownAs
from apnap.engine.state.abilities import Ability, is_one
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Effect, Filter, Selector
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.effects.arrivals import read_arrival, read_face_down
from apnap.formats.forge.translate.effects.common import for_each_player, optional, recording
from apnap.formats.forge.translate.keywords.faces import WARD_2
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import (
    count,
    effect,
    object_property,
    replacement,
    static,
    trigger,
)
from apnap.formats.forge.translate.replacements.common import replacing_effect
from apnap.formats.forge.translate.replacements.entering import ON_ENTERING
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import Watch

_LABELS = {
    "Transformed": "transform",
    "Transform": "transform",
    "TurnFaceUp": "turn face up",
    "FullyUnlock": "fully unlock",
    "UnlockDoor": "unlock",
}

count.constants({"Count$UnlockedDoors": Measured(UnlockedDoors(), Every(ControlledBy(YOU)))})
object_property.constants(
    {
        "faceDown": Shows("face_down"),
        "castFaceDown": Shows("blank"),
        "faceUp": Not(Shows("face_down")),
        "Transformed": Shows("transformed"),
        "IsPrepared": Shows("prepared"),
        "FullyUnlocked": Shows("fully_unlocked"),
        "DoubleFaced": HasLayout(("transforming", "modal", "meld")),
        "AdventureCard": HasLayout(("adventure",)),
    }
)


def _chosen_or_named(line: Line) -> Selector:
    if not line.has("Choices"):
        return line.objects()
    line.flag("Mandatory")
    is_any = line.choice("MinAmount", ("0",)) is not None
    return Pick(Every(line.filter("Choices")), count=line.amount("Amount"), up_to=is_any)


@effect("SetState")
def _set_state(line: Line) -> Effect:
    mode = line.choice("Mode", ("Transform", "Flip", "TurnFaceUp", "TurnFaceDown"))
    what = _chosen_or_named(line)
    turning: Effect
    if mode == "TurnFaceUp" and line.flag("RevealFirst"):
        line.choice("ValidNewFace", ("Creature",))
        creatures = Those(what, IsCreatureCard())
        return in_sequence(
            Reveal(what), If(Exists(creatures), optional(line, TurnFaceUp(creatures)))
        )
    if (mode is None and line.choice("NewState", ("FaceDown",))) or mode == "TurnFaceDown":
        turning = TurnFaceDown(what, read_face_down(line))
    elif mode == "TurnFaceUp":
        turning = TurnFaceUp(what)
    else:
        turning = FlipOver(what) if mode == "Flip" else Transform(what)
    return optional(line, recording(line, turning, "RememberChanged"))


@effect("Manifest", "Cloak")
def _manifest(line: Line) -> Effect:
    becomes = FaceDownAs(abilities=(WARD_2,) if line.name == "Cloak" else ())
    cards, tapped, shuffled = line.amount("Amount"), line.flag("Tapped"), line.flag("Shuffle")
    if line.peek("Defined") == "TopOfLibrary":
        line.take("Defined")
    named = line.scope.objects(line.need("Defined")) if line.has("Defined") else None
    choices = line.filter("Choices") if line.has("Choices") else None
    if choices is not None and line.zones("ChoiceZone", "Hand") != ("hand",):
        line.refuse("ChoiceZone")

    def manifesting(player: Selector) -> Effect:
        what = named or TopOfLibrary(player, cards)
        if choices is not None:
            what = Pick(
                Every(OwnedBy(player), ("hand",)), choices, cards, chooser=player, openly=False
            )
        return Manifest(what, player, becomes, tapped, shuffled)

    does = for_each_player(line, line.players("DefinedPlayer"), manifesting)
    return recording(line, does, "RememberManifested", "RememberCloaked")


@effect("ManifestDread")
def _manifest_dread(line: Line) -> Effect:
    times = line.amount("Amount")
    once = recording(line, ManifestDread(line.players("DefinedPlayer")), "RememberManifested")
    return once if is_one(times) else Repeat(times, once)


@effect("UnlockDoor")
def _unlock(line: Line) -> Effect:
    mode = line.choice("Mode", ("Unlock", "LockOrUnlock")) or line.refuse("Mode")
    if line.peek("IsPresent") == line.peek("Choices"):  # a choice among none does nothing
        line.take("IsPresent")
    return Unlock(_chosen_or_named(line), mode == "LockOrUnlock")


@object_property(r"OppProtect")
def _protected_by_opponent(scope: Scope) -> Filter:
    return ProtectedBy(OPPONENTS)


@object_property(r"ProtectedBy (\S+)")
def _protected_by(scope: Scope, players: str) -> Filter:
    return ProtectedBy(scope.players(players))


@effect("Meld")
def _meld(line: Line) -> Effect:
    """The names and the type only repeat the card's own faces and condition."""
    line.choice("Primary", (line.unit.name,))
    line.choice("SecondaryType", ("Land", "Artifact"))
    line.need("Name")
    partner = line.unit.face.value("MeldPair") or line.refuse("Secondary")
    return Meld(partner, read_arrival(line, "Tapped", "Attacking"))


@effect("DayTime")
def _day_time(line: Line) -> Effect:
    value = line.choice("Value", ("Day", "Night", "Switch")) or line.refuse("Value")
    if value == "Switch":
        return If(ItIs("night"), ItBecomes("day"), ItBecomes("night"))
    return ItBecomes(value.lower())


@trigger("DayTimeChanges")
def _daylight_changes(line: Line) -> Watch:
    return Watch(On(("action",), label="daylight changes"))


@trigger("ManifestDread")
def _manifests_dread(line: Line) -> Watch:
    line.scope.objects_named["TriggeredCards"] = FromEvent("card")
    return Watch(On(("action",), player=line.player_filter("ValidPlayer"), label="manifest dread"))


@trigger("Transformed", "TurnFaceUp", "FullyUnlock", "UnlockDoor")
def _turned(line: Line) -> Watch:
    for name in ("TriggeredCard", "TriggeredCardLKICopy"):
        line.scope.objects_named[name] = FromEvent("card")
    if line.name == "UnlockDoor" and line.flag("ThisDoor"):
        line.choice("ValidCard", ("Card.Self",))
        line.choice("ValidPlayer", ("You",))
        return Watch(DoorUnlocked("right" if line.unit.is_second_face else "left"))
    card, player = line.filter("ValidCard"), line.player_filter("ValidPlayer")
    return Watch(On(("action",), card, player=player, label=_LABELS[line.name]))


@replacement("Transform", "TurnFaceUp")
def _as_it_turns(line: Line) -> Sequence[Ability]:
    """CR 708.11, 712.20."""
    card = line.filter("ValidCard")
    if line.name == "TurnFaceUp" and line.choice("Layer", ("CantHappen", "Copy")) == "CantHappen":
        return placed(line, [Rule("cant_turn_face_up", card)])
    line.choice("ReplacementResult", ("Updated",))
    line.scope.objects_named["ReplacedCard"] = FromEvent("card")
    line.scope.effects_named["Clone"] = ON_ENTERING["Clone"]
    also = Modify(replacing_effect(line.scope, line.need("ReplaceWith")))
    when = On(("action",), card, label=_LABELS[line.name])
    return placed(line, [Replacement(when, also, optional=line.flag("Optional"))])


@static("CantTransform")
def _cant_transform(line: Line) -> Sequence[Ability]:
    return placed(line, [Rule("cant_transform", line.filter("ValidCard"))])
