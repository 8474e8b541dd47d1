"""An effect and its `SubAbility` chain, with the parameters that every effect can take."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.conditions import AllTrue, Compare, Depending, Exists
from apnap.engine.mechanics.flow import ForEach, If, MayPay
from apnap.engine.mechanics.naming import Naming
from apnap.engine.mechanics.noting import CountUse, Forget, Note, Noting, UsesThisTurn
from apnap.engine.mechanics.selectors import YOU, Noted, Targeted
from apnap.engine.mechanics.zone_changes import Move
from apnap.engine.state.abilities import Cost, Modal, Mode, Target
from apnap.engine.state.card import words_within
from apnap.engine.state.words import (
    NOTHING,
    ONE,
    ZERO,
    Amount,
    Condition,
    Effect,
    Number,
    Selector,
    Word,
)
from apnap.formats.forge.translate import costs, registry
from apnap.formats.forge.translate.compose import all_true, equal, in_sequence, only_if
from apnap.formats.forge.translate.conditions import effect_condition
from apnap.formats.forge.translate.effects.variables import declare_variables
from apnap.formats.forge.translate.expressions import comparison
from apnap.formats.forge.translate.line import Line
from apnap.formats.forge.translate.printed import says
from apnap.formats.forge.translate.scope import Memory, Scope
from apnap.formats.forge.translate.simultaneous import followed_by, gather_damage
from apnap.formats.forge.translate.stock import was_paid
from apnap.formats.forge.translate.targets import read_target

PAID_ANY = "paid any amount"  # the note, and the name of that amount and of its payer
_UNCHOSEN = {"ThisTurn": "this_turn", "ThisGame": "ever"}


@dataclass(frozen=True)
class Body:
    """What a spell or ability does, ready for the fields of the same names."""

    effect: Effect
    targets: tuple[Target, ...]
    modal: Modal | None


def count_resolutions(scope: Scope, text: str) -> Effect:
    """What must begin an ability that asks how often it has resolved this turn."""
    svars, key = scope.unit.face.svars, "Count$ResolvedThisTurn"
    texts = [text, *(svars[name] for name in scope.unit.svars_behind(text))]
    if key in scope.amounts_named or not any(key in each for each in texts):
        return NOTHING
    tally = f"resolved {zlib.crc32(text.encode())}"
    scope.amounts_named[key] = UsesThisTurn(tally)
    return CountUse(tally)


def body(line: Line) -> Body:
    """The whole of an ability, given its first line with the cost and restrictions read."""
    counting = count_resolutions(line.scope, line.unread_text())
    does = _body(line)
    return replace(does, effect=in_sequence(counting, does.effect))


def _body(line: Line) -> Body:
    if line.name == "Charm":
        return Body(NOTHING, (), _modal(line))
    effect = chain(line)
    tracking = [_tracked(effect, each) for each in (line.scope.remembered, line.scope.imprinted)]
    return Body(in_sequence(effect, *tracking), tuple(line.scope.targets), None)


def _tracked(effect: Effect, memory: Memory) -> Effect:
    """What an ability notes and then moves is noted again, as the new object (CR 400.7j, 607.2)."""
    if not memory.on_source:
        return NOTHING

    def is_of_memory(word: Word, *kinds: type[Note | Noting | Noted]) -> bool:
        return isinstance(word, kinds) and word.on_source and word.name == memory.name

    words = words_within(effect)
    moved = [each for word in words if isinstance(word, Move) for each in words_within(word.what)]
    if not any(is_of_memory(word, Noted) for word in moved):
        return NOTHING
    if not any(is_of_memory(word, Note, Noting) for word in words):
        return NOTHING
    kept = Noted("kept")
    return Naming(memory.read(), kept.name, in_sequence(memory.clear(), memory.add(kept)))


def chain_named(scope: Scope, name: str) -> Effect:
    """The chain that starts at a variable. Its targets join the scope's."""
    with scope.unit.collecting(), scope.unit.svar(name) as text:
        line = Line(scope, text)
        if line.head != "DB":
            raise registry.Missing(f"{line.head or 'plain'} SVar as a sub-ability")
        return chain(line)
    return NOTHING


