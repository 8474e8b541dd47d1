"""Static abilities about attacking and blocking: requirements, limits and costs."""

import re

from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.conditions import Depending, Exists
from apnap.engine.mechanics.establishing import WhenYouDo
from apnap.engine.mechanics.filters import IS_CREATURE, Among, ControlledBy, Has, IsType
from apnap.engine.mechanics.flow import MayPay
from apnap.engine.mechanics.measures import AsSeenBy, Counters
from apnap.engine.mechanics.rare.choosing import WasChosen
from apnap.engine.mechanics.rare.combat_rules import Toll
from apnap.engine.mechanics.rare.reckoning import Reckoned
from apnap.engine.mechanics.rare.seats import Neighbor
from apnap.engine.mechanics.restrictions import Rule
from apnap.engine.mechanics.selectors import (
    ACTIVE_PLAYER,
    ControllerOf,
    DefendingPlayer,
    Every,
    Noted,
    Those,
)
from apnap.engine.rules.declaring import TOLLED
from apnap.engine.state.abilities import Ability, Triggered
from apnap.engine.state.layout import MOST_ENTITIES
from apnap.engine.state.words import ANYTHING, NOTHING, ONE, ZERO, Filter, Number
from apnap.formats.forge.counters import counter_kind
from apnap.formats.forge.translate.compose import all_of, any_of
from apnap.formats.forge.translate.costs import fixed_cost, mana_symbols
from apnap.formats.forge.translate.keywords.parts import ATTACKS
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import static
from apnap.formats.forge.translate.scope import Memory
from apnap.formats.forge.translate.statics.common import placed
from apnap.formats.forge.translate.triggering import executed

_TOLL_COST = re.compile(r"[0-9WUBRGP ]+")
_EXTRA_BLOCKS = ("CanBlockAmount", "CanBlockAny")
_FOE = Noted("foe")


@static.shape("MustAttack")
def _must_attack_someone(line: Line) -> list[Ability] | None:
    if not line.has("MustAttack"):
        return None
    text = line.need("MustAttack")
    if re.match(r"(You|Player|Opponent|Planeswalker)\b", text):
        foes = line.scope.entity_filter(text)
    else:
        foes = Among(line.scope.entities(text))
    return placed(line, [Rule("must_attack", line.filter("ValidCreature"), foes)])


@static("MustBlock")
def _must_block(line: Line) -> list[Ability]:
    is_scripted = "DeclaresBlockers$ You" in str(line.unit.face.svars)
    if says(line, "you choose (how|which)") and not is_scripted:
        line.refuse("ValidCreature", "whose blocks another player chooses")
    return placed(line, [Rule("must_block", line.filter("ValidCreature"))])


@static("AttackRequirement")
def _must_join(line: Line) -> list[Ability]:
    rule = Rule("must_join_attack", line.filter("ValidAttacker"), line.filter("ValidCard"))
    return placed(line, [rule])


@static("PlayerMustAttack")
def _must_send(line: Line) -> list[Ability]:
    players, foes = line.player_filter("ValidPlayer"), line.entity_filter("MustAttack")
    return placed(line, [Rule("must_send_attacker", players, foes)])


@static("AttackRestrict", "BlockRestrict")
def _limit(line: Line) -> list[Ability]:
    defenders = line.entity_filter("ValidDefender")
    if line.name == "AttackRestrict":
        return placed(line, [Rule("max_attackers", defenders, amount=line.amount("MaxAttackers"))])
    if defenders is ANYTHING:
        line.unit.limits.append("Each defending player has the limit on blockers to themselves.")
    return placed(line, [Rule("max_blocking", defenders, amount=line.amount("MaxBlockers"))])


