"""Static abilities and replacement effects about players, turns and their steps."""

import re

from apnap.engine.mechanics.amounts import Count, EventAmount
from apnap.engine.mechanics.conditions import Compare
from apnap.engine.mechanics.crewing import CrewsAs
from apnap.engine.mechanics.filters import IS_CREATURE, ControlledBy
from apnap.engine.mechanics.patterns import On, While
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.rewrites import Instead
from apnap.engine.mechanics.selectors import DefendingPlayer, Every
from apnap.engine.state.abilities import Ability
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import NOTHING, ONE, Number, Pattern
from apnap.formats.forge.translate import changing
from apnap.formats.forge.translate.compose import all_of
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import bare_svars
from apnap.formats.forge.translate.registry import condition, replacement, static
from apnap.formats.forge.translate.replacements.moves import replacing_effect
from apnap.formats.forge.translate.statics.common import placed

_CREWING = {
    "Activated.Crew+Vehicle": "crew",
    "Activated.Saddle+Mount": "saddle",
    "Activated.Station": "station",
}

_OF_PERMANENTS = {
    "UntapOtherPlayer": "untaps_in_other_turns",
    "IgnoreLegendRule": "ignores_legend_rule",
    "CantPhaseIn": "cant_phase_in",
    "CantPhaseOut": "cant_phase_out",
    "CantBeSuspected": "cant_be_suspected",
    "WitherDamage": "damages_as_by_wither",
    "AttackVigilance": "attacks_untapped",
    "CanAdapt": "cant_be_kept_from_adapting",
}
_OF_PLAYERS = {
    "CantLoseLife": ("cant_lose_life",),
    "CantChangeLife": ("cant_gain_life", "cant_lose_life"),
    "CantBecomeMonarch": ("cant_become_monarch",),
    "GainLifeRadiation": ("heals_by_radiation",),
    "CantVenture": ("cant_venture",),
    "FlipCoinDoubler": ("extra_coins",),
}
_GRANTS = ("AddAbility", "AddTrigger", "AddStaticAbility", "AddReplacementEffect")


@static(*_OF_PERMANENTS)
def _of_permanents(line: Line) -> list[Ability]:
    if line.name == "UntapOtherPlayer":  # every other player is one
        line.choice("ValidPlayer", ("Opponent",))
    return placed(line, [Rule(_OF_PERMANENTS[line.name], line.filter("ValidCard"))])


@static(*_OF_PLAYERS)
def _of_players(line: Line) -> list[Ability]:
    players = line.player_filter("ValidPlayer")
    return placed(line, [Rule(rule, players) for rule in _OF_PLAYERS[line.name]])


@static("InfectDamage")
def _damage_as_by_infect(line: Line) -> list[Ability]:
    return placed(line, [Rule("damaged_as_by_infect", line.player_filter("ValidTarget"))])


@static.shape("MinMaxBlocker")
def _blocked_by_all_or_none(line: Line) -> list[Ability] | None:
    if (line.peek("Min"), line.peek("ValidCard")) != ("All", "Card.Self"):
        return None
    line.take("Min")
    defenders = Count(Every(all_of(IS_CREATURE, ControlledBy(DefendingPlayer()))))
    return placed(line, [Rule("min_blockers", line.filter("ValidCard"), amount=defenders)])


@static("FlipCoinMod")
def _rigged_coins(line: Line) -> list[Ability]:
    if not line.flag("Result"):
        line.refuse("Result")
    return placed(line, [Rule("wins_flips", line.player_filter("ValidPlayer"))])


@static("CantPayLife")
def _cant_pay_life(line: Line) -> list[Ability]:
    causes = line.choice("ValidCause", ("Spell,Activated", "Spell,Activated.!ManaAbility"))
    if causes is None or not line.flag("ForCost"):
        line.refuse("ValidCause")
    rules = ["cant_pay_life"] + ["cant_pay_life_for_mana"] * (causes == "Spell,Activated")
    players = line.player_filter("ValidPlayer")
    return placed(line, [Rule(rule, players) for rule in rules])


