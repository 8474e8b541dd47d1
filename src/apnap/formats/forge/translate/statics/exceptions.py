"""Static abilities that let something be done "as though", and those about attachments."""

from __future__ import annotations

import re

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import Compare, Depending, Exists
from apnap.engine.mechanics.counter_effects import RemoveCounters
from apnap.engine.mechanics.filters import Among, ControlledBy, Has, InZone, IsType, Not
from apnap.engine.mechanics.keyword_abilities import ITSELF
from apnap.engine.mechanics.looking_back import InvolvedThisTurn
from apnap.engine.mechanics.measures import AsSeenBy, Counters
from apnap.engine.mechanics.naming import Afterwards, Announce
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.plays import IsPlay
from apnap.engine.mechanics.rare.attaching import CantBecomeAttached
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.combat_rules import ExcusedOnlyAgainstSome
from apnap.engine.mechanics.rare.mana_due import PlotCostOf
from apnap.engine.mechanics.rare.reckoning import Reckoned
from apnap.engine.mechanics.rare.seats import Neighbor
from apnap.engine.mechanics.rare.targets import TargetsOnly
from apnap.engine.mechanics.restrictions import IgnoresLandwalk, Rule
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    HOST,
    SOURCE,
    ControllerOf,
    Every,
    Noted,
    Those,
    TopOfLibrary,
)
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Ability, Activated, Cost, Triggered
from apnap.engine.state.subtypes import BASIC_LAND_TYPES, is_known_subtype
from apnap.engine.state.words import ANYTHING, ONE, ZERO
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.costs import fixed_cost
from apnap.formats.forge.translate.effects.attributes import ATTRIBUTES
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.statics.common import placed

_AS_THOUGH = {
    "CanAttackDefender": ("ignores_defender", "ValidAttacked"),
    "CanAttackIfHaste": ("attacks_as_if_hasty", "ValidTarget"),
}
_FOE = Noted("foe")
_IGNORING = "ignore the effect"


@static("IgnoreHexproof", "IgnoreShroud")
def _targets_anyway(line: Line) -> list[Ability]:
    """CR 609.4."""
    rule = "ignores_" + line.name.removeprefix("Ignore").lower()
    target, player = line.entity_filter("ValidEntity"), line.player_filter("Activator")
    return placed(line, [Rule(rule, target, player)])


@static("IgnoreLandWalk")
def _blocks_anyway(line: Line) -> list[Ability]:
    walk = line.choice("ValidKeyword", [f"Landwalk:{each}" for each in BASIC_LAND_TYPES]) or ""
    return placed(line, [IgnoresLandwalk(line.filter("ValidBlocker"), walk.partition(":")[2])])


@static.shape(*_AS_THOUGH)
def _attacks_some_anyway(line: Line) -> list[Ability] | None:
    rule, key = _AS_THOUGH[line.name]
    if not line.has(key):
        return None
    excuse = Rule(rule, line.filter("ValidCard"), line.entity_filter(key))
    return placed(line, [excuse, ExcusedOnlyAgainstSome()])


@static("CantAttach")
def _cant_attach(line: Line) -> list[Ability]:
    """CR 301.5c, 303.4d."""
    host = line.entity_filter("Target")
    if line.choice("ValidCardToTarget", ("Aura.!Attached",)):
        return placed(line, [CantBecomeAttached(line.scope.filter("Aura"), host)])
    return placed(line, [Rule("cant_attach", line.filter("ValidCard"), host)])


@static.shape("CantTarget")
def _not_by_specialists(line: Line) -> list[Ability] | None:
    if not line.has("SourceCanOnlyTarget"):
        return None
    target = all_of(line.filter("ValidTarget"), InZone(("battlefield",)))
    subtype = line.need("SourceCanOnlyTarget")
    if not is_known_subtype(subtype):
        line.refuse("SourceCanOnlyTarget", subtype)
    return placed(line, [Rule("cant_be_targeted", target, TargetsOnly(subtype))])


@static.shape("CantBlockBy")
def _not_by_players_with_counters(line: Line) -> list[Ability] | None:
    kind = re.fullmatch(r"Player\.Condition Counters\.(\w+)", line.peek("ValidDefender") or "")
    if kind is None:
        return None
    line.take("ValidDefender")
    players = Every(Has(Counters(counter_kind(kind[1])), ">", ZERO), ("players",))
    return placed(line, [Rule("cant_block", ControlledBy(players), line.filter("ValidAttacker"))])


