"""Refusing scripts whose abilities disagree with their own card's text.

`crosscheck` does the same for one-shot effects. A phrase counts only if the card's text has it, as
an ability's description alone may be out of date.
"""

import re
from collections.abc import Callable
from typing import TypeVar

from apnap.engine.mechanics.amounts import NotedNumber
from apnap.engine.mechanics.changes import ChangeTypes, SetColors
from apnap.engine.mechanics.choosing import ChooseNumber, ChooseWord
from apnap.engine.mechanics.conditions import Exists, Untrue, YourTurn
from apnap.engine.mechanics.establishing import WhenYouDo
from apnap.engine.mechanics.filters import Among, ControlledBy
from apnap.engine.mechanics.flow import If, May, MayPay, Sequence
from apnap.engine.mechanics.patterns import DamageEvent, Moves, On, StepBegins
from apnap.engine.mechanics.rare.counter_kinds import PutEachKind
from apnap.engine.mechanics.rare.linking import IsEarmarked
from apnap.engine.mechanics.rare.mana_kinds import ManaOfColorChosen
from apnap.engine.mechanics.rewrites import Prevent
from apnap.engine.mechanics.selectors import SOURCE, YOU, Every
from apnap.engine.state.abilities import Activated, Resolvable, Target, Triggered
from apnap.engine.state.card import Card, words_within
from apnap.engine.state.event import BLOCK, DAMAGE
from apnap.engine.state.statics import Replacement
from apnap.engine.state.words import ANYTHING, Condition, Effect, Word
from apnap.formats.forge.translate.printed import paragraph_like, without_reminders

W = TypeVar("W", bound=Word)

_BLOWS = 1 << DAMAGE | 1 << BLOCK
_CONDITIONAL = r", if |\bwhile\b|as long as|\d or more damage|only once each turn|the first time"
_EVENT = r"^(?:[^,]*— )?(?:when|whenever|at) "


def _all(kind: type[W], root: Word) -> list[W]:
    return [word for word in words_within(root) if isinstance(word, kind)]


def _names_you(trigger: Triggered) -> bool:
    return YOU in words_within(trigger.when)


def _goes_by_control(trigger: Triggered) -> bool:
    return bool(_all(ControlledBy, trigger.when))


def _takes_any_player(trigger: Triggered) -> bool:
    return any(event.player is ANYTHING for event in _all(On, trigger.when))


def _takes_any_destination(trigger: Triggered) -> bool:
    return isinstance(trigger.when, Moves) and not (
        trigger.when.origins or trigger.when.destinations
    )


def _takes_any_turn(trigger: Triggered) -> bool:
    when = trigger.when
    return isinstance(when, StepBegins) and when.player is ANYTHING and not _all(YourTurn, trigger)


def _takes_any_caster(trigger: Triggered) -> bool:
    is_casting = isinstance(trigger.when, On) and "cast" in trigger.when.events
    return is_casting and not {YOU, SOURCE} & set(words_within(trigger.when))


def _takes_any_damage(trigger: Triggered) -> bool:
    return any(not event.combat for event in _all(DamageEvent, trigger.when))


def _is_not_once_per(grouping: str) -> Callable[[Triggered], bool]:
    return lambda trigger: trigger.once_per != grouping and bool(trigger.kinds & _BLOWS)


def _is_compulsory(trigger: Triggered) -> bool:
    return not any(
        isinstance(word, (May, MayPay, PutEachKind)) or getattr(word, "up_to", False)
        for word in words_within(trigger)
    )


def _begins_with_if(effect: Effect) -> bool:
    return isinstance(effect.effects[0] if isinstance(effect, Sequence) else effect, If)


def _is_checked_once(trigger: Triggered) -> bool:
    """CR 603.4: an "if" about an object that can still change is checked again on resolution."""
    has_left = isinstance(trigger.when, Moves) and trigger.when.is_departure
    return trigger.condition is None and not _begins_with_if(trigger.effect) and not has_left


# The piece, a phrase in a trigger's text, and whether the trigger then falls short of it.
_TRIGGERS: tuple[tuple[str, str, Callable[[Triggered], bool]], ...] = (
    ("any player's turn", _EVENT + r"the beginning of (the|each) (end step|upkeep),", _names_you),
    ("any player's turn", _EVENT + r"end of combat,", _names_you),
    ("any player", _EVENT + r"(a player \w+ a spell|a creature attacks this turn),", _names_you),
    (
        "your graveyard",
        _EVENT + r"(?![^,]*you control)[^,]* is put into your graveyard from the battlefield,",
        _goes_by_control,
    ),
    ("enters", _EVENT + r".*? enters,", _takes_any_destination),
    ("your turn", _EVENT + r"the beginning of your (end step|upkeep),", _takes_any_turn),
    ("you cast", _EVENT + r"you cast an? [^,]*spell,", _takes_any_caster),
    ("you put", _EVENT + r"you put [^,]*counters? on [^,]*,", _takes_any_player),
    ("combat damage", _EVENT + r"[^,]* deals combat damage to a player,", _takes_any_damage),
    ("once for each source", _EVENT + r"[^,]* deals damage,", _is_not_once_per("card")),
    ("once for each recipient", _EVENT + r"[^,]* is dealt \w* ?damage,", _is_not_once_per("other")),
    (
        "once for each blocker",
        _EVENT + r"(?![^,]*blocks)[^,]* becomes blocked by an? [\w ]+,",
        _is_not_once_per("event"),
    ),
    ("may", _EVENT + r"[^,]*, you may (put|have|look at defending|draw)\b", _is_compulsory),
    (
        "intervening if",
        _EVENT + r"[^,]*, if (it|that creature)"
        r"('s (a creature|attacking|power is)|s mana value is equal"
        r"| (is|has(?! dealt)|shares|doesn't have))\b",
        _is_checked_once,
    ),
)


