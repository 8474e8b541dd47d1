"""Joining clauses. `not` binds tightest, then `and`, then `or`, and a comma loosens its word."""

from dataclasses import replace
from typing import Any

from apnap.goldfish.english.grammar.base import add
from apnap.goldfish.english.meaning import Claim, Logic, Meaning, Measure, When, statements


def _is_one_phrase(word: str, first: Meaning, rest: Meaning) -> bool:
    """`no lands or creatures in play` is no two clauses, and nor is `no Bolt or Shock in hand`."""
    (before, _), (after, _) = statements(first)[-1], statements(rest)[0]
    if not isinstance(before, Claim) or not isinstance(after, Claim) or after.amount is not None:
        return False
    is_counted = before.is_unplaced and before.amount is not None and before.when is None
    if before.things.names and after.things.names:
        return is_counted and word == "or"
    return is_counted and not before.things.names and not after.things.names


def _joined(word: str, first: Meaning, rest: Meaning | None = None) -> Any:
    if rest is None:
        return first
    if _is_one_phrase(word, first, rest):
        return None
    is_run = isinstance(rest, Logic) and rest.word == word and not rest.is_grouped
    return Logic(word, (first, *(rest.parts if isinstance(rest, Logic) and is_run else [rest])))


def _grouped(inner: Meaning) -> Meaning:
    return replace(inner, is_grouped=True) if isinstance(inner, Logic) else inner


def _along_with(first: Meaning, rest: Meaning) -> Any:
    """In `a creature with 5 total power`, the power would be that creature's."""
    after, _ = statements(rest)[0]
    is_of_size = isinstance(after, Measure) and after.name.startswith(("total", "max"))
    return None if is_of_size else _joined("and", first, rest)


def _timed(when: When, clause: Meaning) -> Meaning | None:
    if not isinstance(clause, Logic):
        return None if clause.when else replace(clause, when=when)
    parts = [_timed(when, part) for part in clause.parts]
    return replace(clause, parts=tuple(filter(None, parts))) if all(parts) else None


add("unit", "{clause}", lambda clause: clause)
add("unit", "{when} [,] {clause}", _timed)
add("unit", '"(" {inner=sentence} ")"', _grouped)
add(
    "unit",
    "(not | it is not (true | the case) that) {unit}",
    lambda unit: Logic("not", (unit,)),
)
add(
    "unit",
    "either {first=all} [,] or {rest=options}",
    lambda **parts: _grouped(_joined("or", **parts)),
)
add("options", "{first=unit} [[,] or {rest=options}]", lambda **parts: _joined("or", **parts))
add(
    "unit",
    "neither {first=unit} nor {rest=unit}",
    lambda first, rest: Logic("not", (Logic("or", (first, rest), is_grouped=True),)),
)

add("and", "and [also] | but | while | plus | as well as")
add("all", "{first=unit} [<and> {rest=all}]", lambda **parts: _joined("and", **parts))
add("all", "{first=clause} with {rest=all}", _along_with)
add("any", "{first=all} [(or | and/or) {rest=any}]", lambda **parts: _joined("or", **parts))

# In a list, the commas stand for the word that comes before its last item.
add("and_list", "(, <and> | ; [<and>] | . | ,) {rest=and_items}", lambda rest: rest)
add(
    "and_items",
    "{first=any} [{rest=and_list}]",
    lambda first, rest=None: _joined("and", _loosened(first, "and"), rest),
)
add("or_list", ", or {last=any}", lambda last: _loosened(last, "or"))
add("or_list", ", {first=unit} or {rest=options}", lambda **parts: _joined("or", **parts))
add(
    "or_list",
    ", [or] {first=all} {rest=or_list}",
    lambda first, rest: _joined("or", _grouped(first), rest),
)


def _loosened(item: Meaning, word: str) -> Meaning:
    return _grouped(item) if isinstance(item, Logic) and item.word != word else item


add(
    "sentence",
    "{first=all} {rest=or_list}",
    lambda first, rest: _joined("or", _grouped(first), rest),
)
add(
    "sentence",
    "{first=any} [{rest=and_list}]",
    lambda first, rest=None: _joined("and", _loosened(first, "and") if rest else first, rest),
)
add(
    "property",
    "[how often | (what are the odds | the odds | the chance) (that | of)]"
    " [(can | do | does | will) <i>] {sentence}",
    lambda sentence: sentence,
)