def chain(line: Line) -> Effect:
    if line.name in ("DealDamage", "DamageAll") and line.flag("DamageMap"):
        return gather_damage(chain(line))
    line.following = line.take("SubAbility")
    declare_variables(line)
    effect: Effect = NOTHING
    rest_runs = None
    condition = unless = None
    with line.unit.collecting():
        read_target(line)
        noted, noted_after = _note_targets(line)
        condition = effect_condition(line)
        condition = all_true([condition, _was_paid_already(line)])
        unless = _read_unless(line)
        rest_runs = unless and line.choice("UnlessResolveSubs", ("WhenPaid", "WhenNotPaid"))
        effect = in_sequence(noted, _effect(line), noted_after)
        line.finish()
    rest = NOTHING if line.following is None else chain_named(line.scope, line.following)
    if unless is None:
        return followed_by(line, only_if(condition, effect), rest)

    paid, unpaid = (effect, NOTHING) if unless.is_switched else (NOTHING, effect)
    if rest_runs == "WhenNotPaid" and condition is not None:
        offer = MayPay(
            unless.cost,
            unless.payer,
            paid,
            in_sequence(unpaid, rest),
            unless.times,
            compulsory=unless.must,
        )
        return If(condition, _put_to_all(line, offer), rest)
    if rest_runs and condition is not None:
        line.unit.lack("parameter UnlessResolveSubs with a condition")
    if rest_runs == "WhenPaid":
        paid, rest = in_sequence(paid, rest), NOTHING
    elif rest_runs == "WhenNotPaid":
        unpaid, rest = in_sequence(unpaid, rest), NOTHING
    offer = MayPay(unless.cost, unless.payer, paid, unpaid, unless.times, compulsory=unless.must)
    return in_sequence(only_if(condition, _put_to_all(line, offer)), rest)


def _put_to_all(line: Line, offer: MayPay) -> Effect:
    """What any player may do is offered to each, even after one has done it (CR 101.4)."""
    text = line.unit.oracle
    if offer.player is YOU or not re.search(r"(?i)any (player|opponent) may (?!activate)", text):
        return offer
    asked, payers = Noted("asked"), Noted("payers")
    to_one = replace(offer, player=asked, then=Note(asked, payers.name), otherwise=NOTHING)
    return in_sequence(
        ForEach(offer.player, asked.name, to_one),
        If(Exists(payers), in_sequence(Forget(payers.name), offer.then), offer.otherwise),
    )


@contextmanager
def next_step(line: Line, *names: str) -> Iterator[Line]:
    """The step after a line, which must be one of `names`, for a handler to read along with it."""
    with line.unit.svar(line.following or line.need("SubAbility")) as text:
        step = Line(line.scope, text)
        if step.name not in names:
            line.refuse("SubAbility", step.name)
        line.following = step.take("SubAbility")
        yield step
        step.finish()


def rest_of_chain(line: Line) -> Effect:
    """All that follows a line, for a handler that changes it or puts it elsewhere."""
    name, line.following = line.following, None
    return NOTHING if name is None else chain_named(line.scope, name)


def _effect(line: Line) -> Effect:
    own_reader = line.scope.effects_named.get(line.name)
    effect = own_reader(line) if own_reader else None
    return registry.effect.translate(line) if effect is None else effect


def _note_targets(line: Line) -> tuple[Effect, Effect]:
    """What is done before the line's effect, and after it."""
    if line.slot is None or not line.flag("RememberTargets"):
        return NOTHING, NOTHING
    memory = line.scope.remembered
    forgotten = memory.clear() if line.flag("ForgetOtherTargets") else NOTHING
    noted = memory.add(Targeted(line.slot))
    if memory.on_source and line.name == "ChangeZone":  # a linked ability wants the new object
        is_one_of_several = line.peek("Destination") == "Exile"  # CR 607.3
        return NOTHING if is_one_of_several else forgotten, noted
    return in_sequence(forgotten, noted), NOTHING


