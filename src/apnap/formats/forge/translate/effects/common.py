"""What the handlers of one-shot effects share."""

import re
from collections.abc import Callable
from typing import Final

from apnap.engine.mechanics.amounts import Arithmetic, Count, Measured
from apnap.engine.mechanics.conditions import Exists, Untrue
from apnap.engine.mechanics.filters import IS_PLAYER, ControlledBy, Has, IsSubtype, Not, Provided
from apnap.engine.mechanics.flow import ForEach, May
from apnap.engine.mechanics.measures import MANA_VALUE, POWER
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.following import EndEffects
from apnap.engine.mechanics.rare.reckoning import MEASURED, Reckoned
from apnap.engine.mechanics.rare.seats import StartingWithYou
from apnap.engine.mechanics.rare.sorting import OneOfEach
from apnap.engine.mechanics.relations import Shares
from apnap.engine.mechanics.selectors import YOU, Every, Noted, OwnerOf, Pick, Targeted, Those
from apnap.engine.state.abilities import is_one
from apnap.engine.state.context import PICKED_SO_FAR
from apnap.engine.state.subtypes import BASIC_LAND_TYPES
from apnap.engine.state.terms import LARGEST_NUMBER
from apnap.engine.state.words import NOTHING, ONE, ZERO, Amount, Effect, Filter, Number, Selector
from apnap.formats.forge.counters import UNMODELLED_COUNTERS, counter_kind
from apnap.formats.forge.translate.chain import chain_named
from apnap.formats.forge.translate.compose import all_of, any_of, in_sequence
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.registry import Missing
from apnap.formats.forge.translate.simultaneous import in_step, may_be_several
from apnap.formats.forge.translate.stock import like

EACH: Final = Noted("each")
AFFECTED: Final = Noted("affected")
ANY_NUMBER: Final = Number(LARGEST_NUMBER)

_ONE_PLAYER = re.compile(r"You|Chosen\w*|Triggered\w*(Player|Target|Activator|Controller|Owner)")
SEVERAL_PLAYERS = ("Player", "Opponent", "Player.Opponent", "TargetedAndYou")


def may_pick_fewer(line: Line, count: Amount) -> bool:
    """Reads `Mandatory`, whose absence alone does not make a choice optional."""
    if line.flag("Mandatory"):
        return False
    fewer = r"\b(up to|any number|may \w+ one or more|may put an? [^.]* for each \w+ vote)\b"
    return says(line, fewer + (r"|\b(may|unless)\b" if is_one(count) else ""))


def cards_in(zones: tuple[str, ...], players: Selector) -> Selector:
    return Every(ControlledBy(players), zones)


def every_permanent(line: Line, key: str = "ValidCards") -> Selector:
    """The permanents that match: only those of the player that the line targets, if it does."""
    wanted = line.filter(key)
    if line.slot is not None and not line.targets_objects:
        wanted = all_of(wanted, ControlledBy(Targeted(line.slot)))
    if "Counter" in line.name and line.has("ValidZone"):
        return Every(wanted, ("exile",) if line.choice("ValidZone", ("Exile",)) else ())
    return Every(wanted)


def for_each_player(
    line: Line, players: Selector, effect_for: Callable[[Selector], Effect]
) -> Effect:
    if players is YOU:
        return effect_for(YOU)
    body = effect_for(Noted("player"))
    loop = ForEach(Those(players, IS_PLAYER), "player", body)
    is_several = may_be_several(players) or (
        isinstance(players, OwnerOf) and is_overruled(line, "each player who")
    )
    return in_step(line, loop, body) if is_several else loop


def starting_with(line: Line, players: Selector) -> Selector:
    first = line.choice("StartingWith", ("You", "Opponent"))
    return players if first is None else StartingWithYou(players, first == "Opponent")


def each_may(
    line: Line, asks: bool, players: Selector, does: Callable[[Selector], Effect]
) -> Effect:
    if not asks:
        return does(players)
    return for_each_player(line, players, lambda player: May(does(player), player))


