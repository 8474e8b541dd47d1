"""The spells, lands and abilities that have been played lately."""

import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import Depending, Exists
from apnap.engine.mechanics.filters import Among, Has, IsType, WasIn
from apnap.engine.mechanics.looking_back import ArrivedThisTurn, InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import ThisTurn
from apnap.engine.mechanics.patterns import On
from apnap.engine.mechanics.rare.following import AsSpell
from apnap.engine.mechanics.rare.game_history import SoFar
from apnap.engine.mechanics.rare.history import OfNthEvent, TargetedByActivating, TimesBefore
from apnap.engine.mechanics.rare.play_facts import WasFirstOfGame
from apnap.engine.mechanics.relations import Shares, WasCast
from apnap.engine.mechanics.selectors import SOURCE, YOU, FromEvent, Those
from apnap.engine.state.words import ONE, ZERO, Amount, Filter, Number, Selector
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.plays import ABILITY_NAMES
from apnap.formats.forge.translate.references.counts import summed_up
from apnap.formats.forge.translate.registry import (
    count,
    defined_objects,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import IS_LAND, IS_YOU, took_part

_CAST = On(("cast",))

player_property.constants(
    {
        "castSpellThisTurn": Has(ThisTurn("spells_cast"), ">", ZERO),
        "TappedLandForManaThisTurn": took_part(On(("tap_for_mana",), IS_LAND), "player"),
    }
)
player_measure.constants(
    {"SpellsCastThisTurn": ThisTurn("spells_cast"), "LandsPlayed": ThisTurn("lands_played")}
)
object_property.constants(
    {
        "SecondSpellCastThisTurn": Among(OfNthEvent(_CAST, 2)),
        "SharesColorWith LastCastThisTurn": Shares("color", OfNthEvent(_CAST, -1)),
        "activated": took_part(On(("activate",))),
    }
)
count.constants(
    {
        "Count$CastSinceBeginningOfYourLastTurn_Card.nonCreature+YouCtrl": Measured(
            SoFar("noncreature spells"), YOU
        ),
        "Count$ThisTurnActivated_Activated.YouCtrl+inZoneGraveyard": TimesThisTurn(
            On(("action",), player=Among(YOU), label="activate in graveyard")
        ),
        "Count$ThisTurnActivated_Activated.Loyalty+Planeswalker+YouCtrl": TimesThisTurn(
            On(("activate",), IsType(("planeswalker",)), player=IS_YOU, label="loyalty")
        ),
    }
)


@count(r"Count\$ThisTurnCast_([^$]+)\$(CardManaCost|GreatestCardManaCost|CardTypes)")
def _of_spells(scope: Scope, text: str, summary: str) -> Amount | None:
    return summed_up(scope, InvolvedThisTurn(On(("cast",), scope.filter(text))), summary)


@count(r"Count\$ThisTurnCast_([^$]+)")
def _spells_this_turn(scope: Scope, text: str) -> Amount | None:
    if text == "Card.Self" and not scope.unit.is_instant_or_sorcery:
        return TimesThisTurn(On(("cast",), Among(AsSpell()), player=Among(YOU)))
    if text == "Card.YouCtrl":
        return Measured(ThisTurn("spells_cast"), YOU)
    if re.search(r"Self|Other", text):  # the card in hand is not the spell that it became
        return None
    return TimesThisTurn(On(("cast",), scope.filter(text)))


@count(r"Count\$ThisTurnActivated_Activated\.(\w+)\+YouCtrl")
def _activations(scope: Scope, name: str) -> Amount | None:
    if name not in ABILITY_NAMES:
        return None
    return TimesThisTurn(On(("activate",), player=Among(YOU), label=ABILITY_NAMES[name]))


@count(r"Count\$YouCastThisGame")
def _is_first_spell(scope: Scope) -> Amount | None:
    """It is 1 for the first spell, which is all that may be asked of it."""
    if "is the first spell you've cast this game" not in scope.unit.oracle:
        return None
    return Depending(Exists(Those(SOURCE, WasFirstOfGame())), ONE, Number(2))


@object_property(r"ThisTurnCast")
def _cast_this_turn(scope: Scope) -> Filter | None:
    """Of a permanent. No spell stays on the stack from one turn to the next."""
    is_of_spell = "Spell.ThisTurnCast" in str(scope.unit.face.lines)
    return None if is_of_spell else all_of(WasIn(("battlefield",)), WasCast(), ArrivedThisTurn())


@count(r"TriggerObjectsCurrentCastSpells\$Valid (.+)")
def _spells_so_far(scope: Scope, valid: str) -> Amount:
    """The spells up to and including the one that was triggered on."""
    itself = Count(Those(FromEvent(), scope.filter(valid)))
    return Arithmetic(TimesBefore(On(("cast",), scope.filter(valid))), "+", itself)


@count(r"Count\$LandsPlayedFromElsewhere")
def _lands_from_elsewhere(scope: Scope) -> Amount:
    """What a correction puts in place of a script's own bookkeeping."""
    every, usual = (On(("play_land",), player=Among(YOU), label=zone) for zone in ("", "hand"))
    return Arithmetic(TimesThisTurn(every), "-", TimesThisTurn(usual))


@defined_objects(r"ThisTurnCast_(.+)")
def _spells_cast(scope: Scope, valid: str) -> Selector:
    return InvolvedThisTurn(On(("cast",), scope.filter(valid)))


@count(r"Count\$LandsPlayedFromExile")
def _lands_from_exile(scope: Scope) -> Amount:
    return TimesThisTurn(On(("play_land",), player=Among(YOU), label="exile"))


@count(r"Count\$ThisTurnActivated_Activated\.YouCtrl\+IsTargeting Valid (.+)~inZoneBattlefield")
def _targeted_by_your_abilities(scope: Scope, valid: str) -> Amount:
    """It is asked only whether there are any."""
    return TargetedByActivating(all_of(scope.filter(valid), WasIn(("battlefield",))))