@static.shape("CantSacrifice")
def _cant_pay_by_sacrifice(line: Line) -> list[Ability] | None:
    if (line.peek("ValidCause"), line.peek("ForCost")) != ("Spell,Activated", "True"):
        return None
    line.take("ValidCause")
    line.take("ForCost")
    return placed(line, [Rule("cant_pay_by_sacrifice", line.filter("ValidCard"))])


@static("TapPowerValue")
def _crews_as(line: Line) -> list[Ability]:
    kinds = line.need("ValidSA").split(",")
    if not set(kinds) <= _CREWING.keys():
        line.refuse("ValidSA")
    value = line.choice("Value", ("Toughness", "1", "2", "3")) or line.refuse("Value")
    keywords = tuple(_CREWING[kind] for kind in kinds)
    bonus = int(value) if value.isdigit() else 0
    return placed(line, [CrewsAs(line.filter("ValidCard"), keywords, bonus, not bonus)])


@static.shape("Continuous")
def _player_limits(line: Line) -> list[Ability] | None:
    limit = re.fullmatch(r"UntapAdjust:([^:&]+):(\d)", line.peek("AddKeyword") or "")
    if not limit and line.peek("SetMaxHandSize") in (None, "Unlimited"):
        return None
    players = line.scope.player_filter(line.peek("Affected") or "")
    if limit:
        line.take("AddKeyword")
        rule = Rule("untap_limit", players, line.scope.filter(limit[1]), Number(int(limit[2])))
    else:
        rule = Rule("hand_limit", players, amount=line.amount("SetMaxHandSize"))
    return [*placed(line.fork(), [rule]), *static.translate(line)]


@static.shape("Continuous")
def _max_speed(line: Line) -> list[Ability] | None:
    """CR 702.178a. The abilities say for themselves where they work (CR 702.178b)."""
    is_own = (line.peek("Condition"), line.peek("Affected")) == ("MaxSpeed", "Card.Self")
    if not is_own or not line.has(*_GRANTS):
        return None
    line.take("Affected")
    line.flag("CharacteristicDefining")  # which a granted ability never is (CR 604.3a)
    line.choice("EffectZone", ("Graveyard",))
    line.choice("AffectedZone", ("Graveyard",))
    changing.read_granted_variables(line, "AddSVar")
    return changing.abilities_while(line, condition.translate(line.scope, line.need("Condition")))


@replacement("BeginTurn")
def _skip_turn(line: Line) -> list[Ability]:
    """CR 614.10."""
    pattern: Pattern = On(("action",), player=line.player_filter("ValidPlayer"), label="turn")
    if line.flag("ExtraTurn"):
        pattern = While(pattern, Compare(EventAmount(), "=", ONE))
    effect = (
        NOTHING if line.flag("Skip") else replacing_effect(line.scope, line.need("ReplaceWith"))
    )
    return placed(line, [Replacement(pattern, Instead(effect), optional=line.flag("Optional"))])


_ONE_MORE = "DB$ ReplaceEffect | VarName$ {0} | VarValue$ ReplaceCount${0}/Plus.1"


@replacement("RollDice")
def _extra_die(line: Line) -> list[Ability]:
    """The one form that this takes: one die more, and the lowest is ignored (CR 706.6)."""
    name = line.need("ReplaceWith")
    texts = {re.sub(r" \| SubAbility\$ \w+$", "", text) for text in bare_svars(line, name)}
    if texts != {_ONE_MORE.format(each) for each in ("Number", "Ignore")}:
        line.refuse("ReplaceWith")
    line.unit.used_svars |= line.unit.svars_behind(name)
    return placed(line, [Rule("extra_dice", line.player_filter("ValidPlayer"))])


_SAYS = {"AdditionalVote": "extra_votes", "AdditionalOptionalVote": "optional_votes"}


@static.shape("Continuous")
def _more_of_a_say(line: Line) -> list[Ability] | None:
    for key, rule in _SAYS.items():
        if line.has(key):
            return placed(
                line, [Rule(rule, line.player_filter("Affected"), amount=line.amount(key))]
            )
    if not line.has("DeclaresBlockers"):
        return None
    line.choice("DeclaresBlockers", ("You",))
    line.unit.limits.append("A player whose blocks are chosen for them pays any cost to block.")
    return placed(line, [Rule("blocks_chosen_by_you", line.player_filter("Affected"))])
