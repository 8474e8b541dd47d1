"""The ways to answer a decision that the script leaves open, each at a price.

The first hint that fits is free. Any other answer is a departure, which the search pays for.
"""

from dataclasses import dataclass, replace

from apnap.api.sight import text_of
from apnap.engine.state import choice as shapes
from apnap.engine.state.abilities import Ability, ExtraCost
from apnap.engine.state.choice import Choice
from apnap.engine.state.context import Context
from apnap.engine.state.mana_cost import types_in
from apnap.engine.state.records import Active
from apnap.engine.state.state import State
from apnap.engine.state.terms import COLOR_NAMES, NOBODY
from apnap.proof.driving.references import Labels, is_same_name, leads_to, stand_in
from apnap.proof.scenarios.scenario import Entry, Hint

_MOST_NUMBERS_TRIED = 12


@dataclass(frozen=True)
class Answer:
    """One way on from a choice.

    It uses up `hint` and `entry`. `meant` is the object that it stands for, if `value` is a twin.
    `dropped` is an earlier hint that it gives up, as the answer to a question that was never asked.
    """

    value: int
    price: float = 0
    hint: Hint | None = None
    entry: Entry | None = None
    meant: int = NOBODY
    is_payment: bool = False
    dropped: Hint | None = None


def priced(hinted: list[Answer], others: list[int], is_payment: bool = False) -> list[Answer]:
    """Hinted answers in order, then the same with the hint saved for later, then the rest."""
    answers: list[Answer] = []
    for each in hinted:
        rank = len({answer.hint for answer in answers} - {each.hint})
        price = 0 if not answers else 1 + rank / 4
        answers.append(Answer(each.value, price, each.hint, each.entry, each.meant))
    stale = answers[0].hint if answers else None
    if stale is not None and stale.kind == "yes":
        later = [each for each in answers if each.hint not in (None, stale)]
        answers += [replace(each, price=each.price + 0.25, dropped=stale) for each in later[:1]]
    first = 1.5 if hinted else 0.75
    for rank, value in enumerate(others):
        price = first + rank / 4 if answers else 0
        answers.append(Answer(value, price, is_payment=is_payment))
    return answers


def hinted(state: State, labels: Labels, choice: Choice, hints: tuple[Hint, ...]) -> list[Answer]:
    """What the hints that fit would answer, earliest hint first. A repeated answer is left out."""
    answers: list[Answer] = []
    for hint in hints:
        fitting = _fitting(state, labels, choice, hint)
        answers += [new for new in fitting if all(new.value != old.value for old in answers)]
    return answers


def _fitting(state: State, labels: Labels, choice: Choice, hint: Hint) -> list[Answer]:
    if choice.shape == shapes.ENTITIES and hint.kind == "object" and hint.ref is not None:
        meant = labels.get(hint.ref.name, NOBODY)
        if meant != NOBODY:
            twin = stand_in(state, meant, choice.values)
            return [Answer(twin, hint=hint, meant=meant)] if twin != NOBODY else []
        return [Answer(each, hint=hint) for each in hint.ref.among(state, labels, choice.values)]
    if choice.kind == "at_least" and hint.kind == "number":  # The number itself is asked next.
        return [Answer(each) for each in choice.values if each <= (hint.number or 0)][-1:]
    if choice.kind == "name" and choice.items is not None and hint.ref is not None:
        if steps := [each for each in choice.values if leads_to(choice.items[each], hint.ref.name)]:
            return [Answer(steps[0])]
    return [
        Answer(value, hint=hint)
        for value in choice.values
        if _is_answer(state, labels, choice, hint, value)
    ]


def _is_answer(state: State, labels: Labels, choice: Choice, hint: Hint, value: int) -> bool:
    if choice.shape == shapes.YES_NO:
        if hint.kind == "keyword":
            names = [item.name for item in choice.items or () if isinstance(item, ExtraCost)]
            return value == 1 and hint.word in names
        return hint.kind in ("yes", "alternative_cost") and value == hint.number
    if choice.shape == shapes.NUMBERS:
        return hint.kind == "number" and value == hint.number
    if choice.shape == shapes.MANA:
        color = hint.word.lower()
        return color in COLOR_NAMES and types_in(value) == 1 << COLOR_NAMES.index(color)
    if value == NOBODY:
        return hint.kind == "none" or (hint.kind == "yes" and not hint.number)
    if choice.shape != shapes.LISTED or choice.items is None:
        return False
    if hint.kind == "mode":
        return choice.kind == "mode" and value + 1 == hint.number
    if hint.kind == "yes":
        is_two_way = len(choice.items) == 2 and choice.kind not in ("trigger_order", "replacement")
        return is_two_way and value != hint.number
    return _names_item(state, labels, hint, choice.items[value])


def _names_item(state: State, labels: Labels, hint: Hint, item: object) -> bool:
    if isinstance(item, str):
        return is_same_name(item, hint.word if hint.ref is None else hint.ref.name)
    ctx = item.ctx if isinstance(item, Active) else item
    if hint.ref is not None:
        return isinstance(ctx, Context) and hint.ref.is_behind(state, labels, ctx)
    ability = item.ability if isinstance(item, (Active, Context)) else item
    is_keyword = hint.kind == "keyword"
    return is_keyword and isinstance(ability, Ability) and hint.word in text_of(ability).lower()


def shares(state: State, labels: Labels, choice: Choice, hints: tuple[Hint, ...]) -> list[Answer]:
    """A target's share of a division comes with the hint that named it, used or not."""
    if choice.shape != shapes.NUMBERS or choice.subject == NOBODY:
        return []
    amounts = [
        hint.number
        for hint in hints
        if hint.ref is not None and hint.ref.fits(state, labels, choice.subject)
    ]
    return [Answer(value) for value in dict.fromkeys(amounts) if value in choice.values]


def by_likelihood(state: State, choice: Choice, is_continued: bool) -> list[int]:
    """The values in the order in which to try them, when no hint says."""
    values = choice.values
    if choice.shape == shapes.NUMBERS:
        likely = values[-1]
        if choice.kind == "assign_damage":
            likely = state.toughness(choice.subject) - state.damage(choice.subject)
        nearest = sorted(values, key=lambda value: abs(value - likely))
        return list(dict.fromkeys([*nearest[:_MOST_NUMBERS_TRIED], *values[:_MOST_NUMBERS_TRIED]]))
    if choice.kind == "extra_cost":
        return values[::-1]
    if NOBODY in values and choice.shape in (shapes.ENTITIES, shapes.LISTED):
        others = [value for value in values if value != NOBODY]
        if is_continued or choice.kind == "new_target":
            return [NOBODY, *others]
        return [*others[:1], NOBODY, *others[1:]]
    return values
