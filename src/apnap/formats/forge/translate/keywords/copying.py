"""Keywords that copy a spell."""

from apnap.engine.mechanics.amounts import Arithmetic, Measured, NotedNumber
from apnap.engine.mechanics.cost_parts import PAID, PayWith
from apnap.engine.mechanics.establishing import Enact, WhenYouDo
from apnap.engine.mechanics.filters import IS_CREATURE, Among, Has, HasKeyword, Not
from apnap.engine.mechanics.flow import May
from apnap.engine.mechanics.keyword_abilities import ITSELF, Shorthand
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.measures import POWER, ThisTurn
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.rare.cipher import Encode
from apnap.engine.mechanics.rare.stack_effects import KeepLastKnown
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Modify
from apnap.engine.mechanics.selectors import OPPONENTS, SOURCE, YOU, EverySeat, Noted, Pick
from apnap.engine.mechanics.stack_effects import CopySpell
from apnap.engine.mechanics.tokens import Exceptions
from apnap.engine.state.abilities import FOREVER, Cost, ExtraCost, Triggered
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Number
from apnap.formats.forge.translate.compose import all_of, in_sequence
from apnap.formats.forge.translate.keywords.parts import (
    IS_CAST,
    YOUR_UPKEEP,
    Meaning,
    noted,
    numbered,
    plain,
    priced,
)
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import STACK

_NOT_EPIC = "without epic"


@plain("Storm")
def _storm(scope: Scope) -> Meaning:
    """CR 702.40."""
    earlier = Arithmetic(Measured(ThisTurn("spells_cast"), EverySeat()), "-", ONE)
    return [
        Triggered(IS_CAST, immediate=True, effect=NoteNumber(earlier, "storm", True), zones=STACK),
        Triggered(IS_CAST, effect=CopySpell(SOURCE, noted("storm"), YOU, True), zones=STACK),
    ]


@priced("Replicate")
def _replicate(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.56."""
    copies = WhenYouDo(CopySpell(SOURCE, NotedNumber("times"), YOU, True))
    return [ExtraCost(cost, "replicate", repeatable=True, then=copies)]


@numbered("Casualty")
def _casualty(scope: Scope, power: Number) -> Meaning:
    """CR 702.153."""
    victim = PayWith("sacrifice", all_of(IS_CREATURE, Has(POWER, ">=", power)))
    copy = WhenYouDo(CopySpell(SOURCE, new_targets=True))
    return [ExtraCost(Cost(parts=(victim,)), "casualty", then=copy)]


@keyword(r"Casualty:X:NonLegendary\$ True \| SetLoyalty\$ Casualty(?::[^:$]*)?")
def _casualty_for_loyalty(scope: Scope) -> Meaning:
    lesser = Exceptions(not_legendary=True, loyalty=Measured(POWER, Noted(PAID + "sacrifice")))
    copy = WhenYouDo(CopySpell(SOURCE, new_targets=True, exceptions=lesser))
    victim = PayWith("sacrifice", all_of(IS_CREATURE, Has(POWER, ">=", ZERO)))
    return [
        Shorthand(
            "casualty", (ExtraCost(Cost(parts=(victim,)), "casualty", then=copy, text="Casualty"),)
        )
    ]


@plain("Conspire")
def _conspire(scope: Scope) -> Meaning:
    """CR 702.78."""
    pair = PayWith("tap", all_of(IS_CREATURE, Shares("color")), Number(2))
    copy = WhenYouDo(CopySpell(SOURCE, new_targets=True))
    return [ExtraCost(Cost(parts=(pair,)), "conspire", then=copy)]


@plain("Demonstrate")
def _demonstrate(scope: Scope) -> Meaning:
    """CR 702.144."""
    theirs = CopySpell(SOURCE, player=Pick(OPPONENTS, purpose="player"), new_targets=True)
    copying = May(in_sequence(CopySpell(SOURCE, new_targets=True), theirs))
    return [Triggered(IS_CAST, effect=copying, zones=("stack",))]


@plain("Gravestorm")
def _gravestorm(scope: Scope) -> Meaning:
    """CR 702.69."""
    deaths = TimesThisTurn(Moves(origins=("battlefield",), destinations=("graveyard",)))
    return [
        Triggered(IS_CAST, effect=CopySpell(SOURCE, deaths, new_targets=True), zones=("stack",))
    ]


@plain("Cipher")
def _cipher(scope: Scope) -> Meaning:
    """CR 702.99a. It is the last thing that the spell does, so it takes the place of leaving."""
    return [Replacement(Moves(origins=("stack",), resolved=True), Modify(Encode()), own=True)]


@plain("Epic")
def _epic(scope: Scope) -> Meaning:
    """CR 702.50. The copies are marked, in place of losing the keyword."""
    marked = Exceptions(abilities=(Shorthand(_NOT_EPIC),))
    copying = CopySpell(SOURCE, new_targets=True, exceptions=marked)
    legacy = (
        Rule("cant_cast", ANYTHING, Among(YOU)),
        Triggered(YOUR_UPKEEP, effect=copying, text="Epic"),
    )
    resolves = On(("resolve",), other=all_of(ITSELF, Not(HasKeyword(_NOT_EPIC))))
    return [
        Triggered(
            resolves,
            immediate=True,
            effect=in_sequence(KeepLastKnown(), Enact(legacy, FOREVER)),
            zones=("stack",),
        )
    ]
