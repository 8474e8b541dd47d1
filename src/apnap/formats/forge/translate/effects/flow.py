"""Effects that branch and repeat."""

import re
from collections.abc import Callable
from dataclasses import replace

from apnap.engine.mechanics.amounts import Count, Measured, NotedNumber
from apnap.engine.mechanics.choosing import ChooseWord
from apnap.engine.mechanics.conditions import Compare, Exists
from apnap.engine.mechanics.drawing import RevealedUntil
from apnap.engine.mechanics.establishing import Establish
from apnap.engine.mechanics.filters import IS_PLAYER, Among, IsType, Not
from apnap.engine.mechanics.flow import ForEach, If, May, MayPay, Repeat, Sequence
from apnap.engine.mechanics.measures import CardsIn
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import Forget, Note, NoteNumber
from apnap.engine.mechanics.patterns import StepBegins
from apnap.engine.mechanics.rare.councils import VotesFor
from apnap.engine.mechanics.rare.history import FirstTime
from apnap.engine.mechanics.rare.lockstep import ForEachAtOnce
from apnap.engine.mechanics.rare.loops import RepeatWhile
from apnap.engine.mechanics.rare.rewording import rewritten
from apnap.engine.mechanics.rare.sorting import InChosenOrder
from apnap.engine.mechanics.selectors import ControllerOf, Every, Noted, Those, TopOfLibrary
from apnap.engine.mechanics.zone_changes import Destroy, Sacrifice
from apnap.engine.state.abilities import FOREVER, Triggered
from apnap.engine.state.card import words_within
from apnap.engine.state.terms import CARD_TYPES, TYPE_NAMES, names_in
from apnap.engine.state.words import NOTHING, ONE, ZERO, Condition, Effect, Selector, Word
from apnap.formats.forge.translate.chain import next_step
from apnap.formats.forge.translate.compose import all_true, in_sequence
from apnap.formats.forge.translate.effects.common import (
    EACH,
    optional,
    starting_with,
    untargeted_chain,
)
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.plays import play_filter
from apnap.formats.forge.translate.printed import is_overruled, says
from apnap.formats.forge.translate.registry import Missing, effect
from apnap.formats.forge.translate.scope import Memory
from apnap.formats.forge.translate.simultaneous import as_one_event, in_step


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
    is_targeted, is_about_plays = line.has("RepeatTargeted"), line.has("RepeatSpellAbilities")

    def read_body() -> Effect:
        body = untargeted_chain(line, line.need("RepeatSubAbility"))
        bodies.append(
            _in_their_next_turn(line, body) if line.flag("NextTurnForEachPlayer") else body
        )
        return bodies[0]

    def finish(loop: ForEach) -> Effect:
        is_ordered = line.choice("ChooseOrder", ("True", "RememberedPlayer")) is not None
        words = words_within(bodies[0])
        if any(isinstance(word, (RevealedUntil, TopOfLibrary)) for word in words):
            if is_ordered or is_targeted:  # each round changes the library for the next (CR 608.2f)
                return replace(loop, of=InChosenOrder(loop.of))
        if says(line, "for each of them, [^.]*villainous choice"):  # CR 701.55d
            return replace(loop, of=InChosenOrder(loop.of))
        if line.flag("RepeatOptionalForEachPlayer"):
            return _offered(line, loop, bodies[0])
        if is_about_plays:
            return ForEachAtOnce(loop.of, loop.name, loop.effect)
        whole = as_one_event(line, loop, bodies[0])
        if is_ordered and whole is loop:
            return replace(loop, of=InChosenOrder(loop.of))
        return whole

    if line.has("RepeatTypesFrom"):
        return _for_each_type(line, read_body())
    line.flag("ChangeZoneTable")  # its moves are made together wherever that shows
    scope, group = line.scope, _looped_over(line)
    clears = line.flag("ClearRememberedBeforeLoop") or line.flag("ClearRemembered")
    looped = Noted("group") if clears else group
    memory = scope.imprinted if line.flag("UseImprinted") else scope.remembered
    line.flag("LoseLifeMap")  # nothing can tell the payments of different players apart in time
    if line.flag("AmountFromVotes"):
        nominee = Those(memory.read(), IS_PLAYER) if line.has("RepeatPlayers") else memory.read()
        scope.amounts_named["Votes"] = Measured(VotesFor("ballots"), nominee)
    if line.take("RepeatPlayers") or (is_targeted and not line.targets_objects):
        loop = each_remembered(line, Those(looped, IS_PLAYER), read_body, finish)
    elif _is_only_use_of_memory(line):
        loop = finish(ForEach(looped, memory.name, read_body()))
    else:
        body = in_sequence(memory.add(EACH), read_body(), memory.clear(EACH))
        loop = finish(ForEach(looped, EACH.name, body))
    loop = optional(line, loop)
    return Naming(group, "group", in_sequence(scope.remembered.clear(), loop)) if clears else loop


