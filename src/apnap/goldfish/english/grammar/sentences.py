"""Joining clauses. `not` binds tightest, then `and`, then `or`, and a comma loosens its word."""

from dataclasses import replace

from apnap.goldfish.english.grammar.base import add
from apnap.goldfish.english.meaning import Logic, Meaning


def _joined(word: str, first: Meaning, rest: Meaning | None = None) -> Meaning:
    if rest is None:
        return first
    is_run = isinstance(rest, Logic) and rest.word == word and not rest.is_grouped
    return Logic(word, (first, *(rest.parts if isinstance(rest, Logic) and is_run else [rest])))


def _grouped(inner: Meaning) -> Meaning:
    return replace(inner, is_grouped=True) if isinstance(inner, Logic) else inner


add("unit", "{clause}", lambda clause: clause)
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
    lambda **parts: Logic("not", (_grouped(_joined("or", **parts)),)),
)

add("and", "and [also] | but | while | plus | as well as")
add("all", "{first=unit} [<and> {rest=all}]", lambda **parts: _joined("and", **parts))
add(
    "all",
    "{first=clause} (with | and with) {rest=all}",
    lambda **parts: _joined("and", **parts),
)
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


def _and_sentence(first: Meaning, rest: Meaning | None = None) -> Meaning:
    return first if rest is None else _joined("and", _loosened(first, "and"), rest)


add(
    "sentence",
    "{first=all} {rest=or_list}",
    lambda first, rest: _joined("or", _grouped(first), rest),
)
add("sentence", "{first=any} [{rest=and_list}]", _and_sentence)
add(
    "property",
    "[how often | (what are the odds | the odds | the chance) (that | of)]"
    " [(can | do | does | will) <i>] {sentence}",
    lambda sentence: sentence,
)
