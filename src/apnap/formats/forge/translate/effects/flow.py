"""Effects that branch and repeat."""

import re
from collections.abc import Callable
from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, Measured
from apnap.engine.mechanics.choosing import ChooseWord
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.filters import IS_PLAYER, IsType, Not
from apnap.engine.mechanics.flow import ForEach, If, Repeat
from apnap.engine.mechanics.measures import CardsIn
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.rare.loops import RepeatWhile, StartingWithYou
from apnap.engine.mechanics.rare.sorting import InChosenOrder
from apnap.engine.mechanics.selectors import ControllerOf, Every, Noted, Those
from apnap.engine.mechanics.zone_changes import Destroy, Sacrifice
from apnap.engine.state.card import words_within
from apnap.engine.state.terms import CARD_TYPES, TYPE_NAMES, names_in
from apnap.engine.state.words import Condition, Effect, Selector
from apnap.formats.forge.translate.compose import all_true, in_sequence
from apnap.formats.forge.translate.effects.common import EACH, untargeted_chain
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing, effect
from apnap.formats.forge.translate.simultaneous import as_one_event


def _is_only_use_of_memory(line: Line) -> bool:
    """If so, a loop can simply note each thing in turn under the memory's name."""
    face = line.unit.face
    script = " ".join([*(text for _, text in face.lines), *face.svars.values()])
    uses = re.findall(r"(?<!Use)(?:Remember|Imprint)\w*\$|\$ RepeatEach", script)
    return len(uses) == 1 and not line.scope.remembered.on_source


def each_remembered(
    line: Line,
    players: Selector,
    read_body: Callable[[], Effect],
    finish: Callable[[ForEach], Effect] = lambda loop: loop,
) -> Effect:
    """A loop in which each player in turn is the only player that Forge remembers."""
    scope, memory = line.scope, line.scope.remembered
    if _is_only_use_of_memory(line):
        return finish(ForEach(players, memory.name, read_body()))
    objects, named = dict(scope.objects_named), dict(scope.players_named)
    scope.objects_named["Remembered"] = Those(memory.read(), Not(IS_PLAYER))
    scope.players_named["RememberedController"] = ControllerOf(memory.read())
    try:
        body = read_body()
    finally:
        scope.objects_named, scope.players_named = objects, named
    looped, others = Noted("looped"), Noted("other players")
    loop = ForEach(looped, EACH.name, in_sequence(memory.add(EACH), body, memory.clear(EACH)))
    aside = in_sequence(memory.clear(others), finish(loop), memory.add(others))
    whole = Naming(Those(memory.read(), IS_PLAYER), others.name, aside)
    return Naming(players, looped.name, whole)


@effect("RepeatEach")
def _repeat_each(line: Line) -> Effect:
    bodies: list[Effect] = []

    def read_body() -> Effect:
        bodies.append(untargeted_chain(line, line.need("RepeatSubAbility")))
        return bodies[0]

    def finish(loop: ForEach) -> Effect:
        whole = as_one_event(line, loop, bodies[0])
        if line.flag("ChooseOrder") and whole is loop:
            return replace(loop, of=InChosenOrder(loop.of))
        return whole

    if line.has("RepeatTypesFrom"):
        return _for_each_type(line, read_body())
    line.flag("ChangeZoneTable")  # its moves are made together wherever that shows
    scope, group = line.scope, _looped_over(line)
    clears = line.flag("ClearRememberedBeforeLoop") or line.flag("ClearRemembered")
    looped = Noted("group") if clears else group
    memory = scope.imprinted if line.flag("UseImprinted") else scope.remembered
    if line.take("RepeatPlayers"):
        loop = each_remembered(line, Those(looped, IS_PLAYER), read_body, finish)
    elif _is_only_use_of_memory(line):
        loop = finish(ForEach(looped, memory.name, read_body()))
    else:
        body = in_sequence(memory.add(EACH), read_body(), memory.clear(EACH))
        loop = finish(ForEach(looped, EACH.name, body))
    return Naming(group, "group", in_sequence(scope.remembered.clear(), loop)) if clears else loop


def _for_each_type(line: Line, body: Effect) -> Effect:
    """The body reads each card type in turn as the chosen one."""
    cards = line.scope.objects(line.need("RepeatTypesFrom"))
    if any(isinstance(word, (Sacrifice, Destroy)) for word in words_within(body)):
        raise Missing("loop over what should happen at once")
    rounds = [
        If(Exists(Those(cards, IsType((name,)))), in_sequence(ChooseWord("type", (name,)), body))
        for name in names_in(CARD_TYPES, TYPE_NAMES)
    ]
    return in_sequence(*rounds)


def _looped_over(line: Line) -> Selector:
    if text := line.peek("RepeatPlayers"):
        players = line.scope.players(text)
        return StartingWithYou(players) if line.choice("StartingWith", ("You",)) else players
    if line.has("RepeatCards"):
        return Every(line.filter("RepeatCards"), line.zones("Zone"))
    return line.scope.objects(line.need("DefinedCards"))


@effect("Repeat")
def _repeat(line: Line) -> Effect:
    body = untargeted_chain(line, line.need("RepeatSubAbility"))
    conditions: list[Condition | None] = []
    if line.has("RepeatCheckSVar"):
        left = line.amount("RepeatCheckSVar")
        conditions.append(
            Compare(left, *comparison(line.scope, line.take("RepeatSVarCompare") or "GE1"))
        )
    if line.has("RepeatPresent"):
        wanted = line.filter("RepeatPresent")
        group = (
            Those(line.objects("RepeatDefined"), wanted)
            if line.has("RepeatDefined")
            else Every(wanted)
        )
        if not line.has("RepeatCompare"):  # of a note that holds one card at most
            line.choice("RepeatSVarCompare", ("EQ1", "GE1"))
        conditions.append(
            Compare(Count(group), *comparison(line.scope, line.take("RepeatCompare") or "GE1"))
        )
    is_optional = line.flag("RepeatOptional")
    if conditions or is_optional:
        most = line.amount("MaxRepeat") if line.has("MaxRepeat") else None
        if isinstance(most, Measured) and isinstance(
            most.measure, CardsIn
        ):  # it only keeps Forge from looping
            most = None
        return RepeatWhile(body, all_true(conditions), is_optional, most)
    if says(line, "may repeat"):  # the script asks for a number beforehand
        line.refuse("MaxRepeat", "in place of a choice after each round")
    return Repeat(line.scope.amount(line.need("MaxRepeat")), body)


@effect("Branch")
def _branch(line: Line) -> Effect:
    left = line.scope.amount(line.need("BranchConditionSVar"))
    holds = Compare(left, *comparison(line.scope, line.take("BranchConditionSVarCompare") or "GE1"))
    then = untargeted_chain(line, line.take("TrueSubAbility"))
    return If(holds, then, untargeted_chain(line, line.take("FalseSubAbility")))
