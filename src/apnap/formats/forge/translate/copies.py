"""Copy effects on permanents, and the exceptions that they share with tokens that are copies."""

import re

from apnap.engine.mechanics.changes import ChangeTypes, Gain
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import Among, Has, HasStatus, IsColor, Not
from apnap.engine.mechanics.flow import If
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.patterns import Moves, StepBegins
from apnap.engine.mechanics.rare.copying import COPIED, CopyOf, CopyOnlyFor, EnterAs, EnterAsCopy
from apnap.engine.mechanics.rare.entering import EnterChanged
from apnap.engine.mechanics.rare.sequels import OnceMoved
from apnap.engine.mechanics.relations import AttachedTo
from apnap.engine.mechanics.rewrites import EnterTapped
from apnap.engine.mechanics.selectors import SOURCE, Every, Noted, Pick, Targeted, Those
from apnap.engine.mechanics.tokens import Exceptions
from apnap.engine.mechanics.zone_changes import Move, Sacrifice
from apnap.engine.state.abilities import FOREVER, THIS_TURN, Ability, Duration, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.subtypes import is_known_subtype
from apnap.engine.state.terms import CARD_TYPES, TYPE_NAMES, names_in
from apnap.engine.state.words import NOTHING, ZERO, Effect, Selector
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.compose import all_of, equal, in_sequence
from apnap.formats.forge.translate.durations import read_duration, source_remains
from apnap.formats.forge.translate.effects.common import optional
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.registry import Missing, effect, replacement
from apnap.formats.forge.translate.replacements.entering import ON_ENTERING, while_entering
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed

_COPIED = Noted(COPIED)
# What embalming makes of its token (CR 702.128a).
_WAS_EMBALMED = Exists(
    Those(SOURCE, all_of(HasStatus(("token",)), IsColor(("white",)), Has(MANA_VALUE, "=", ZERO)))
)
_FATES: dict[str, Effect] = {
    "Sacrifice": Sacrifice(),
    "Exile": Move(SOURCE, "exile", ("battlefield",)),
}


def exceptions(line: Line) -> Exceptions | None:
    words = line.names("AddTypes")
    subtypes = tuple(word for word in words if word.lower() not in TYPE_NAMES)
    if not all(is_known_subtype(word) for word in subtypes):
        line.refuse("AddTypes")
    types = tuple(word.lower() for word in words if word not in subtypes)
    new_kinds = tuple((line.take("SetCreatureTypes") or "").split())
    if not all(is_known_subtype(word) for word in new_kinds):
        line.refuse("SetCreatureTypes")
    if line.has("SetPower") != line.has("SetToughness"):
        line.refuse("SetPower", "without toughness")
    gains = changing.gains(
        line,
        line.listed("AddKeywords"),
        A="AddAbilities",
        T="AddTriggers",
        S="AddStaticAbilities",
    )
    changing.read_granted_variables(line, "AddSVars")
    found = Exceptions(
        types,
        subtypes + new_kinds,
        gains[0].keywords if gains else (),
        (gains[0].abilities if gains else ()) + _fleeting(line),
        _colors(line, "SetColor") if line.has("SetColor") else None,
        line.amount("SetPower") if line.has("SetPower") else None,
        line.amount("SetToughness") if line.has("SetToughness") else None,
        line.flag("NonLegendary"),
        _colors(line, "AddColors"),
        _lost_types(line, types, bool(new_kinds)),
        line.take("NewName") or "",
        line.flag("RemoveCost"),
        _gains_this_ability(line),
    )
    return None if equal(found, Exceptions()) else found


def _gains_this_ability(line: Line) -> bool:
    """The engine grants the ability that is resolving, which a reflexive trigger does not mean."""
    if not line.flag("GainThisAbility"):
        return False
    if any(re.search(r"(Immediate|Delayed)Trigger", t) for t in line.unit.face.svars.values()):
        line.refuse("GainThisAbility", "in a reflexive or delayed trigger")
    return True


def _colors(line: Line, key: str) -> tuple[str, ...]:
    return tuple(name.lower() for name in line.names(key) if name != "Colorless")


def _lost_types(line: Line, added: tuple[str, ...], has_new_kinds: bool) -> ChangeTypes | None:
    card_types = tuple(names_in(CARD_TYPES, TYPE_NAMES))
    lost = card_types if line.flag("RemoveCardTypes") else ()
    cleared: tuple[str, ...] = (
        ("creature",) if line.flag("RemoveCreatureTypes") or has_new_kinds else ()
    )
    if line.flag("RemoveSubTypes"):
        cleared = card_types
    return ChangeTypes(added, (), lost, cleared) if lost or cleared else None


