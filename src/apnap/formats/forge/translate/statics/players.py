"""Static abilities that change the rules for a player."""

import re

from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.state.abilities import Ability
from apnap.engine.state.words import Number
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.statics.common import placed

_OF_PLAYERS = {
    "CantLoseLife": ("cant_lose_life",),
    "CantChangeLife": ("cant_gain_life", "cant_lose_life"),
    "CantBecomeMonarch": ("cant_become_monarch",),
    "GainLifeRadiation": ("heals_by_radiation",),
    "CantVenture": ("cant_venture",),
    "FlipCoinDoubler": ("extra_coins",),
}
_SAYS = {"AdditionalVote": "extra_votes", "AdditionalOptionalVote": "optional_votes"}


@static(*_OF_PLAYERS)
def _of_players(line: Line) -> list[Ability]:
    players = line.player_filter("ValidPlayer")
    return placed(line, [Rule(rule, players) for rule in _OF_PLAYERS[line.name]])


@static("InfectDamage")
def _damage_as_by_infect(line: Line) -> list[Ability]:
    return placed(line, [Rule("damaged_as_by_infect", line.player_filter("ValidTarget"))])


@static("CantPayLife")
def _cant_pay_life(line: Line) -> list[Ability]:
    causes = line.choice("ValidCause", ("Spell,Activated", "Spell,Activated.!ManaAbility"))
    if causes is None or not line.flag("ForCost"):
        line.refuse("ValidCause")
    rules = ["cant_pay_life"] + ["cant_pay_life_for_mana"] * (causes == "Spell,Activated")
    players = line.player_filter("ValidPlayer")
    return placed(line, [Rule(rule, players) for rule in rules])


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
