"""Effects that may add a counter or remove one."""

from dataclasses import replace

from apnap.engine.mechanics.amounts import Measured
from apnap.engine.mechanics.counter_effects import PutCounters, RemoveCounters
from apnap.engine.mechanics.flow import If, Repeat
from apnap.engine.mechanics.measures import MANA_VALUE
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.rare.counter_moves import AddOrRemoveCounter
from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.selectors import Every, Noted
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.words import Effect, Word
from apnap.formats.forge.translate.compose import together
from apnap.formats.forge.translate.effects.common import kind_of_counter
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import effect
from apnap.formats.forge.translate.stock import is_some


@effect("AddOrRemoveCounter")
def _add_or_remove(line: Line) -> Effect:
    on = line.objects()
    kind = kind_of_counter(line.need("CounterType")) if line.has("CounterType") else ""
    if kind and line.has("RemoveConditionSVar"):
        number, removes = line.amount("CounterNum"), line.amount("RemoveConditionSVar")
        return If(is_some(removes), RemoveCounters(kind, number, on), PutCounters(kind, number, on))
    line.choice("CounterNum", ("1",))
    may_decline = line.flag("Optional") or says(line, r"you may remove an? \w+ counter")
    who = line.scope.players(line.take("DefinedPlayer") or "You")
    changing = AddOrRemoveCounter(on, kind, line.flag("EachExistingCounter"), may_decline, who)
    return line.remembering(changing, "RememberRemovedCards")


@effect("TimeTravel")
def _time_travel(line: Line) -> Effect:
    """CR 701.56a."""
    timed = Every(line.scope.filter("Permanent.YouCtrl+counters_GE1_TIME"))
    suspended = Every(line.scope.filter("Card.suspended+YouOwn"), ("exile",))
    travel = AddOrRemoveCounter(together(timed, suspended), "time", optional=True)
    return Repeat(line.amount("Amount"), travel) if line.has("Amount") else travel


@effect.shape("ChangeZone")
def _counters_by_what_moves(line: Line) -> Effect | None:
    """The script remembers the card as it moves, which is too late to count its counters."""
    name = line.peek("WithCountersAmount") or ""
    counted = line.unit.face.svars.get(name, "")
    key = {"Remembered$CardManaCost": "RememberChanged", "Imprinted$CardManaCost": "Imprint"}.get(
        counted
    )
    if key is None or not line.has(key):
        return None
    card = Noted("to be moved")
    line.unit.used_svars.add(name)
    line.scope.amounts_named[name] = Measured(MANA_VALUE, card)
    moving = effect.handlers[line.name](line)
    del line.scope.amounts_named[name]

    def settled_first(word: Word) -> Word:
        if isinstance(word, Move) and word.arrival.counters:
            return Naming(word.what, card.name, replace(word, what=card))
        return word

    return rewritten(moving, settled_first)