def _fleeting(line: Line) -> tuple[Ability, ...]:
    fate = line.choice("AtEOTTrig", _FATES)
    if fate is None:
        return ()
    text = f"At the beginning of the end step, {fate.lower()} it"
    return (Triggered(StepBegins(("end",)), effect=_FATES[fate], text=text),)


def _originals(line: Line) -> Selector:
    zones = line.zones("ChoiceZone")
    if not set(zones) <= {"battlefield", "graveyard", "exile"}:
        line.refuse("ChoiceZone")
    return Every(line.scope.filter(line.need("Choices")), zones)


@effect("Clone")
def _become_copy(line: Line) -> Effect:
    subjects = line.scope.objects(line.take("CloneTarget") or "Self")
    if line.has("Choices"):
        original: Selector = Pick(
            _originals(line), up_to=line.flag("ChoiceOptional"), purpose="copy"
        )
        if line.slot is not None:
            subjects = Targeted(line.slot)
    elif line.slot is not None or line.has("Defined"):
        original = line.objects()
    else:
        line.refuse("Defined")
    if line.flag("ExcludeChosen"):
        subjects = Those(subjects, Not(Among(_COPIED)))
    line.choice("CloneZone", ("Battlefield",))
    line.flag("ImprintRememberedNoCleanup")  # a copy effect leaves what is noted alone
    changes = (CopyOf(_COPIED, exceptions(line)), *changing.gains(line, _also_gained(line)))
    becoming = If(Exists(_COPIED), Apply(subjects, changes, _duration(line, subjects)))
    return optional(line, Naming(original, COPIED, becoming))


def _also_gained(line: Line) -> list[str]:
    return line.listed("PumpKeywords")


def _duration(line: Line, subjects: Selector) -> Duration:
    if line.peek("Duration") == "UntilUnattached":
        line.take("Duration")
        return Duration(as_long_as=source_remains(AttachedTo(Among(subjects))))
    return read_duration(line) if line.has("Duration") else FOREVER


def _reshaped(line: Line) -> Effect:
    """Forge has a permanent copy itself to say what it becomes as it enters."""
    if line.has("Choices") and says(line, "is turned face up|transforms into"):
        return _become_copy(line)
    line.expect(Defined="Self")
    return EnterAs(exceptions(line) or line.refuse("SetPower"))


ON_ENTERING["Clone"] = _reshaped


@replacement.shape("Moved")
def _may_enter_as_copy(line: Line) -> list[Ability] | None:
    is_own = line.peek("ValidCard") == "Card.Self" and line.peek("Destination") == "Battlefield"
    if not is_own or line.peek("Layer") != "Copy" or not line.has("CheckSVar"):
        return None
    for key in ("ValidCard", "Destination", "Layer"):
        line.take(key)
    line.choice("ReplacementResult", ("Updated",))
    return placed(
        line, [enters_as_copy(line.scope, line.need("ReplaceWith"), line.flag("Optional"))]
    )


def enters_as_copy(scope: Scope, name: str, is_optional: bool) -> Ability:
    with scope.unit.svar(name) as text:
        line = Line(scope, text)
        if line.name != "Clone":
            raise Missing(f"effect {line.name} as a permanent enters as a copy")
        choice = Pick(_originals(line), up_to=is_optional, purpose="copy")
        changed = exceptions(line)
        then = [
            EnterTapped() if line.flag("IntoPlayTapped") else NOTHING,
            scope.remembered.add(_COPIED) if line.flag("RememberCloneOrigin") else NOTHING,
        ]
        if line.has("Duration"):
            then.append(OnceMoved(CopyOnlyFor(read_duration(line))))
        if gains := changing.gains(line, _also_gained(line)):
            if not line.choice("PumpDuration", ("EOT",)):
                line.refuse("PumpKeywords")
            then.append(EnterChanged(tuple(gains), THIS_TURN))
        only_if = _WAS_EMBALMED if line.flag("Embalm") else None
        if line.has("SubAbility"):
            then.append(while_entering(scope, line.need("SubAbility")))
        line.finish()
    copying = EnterAsCopy(choice, changed, in_sequence(*then), only_if)
    return Replacement(Moves(destinations=("battlefield",)), copying, own=True)


@effect.shape("Clone")
def _copies_that_gain_haste(line: Line) -> Effect | None:
    """What they gain is no part of the copy, and so is not copiable (CR 707.2)."""
    phrase = r"becomes a copy of [^.,]* until end of turn and gains haste until end of turn"
    if line.peek("AddKeywords") != "Haste" or not is_overruled(line, phrase):
        return None
    line.take("AddKeywords")
    subjects = Noted("subjects")
    group = line.scope.objects(line.fork().need("CloneTarget"))
    copying = in_sequence(effect.translate(line), Apply(subjects, (Gain(("haste",)),)))
    return Naming(group, subjects.name, copying)