def _is_harmless(condition: Condition) -> bool:
    """Whose turn it is, or that the source is still there, which its own zone sees to."""
    if isinstance(condition, Exists) and isinstance(condition.of, Every):
        return isinstance(condition.of.filter, Among) and condition.of.filter.of is SOURCE
    return isinstance(condition.condition if isinstance(condition, Untrue) else condition, YourTurn)


def _is_printed(phrase: str, text: str) -> bool:
    """By its last words. Texts name their own card in several ways, so that is left out."""
    return " ".join(phrase.split()[-1 if phrase.endswith(" enters,") else -3 :]) in text


def _in_triggers(triggers: list[Triggered], text: str) -> list[str]:
    found = []
    for trigger in triggers:
        shown = trigger.text.lower()
        if not re.search(_EVENT, shown):
            continue
        for piece, phrase, falls_short in _TRIGGERS:
            match = re.search(phrase, shown)
            if match and _is_printed(match[0], text) and falls_short(trigger):
                found.append(piece)
        has_if = re.search(_CONDITIONAL, shown) or ", if " in paragraph_like(shown, text)
        if trigger.condition is not None and not has_if and not _is_harmless(trigger.condition):
            found.append("a trigger with no condition")
        if isinstance(trigger.effect, May) and "may" not in text:
            found.append("a trigger that is not optional")
    limits = {trigger.limit_name or trigger for trigger in triggers if trigger.per_turn}
    if len(limits) > len(re.findall("only (once|twice)|for the first time", text)):
        found.append("one limit for two events")
    return found


def _in_prevention(card: Card, text: str) -> list[str]:
    events = [
        event
        for ability in _all(Replacement, card)
        if isinstance(ability.instead, Prevent)
        for event in _all(DamageEvent, ability.when)
    ]
    found = []
    if events and all(event.combat for event in events) and "prevent all damage" in text:
        found.append("all damage")
    if events and not any(event.combat for event in events) and "prevent all combat damage" in text:
        found.append("combat damage")
    if events and all(event.to is ANYTHING for event in events) and "would be dealt to" in text:
        found.append("damage dealt to")
    if events and re.search(r"and/or one or more creatures you control, prevent \w+ of", text):
        found.append("one amount prevented of all that a source deals")
    return found


def _is_of_yours(target: Target) -> bool:
    return target.zones == ("battlefield",) and any(
        each.players is YOU for each in _all(ControlledBy, target.filter)
    )


def _in_the_rest(card: Card, text: str) -> list[str]:
    is_token = card.cost is None  # its maker's text describes it
    found = [keyword for keyword in card.keywords if keyword not in text and not is_token]
    targets = [
        each
        for ability in card.abilities
        if isinstance(ability, Resolvable)
        for each in ability.targets
    ]
    if not re.search("control|earthbend", text) and any(map(_is_of_yours, targets)):
        found.append("a target of any player's")
    activated = _all(Activated, card)
    if "activate only as a sorcery" in text and activated:
        if not any(ability.sorcery_speed for ability in activated):
            found.append("only as a sorcery")
    if len(activated) > text.count(":") and re.search(r": put [^.]* or (a|remove) ", text):
        found.append("a choice on resolution")  # the script has one ability for each option
    is_on_casting = re.search(r"as an additional cost[^.]*\. when you do,", text)  # CR 603.12
    is_on_playing = any(_all(IsEarmarked, each.when) for each in _all(Triggered, card))
    is_reflexive = is_on_casting or is_on_playing or _all(WhenYouDo, card)
    if re.search(r"\. when you do,", text) and not is_reflexive:
        found.append("when you do")
    if ". when you do, if " in text and not any(
        _begins_with_if(each.effect) for each in _all(WhenYouDo, card)
    ):
        found.append("intervening if")
    if "may pay any amount of {e}" in text and _all(ChooseNumber, card):
        if any(not each.compulsory and _all(NotedNumber, each.cost) for each in _all(MayPay, card)):
            found.append("any amount")  # to decline is to pay 0, and the effect still happens
    reads_choice = any(
        isinstance(word, (SetColors, ChangeTypes)) and word.chosen for word in words_within(card)
    )
    if reads_choice and not _all(ChooseWord, card) and not _all(ManaOfColorChosen, card):
        found.append("a choice")
    return found


def contradictions(card: Card) -> list[str]:
    """What the card's text says and its abilities do not. A card with no text has none."""
    text = without_reminders(card.text).lower()
    if not text:
        return []
    # A whole card that this one conjures is checked against a text of its own.
    held = [each for each in _all(Card, card) if each is not card]
    others = [each for each in held if each.cost is not None or "land" in each.types]
    theirs = {trigger for each in others for trigger in _all(Triggered, each)}
    found = _in_triggers([each for each in _all(Triggered, card) if each not in theirs], text)
    found += _in_prevention(card, text) + _in_the_rest(card, text)
    return [f"script that disagrees with its text: {piece}" for piece in dict.fromkeys(found)]
