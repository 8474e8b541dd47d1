"""Each kind of ability line, from its text. Cards and granting effects share these."""

from collections.abc import Sequence

from apnap.engine.state.abilities import Ability
from apnap.formats.forge.translate import registry
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.playing import playable
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import is_forgetting_on_leaving, triggered


def abilities_of(scope: Scope, kind: str, text: str) -> Sequence[Ability]:
    """`kind` is the line's letter: `A`, `T`, `S` or `R`. `scope` is a fresh one."""
    with scope.unit.collecting():
        if kind == "A":
            return playable(scope, text)
        line = Line(scope, text)
        if kind == "T":
            return [] if is_forgetting_on_leaving(line) else [triggered(line)]
        abilities = (registry.static if kind == "S" else registry.replacement).translate(line)
        line.finish()
        return abilities
    return []


def keywords_of(scope: Scope, texts: Sequence[str]) -> tuple[tuple[str, ...], tuple[Ability, ...]]:
    """Keywords as Forge spells them, as our simple keywords and the abilities that the rest are."""
    parts: list[Ability | str] = []
    for text in texts:
        with scope.unit.collecting():
            parts += registry.keyword.translate(scope.nested(), text.strip())
    return (
        tuple(dict.fromkeys(part for part in parts if isinstance(part, str))),
        tuple(part for part in parts if not isinstance(part, str)),
    )
