"""Which cards of a pool are supported, and which missing pieces would unlock the most."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from apnap.api.cards import Cards
from apnap.core.errors import InvalidInput
from apnap.core.jobs import run_jobs
from apnap.core.spelling import did_you_mean, fold, quoted
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict
from apnap.formats.forge.editions import Edition

# Starting a worker costs about as much as translating this many cards.
_CARDS_IN_A_JOB = 1_500
_NO_SCRIPT = "no card script"

Answer = TypeVar("Answer")
# The title of a deck or a set, and its cards.
Group = tuple[str, set[str]]


def set_groups(cards: Cards, codes: Iterable[str]) -> list[Group]:
    """The sets of these codes or names. With none, every set."""
    return [
        (f"{edition.code} {edition.name}", {cards.find(c.name) or c.name for c in edition.cards})
        for edition in editions_named(cards, codes)
    ]


def subjects(cards: Cards, groups: Sequence[Group]) -> list[str]:
    """The names in the groups. With no groups, those of the whole pool."""
    return sorted(set().union(*(names for _, names in groups))) if groups else cards.names()


def coverage_verdict(
    cards: Cards,
    names: Sequence[str],
    groups: Sequence[Group],
    workers: int,
    advance: Callable[[int], None],
) -> Verdict:
    """How many of the names are supported, and of each group."""
    absent = {name for _, each in groups for name in each if name not in cards}
    present = [name for name in names if name not in absent]
    unsupported = unsupported_among(cards, present, workers, advance)
    unsupported |= {name: [_NO_SCRIPT] for name in names if name in absent}

    lacking = absent | unsupported.keys()
    result = {
        "total": len(names),
        "supported": len(names) - len(unsupported),
        "groups": [
            {"name": name, "total": len(each), "supported": len(each - lacking)}
            for name, each in groups
        ],
        "missing": ranked_pieces(unsupported),
        "unsupported": unsupported,
    }
    share = share_supported(result)
    reason = f"{result['supported']:,} of {len(names):,} cards are supported ({share})"
    return Verdict(Outcome.SUPPORTED, reason, limits={"card_data": cards.revision}, result=result)


def share_supported(counts: Mapping[str, Any]) -> str:
    return f"{counts['supported'] / counts['total']:.1%}" if counts["total"] else "-"


def unsupported_among(
    cards: Cards, names: Sequence[str], workers: int, advance: Callable[[int], None]
) -> dict[str, list[str]]:
    """The missing pieces of each unsupported card."""
    found = for_each_card(Cards.missing, cards, names, workers, advance)
    return {name: pieces for name, pieces in zip(names, found, strict=True) if pieces}


def for_each_card(
    ask: Callable[[Cards, str], Answer],
    cards: Cards,
    names: Sequence[str],
    workers: int,
    advance: Callable[[int], None],
    stop: Stop | None = None,
) -> list[Answer]:
    """The answers, in the order of the names. `advance` is told how many were just done."""
    jobs = [names[at : at + _CARDS_IN_A_JOB] for at in range(0, len(names), _CARDS_IN_A_JOB)]
    parts = run_jobs(
        functools.partial(_answers, ask, cards),
        jobs,
        workers=workers,
        progress=lambda index, _: advance(len(jobs[index])),
        stop=stop,
    )
    return [answer for part in parts for answer in part]


def _answers(
    ask: Callable[[Cards, str], Answer], cards: Cards, names: Sequence[str]
) -> list[Answer]:
    return [ask(cards, name) for name in names]


def ranked_pieces(unsupported: Mapping[str, Sequence[str]]) -> list[dict[str, Any]]:
    """For each missing piece, the cards that lack nothing else (`unlocks`) and all that lack it."""
    needed_by: Counter[str] = Counter()
    unlocks: Counter[str] = Counter()
    examples: dict[str, str] = {}
    for name, pieces in sorted(unsupported.items(), key=lambda item: len(item[1])):
        for piece in pieces:
            needed_by[piece] += 1
            unlocks[piece] += len(pieces) == 1
            examples.setdefault(piece, name)
    return [
        {"piece": piece, "unlocks": unlocks[piece], "needed_by": count, "example": examples[piece]}
        for piece, count in sorted(
            needed_by.items(), key=lambda item: (-unlocks[item[0]], -item[1], item[0])
        )
    ]


def editions_named(cards: Cards, codes: Iterable[str]) -> list[Edition]:
    """Sets by code or name. With no codes, every set."""
    if cards.forge is None:
        raise InvalidInput("sets come with Forge's cards: run `apnap cards fetch`, or give --forge")
    editions = cards.forge.editions()
    spellings = {alias: edition for edition in editions for alias in edition.aliases}
    spellings |= {edition.name: edition for edition in editions}
    spellings |= {edition.code: edition for edition in editions}
    known = {fold(spelling): edition for spelling, edition in spellings.items()}
    for code in (codes := list(codes)):
        if fold(code) not in known:
            raise InvalidInput(f"no set is called {quoted(code)}{did_you_mean(code, spellings)}")
    return [known[fold(code)] for code in codes] or editions
