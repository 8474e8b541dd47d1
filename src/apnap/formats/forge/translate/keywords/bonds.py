"""Keywords that tie a card's fate to another's, or that grow it as it enters."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Arithmetic, Count
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.drawing import Reveal
from apnap.engine.mechanics.establishing import IT
from apnap.engine.mechanics.filters import IS_CREATURE, Among, Not, OwnedBy
from apnap.engine.mechanics.flow import If, May, MayPay, Sequence
from apnap.engine.mechanics.keyword_abilities import ITSELF, YOURS, Shorthand
from apnap.engine.mechanics.naming import Afterwards, Announce
from apnap.engine.mechanics.noting import NoteNumber, Noting
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.rare.damage import Heal
from apnap.engine.mechanics.rare.linking import NoteOn
from apnap.engine.mechanics.relations import ExiledWith, Shares
from apnap.engine.mechanics.rewrites import EnterWithCounters, Instead, Modify
from apnap.engine.mechanics.selectors import (
    HOST,
    OPPONENTS,
    SOURCE,
    YOU,
    Every,
    Noted,
    Pick,
    Targeted,
)
from apnap.engine.mechanics.zone_changes import Destroy, Move, Sacrifice
from apnap.engine.state.abilities import Cost, Spell, Target, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ONE, Amount
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.keywords.common import Meaning
from apnap.formats.forge.translate.keywords.parts import (
    BATTLEFIELD,
    DIES,
    ENTERS,
    GRAVEYARD,
    PLUS_ONE,
    is_none,
    noted,
    numbered,
    plain,
    priced,
)
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import keyword, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.triggering import Watch, executed

_ENTERING = Moves(destinations=BATTLEFIELD)
_PAID = "tribute paid"
_HAUNTED = Noted("haunted", on_source=True)


@plain("Umbra armor")
def _umbra_armor(scope: Scope) -> Meaning:
    """CR 702.89."""
    instead = Instead(Sequence((Heal(HOST), Destroy(SOURCE))))
    return [Replacement(On(("destroy",), Among(HOST)), instead)]


@numbered("Amplify")
def _amplify(scope: Scope, each: Amount) -> Meaning:
    """CR 702.38."""
    hand = Every(all_of(YOURS, Not(ITSELF)), ("hand",))
    kin = Pick(hand, Shares("creature_type"), Count(hand), True, purpose="reveal")
    growth = EnterWithCounters(PLUS_ONE, Arithmetic(Count(Noted(IT)), "*", each))
    return [Replacement(_ENTERING, Modify(Sequence((Noting(Reveal(kin), IT), growth)), True), True)]


@numbered("Tribute")
def _tribute(scope: Scope, count: Amount) -> Meaning:
    """CR 702.104. The script keeps what happens if it is not paid in a variable."""
    paying = Sequence((EnterWithCounters(PLUS_ONE, count), NoteNumber(ONE, _PAID, True)))
    offer = May(paying, Pick(OPPONENTS, purpose="player"))
    does = executed(Scope(scope.unit), "TrigNotTribute", None)
    unpaid = Triggered(
        ENTERS,
        effect=does.effect,
        targets=does.targets,
        modal=does.modal,
        condition=is_none(noted(_PAID)),
    )
    return [Replacement(_ENTERING, Modify(offer, True), True), unpaid]


@keyword(r"Champion:([\w,]+)")
def _champion(scope: Scope, valid: str) -> Meaning:
    """CR 702.72."""
    others = Every(all_of(scope.filter(valid), YOURS, Not(ITSELF)))
    exiling = Noting(Move(Pick(others, up_to=True, purpose="exile"), "exile"), IT)
    deed = Sequence((exiling, If(Exists(Noted(IT)), Announce("champion"), Sacrifice())))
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


@priced("Recover")
def _recover(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.59."""
    dies = Moves(all_of(IS_CREATURE, OwnedBy(YOU)), BATTLEFIELD, GRAVEYARD)
    back, away = (Move(SOURCE, zone, GRAVEYARD) for zone in ("hand", "exile"))
    return [Triggered(dies, effect=MayPay(cost, YOU, back, away), zones=GRAVEYARD)]


@keyword(r"Haunt:(\w+)")
def _haunt(scope: Scope, name: str) -> Meaning | None:
    """CR 702.55. The card does the same as it enters or resolves, and as what it haunts dies."""
    lines, is_spell = scope.unit.face.lines, scope.unit.is_instant_or_sorcery
    if "A" in dict(lines) if is_spell else "enters or the creature it haunts" not in str(lines):
        return None
    does = executed(Scope(scope.unit), name, None)
    haunts = Afterwards(
        Move(SOURCE, "exile", GRAVEYARD), IT, NoteOn(Noted(IT), Targeted(), _HAUNTED.name)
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
