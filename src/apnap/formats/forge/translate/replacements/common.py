"""What the handlers of replacement effects share."""

import re

from apnap.engine.mechanics.rare.shields import Redirect
from apnap.engine.mechanics.rewrites import AmountInstead, Instead
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import Effect, Pattern
from apnap.formats.forge.translate.chain import chain_named
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.statics.common import placed


def effects_behind(scope: Scope, name: str) -> set[str]:
    texts = scope.unit.texts_behind(name)
    return {match[1] for text in texts if (match := re.match(r"DB\$ (\w+)", text))}


def replacing_effect(scope: Scope, name: str) -> Effect:
    effect = chain_named(scope, name)
    if scope.targets:
        raise Missing("replacement effect with a target")
    return effect


def replaced_outright(line: Line, pattern: Pattern) -> list[Ability]:
    """The line's `ReplaceWith` is followed, and the event does not happen."""
    effect = replacing_effect(line.scope, line.need("ReplaceWith"))
    return placed(line, [Replacement(pattern, Instead(effect))])


def altered_event(line: Line) -> Effect:
    variable = line.choice(
        "VarName", ("DamageAmount", "LifeGained", "Number", "Amount", "Affected")
    )
    if variable != "Affected":
        return AmountInstead(line.scope.amount(line.need("VarValue")))
    line.choice("VarType", ("Card", "Player", "GameEntity"))
    return Redirect(line.scope.entities(line.need("VarValue")))
