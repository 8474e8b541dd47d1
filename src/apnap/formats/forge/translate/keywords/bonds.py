"""Keywords that tie a card's fate to another's: champion and haunt."""

from dataclasses import replace

from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.filters import IS_CREATURE, Among, Not
from apnap.engine.mechanics.flow import If, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS, Shorthand
from apnap.engine.mechanics.naming import Afterwards, Announce
from apnap.engine.mechanics.noting import Noting
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.rare.linking import NoteOn
from apnap.engine.mechanics.relations import ExiledWith
from apnap.engine.mechanics.selectors import SOURCE, Every, Noted, Pick, Targeted
from apnap.engine.mechanics.zone_changes import Move, Sacrifice
from apnap.engine.state.abilities import Spell, Target, Triggered
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.keywords.parts import DIES, ENTERS, Meaning
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import keyword, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import BATTLEFIELD, GRAVEYARD, NOTED_IT
from apnap.formats.forge.translate.triggering import Watch, executed

_HAUNTED = Noted("haunted", on_source=True)


@keyword(r"Champion:([\w,]+)")
def _champion(scope: Scope, valid: str) -> Meaning:
    """CR 702.72."""
    others = Every(all_of(scope.filter(valid), YOURS, Not(ITSELF)))
    exiling = Noting(Move(Pick(others, up_to=True, purpose="exile"), "exile"), IT)
    deed = Sequence((exiling, If(Exists(NOTED_IT), Announce("champion"), Sacrifice())))
    back = Move(Every(ExiledWith(), ("exile",)), "battlefield")
    abilities = (
        Triggered(ENTERS, effect=deed, text="Champion"),
        Triggered(Moves(ITSELF, BATTLEFIELD), effect=back, text="Champion"),
    )
    return [Shorthand("champion", abilities)]


@trigger("Championed")
def _championed(line: Line) -> Watch:
    if ("K", f"Champion:{line.take('ValidCard')}") not in line.unit.face.lines:
        line.refuse("ValidCard")
    return Watch(On(("action",), line.filter("ValidSource"), label="champion"))


@keyword(r"Haunt:(\w+)")
def _haunt(scope: Scope, name: str) -> Meaning | None:
    """CR 702.55. The card does the same as it enters or resolves, and as what it haunts dies."""
    lines, is_spell = scope.unit.face.lines, scope.unit.is_instant_or_sorcery
    if "A" in dict(lines) if is_spell else "enters or the creature it haunts" not in str(lines):
        return None
    does = executed(Scope(scope.unit), name, None)
    haunts = Afterwards(
        Move(SOURCE, "exile", GRAVEYARD), IT, NoteOn(NOTED_IT, Targeted(), _HAUNTED.name)
    )
    its_death = Moves(Among(_HAUNTED), BATTLEFIELD, GRAVEYARD)
    again = Triggered(
        its_death, effect=does.effect, targets=does.targets, modal=does.modal, zones=("exile",)
    )
    haunt = Triggered(DIES, effect=haunts, targets=(Target(IS_CREATURE),), text="Haunt")
    if is_spell:
        resolves = Moves(ITSELF, ("stack",), GRAVEYARD, resolved=True)
        haunt = replace(haunt, when=resolves, zones=GRAVEYARD)
        spell = Spell(effect=does.effect, targets=does.targets, modal=does.modal)
        return [spell, Shorthand("haunt", (haunt, again))]
    return [Shorthand("haunt", (haunt, replace(again, when=ENTERS, zones=BATTLEFIELD), again))]
