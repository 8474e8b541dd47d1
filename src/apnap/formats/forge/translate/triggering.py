"""Forge's `T:` lines: what is common to every kind of trigger. The kinds are in `triggers`."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from apnap.engine.mechanics.amounts import X
from apnap.engine.mechanics.choosing import Choose
from apnap.engine.mechanics.conditions import Compare, During, Exists
from apnap.engine.mechanics.drawing import Search
from apnap.engine.mechanics.establishing import Apply
from apnap.engine.mechanics.filters import InZone, Not
from apnap.engine.mechanics.flow import ForEach, If, May, MayPay, Sequence
from apnap.engine.mechanics.looking_back import TimesThisTurn
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import CountUse, Noting, UsesThisTurn
from apnap.engine.mechanics.patterns import Moves, While
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.having_abilities import IsRuled
from apnap.engine.mechanics.selectors import (
    SOURCE,
    ControllerOf,
    Every,
    FromEvent,
    Pick,
    Targeted,
    Those,
)
from apnap.engine.mechanics.stack_effects import CastNow
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.rules.triggering import ONCE_EVER
from apnap.engine.state.abilities import Cost, Triggered, is_one
from apnap.engine.state.words import NOTHING, ZERO, Condition, Effect, Filter, Pattern, Selector
from apnap.formats.forge.translate import costs, registry
from apnap.formats.forge.translate.chain import Body, body, count_resolutions
from apnap.formats.forge.translate.compose import all_true, equal, in_sequence
from apnap.formats.forge.translate.conditions import ability_condition, steps
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing, trigger
from apnap.formats.forge.translate.scope import Scope
from apnap.formats.forge.translate.valid import alternatives, names_objects, names_players

_RESETTING = ("Phase", "TurnBegin", "ChangesZone", "TapsForMana")


@dataclass(frozen=True)
class Watch:
    """What a trigger's handler returns, having named the event's parties in the line's scope.

    `zones` is where the ability works if the script does not say, and whatever it says if
    `is_placed`. A state trigger's condition is its event (CR 603.8).
    """

    pattern: Pattern
    once_per: str = "event"
    zones: tuple[str, ...] = ("battlefield",)
    is_placed: bool = False
    is_state: bool = False
    is_immediate: bool = False
    condition: Condition | None = None  # an intervening "if" that comes with the event
    per_turn: int = 0


def triggered(line: Line, is_lasting: bool = False) -> Triggered:
    """Reads and finishes a line whose `name` is the kind of trigger."""
    watch = registry.trigger.translate(line)
    # `Static` is Forge's way to do something at once, with no ability on the stack.
    if line.flag("Static") and not line.text("TriggerDescription").startswith("When you cast your"):
        watch = replace(watch, is_immediate=True)
        is_known = line.name in _RESETTING or watch.is_placed or line.has("TriggerZones")
        is_own = line.name == "Attacks" and "ValidCard$ Card.Self " in line.source_text
        if not (is_known or is_own or is_lasting):  # Forge has it keep count from every zone
            line.refuse("Static", "in every zone")
    zones = line.zones("TriggerZones") if line.has("TriggerZones") else watch.zones
    if watch.is_placed or is_lasting:
        zones = watch.zones
    is_printed = not (is_lasting or line.scope.is_granted)
    if is_printed and line.unit.is_instant_or_sorcery and zones == ("battlefield",):
        raise Missing("trigger of a spell that names no zone")

    pattern = watch.pattern
    if line.peek("IsPresent") == "Card.Self+IsSolved":  # no intervening "if" (CR 702.169c)
        pattern = While(pattern, Exists(Those(SOURCE, line.filter("IsPresent"))))
    condition = all_true([_nothing_left(line), ability_condition(line)])
    if (line.flag("NoResolvingCheck") or watch.is_state) and condition is not None:
        pattern, condition = While(pattern, condition), None
    condition = all_true([condition, watch.condition])
    if line.has("Phase"):
        pattern = While(pattern, During(steps(line.need("Phase"))))
    per_turn = 0 if is_lasting else int(line.choice("ActivationLimit", ("1", "2")) or 0)
    per_turn = per_turn or watch.per_turn
    name, tally = line.need("Execute"), None
    limit_name = f"triggered {name.lower()}" if per_turn and _is_shared(line, name) else ""
    if not (per_turn or is_lasting) and line.choice("GameActivationLimit", ("1",)):
        per_turn, limit_name = 1, ONCE_EVER
    if line.choice("ResolvedLimit", ("1",)):  # CR 603.2h
        tally = f"did {name.lower()}"
        pattern = While(pattern, _is_unused(tally))
    does = executed(line.scope, name, line.take("OptionalDecider"), tally)
    if watch.is_immediate and (does.targets or does.modal):
        raise Missing("immediate trigger with a target")
    line.finish()
    return Triggered(
        pattern,
        watch.once_per,
        watch.is_immediate,
        per_turn,
        limit_name,
        effect=does.effect,
        targets=does.targets,
        modal=does.modal,
        zones=zones,
        condition=condition,
        text=_shown(line.text("TriggerDescription"), does),
    )


def _nothing_left(line: Line) -> Condition | None:
    if line.peek("Revolt") != "None":
        return None
    line.take("Revolt")
    return Compare(TimesThisTurn(Moves(origins=("battlefield",))), "=", ZERO)


def _shown(text: str, does: Body) -> str:
    """Forge writes `ABILITY` where it would show the modes, or the results of a roll."""
    modes = [] if does.modal is None else [mode.text for mode in does.modal.modes]
    return text.replace("ABILITY", " • ".join(["choose —", *modes]) if modes else "…")


def is_about_itself(valid: str | None) -> bool:
    """Whether a `Valid` expression can match nothing but the card that it is on."""
    options = alternatives(valid or "")
    return all({"Self", "StrictlySelf"} & set(properties) for _, properties in options)


def name_entity(scope: Scope, name: str, party: Selector, valid: str | None) -> None:
    """Name a party to an event that can be an object, a player or either, as `valid` allows."""
    if valid is None or names_objects(valid):
        scope.objects_named[name] = party
    if valid is None or names_players(valid):
        scope.players_named[name] = party
    scope.players_named[f"{name}Controller"] = ControllerOf(party)


def _is_shared(line: Line, execute: str) -> bool:
    """Whether a script writes one ability as several triggers, one for each event."""
    lines = [text for key, text in line.unit.face.lines if key == "T"]
    return (
        sum(re.search(rf"Execute\$ {re.escape(execute)}\b", text) is not None for text in lines) > 1
    )


def _is_unused(tally: str) -> Condition:
    return Compare(UsesThisTurn(tally), "=", ZERO)


def executed(scope: Scope, name: str, decider: str | None, tally: str | None = None) -> Body:
    """What a trigger does. With a `tally`, it is done only once each turn."""
    counting = count_resolutions(scope, name)
    does = _offered(scope, name, decider)
    effect = does.effect
    if tally is not None:
        if isinstance(effect, CastNow) and effect.optional:
            effect = May(_once_agreed(effect, effect.player), effect.player)
        if isinstance(effect, May):
            effect = replace(effect, effect=in_sequence(effect.effect, CountUse(tally)))
        elif isinstance(effect, MayPay):
            effect = replace(effect, then=in_sequence(CountUse(tally), effect.then))
        else:
            raise Missing("ResolvedLimit of an effect that is not optional")
        effect = If(_is_unused(tally), effect)
    return replace(does, effect=in_sequence(counting, effect))


def _offered(scope: Scope, name: str, decider: str | None) -> Body:
    """A cost in a trigger is one that its controller may pay (CR 118.12)."""
    with scope.unit.svar(name) as text:
        line = Line(scope, text)
        price = line.take("Cost") if line.head == "AB" else None
        cost = None if price in (None, "0") else _price(line, price or "")
        does = body(line)
    if does.modal is not None and (cost is not None or decider is not None):
        raise Missing("optional modal trigger")
    if cost is not None:
        payer = scope.players(decider or "You")
        return replace(does, effect=replace(cost, player=payer, then=does.effect))
    if decider is None:
        return does
    player, effect = scope.players(decider), does.effect
    if _asks_already(effect, player):
        return does  # the script says "may" twice, and the card once
    if not says(line, "up to one"):
        effect = _once_agreed(effect, player)
    return replace(does, effect=May(_while_possible(line, effect), player))


def _asks_already(effect: Effect, player: Selector) -> bool:
    if isinstance(effect, ForEach) and isinstance(effect.of, Targeted):
        return isinstance(effect.effect, May) and _asks_already(effect.effect, player)
    if isinstance(effect, May):
        return effect.player is player and effect.otherwise is NOTHING
    if isinstance(effect, MayPay):
        is_same = equal(effect.player, player)
        return is_same and effect.otherwise is NOTHING and not effect.compulsory
    return isinstance(effect, CastNow) and _is_up_to(effect, player)


def _is_up_to(casting: CastNow, player: Selector) -> bool:
    """To copy a card and to cast the copy are two choices."""
    return casting.optional and casting.player is player and not casting.copies


def _once_agreed(effect: Effect, player: Selector) -> Effect:
    """A player who has agreed to the first instruction is not asked again whether to follow it."""
    if isinstance(effect, Sequence) and effect.effects:
        first, *rest = effect.effects
        return replace(effect, effects=(_once_agreed(first, player), *rest))
    if isinstance(effect, May) and _asks_already(effect, player):
        return effect.effect
    if isinstance(effect, Noting):
        return replace(effect, effect=_once_agreed(effect.effect, player))
    if isinstance(effect, Search) and effect.player is player:
        return replace(effect, optional=False)
    if isinstance(effect, CastNow) and _is_up_to(effect, player):
        return replace(effect, optional=effect.count is None or not is_one(effect.count))
    if isinstance(effect, Move | Naming | Choose) and isinstance(pick := effect.what, Pick):
        if pick.chooser is player and is_one(pick.count):
            return replace(effect, what=replace(pick, up_to=False))
    return effect


def _while_possible(line: Line, effect: Effect) -> Effect:
    """What cannot be done cannot be chosen, and so earns no "if you do" (CR 118.12, 608.2d)."""
    if isinstance(effect, Apply) and effect.to is SOURCE and "battlefield" in effect.zones:
        return OnlyIf(Exists(Those(SOURCE, InZone(("battlefield",)))), effect)
    first = effect.effects[0] if isinstance(effect, Sequence) else None
    if isinstance(first, Move) and isinstance(first.what, (Every, Targeted)):
        if first.to == "battlefield" and says(line, r"\. if you do,"):
            return OnlyIf(Exists(Those(first.what, Not(IsRuled("cant_enter")))), effect)
    return effect


def _price(line: Line, text: str) -> MayPay:
    repeated = re.fullmatch(r"Mana<1\\(\w+)>", text)  # {1}, any number of times
    if repeated is None:
        if "X" in text and line.choice("Announce", ("X",)) and not costs.is_x_announced(line.scope):
            line.refuse("Announce")
        return costs.offer(line.scope, text)
    line.choice("Announce", (repeated[1],))
    line.scope.amounts_named[repeated[1]] = X()
    line.unit.used_svars.add(repeated[1])
    most = line.amount("AnnounceMax") if line.has("AnnounceMax") else None
    return MayPay(Cost("{X}", least_x=1, most_x=most), chooses_x=True)


def is_forgetting_on_leaving(line: Line) -> bool:
    """A script clears its memory as the card leaves, but a new object has none (CR 400.7)."""
    name = line.peek("Execute") or ""
    is_leaving = (line.name, line.peek("Origin")) == ("ChangesZone", "Battlefield")
    is_leaving = is_leaving and line.peek("Destination") in (None, "Any")
    only_clears = re.fullmatch(
        r"DB\$ Cleanup( \| Clear\w+\$ True)+", line.unit.face.svars.get(name, "")
    )
    if not (
        is_leaving and only_clears and line.has("Static") and line.peek("ValidCard") == "Card.Self"
    ):
        return False
    for key in ("Execute", "Origin", "Destination", "ValidCard"):
        line.take(key)
    line.flag("Static")
    line.zones("TriggerZones")
    line.finish()
    line.unit.used_svars.add(name)
    return True


def acting_player(line: Line) -> Filter:
    """Reads `ValidPlayer`, and names the player of the event."""
    line.scope.players_named["TriggeredPlayer"] = FromEvent("player")
    return line.player_filter("ValidPlayer")


def narrowed(line: Line, condition: Callable[[], Condition]) -> Watch:
    """The line's usual trigger, for the events at which a condition holds."""
    watch = trigger.translate(line)
    return replace(watch, pattern=While(watch.pattern, condition()))
