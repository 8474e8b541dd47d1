"""Forge's `GenericChoice`: a choice among instructions, made as an effect resolves."""

import re

from apnap.engine.mechanics.choosing import ChooseOption, ChooseWord
from apnap.engine.mechanics.conditions import Exists
from apnap.engine.mechanics.cost_parts import PayWith
from apnap.engine.mechanics.drawing import Discard
from apnap.engine.mechanics.filters import InZone
from apnap.engine.mechanics.flow import If, MayPay, Sequence
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import NoteNumber
from apnap.engine.mechanics.rare.attempts import OnlyIf
from apnap.engine.mechanics.rare.lockstep import ForEachAtOnce
from apnap.engine.mechanics.selectors import YOU, Every, Noted, Pick
from apnap.engine.mechanics.zone_changes import CanBeSacrificed, Sacrifice
from apnap.engine.state.abilities import Mode
from apnap.engine.state.words import ANYTHING, NOTHING, ONE, Effect, Selector
from apnap.formats.forge.translate.chain import chain
from apnap.formats.forge.translate.compose import all_of, any_of, equal, in_sequence
from apnap.formats.forge.translate.conditions import activation_condition
from apnap.formats.forge.translate.effects.common import untargeted_chain
from apnap.formats.forge.translate.effects.flow import each_remembered
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.registry import Missing, effect

_LAST_IS_NO_DEED = (
    r"\bmay (have|choose to) [^.]*\. if (you|they|th\w+ player) do(es)?n't| or up to one target"
)
_PICKED = Noted("given up")


def _anchor_word(line: Line, players: Selector) -> Effect:
    """CR 614.12c."""
    words = line.listed("Choices", ",")
    for word in words:
        if untargeted_chain(line, word) is not NOTHING:
            line.refuse("SetChosenMode", "of an option that does something")
    return ChooseWord("word", tuple(words), players)


@effect("GenericChoice")
def _generic_choice(line: Line) -> Effect:
    players = line.players()
    if line.flag("SetChosenMode"):
        return _anchor_word(line, players)
    at_random = line.flag("AtRandom")
    if says(line, "guesses"):
        line.flag("Guess")  # each option asks whether it was right
    if players is YOU and says(line, r"secretly choose [^.]*\. seek"):
        line.flag("Secretly")  # nothing shows it but the cards, which are hidden
    if line.choice("TempRemember", ("Chooser",)) is None:
        return ChooseOption(_options(line), players, at_random)
    chooser = line.scope.remembered.read()
    return each_remembered(line, players, lambda: ChooseOption(_options(line), chooser, at_random))


def _options(line: Line) -> tuple[Mode, ...]:
    options = []
    for name in line.listed("Choices", ","):
        text = line.unit.face.svars.get(name, "")
        label = Line(line.scope, text).text("SpellDescription") or name
        options.append(Mode(_option(line, name), text=label))
    _check_costs(line, [option.effect for option in options])
    if all(isinstance(option.effect, NoteNumber) for option in options):
        line.refuse("Choices", "that show nothing, and so are secret")
    if says(line, "choose odd or even"):
        return tuple(map(_always_on_offer, options))
    if says(line, _LAST_IS_NO_DEED):
        options[-1] = _always_on_offer(options[-1])
    return tuple(options)


def _always_on_offer(option: Mode) -> Mode:
    """To decline, or to name a word, is possible whatever then comes of it (CR 608.2d)."""
    return Mode(Sequence((NOTHING, option.effect)), text=option.text)


def _option(line: Line, name: str) -> Effect:
    """An option's `IsPresent` says when it is on offer."""
    slots = len(line.scope.targets)
    with line.unit.svar(name) as text:
        first = Line(line.scope, text)
        is_offered = activation_condition(first)
        option = chain(first)
    if len(line.scope.targets) > slots:
        raise Missing(f"target inside {line.name}")
    return option if is_offered is None else OnlyIf(is_offered, option)


def _check_costs(line: Line, options: list[Effect]) -> None:
    """Forge withholds an option whose cost cannot be paid. Here the payment is declined."""
    tolls = [each for each in options if isinstance(each, MayPay)]
    if says(line, "unless they challenge you"):  # it is the other player who may pay
        tolls = [each for each in tolls if each.player is not YOU]
    if not tolls:
        if any(
            isinstance(each, Sequence) and isinstance(each.effects[0], MayPay) for each in options
        ):
            line.refuse("Choices", "with a cost")
        return
    unpaid = {repr(toll.otherwise) for toll in tolls}
    if line.has("FallbackAbility"):
        unpaid.add(repr(untargeted_chain(line, line.take("FallbackAbility"))))
    if len(tolls) < len(options) or len(unpaid) > 1 or not says(line, r"\b(may|unless)\b"):
        line.refuse("Choices", "with a cost")


@effect.shape("GenericChoice")
def _discard_or_sacrifice(line: Line) -> Effect | None:
    """Either payment has the same outcome, so it is one choice of what to give up, if anything."""
    names = (line.peek("Choices") or "").split(",")
    texts = [line.unit.face.svars.get(name, "") for name in names]
    costs_paid = sorted(
        cost for text in texts for cost in re.findall(r"UnlessCost\$ (\w+)<1/", text)
    )
    if costs_paid != ["Discard", "Sac"] or len(names) != len(costs_paid):
        return None
    is_gathered = line.flag("DamageMap")
    if not (
        is_gathered
        or "SubAbility" in texts[0]
        or (not line.has("TempRemember") and line.has("FallbackAbility"))
    ):
        return None
    line.take("Choices")
    players, memory = line.players(), line.scope.remembered

    def giving_up(who: Selector) -> Effect:
        return _one_toll(line, [untargeted_chain(line, name) for name in names], who)

    if line.choice("TempRemember", ("Chooser",)) is None:
        if line.has("FallbackAbility"):  # for when neither can be paid, which is no special case
            untargeted_chain(line, line.need("FallbackAbility"))
        return giving_up(players)
    return each_remembered(
        line,
        players,
        lambda: giving_up(memory.read()),
        lambda loop: ForEachAtOnce(loop.of, loop.name, loop.effect),
    )


def _one_toll(line: Line, options: list[Effect], who: Selector) -> Effect:
    outcomes, wanted = {}, []
    for option in options:
        toll, *more = option.effects if isinstance(option, Sequence) else (option,)
        if (
            not isinstance(toll, MayPay)
            or not equal(toll.player, who)
            or (more and not says(line, r"if you do, [^.]* and "))
        ):
            line.refuse("Choices", "with a cost")
        part = toll.cost.parts[0]
        if not isinstance(part, PayWith) or part.filter is None:
            line.refuse("Choices", "with a cost")
        is_able = CanBeSacrificed() if part.action == "sacrifice" else ANYTHING
        wanted.append(all_of(InZone((part.zone,)), part.filter, is_able))
        outcome = in_sequence(toll.then, *more), toll.otherwise
        outcomes[repr(outcome)] = outcome
    if len(outcomes) > 1:
        line.refuse("Choices", "with a cost")
    then, otherwise = outcomes.popitem()[1]
    pool = Every(zones=("battlefield", "hand"))
    pick = Pick(pool, any_of(*wanted), ONE, True, who, True, openly=False, purpose="give_up")
    paying = in_sequence(Sacrifice(_PICKED, who), Discard(_PICKED), then)
    return Naming(pick, _PICKED.name, If(Exists(_PICKED), paying, otherwise))