@dataclass(frozen=True)
class _Unless:
    cost: Cost
    times: Amount
    payer: Selector
    is_switched: bool  # the effect happens if the cost is paid
    must: bool  # it is paid if it can be


def _was_paid_already(line: Line) -> Condition | None:
    """Scripts ask for any amount of mana, and have it paid in the next step."""
    price = line.peek("UnlessCost") or ""
    if PAID_ANY not in line.scope.amounts_named or price not in line.unit.face.svars:
        return None
    if line.scope.amount(line.need("UnlessCost")) is not line.scope.amounts_named[PAID_ANY]:
        line.refuse("UnlessCost")
    if not equal(line.players("UnlessPayer"), line.scope.players_named[PAID_ANY]):
        line.refuse("UnlessPayer")
    line.expect(UnlessSwitched="True")
    return Compare(NotedNumber(PAID_ANY), ">", ZERO)


def _read_unless(line: Line) -> _Unless | None:
    text = line.take("UnlessCost")
    if text is None:
        return None
    if re.fullmatch(r"\w+", text) and text in line.unit.face.svars:  # so much generic mana
        symbol = line.choice("UnlessColor", tuple("WUBRG")) or "1"
        cost, times = Cost(f"{{{symbol}}}"), line.scope.amount(text)
    else:
        cost, times = costs.fixed_cost(line.scope, text.removeprefix("Mandatory ")), ONE
    must = text.startswith("Mandatory ")
    own = "This" if line.targets_objects else ""  # not the controllers of earlier targets
    text = line.take("UnlessPayer") or "TargetedController"
    payer = line.scope.players(own + text if text == "TargetedController" else text)
    return _Unless(cost, times, payer, line.flag("UnlessSwitched"), must)


def _when_at_random(line: Line) -> Condition | None:
    way = line.choice("Random", ("True", "Compare"))
    if way != "Compare":
        return None if way is None else AllTrue(())
    return Compare(
        line.amount("RandomCompareSVar"), *comparison(line.scope, line.need("RandomCompare"))
    )


def _modal(line: Line) -> Modal:
    modes = []
    line.choice("Defined", ("You",))
    names = line.need("Choices").split(",")
    chooser = line.scope.players(line.need("Chooser")) if line.has("Chooser") else None
    line.scope.players_named["ChoosingPlayer"] = YOU if chooser is None else Noted("mode chooser")
    for name in names:
        with line.unit.collecting(), line.unit.svar(name.strip()) as text:
            first = Line(line.scope.nested(), text)
            if first.has("TargetUnique") and says(first, "different (player|target|creature)"):
                first.refuse("TargetUnique", "across modes")
            price, weight = (
                first.take("ModeCost"),
                int(first.choice("Pawprint", ("1", "2", "3")) or 1),
            )
            cost = None if price is None else costs.fixed_cost(first.scope, price)
            effect, shown = chain(first), first.text("SpellDescription")
            modes.append(Mode(effect, tuple(first.scope.targets), shown, cost, weight))
    text = line.take("CharmNum") or "1"
    line.choice("Pawprint", (text,))
    least, most = line.amount("MinCharmNum", text), line.scope.amount(text)
    keywords = [each for key, each in line.unit.face.lines if key == "K" and line.head == "SP"]
    escalate = next((each[9:] for each in keywords if each.startswith("Escalate:")), None)
    if any(each.startswith("Entwine:") for each in keywords):  # CR 702.42a
        is_entwined = was_paid("entwine")
        least, most = (Depending(is_entwined, Number(len(modes)), each) for each in (least, most))
    modal = Modal(
        tuple(modes),
        least,
        most,
        line.flag("CanRepeatModes"),
        None if escalate is None else costs.fixed_cost(line.scope, escalate),
        _UNCHOSEN.get(line.choice("ChoiceRestriction", _UNCHOSEN) or "", ""),
        _when_at_random(line),
        chooser,
    )
    closing = line.take("SubAbility")  # only for display: each mode goes on to what follows
    if closing is not None and not all(closing in line.unit.svars_behind(each) for each in names):
        if chain_named(line.scope, closing) is not NOTHING:
            line.refuse("SubAbility")
    line.finish()
    return modal
