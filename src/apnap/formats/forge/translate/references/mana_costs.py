"""Mana costs, their symbols and their value."""

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.filters import (
    IS_PLAYER,
    Among,
    ControlledBy,
    Has,
    Not,
    OwnedBy,
    Provided,
)
from apnap.engine.mechanics.keyword_abilities import YOURS
from apnap.engine.mechanics.measures import MANA_VALUE, Measure
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.mana_symbols import ChosenSymbols, HasManaCost, HasPhyrexianMana
from apnap.engine.mechanics.rare.reckoning import MEASURED, DifferentAmong, Reckoned
from apnap.engine.mechanics.selectors import YOU, Every, Those
from apnap.engine.mechanics.variety import ManaSymbols, XSymbols
from apnap.engine.state.terms import COLOR_NAMES
from apnap.engine.state.words import ONE, ZERO, Amount, Filter, Number
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.references.defined import COLOR
from apnap.formats.forge.translate.registry import count, object_measure, object_property
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_NONLAND, tops

_PARITY = Reckoned(Arithmetic(Measured(MANA_VALUE, MEASURED), "%", Number(2)))
_ODD, _EVEN = Has(_PARITY, "=", ONE), Has(_PARITY, "=", ZERO)
_KINDS = {"NonLandPermanent": "Permanent.nonLand"}

object_measure.constants(
    {
        "CardManaCost": MANA_VALUE,
        "CardManaCostLKI": MANA_VALUE,
        "ChromaSource": ManaSymbols(COLOR_NAMES),
    }
)
object_property.constants(
    {
        "hasXCost": Has(XSymbols(), ">", ZERO),
        "cmcOdd": _ODD,
        "cmcEven": _EVEN,
        "cmcChosenEvenOdd": any_of(
            all_of(Provided(WasChosen("odd")), _ODD), all_of(Provided(WasChosen("even")), _EVEN)
        ),
        "lowestCMC": Has(MANA_VALUE, "=", Measured(MANA_VALUE, Every(IS_NONLAND), "least")),
        "CostsPhyrexianMana": HasPhyrexianMana(),
    }
)
count.constants({"Count$Devotion.Chosen": Measured(ChosenSymbols(), Every(ControlledBy(YOU)))})


@count(rf"Count\$Devotion(?:Dual)?((?:\.(?:{COLOR}))+)")
def _devotion(scope: Scope, colors: str) -> Amount:
    return Measured(ManaSymbols(tuple(colors.lower().split(".")[1:])), Every(YOURS))


@object_property(r"ManaCost(\d)")
def _mana_cost(scope: Scope, generic: str) -> Filter:
    return HasManaCost(f"{{{generic}}}")


@object_property(rf"ManaCostPartial({COLOR})")
def _has_symbol(scope: Scope, color: str) -> Filter:
    return Has(ManaSymbols((color.lower(),)), ">", ZERO)


@object_measure(rf"ChromaSource\.({COLOR})")
def _symbols(scope: Scope, color: str) -> Measure:
    return ManaSymbols((color.lower(),))


@object_property(r"cmcNotChosenEvenOdd")
def _of_other_parity(scope: Scope) -> Filter:
    return Not(object_property.translate(scope, "cmcChosenEvenOdd"))


@object_property(r"cmcM2([01])")
def _parity(scope: Scope, remainder: str) -> Filter | None:
    return object_property.find(scope, "cmcOdd" if int(remainder) else "cmcEven")


@count(r"Count\$ExactManaCostGraveyard (.+)")
def _mana_costs(scope: Scope, valid: str) -> Amount:
    return DifferentAmong("mana_costs", Every(scope.filter(valid), ("graveyard",)))


@object_property(r"lowestRememberedCMC")
def _cheapest_remembered(scope: Scope) -> Filter:
    cards = Those(scope.remembered.read(), Not(IS_PLAYER))
    return all_of(Among(cards), tops(MANA_VALUE, cards, "least"))


@object_property(r"greatestCMC_([A-Za-z]+?)(ControlledByRemembered)?")
def _dearest(scope: Scope, kind: str, of_remembered: str | None) -> Filter:
    rivals = scope.filter(_KINDS.get(kind, kind))
    if of_remembered:
        rivals = all_of(rivals, ControlledBy(Those(scope.remembered.read(), IS_PLAYER)))
    return all_of(rivals, tops(MANA_VALUE, Every(rivals)))


@object_property(r"greatestRememberedCMC")
def _dearest_remembered(scope: Scope) -> Filter:
    cards = Those(scope.remembered.read(), Not(IS_PLAYER))
    return all_of(Among(cards), tops(MANA_VALUE, cards))


@object_property(r"SharesCMCWith ([\w.]+)")
def _same_mana_value(scope: Scope, name: str) -> Filter:
    peers = Those(scope.objects(name), Has(MANA_VALUE, "=", Measured(MANA_VALUE, MEASURED)))
    return Has(Reckoned(Count(peers)), ">", ZERO)


@count(r"Count\$TriggeredManaCostDevotion\.(White|Blue|Black|Red|Green)")
def _symbols_of_spell(scope: Scope, color: str) -> Amount:
    return Measured(ManaSymbols((color.lower(),)), scope.objects("TriggeredCard"))


@count(rf"Count\$Chroma(InGrave)?\.({COLOR})")
def _chroma(scope: Scope, in_graveyard: str | None, color: str) -> Amount:
    cards = Every(OwnedBy(YOU), ("graveyard",)) if in_graveyard else Every(YOURS)
    return Measured(ManaSymbols((color.lower(),)), cards)
