"""Behaviour packs: each card's clauses, with their programs and tests."""

import re
from dataclasses import dataclass, field, replace
from enum import StrEnum

from apnap.core.spelling import quoted
from apnap.riftbound.cards.programs import read_clause
from apnap.riftbound.kernel.model import DOMAINS, KINDS, Ability, Card, Form
from apnap.riftbound.lines import Line, read_lines
from apnap.riftbound.names import key

_ONCE_A_CARD = (Form.SPELL, Form.EXTRA, Form.REPEAT, Form.FLOW)


MOST_CLAUSES = 50  # of one card


class Status(StrEnum):
    FULL = "full"
    PARTIAL = "partial"
    UNSUPPORTED = "unsupported"
    STALE = "stale"


@dataclass
class Clause:
    """With no `ability` it is unsupported, and `gap` says why. With both it is partial."""

    line: Line
    ability: Ability | None = None
    gap: str = ""
    only_attached: bool = False
    tests: list[Line] = field(default_factory=list)

    @property
    def is_keyword(self) -> bool:
        return self.ability is not None and self.ability.form is Form.KEYWORD


@dataclass
class Behaviour:
    """For a printed card, whose text has `text_hash`, or for a card that the pack `invented`."""

    line: Line
    name: str
    text_hash: str = ""
    invented: Card | None = None
    clauses: list[Clause] = field(default_factory=list)


def read_pack(text: str, source: str) -> list[Behaviour]:
    cards: dict[str, Behaviour] = {}
    card: Behaviour | None = None
    for line in read_lines(text, source, "pack"):
        word, _, rest = line.text.partition(" ")
        if word == "card":
            card = _heading(line, rest)
            if cards.setdefault(key(card.name), card) is not card:
                line.fail(f"{card.name} is in this pack twice")
        elif card is None:
            line.fail("expected `card NAME = HASH`")
        elif word in ("test", "partial:"):
            if not card.clauses or card.clauses[-1].ability is None:
                line.fail(f"`{word}` follows the program that it is about")
            if word == "test":
                card.clauses[-1].tests.append(replace(line, text=rest))
            else:
                card.clauses[-1].gap = rest or "a part is missing"
        elif found := re.fullmatch(r"unsupported( once attached)?: (.+)", line.text):
            card.clauses.append(Clause(line, None, found[2], bool(found[1])))
        else:
            with line.blamed():
                card.clauses.append(Clause(line, read_clause(line.text)))
            _check_repeats(card, line)
    return list(cards.values())


def _check_repeats(card: Behaviour, line: Line) -> None:
    if len(card.clauses) > MOST_CLAUSES:
        line.fail(f"a card has {MOST_CLAUSES} clauses at most")
    abilities = [each.ability for each in card.clauses if each.ability]
    last = abilities[-1]
    if last.form in _ONCE_A_CARD and sum(each.form is last.form for each in abilities) > 1:
        line.fail(f"a card has one `{last.form}` clause at most")
    if sum(each.adds and each.form is Form.ACTIVATED for each in abilities) > 1:
        line.fail("a card with two activated Add abilities is not modelled")


def _heading(line: Line, text: str) -> Behaviour:
    name, _, definition = (each.strip() for each in text.partition("="))
    if not name or re.search(r"[;|+:#()]", name):
        line.fail("a card needs a name, without any of ; | + : # ( )")
    if re.fullmatch(r"[0-9a-f]{12}", definition):
        return Behaviour(line, name, definition)
    kind, *facts = (each.strip() for each in definition.split(","))
    if kind not in KINDS:
        line.fail(f"after `=` comes the hash of the card's text, or one of {', '.join(KINDS)}")
    card = Card(name, kind)
    for fact in facts:
        word, _, value = fact.partition(" ")
        number = int(value) if re.fullmatch(r"[0-9]{1,2}", value) else None
        if fact in DOMAINS:
            card = replace(card, domains=card.domains | {fact})
        elif fact in ("token", "champion", "signature"):
            card = replace(card, supertype=fact)
        elif word == "tag" and value:
            card = replace(card, tags=card.tags | {value})
        elif word == "energy" and number is not None:
            card = replace(card, energy=number)
        elif word == "power" and number is not None:
            card = replace(card, power=number)
        elif word == "might" and number is not None:
            card = replace(card, might=number)
        else:
            line.fail(f"{quoted(fact)} is no domain, supertype, tag, energy, power or might")
    return Behaviour(line, name, invented=card)