@static.shape("CantBeActivated")
def _only_mana_and_loyalty(line: Line) -> list[Ability] | None:
    if line.peek("ValidSA") != "Activated.!ManaAbility+!Loyalty":
        return None
    line.take("ValidSA")
    others = all_of(IsPlay(("activated",)), Not(IsPlay(("activated",), "loyalty")))
    return placed(line, [Rule("cant_play", others, line.player_filter("Activator"))])


@static("MaxCounter")
def _most_counters(line: Line) -> list[Ability]:
    """CR 704.5r."""
    if line.take("ValidCard") != "Card.Self":
        line.refuse("ValidCard")
    kind = counter_kind(line.need("CounterType"))
    excess = Arithmetic(Measured(Counters(kind), SOURCE), "-", line.amount("MaxNum"))
    has_too_many = While(On(("state",)), Compare(excess, ">", ZERO))
    return placed(
        line, [Triggered(has_too_many, immediate=True, effect=RemoveCounters(kind, excess))]
    )


@static("Continuous,CantAttack,CantBlock,CantBeActivated", "Continuous,CantPlayLand,CantBeCast")
def _unless_bought_off(line: Line) -> list[Ability]:
    """A restriction that a special action lets its player ignore for the turn (CR 116.2d)."""
    is_free = Among(InvolvedThisTurn(On(("action",), ITSELF, label=_IGNORING), "player"))
    rules: list[Ability]
    if line.name.endswith("CantBeCast"):
        text = line.need("Affected")
        for key in ("Caster", "Player"):
            if line.take(key) != text:
                line.refuse(key)
        payers, cards = line.scope.players(text), line.filter("ValidCard")
        bound = all_of(Among(payers), Not(is_free))
        rules = [Rule(rule, cards, bound) for rule in ("cant_cast", "cant_play_land")]
    else:
        if line.take("Affected") != "Creature.EnchantedBy":
            line.refuse("Affected")
        payers = ControllerOf(HOST)
        bound = all_of(line.filter("ValidCard"), Not(ControlledBy(Every(is_free, ("players",)))))
        names = ("cant_attack", "cant_block", "cant_activate", "cant_activate_mana")
        rules = [Rule(rule, bound) for rule in names]
    buying = Activated(
        fixed_cost(line.scope, line.need("IgnoreEffectCost")),
        activators=Among(payers),
        special=True,
        effect=Announce(_IGNORING, to=SOURCE),
        text="Ignore its effect this turn",
    )
    return [*placed(line, rules), buying]


def _plot_the_top(is_own: bool) -> Ability:
    """The special action is the permanent's, since none is looked for in a library."""
    top = Those(TopOfLibrary(), Not(IsType(("land",))))
    plotting = Afterwards(
        Move(top, "exile"), "plotted", ATTRIBUTES["Plotted"](Noted("plotted"), False)
    )
    return Activated(
        Cost(parts=(PlotCostOf(top, is_own),)),
        sorcery_speed=True,
        special=True,
        effect=plotting,
        text=f"Plot the top card of your library for its {'plot' if is_own else 'mana'} cost",
    )


@static("PlotZone")
def _plots_from_the_top(line: Line) -> list[Ability]:
    """CR 702.170f."""
    if line.take("ValidCard") != "Card.TopLibrary+YouCtrl+nonLand":
        line.refuse("ValidCard")
    line.unit.limits.append(f"Plotting from the library is offered on {line.unit.name}.")
    return [_plot_the_top(is_own=True)]


@static.shape("Continuous")
def _top_has_plot(line: Line) -> list[Ability] | None:
    wanted = {
        "AddKeyword": "Plot:CardManaCost",
        "Affected": "Card.TopLibrary+YouCtrl",
        "AffectedZone": "Library",
    }
    if any(line.peek(key) != value for key, value in wanted.items()):
        return None
    if "Mode$ PlotZone" not in str(line.unit.face.lines):
        return None
    for key in wanted:
        line.take(key)
    return [_plot_the_top(is_own=False)]


@static.shape("CantAttack")
def _only_the_neighbor(line: Line) -> list[Ability] | None:
    if not line.flag("DefenderNotNearestToYouInChosenDirection"):
        return None
    rules: list[Ability] = []
    for side in ("left", "right"):
        nearest = AsSeenBy(Count(Those(Neighbor(side == "right"), Among(ControllerOf(_FOE)))))
        is_nearest = Exists(Those(ACTIVE_PLAYER, Has(nearest, ">", ZERO)))
        barred = any_of(
            IsType(("battle",)),
            Has(Reckoned(Depending(is_nearest, ONE, ZERO), _FOE.name), "=", ZERO),
        )
        rules.append(Rule("cant_attack", ANYTHING, barred, condition=WasChosen(side)))
    return placed(line, rules)
