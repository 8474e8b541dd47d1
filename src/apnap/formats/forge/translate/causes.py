"""Forge's `ValidCause`: the spell or ability that makes something happen."""

from apnap.engine.mechanics.conditions import AllTrue, AnyTrue, Untrue
from apnap.engine.mechanics.rare.occasions import Labelled, WhileResolving
from apnap.engine.mechanics.rare.trigger_rules import IsAbilityOf
from apnap.engine.state.words import Condition, Filter
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.valid import alternatives

_KINDS = {
    "Spell": ("spell",),
    "Activated": ("activated",),
    "Triggered": ("triggered",),
    "Ability": ("activated", "triggered"),
    "SpellAbility": ("spell", "activated", "triggered"),
}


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