def _offered(line: Line, loop: ForEach, body: Effect) -> Effect:
    """Each player decides in turn, and then it happens for all who accepted (CR 101.4)."""
    takers = Noted("takers")
    asking = ForEach(loop.of, EACH.name, May(Note(EACH, takers.name), EACH))
    steps = body.effects if isinstance(body, Sequence) else (body,)
    tally = steps[-1] if isinstance(steps[-1], NoteNumber) else NOTHING
    uncounted = rewritten(replace(loop, of=takers), lambda word: NOTHING if word is tally else word)
    happening = in_step(
        line, uncounted, in_sequence(*[each for each in steps if each is not tally])
    )
    counting = NOTHING if tally is NOTHING else Repeat(Count(takers), tally)
    return in_sequence(asking, happening, counting, Forget(takers.name))


def _in_their_next_turn(line: Line, body: Effect) -> Effect:
    player = Those(line.scope.remembered.read(), IS_PLAYER)
    begins = FirstTime(StepBegins(("untap", "upkeep", "draw", "main1"), Among(player)))
    return Establish(Triggered(begins, immediate=True, effect=body), FOREVER, ONE)


@effect.shape("RepeatEach")
def _tokens_to_remember(line: Line) -> Effect | None:
    """The player whose round it is need not be kept on the source, as the tokens are."""
    scope, name = line.scope, line.peek("RepeatSubAbility") or ""
    text, kept = line.unit.face.svars.get(name, ""), line.scope.remembered
    is_plain = text.startswith("DB$ Token") and "SubAbility" not in text
    if not (
        kept.on_source and is_plain and "RememberTokens$ True" in text and line.has("RepeatPlayers")
    ):
        return None
    scope.remembered = Memory("round", on_source=False)
    try:
        loop = _repeat_each(line)
    finally:
        scope.remembered = kept
    return in_sequence(loop, kept.add(Noted("round")), Forget("round"))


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
        return starting_with(line, players)
    if line.choice("RepeatTargeted", ("True", "Targeted", "TargetedPlayer")):
        return line.entities("RepeatTargeted")
    if line.has("RepeatSpellAbilities"):
        return Every(
            play_filter(line.scope, line.need("RepeatSpellAbilities")), ("stack", "abilities")
        )
    if line.has("RepeatCards"):
        return Every(line.filter("RepeatCards"), line.zones("Zone"))
    return line.scope.objects(line.need("DefinedCards"))


@effect("Repeat")
def _repeat(line: Line) -> Effect:
    body = untargeted_chain(line, line.need("RepeatSubAbility"))
    if line.has("RepeatDefined") and says(line, r"unless you pay \S+ and repeat this process"):
        line.expect(RepeatDefined="Imprinted", RepeatPresent="Card", RepeatSVarCompare="EQ0")
        return _while_paid(body)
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
        decider = line.scope.players(line.take("RepeatOptionalDecider") or "You")
        return RepeatWhile(body, all_true(conditions), is_optional, most, decider)
    if says(line, "may repeat"):  # the script asks for a number beforehand
        line.refuse("MaxRepeat", "in place of a choice after each round")
    return Repeat(line.scope.amount(line.need("MaxRepeat")), body)


def _while_paid(body: Effect) -> Effect:
    again = NotedNumber("again")

    def noting(word: Word) -> Word:
        if not isinstance(word, MayPay):
            return word
        return replace(word, then=in_sequence(word.then, NoteNumber(ONE, again.name)))

    each_round = in_sequence(NoteNumber(ZERO, again.name), rewritten(body, noting))
    return RepeatWhile(each_round, Compare(again, ">", ZERO))


@effect.shape("ChooseNumber")
def _as_often_as_they_wish(line: Line) -> Effect | None:
    """The script asks for a number beforehand, in place of a choice after each round."""
    if not is_overruled(line, "may repeat this process as many times"):
        return None
    decider = line.players()
    with next_step(line, "Repeat") as loop:
        if not isinstance(loop.amount("MaxRepeat"), NotedNumber):
            loop.refuse("MaxRepeat")
        body = untargeted_chain(loop, loop.need("RepeatSubAbility"))
    return May(RepeatWhile(body, optional=True, decider=decider), decider)


@effect("Branch")
def _branch(line: Line) -> Effect:
    left = line.scope.amount(line.need("BranchConditionSVar"))
    holds = Compare(left, *comparison(line.scope, line.take("BranchConditionSVarCompare") or "GE1"))
    then = untargeted_chain(line, line.take("TrueSubAbility"))
    return If(holds, then, untargeted_chain(line, line.take("FalseSubAbility")))
