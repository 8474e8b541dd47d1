"""Numbers, and comparisons with them."""

import re

from apnap.goldfish.english.grammar.base import GRAMMAR, add, means
from apnap.goldfish.english.meaning import NONE, SOME, Amount
from apnap.goldfish.english.patterns import Matches, Parser

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"


def _digits(parser: Parser, at: int) -> Matches:
    if re.fullmatch("[0-9]{1,9}", parser.word(at)):
        yield at + 1, int(parser.word(at))


def _ordinal_digits(parser: Parser, at: int) -> Matches:
    if found := re.fullmatch("([0-9]{1,2})(st|nd|rd|th)", parser.word(at)):
        yield at + 1, int(found[1])


GRAMMAR.rules["number"].append(_digits)
GRAMMAR.rules["ordinal"].append(_ordinal_digits)
for value, word in enumerate(_SMALL.split()):
    means("small", word, value)
for value, word in enumerate(_TENS.split(), 2):
    means("tens", word, 10 * value)
for value, word in enumerate(_ORDINALS.split(), 1):
    means("ordinal", word, value)
add("number", "{small}", lambda small: small)
add("number", "{tens} [{small}]", lambda tens, small=0: tens + small if small < 10 else None)
means("number", "(a | one) hundred", 100)
means("number", "a dozen", 12)

add("or_more", "or (more | greater | higher | above | over | better | bigger) | + | plus")
add("or_less", "or (less | fewer | lower | below | under | smaller)")
add("more", "(more | greater | higher | bigger) than | over | above | >")
add("less", "(less | fewer | lower | smaller) than | under | below | <")
add(
    "bound",
    "(at least | [a] minimum [of] | >= | (no | not) (less | fewer) than"
    " | (greater | more) than or equal to) {number} | {number} <or_more>",
    lambda number: Amount(least=number),
)
add(
    "bound",
    "(at most | [a] maximum of | up to | <= | (no | not) (more | greater) than"
    " | (less | fewer) than or equal to) {number} | {number} <or_less>",
    lambda number: Amount(most=number),
)
add("bound", "<more> {number}", lambda number: Amount(least=number + 1))
add("bound", "<less> {number}", lambda number: Amount(most=number - 1))
add(
    "bound",
    "(exactly | precisely | only | just | equal to | =) {number}",
    lambda number: Amount(number, number),
)
add(
    "bound",
    "between {least=number} and {most=number} | [from] {least=number} to {most=number}"
    " | at least {least=number} (and | but) (at most | no more than) {most=number}",
    lambda least, most: Amount(least, most) if least <= most else None,
)
add(
    "bound",
    "{least=number} or {most=number}",
    lambda least, most: Amount(least, most) if most == least + 1 else None,
)
add("amount", "{bound}", lambda bound: bound)
add("amount", "{number}", lambda number: Amount(number, is_bare=True) if number else NONE)

add("how_many", "[a total of] {amount}", lambda amount: amount)
means("how_many", "a | an | any | some | at least (a | an)", SOME)
means("how_many", "no | none", NONE)

# In `4 lands or more`, the comparison follows the noun.
add("afterthought", "<or_more> | at least | minimum", lambda: "least")
add("afterthought", "<or_less> | at most | maximum", lambda: "most")


def with_afterthought(amount: Amount, afterthought: str | None) -> Amount | None:
    if afterthought is None:
        return amount
    if amount == NONE:
        return NONE if afterthought == "most" else None
    if not amount.is_bare:
        return None
    return Amount(least=amount.least) if afterthought == "least" else Amount(most=amount.least)


means("count_of_times", "once", 1)
means("count_of_times", "twice", 2)
add("times", "{amount} (times | time)", lambda amount: amount)
add(
    "times", "[at least] {n=count_of_times} | {n=count_of_times} or more", lambda n: Amount(least=n)
)
add("times", "more than {n=count_of_times}", lambda n: Amount(least=n + 1))
add("times", "(at most | no more than) {n=count_of_times}", lambda n: Amount(most=n))
add("times", "(exactly | only) {n=count_of_times}", lambda n: Amount(n, n))
