"""The rarest references to what players and objects have done, this turn or in the whole game."""

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.filters import (
    IS_PLAYER,
    Among,
    AnyOf,
    ControlledBy,
    Has,
    HasStatus,
    IsType,
    Not,
    OwnedBy,
    Provided,
    WasIn,
)
from apnap.engine.mechanics.looking_back import ArrivedThisTurn, InvolvedThisTurn, TimesThisTurn
from apnap.engine.mechanics.measures import LIFE, AsSeenBy, Measure, ThisTurn
from apnap.engine.mechanics.patterns import DamageEvent, Moves, On
from apnap.engine.mechanics.rare.game_history import (
    FoughtSinceUpkeep,
    HandAsTurnBegan,
    IsExtraTurn,
    ListedSoFar,
    SoFar,
    UntappedAsTurnBegan,
)
from apnap.engine.mechanics.rare.history import LargestThisTurn, OfNthEvent, ThisCombat
from apnap.engine.mechanics.rare.linking import ExiledByYou, KeepScore, Score
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.relations import FoeOf, Shares, WasCast
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    EACH_PLAYER,
    SOURCE,
    YOU,
    Every,
    Those,
)
from apnap.engine.mechanics.variety import Variety
from apnap.engine.state.words import ANYTHING, ONE, ZERO, Amount, Effect, Filter, Pattern, Selector
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of, together
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.references.table import OPPONENTS_ATTACKED_THIS_COMBAT
from apnap.formats.forge.translate.registry import (
    condition,
    count,
    defined_players,
    effect,
    object_property,
    player_measure,
    player_property,
)
from apnap.formats.forge.translate.scope import Scope

_YOU = Among(YOU)
_SELF = Among(SOURCE)
_ATTACKERS = Every(HasStatus(("attacking",)))
_ATTACKED_PLAYERS = Those(FoeOf(_ATTACKERS), IS_PLAYER)
_CAST = On(("cast",))
_DAMAGED_EVER = Among(ListedSoFar("damaged", SOURCE))


def _party(pattern: Pattern, role: str = "card") -> Filter:
    return Among(InvolvedThisTurn(pattern, role))


def _done(label: str, player: Filter = ANYTHING) -> Pattern:
    return On(("action",), player=player, label=label)


object_property.constants(
    {
        "SecondSpellCastThisTurn": Among(OfNthEvent(_CAST, 2)),
        "SharesColorWith LastCastThisTurn": Shares("color", OfNthEvent(_CAST, -1)),
        "FoughtThisTurn": _party(_done("fight")),
        "turnedFaceUpThisTurn": _party(_done("turn face up")),
        "TriggeredCrew": _party(On(("action",), other=_SELF, label="crew")),
        "wasDealtDamageByThisGame": _DAMAGED_EVER,
        "EnteredSinceYourLastTurn": Among(ListedSoFar("arrivals since", YOU)),
        "attackedOrBlockedSinceYourLastUpkeep": FoughtSinceUpkeep(("attacked", "blocked")),
        "blockedOrBeenBlockedSinceYourLastUpkeep": FoughtSinceUpkeep(("blocked", "was_blocked")),
        "ThisTurnEnteredYourHand": _party(Moves(OwnedBy(YOU), (), ("hand",)), "other"),
        "ExiledByYou": ExiledByYou(),
        "cameUnderYourControlThisTurn": AnyOf(
            (
                _party(Moves(destinations=("battlefield",), under=_YOU), "other"),
                _party(On(("change_control",), player=_YOU)),
            )
        ),
    }
)
player_property.constants(
    {
        "attackedYouTheirCurrentTurn": _party(On(("attack",), other=_YOU), "player"),
        "attackedYouCtrlTheirCurrentTurn_Planeswalker": _party(
            On(("attack",), other=all_of(IsType(("planeswalker",)), ControlledBy(YOU))), "player"
        ),
        "wasDealtDamageThisGameBy Self": _DAMAGED_EVER,
        "Defending": Among(_ATTACKED_PLAYERS),
        "wasDealtCombatDamageThisTurnBySourceTimes EQ1": Provided(
            Compare(TimesThisTurn(DamageEvent(_SELF, IS_PLAYER, combat=True)), "=", ONE)
        ),
    }
)
player_measure.constants(
    {
        "LifeStartedThisTurnWith": Reckoned(
            Arithmetic(
                Arithmetic(
                    Measured(LIFE, MEASURED), "+", Measured(ThisTurn("life_lost"), MEASURED)
                ),
                "-",
                Measured(ThisTurn("life_gained"), MEASURED),
            )
        ),
        "ExploredThisTurn": AsSeenBy(TimesThisTurn(_done("explore", _YOU))),
        "SacrificedPermanentTypesThisTurn": AsSeenBy(
            Variety("card_types", InvolvedThisTurn(On(("sacrifice",), player=_YOU)))
        ),
    }
)
condition.constants(
    {
        "ExtraTurn": IsExtraTurn(),
        "AttackerHasUnattackedOpp": Exists(
            Those(EACH_PLAYER, Not(Among(together(ACTIVE_PLAYER, _ATTACKED_PLAYERS))))
        ),
    }
)
count.constants(
    {
        "Count$CrewSize": Count(InvolvedThisTurn(On(("action",), other=_SELF, label="crew"))),
        "Count$CardNumAttacksThisGame": Measured(SoFar("attacks"), SOURCE),
        "Count$CastSinceBeginningOfYourLastTurn_Card.nonCreature+YouCtrl": Measured(
            SoFar("noncreature spells"), YOU
        ),
        "Count$SingleMaxDamageThisTurn": LargestThisTurn(DamageEvent()),
        "Count$YouRollThisTurn": TimesThisTurn(_done("roll", _YOU)),
        "Count$YouTurnedFaceUpThisTurn": TimesThisTurn(_done("turn face up", _YOU)),
        "TriggeredPlayersDefenders$Amount": Count(OPPONENTS_ATTACKED_THIS_COMBAT),
        "TriggeredPlayersAttackedTarget$Amount": Count(_ATTACKED_PLAYERS),
    }
)
defined_players.constants({"TriggeredAttackedTargetAndYou": together(YOU, _ATTACKED_PLAYERS)})


