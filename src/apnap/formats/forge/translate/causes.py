"""Forge's `ValidCause`: the spell or ability that makes something happen."""

from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Untrue
from apnap.engine.mechanics.filters import ControlledBy
from apnap.engine.mechanics.rare.occasions import Labelled, WhileResolving
from apnap.engine.mechanics.rare.trigger_rules import IsAbilityOf
from apnap.engine.mechanics.selectors import OPPONENTS, YOU
from apnap.engine.state.words import ANYTHING, Condition, Filter
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.valid import alternatives

_KINDS = {
    "Spell": ("spell",),
    "Activated": ("activated",),
    "Triggered": ("triggered",),
    "Ability": ("activated", "triggered"),
    "SpellAbility": ("spell", "activated", "triggered"),
}
_CONTROLLERS = {"SpellAbility.YouCtrl": YOU, "SpellAbility.OppCtrl": OPPONENTS}


def cause(line: Line, key: str = "ValidCause") -> Condition | None:
    text = line.take(key)
    if text is None:
        return None
    options: list[Condition] = []
    for base, properties in alternatives(text):
        if base == "Triggered" and properties == ["Modular"]:
            options.append(WhileResolving(_KINDS[base], IsAbilityOf("modular")))
            continue
        is_about_control = set(properties) <= {"YouCtrl", "OppCtrl"}
        if base not in _KINDS or not (base == "Spell" or is_about_control):
            line.refuse(key, text)
        wanted = line.scope.filter(".".join(["Card", "+".join(properties)]).removesuffix("."))
        options.append(WhileResolving(_KINDS[base], wanted))
    return options[0] if len(options) == 1 else AnyTrue(tuple(options))


def gain_caused_by(kinds: tuple[str, ...], wanted: Filter) -> Condition:
    """It is a source's lifelink that causes a gain, and not what had it deal damage (CR 120.3f)."""
    return AllTrue((WhileResolving(kinds, wanted), Untrue(Labelled("lifelink"))))


def controller_of_cause(line: Line) -> Filter:
    """For an event that has its cause as a party, of which only the controller matters."""
    text = line.choice("ValidCause", _CONTROLLERS)
    return ANYTHING if text is None else ControlledBy(_CONTROLLERS[text])
