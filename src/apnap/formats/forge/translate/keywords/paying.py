"""Keywords about paying for a spell, and about mana."""

import re

from apnap.engine.mechanics.adding_mana import AddMana
from apnap.engine.mechanics.amounts import Count
from apnap.engine.mechanics.cost_parts import PayByDoing, PayWithPower
from apnap.engine.mechanics.cost_rules import CostChange
from apnap.engine.mechanics.easing_costs import PayInstead, PayToReduce
from apnap.engine.mechanics.filters import IS_CREATURE, IsType
from apnap.engine.mechanics.keyword_abilities import ITSELF, Affinity, Kicker, Shorthand
from apnap.engine.mechanics.naming import Announce
from apnap.engine.mechanics.noting import Note, NoteNumber
from apnap.engine.mechanics.patterns import Moves, On
from apnap.engine.mechanics.plays import NotedInCasting
from apnap.engine.mechanics.rare.entering import EnterWithFewer
from apnap.engine.mechanics.rewrites import Modify
from apnap.engine.mechanics.selectors import OPPONENTS, Pick
from apnap.engine.state.abilities import Ability, Cost, ExtraCost, Mana, ManaRider, Triggered
from apnap.engine.state.context import LIFE_FOR_MANA
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ONE, CostPart, Number
from apnap.formats.forge.translate import costs
from apnap.formats.forge.translate.chain import chain_named
from apnap.formats.forge.translate.compose import in_sequence
from apnap.formats.forge.translate.keywords.parts import (
    ATTACKS,
    ENTERS,
    SHOWN_FIELD,
    Meaning,
    numbered,
    plain,
    priced,
)
from apnap.formats.forge.translate.keywords.protection import quality
from apnap.formats.forge.translate.registry import keyword
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.stock import times_paid, was_paid


def _also(part: CostPart) -> list[Ability]:
    return [ExtraCost(Cost(parts=(part,)))]


@plain("Convoke")
def _convoke(scope: Scope) -> Meaning:
    """CR 702.51."""
    return _also(PayInstead("convoke", IS_CREATURE, colored=True))


@plain("Improvise")
def _improvise(scope: Scope) -> Meaning:
    """CR 702.126."""
    return _also(PayInstead("improvise", IsType(("artifact",))))


@plain("Delve")
def _delve(scope: Scope) -> Meaning:
    """CR 702.66."""
    return _also(PayInstead("delve", zone="graveyard"))


@plain("Undaunted")
def _undaunted(scope: Scope) -> Meaning:
    """CR 702.125."""
    return [CostChange(Count(OPPONENTS), own=True)]


@keyword(r"Offering:(\w+)")
def _offering(scope: Scope, valid: str) -> Meaning:
    """CR 702.48."""
    part = PayToReduce("offering", "sacrifice", scope.filter(valid), by="mana_cost")
    cost = ExtraCost(Cost(parts=(part,)), "offering", gives_flash=True, text=f"{valid} offering")
    return [Shorthand("offering", (cost,))]


@keyword(r"AlternateAdditionalCost:(.+)")
def _one_of_several_costs(scope: Scope, text: str) -> Meaning:
    first, *others = (costs.cost(scope, each) for each in text.split(":"))
    return [ExtraCost(first, instead=tuple(others))]


@keyword(r"MayFlashCost:([^:]+)")
def _flash_at_a_price(scope: Scope, text: str) -> Meaning:
    return [ExtraCost(costs.cost(scope, text), "flash", gives_flash=True)]


@keyword(r"Kicker:([^:]+):([^:]+)")
def _two_kickers(scope: Scope, first: str, second: str) -> Meaning:
    """CR 702.33b, 702.33f."""
    extras = []
    for name, text in (("first kicker", first), ("second kicker", second)):
        cost = costs.cost(scope, text)
        marked = Cost(cost.mana, parts=(*cost.parts, PayByDoing(NoteNumber(ONE, name))))
        extras.append(ExtraCost(marked, "kicker", text=f"Kicker {cost.mana}"))
    return [Shorthand("kicker", tuple(extras))]


@numbered("Teamwork")
def _teamwork(scope: Scope, power: Number) -> Meaning:
    parts = (PayWithPower(power.number, "teamwork"),)
    gives_flash = re.search(r"CastWithFlash.*Spell\.Teamwork", str(scope.unit.face.lines))
    return [ExtraCost(Cost(parts=parts), "teamwork", gives_flash=gives_flash is not None)]


@plain("Gift")
def _gift(scope: Scope) -> Meaning | None:
    """CR 702.174."""
    promise = PayByDoing(Note(Pick(OPPONENTS, purpose="player"), "gift"))
    scope.players_named["Promised"] = NotedInCasting("gift")
    giving = in_sequence(chain_named(scope, "GiftAbility"), Announce("gift"))
    given = Triggered(ENTERS, effect=giving, condition=was_paid("gift"))
    if scope.unit.is_instant_or_sorcery:
        resolves = On(("resolve",), other=ITSELF)
        given = Triggered(
            resolves, immediate=True, effect=giving, condition=was_paid("gift"), zones=("stack",)
        )
    return None if scope.targets else [ExtraCost(Cost(parts=(promise,)), "gift"), given]


@priced("Entwine")
def _entwine(scope: Scope, cost: Cost) -> Meaning:
    """CR 702.42. The spell's modes read whether it was paid."""
    return [ExtraCost(cost, "entwine")]


@keyword(r"(Spree|Tiered|Escalate)(?:(?<=Escalate):[^:]+)?")
def _priced_modes(scope: Scope, name: str) -> Meaning | None:
    """CR 702.120, 702.172, 702.183. The costs are read with the modes."""
    is_modal = any(key == "A" and "SP$ Charm" in text for key, text in scope.unit.face.lines)
    return [Shorthand(name.lower())] if is_modal and not scope.is_granted else None


@keyword(r"Firebending:(\w+)(?::[^:$]*)?")
def _firebending(scope: Scope, amount: str) -> Meaning:
    """CR 702.189."""
    fire = AddMana(Mana(("R",), scope.amount(amount)), rider=ManaRider("end_of_combat"))
    effect = in_sequence(fire, Announce("firebend"))
    return [Shorthand("firebending", (Triggered(ATTACKS, effect=effect, text="Firebending"),))]


@plain("Compleated")
def _compleated(scope: Scope) -> Meaning:
    """CR 702.150."""
    fewer = Modify(EnterWithFewer("loyalty", times_paid(LIFE_FOR_MANA)), any_order=True)
    entering = Moves(destinations=("battlefield",))
    return [Replacement(entering, fewer, own=True, condition=was_paid(LIFE_FOR_MANA))]


@keyword(r"(Multikicker|Kicker):([^:]+)")
def _kicker(scope: Scope, name: str, cost: str) -> Meaning:
    return [Kicker(costs.cost(scope, cost), name == "Multikicker")]


@keyword(rf"Affinity:([^:]+){SHOWN_FIELD}")
def _affinity(scope: Scope, valid: str) -> Meaning:
    return [Affinity(quality(scope, valid))]