@player_property(r"wasAttackedThisTurnBy ([\w.]+?)\.YouCtrl")
def _attacked_by_yours(scope: Scope, valid: str) -> Filter:
    return _party(On(("attack",), scope.filter(valid), player=_YOU), "other")


@player_property(r"wasDealtCombatDamageThisTurnBy (\S+) GE([2-9])")
def _hit_by_several(scope: Scope, valid: str, least: str) -> Filter:
    sources = InvolvedThisTurn(DamageEvent(scope.filter(valid), Among(MEASURED), combat=True))
    return Has(Reckoned(Count(sources)), ">=", scope.amount(least))


@player_property(r"wasDealtCombatDamageThisGameByNamesake")
def _hit_by_namesake(scope: Scope) -> Filter:
    return Has(SoFar(f"hit by {scope.unit.name}"), ">", ZERO)


@player_property(r"LostLifeThisTurn GE(\d+)")
def _lost_so_much(scope: Scope, least: str) -> Filter:
    return Has(ThisTurn("life_lost"), ">=", scope.amount(least))


@player_property(r"damageDoneSingleSource GE(\d+)")
def _one_source_dealt(scope: Scope, least: str) -> Filter:
    """A source counts all that it has dealt while it was theirs."""
    dealt = Reckoned(TimesThisTurn(On(("damage",), Among(MEASURED), player=_YOU), total=True))
    most = Measured(dealt, InvolvedThisTurn(On(("damage",), player=_YOU)), "greatest")
    return Has(AsSeenBy(most), ">=", scope.amount(least))


@count(r"(Triggered\w+)\$TotalDamageThisTurn Card\.RememberedPlayerCtrl")
def _damage_by_a_player(scope: Scope, name: str) -> Amount:
    player = Among(scope.remembered.read())
    return TimesThisTurn(
        On(("damage",), other=Among(scope.objects(name)), player=player), total=True
    )


@count(r"Count\$CountersRemovedThisTurn (\w+) Card\.YouCtrl\+inRealZoneBattlefield")
def _counters_removed(scope: Scope, kind: str) -> Amount:
    removal = On(
        ("remove_counters",), WasIn(("battlefield",)), player=_YOU, label=counter_kind(kind)
    )
    return TimesThisTurn(removal, total=True)


@object_property(r"ThisTurnCast")
def _cast_this_turn(scope: Scope) -> Filter | None:
    """Of a permanent. No spell stays on the stack from one turn to the next."""
    is_of_spell = "Spell.ThisTurnCast" in str(scope.unit.face.lines)
    return None if is_of_spell else all_of(WasIn(("battlefield",)), WasCast(), ArrivedThisTurn())


@defined_players(r"TriggeredAttackedTarget")
def _attacked_by_the_batch(scope: Scope) -> Selector | None:
    """They were attacked, even if the attackers have since been removed from combat."""
    attackers = scope.objects_named.get("TriggeredAttackers")
    if attackers is None:
        return None
    return Those(EACH_PLAYER, _party(ThisCombat(On(("attack",), Among(attackers))), "other"))


@effect.shape("Effect")
def _marker(line: Line) -> Effect | None:
    """An effect with nothing but a name, which the script makes in order to count them."""
    name = line.peek("Name") or ""
    is_counted = f"Count$Markers {name}" in str(line.unit.face.svars)
    if not name or not is_counted or line.has("StaticAbilities", "Triggers", "ReplacementEffects"):
        return None
    if line.take("Duration") != "Permanent":
        line.refuse("Duration")
    return KeepScore(line.need("Name").lower())


@count(r"Count\$Markers (.+)")
def _markers(scope: Scope, name: str) -> Amount:
    return Score(name.lower())


_NO_EARLIER_TURN = "A position does not say how its turn began, which is taken to be as it stands."


@object_property(r"startedTheTurnUntapped")
def _began_untapped(scope: Scope) -> Filter:
    scope.unit.limits.append(_NO_EARLIER_TURN)
    return Among(UntappedAsTurnBegan(EACH_PLAYER))


@player_property(r"CardsInHandAtBeginningOfTurn")
def _began_with_cards(scope: Scope) -> Filter:
    scope.unit.limits.append(_NO_EARLIER_TURN)
    return Has(HandAsTurnBegan(), ">", ZERO)


@player_measure(r"NumPowerSurgeLands")
def _lands_that_began_untapped(scope: Scope) -> Measure:
    scope.unit.limits.append(_NO_EARLIER_TURN)
    return AsSeenBy(Count(Those(UntappedAsTurnBegan(YOU), IsType(("land",)))))
