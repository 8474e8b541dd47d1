"""Forge's `T:` lines: what is common to every kind of trigger. The kinds are in `triggers`."""

from dataclasses import dataclass, replace

from apnap.engine.mechanics.flow import May, MayPay
from apnap.engine.state.abilities import Triggered
from apnap.engine.state.words import NOTHING, Pattern
from apnap.formats.forge.translate import costs, registry
from apnap.formats.forge.translate.chain import Body, body
from apnap.formats.forge.translate.conditions import ability_condition
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.scope import Scope


@dataclass(frozen=True)
class Watch:
    """What a trigger's handler returns, having named the event's parties in the line's scope.

    `zones` is where the ability works if the script does not say.
    """

    pattern: Pattern
    once_per: str = "event"
    zones: tuple[str, ...] = ("battlefield",)


def triggered(line: Line) -> Triggered:
    """Reads and finishes a line whose `name` is the kind of trigger."""
    watch = registry.trigger.translate(line)
    zones = line.zones("TriggerZones") if line.has("TriggerZones") else watch.zones
    condition = ability_condition(line)
    does = executed(line.scope, line.need("Execute"), line.take("OptionalDecider"))
    line.finish()
    return Triggered(
        watch.pattern,
        watch.once_per,
        effect=does.effect,
        targets=does.targets,
        modal=does.modal,
        zones=zones,
        condition=condition,
        text=line.text("TriggerDescription"),
    )


def executed(scope: Scope, name: str, decider: str | None) -> Body:
    """What a trigger does. A cost there is one that its controller may pay (CR 118.12)."""
    with scope.unit.svar(name) as text:
        line = Line(scope, text)
        price = line.take("Cost") if line.head == "AB" else None
        cost = None if price in (None, "0") else costs.cost(scope, price or "")
        does = body(line)
    if does.modal is not None and (cost is not None or decider is not None):
        raise Missing("optional modal trigger")
    if cost is not None:
        if cost.mana_cost.x_count:
            raise Missing("X announced in a trigger's cost")
        return replace(
            does, effect=MayPay(cost, scope.players(decider or "You"), does.effect, NOTHING)
        )
    return (
        does if decider is None else replace(does, effect=May(does.effect, scope.players(decider)))
    )
