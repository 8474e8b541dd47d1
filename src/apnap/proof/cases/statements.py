"""Reading one line of a case's script. Errors are ValueErrors."""

import re

from apnap.core.spelling import did_you_mean, quoted
from apnap.engine.rules.chance import HEADS, TAILS
from apnap.engine.state import terms
from apnap.engine.state.terms import STEP_NAMES
from apnap.formats.pzl.values import parse_step
from apnap.proof.cases.case import Add, Fix, GoTo, Resolve, Statement
from apnap.proof.cases.claims import parse_claim
from apnap.proof.driving.phrases import items, mana_in, parse_act, parse_ref, split_answers, tidy

_WORDS = ("expect", "resolve", "go", "add", "coins", "dice", "rules")


def parse_statements(line: str) -> list[tuple[str, Statement]]:
    """Each with its own text. A line holds several if they are expectations."""
    text = tidy(line)
    word, _, rest = text.partition(" ")
    if word == "expect":
        parts = rest.split(" | ")
        return [(f"expect {part}", claim) for part in parts for claim in parse_claim(part)]
    if re.fullmatch(r"p\d", word):
        return [(text, parse_act(text))]
    return [(text, _direction(*split_answers(text)))]


def _direction(text: str, answers: tuple[str, ...]) -> Statement:
    if text in ("resolve", "resolve one"):
        return Resolve(text == "resolve one", answers)
    if found := re.fullmatch(r"go to(?: turn (\d{1,3}))?(?: (\S+))?", text):
        step = STEP_NAMES.index(parse_step(found[2])) if found[2] else terms.MAIN1
        if step == terms.UNTAP or text == "go to":
            raise ValueError("`go to` needs a turn, or a step in which players get priority")
        return GoTo(int(found[1]) if found[1] else None, step, answers)
    if found := re.fullmatch(r"add ([WUBRGC{}]+) to (p[0-7])", text):
        return Add(parse_ref(found[2]), int(mana_in(found[1])), "", answers)
    counters = r"add (\d{1,9}) ([+-]\d{1,3}/[+-]\d{1,3}|[a-z][a-z ]*) counters? to (.+)"
    if found := re.fullmatch(counters, text):
        return Add(parse_ref(found[3]), int(found[1]), found[2], answers)
    word, _, rest = text.partition(" ")
    results = items(rest)
    if word == "coins" and results and set(results) <= {"heads", "tails"}:
        return Fix(tuple(HEADS if each == "heads" else TAILS for each in results))
    if word == "dice" and results and all(re.fullmatch(r"\d{1,9}", each) for each in results):
        return Fix(tuple(map(int, results)))
    hint = "" if word in _WORDS else did_you_mean(word, _WORDS)
    raise ValueError(f"cannot read {quoted(text)} as a move, a direction or an expectation{hint}")
