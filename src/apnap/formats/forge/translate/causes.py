"""Forge's `ValidCause`: the spell or ability that makes something happen."""

from apnap.engine.mechanics.conditions import AnyTrue
from apnap.engine.mechanics.rare.sequels import WhileResolving
from apnap.engine.state.words import Condition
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
        is_about_control = set(properties) <= {"YouCtrl", "OppCtrl"}
        if base not in _KINDS or not (base == "Spell" or is_about_control):
            line.refuse(key, text)
        wanted = line.scope.filter(".".join(["Card", "+".join(properties)]).removesuffix("."))
        options.append(WhileResolving(_KINDS[base], wanted))
    return options[0] if len(options) == 1 else AnyTrue(tuple(options))