@static("CantAttackUnless", "CantBlockUnless")
def _toll(line: Line) -> list[Ability]:
    is_block = line.name == "CantBlockUnless"
    text, times = line.need("Cost"), ONE
    if not is_block and line.flag("RememberingAttacker"):
        line.scope.remembered = Memory(TOLLED, on_source=False)
    if text in line.unit.face.svars:  # so much generic mana
        text, times = "1", line.scope.amount(text)
    creature = line.filter("ValidCard")
    foe = line.filter("Attacker") if is_block else line.entity_filter("Target")
    if life := re.fullmatch(r"PayLife<(\d)>", text):
        return placed(line, [Toll("{0}", creature, foe, ONE, is_block, int(life[1]))])
    if not _TOLL_COST.fullmatch(text):
        line.refuse("Cost", "other than mana")
    return placed(line, [Toll(mana_symbols(text), creature, foe, times, is_block)])


@static("CantAttack,CantBlock,CantTransform")
def _bound(line: Line) -> list[Ability]:
    subject = line.filter("ValidCard")
    return placed(
        line, [Rule(f"cant_{verb}", subject) for verb in ("attack", "block", "transform")]
    )


@static("AssignNoCombatDamage")
def _no_damage(line: Line) -> list[Ability]:
    return placed(line, [Rule("assigns_no_damage", line.filter("ValidCard"))])


@static("AssignCombatDamageAsUnblocked")
def _as_if_unblocked(line: Line) -> list[Ability]:
    if not line.flag("Optional"):
        line.refuse("Optional", "missing")
    return placed(line, [Rule("may_ignore_blockers", line.filter("ValidCard"))])


@static("OptionalAttackCost")
def _exert_as_it_attacks(line: Line) -> list[Ability]:
    """CR 701.43d."""
    line.choice("ValidCard", ("Card.Self",))
    if not re.fullmatch(r"Exert<1/(CARDNAME|NICKNAME)>", line.peek("Cost") or ""):
        line.refuse("Cost")
    cost, reward = fixed_cost(line.scope, line.need("Cost")), NOTHING
    if line.has("Trigger"):
        does = executed(line.scope.nested(), line.need("Trigger"), None)
        reward = WhenYouDo(does.effect, does.targets, does.modal)
    return placed(line, [Triggered(ATTACKS, immediate=True, effect=MayPay(cost, then=reward))])


@static("CantAttack,CantBlock,CantCrew", "CantAttack,CantBlock,CantCrew,CantBeActivated")
def _arrested(line: Line) -> list[Ability]:
    twin = line.fork()
    line.name = line.name.replace(",CantCrew", "")
    grounded = placed(twin, [Rule("cant_crew", twin.filter("ValidCard"))])
    return [*static.translate(line), *grounded]


def extra_blocks(line: Line, subject: Filter) -> list[Ability]:
    if line.flag("CanBlockAny"):
        return [Rule("extra_blocks", subject, amount=Number(MOST_ENTITIES))]
    if line.has("CanBlockAmount"):
        return [Rule("extra_blocks", subject, amount=line.amount("CanBlockAmount"))]
    return []


@static.shape("Continuous")
def _with_combat_rules(line: Line) -> list[Ability] | None:
    """These change the rules and no characteristic, so they are taken off the rest of the line."""
    if not line.has("Goad", *_EXTRA_BLOCKS):
        return None
    subject = line.scope.filter(line.peek("Affected") or "Card.Self")
    rules = extra_blocks(line, subject) + [Rule("goaded", subject)] * line.flag("Goad")
    return [*placed(line.fork(), rules), *static.translate(line)]


@static.shape("MinMaxBlocker")
def _blocked_by_all_or_none(line: Line) -> list[Ability] | None:
    if (line.peek("Min"), line.peek("ValidCard")) != ("All", "Card.Self"):
        return None
    line.take("Min")
    defenders = Count(Every(all_of(IS_CREATURE, ControlledBy(DefendingPlayer()))))
    return placed(line, [Rule("min_blockers", line.filter("ValidCard"), amount=defenders)])


@static.shape("CantBlockBy")
def _not_by_players_with_counters(line: Line) -> list[Ability] | None:
    kind = re.fullmatch(r"Player\.Condition Counters\.(\w+)", line.peek("ValidDefender") or "")
    if kind is None:
        return None
    line.take("ValidDefender")
    players = Every(Has(Counters(counter_kind(kind[1])), ">", ZERO), ("players",))
    return placed(line, [Rule("cant_block", ControlledBy(players), line.filter("ValidAttacker"))])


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