def is_optional(line: Line) -> bool:
    return line.choice("Optional", ("True", "You")) is not None


def optional(line: Line, effect: Effect) -> Effect:
    return May(effect) if is_optional(line) else effect


def with_chooser(line: Line, text: str, does: Callable[[Selector], Effect]) -> Effect:
    """Where a choice falls to "an opponent", you pick which."""
    players = line.scope.players(text)
    if _ONE_PLAYER.fullmatch(text) or text.startswith("Targeted"):
        return does(players)
    return Naming(Pick(players, purpose="player"), "chooser", does(Noted("chooser")))


def recording(line: Line, effect: Effect, *keys: str, imprint: str = "Imprint") -> Effect:
    """The effect, with the parameters that keep track of what it acted on."""
    memory = line.scope.remembered
    if "RememberLKI" in keys and memory.on_source and line.has("RememberLKI"):
        line.refuse("RememberLKI", "for another ability")
    if line.flag("ForgetOtherRemembered"):
        effect = in_sequence(effect, memory.clear())
    effect = line.remembering(effect, *keys)
    return line.scope.imprinted.add_results(effect) if line.flag(imprint) else effect


def untargeted_chain(line: Line, name: str | None) -> Effect:
    """A chain that is reached only during a resolution, when no target can be chosen."""
    if name is None:
        return NOTHING
    slots = len(line.scope.targets)
    effect = chain_named(line.scope, name.strip())
    if len(line.scope.targets) > slots:
        raise Missing(f"target inside {line.name}")
    return effect


def kind_of_counter(text: str) -> str:
    kind = counter_kind(text)
    if kind in UNMODELLED_COUNTERS:
        raise Missing(f"{kind} counter")
    return kind


def wanted_together(line: Line, key: str, count_key: str) -> tuple[Filter, Amount]:
    """What each of several cards must be, given the others, and how many of them there are."""
    text, count = line.take(key) or "Card", line.amount(count_key)
    if text.startswith("EACH "):
        kinds = tuple(line.scope.filter(each) for each in text[5:].split(" & "))
        if not is_one(count):
            line.refuse(count_key, "of each kind")
        return OneOfEach(kinds), Number(len(kinds))
    return all_of(line.scope.filter(text), limits_on_group(line)), count


def limits_on_group(line: Line) -> Filter:
    others = Noted(PICKED_SO_FAR)
    filters: list[Filter] = [Not(Shares("name", others))] if line.flag("DifferentNames") else []
    if line.flag("WithDifferentNames"):
        filters.append(Not(Shares("name", others)))
    if line.flag("ShareLandType"):
        shared = [like(others, IsSubtype(name)) for name in BASIC_LAND_TYPES]
        filters.append(any_of(Provided(Untrue(Exists(others))), *shared))
    for name, measure in (("CMC", MANA_VALUE), ("Power", POWER)):
        if line.has(f"WithTotal{name}"):
            left = Arithmetic(line.amount(f"WithTotal{name}"), "-", Measured(measure, others))
            filters.append(Has(measure, "<=", left))
        if line.flag(f"Different{name}") or line.flag(f"WithDifferent{name}s"):
            is_alike = Has(measure, "=", Measured(measure, MEASURED))
            filters.append(Has(Reckoned(Count(Those(others, is_alike))), "=", ZERO))
    return all_of(*filters)


def only_during(change: Effect, effect: Effect) -> Effect:
    """A lasting effect that holds just while an instruction is followed."""
    name = "in passing"
    return in_sequence(
        NoteNumber(ONE, name), change, NoteNumber(ZERO, name), effect, EndEffects(name)
    )


def one_player(line: Line) -> Selector:
    """Forge keeps one choice on the card, so only one player can make it."""
    if line.peek("Defined") in SEVERAL_PLAYERS:
        line.refuse("Defined", "several players")
    return line.players()
