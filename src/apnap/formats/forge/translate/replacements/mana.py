"""Replacement effects on mana being produced or lost."""

import re

from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.mana_changes import ManaInstead, Produces
from apnap.engine.state.abilities import Ability
from apnap.engine.state.permissions import KeepsMana
from apnap.engine.state.statics import Replacement
from apnap.engine.state.terms import MANA_LETTERS
from apnap.engine.state.words import Pattern
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import replacement
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.statics.plays import LETTERS

_TYPES = {**{key: (letter,) for key, letter in LETTERS.items()}, "Any": tuple("WUBRG")}
_TYPES |= {letter: (letter,) for letter in MANA_LETTERS}
_COLOR_SWAP = re.compile(
    r"DB\$ ReplaceMana \| ReplaceColor\$ (Chosen|C)(?: \| ReplaceOnly\$ ([WUBRG]))?"
)


def _instead(line: Line) -> ManaInstead:
    with line.unit.svar(line.need("ReplaceWith")) as text:
        inner = Line(line.scope, text)
    if inner.name != "ReplaceMana":
        line.refuse("ReplaceWith", inner.name)
    if inner.has("ReplaceAmount"):
        rewrite = ManaInstead(times=int(inner.choice("ReplaceAmount", ("2", "3")) or 1))
    else:
        key = "ReplaceType" if inner.has("ReplaceType") else "ReplaceMana"
        options = _TYPES[inner.choice(key, _TYPES) or inner.refuse(key)]
        rewrite = ManaInstead(options, same_amount=key == "ReplaceType")
    inner.finish()
    return rewrite


@replacement("ProduceMana")
def _produce_mana(line: Line) -> list[Ability]:
    tapper = line.player_filter("ValidActivator")
    pattern: Pattern = On(("tap_for_mana",), line.filter("ValidCard"), player=tapper)
    if line.choice("ManaAmount", ("GE2",)):
        pattern = Produces(pattern, 2)
    swap = _COLOR_SWAP.fullmatch(line.unit.face.svars.get(line.peek("ReplaceWith") or "", ""))
    if swap is None:
        return placed(line, [Replacement(pattern, _instead(line))])
    line.unit.used_svars.add(line.need("ReplaceWith"))
    only = swap[2] or "WUBRG"
    if swap[1] != "Chosen":
        return placed(line, [Replacement(pattern, ManaInstead((swap[1],), only=only))])
    by_color = [
        Replacement(
            pattern, ManaInstead((letter,), only=only), condition=WasChosen(name.lower(), "color")
        )
        for name, letter in LETTERS.items()
    ]
    return placed(line, by_color)


@replacement("LoseMana")
def _lose_mana(line: Line) -> list[Ability]:
    line.choice("ReplacementResult", ("Replaced",))
    instead = _instead(line)
    if not instead.same_amount or len(instead.options) != 1:
        line.refuse("ReplaceWith")
    return placed(line, [KeepsMana(line.player_filter("ValidPlayer"), becomes=instead.options[0])])
