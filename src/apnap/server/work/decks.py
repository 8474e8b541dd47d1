"""Reading, changing and judging decks."""

import warnings
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any, TypeVar

from apnap.api.deck import Deck, deck_from, written_as
from apnap.api.listed_cards import spelled
from apnap.api.starter import all_deck_names
from apnap.core.errors import Error
from apnap.core.files import decode
from apnap.core.verdict import Verdict
from apnap.decks.building.builder import DeckBuilder
from apnap.decks.building.shorthand import counted_names
from apnap.decks.facts import color_letters, facts_of
from apnap.decks.legality.verdict import legality_verdict
from apnap.decks.statistics import statistics_verdict
from apnap.decks.swapping.advice import suggest_swaps
from apnap.decks.swapping.progress import Progress
from apnap.decks.swapping.verdict import swaps_verdict
from apnap.formats.decklists.forms import read_listing, tidy_name
from apnap.formats.decklists.listing import Zone
from apnap.server.work.cards import face
from apnap.server.work.running import Report
from apnap.server.work.setting import Setting

T = TypeVar("T")

_EDITED = (Zone.COMMANDERS, Zone.MAIN, Zone.SIDEBOARD, Zone.MAYBEBOARD)


@dataclass(frozen=True)
class Filed:
    """A deck as deck JSON, or as no bytes if it has no cards. With None, it is a starter deck."""

    name: str
    file: bytes | None = None


@dataclass(frozen=True)
class Draft:
    """A deck to store. `notes` are the reader's doubts."""

    summary: dict[str, Any]
    parts: dict[str, bytes]
    notes: Sequence[str] = ()


def opened(setting: Setting, filed: Filed) -> Deck:
    if filed.file is None:
        return Deck.load(filed.name, setting.cards)
    if not filed.file:
        return Deck({}, setting.cards, filed.name)
    return Deck.parse(filed.file.decode(), setting.cards, source=filed.name)


def with_warnings(work: Callable[[], T]) -> tuple[T, list[str]]:
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        return work(), [str(each.message) for each in caught]


def _summary(deck: Deck) -> dict[str, Any]:
    played = Counter(deck.commanders) + Counter(deck.main)
    colors = "".join(facts_of(deck.cards, name).colors for name in played)
    return {
        "name": deck.name,
        "size": played.total(),
        "colors": color_letters(colors),
        "commanders": list(deck.commanders),
    }


def _draft(deck: Deck, notes: Sequence[str] = (), **parts: bytes) -> Draft:
    deck.name = tidy_name(deck.name) or "Untitled"
    is_empty = not any(getattr(deck, zone) for zone in Zone)
    file = b"" if is_empty else written_as(deck, "json").text.encode()
    return Draft(_summary(deck), {"file": file, **parts}, notes)


def starters(setting: Setting) -> list[dict[str, Any]]:
    return [{"id": name} | _summary(opened(setting, Filed(name))) for name in all_deck_names()]


def read(setting: Setting, data: bytes, source: str, default_name: str = "") -> Draft:
    """A list in any form. It is kept beside the deck, for the printings that it names."""
    listing = read_listing(decode(data, source), source)
    name = default_name or PurePath(source).stem
    deck, notes = with_warnings(lambda: deck_from(listing, setting.cards, name))
    return _draft(deck, notes, source=data)


def copy(setting: Setting, filed: Filed, name: str | None) -> Draft:
    deck = opened(setting, filed)
    deck.name = f"{deck.name} (copy)" if name is None else name
    return _draft(deck)


def changed(
    setting: Setting, filed: Filed, name: str | None, changes: Sequence[tuple[str, str, int]]
) -> Draft:
    """Each change is a zone, a card, and how many more of it."""
    deck = opened(setting, filed)
    deck.name = deck.name if name is None else name
    for zone, given, more in changes:
        counts = Counter(getattr(deck, zone))
        counts[given if given in counts else spelled(given, deck.cards)] += more
        setattr(deck, zone, dict(+counts))
    return _draft(deck)


def random(
    setting: Setting,
    colors: str | None,
    format_: str | None,
    sets: Sequence[str],
    include: Sequence[str],
    seed: int | None,
) -> Draft:
    builder = DeckBuilder(setting.cards, format=format_, sets=sets, **setting.lists())
    return _draft(builder.build(colors, include=counted_names(include, setting.cards), seed=seed))


def contents(setting: Setting, filed: Filed) -> dict[str, Any]:
    deck = opened(setting, filed)
    lines = [
        {"zone": zone.value, "count": count, "card": face(deck.cards, name)}
        for zone in _EDITED
        for name, count in getattr(deck, zone).items()
        if name in deck.cards
    ]
    return _summary(deck) | {"lines": lines}


def written(setting: Setting, filed: Filed, source: bytes | None, form: str) -> dict[str, Any]:
    deck = opened(setting, filed)
    if source is not None:
        with suppress(Error):  # The pool may have changed, and only printings are at stake.
            text = decode(source, deck.name)
            deck._as_read = with_warnings(lambda: Deck.parse(text, deck.cards))[0]._as_read
    return vars(written_as(deck, form))


def check(setting: Setting, filed: Filed) -> dict[str, Any]:
    return legality_verdict(opened(setting, filed), (), **setting.lists()).to_dict()


def statistics(setting: Setting, filed: Filed) -> dict[str, Any]:
    return statistics_verdict(opened(setting, filed)).to_dict()


def swap(setting: Setting, report: Report, filed: Filed, **options: Any) -> Verdict:
    def show(progress: Progress) -> None:
        title = f"{progress.stage.title()} for {progress.card}"
        report.progress(title, progress.done, progress.total)

    deck = opened(setting, filed)
    options |= setting.lists()
    result = suggest_swaps(deck, workers=setting.workers, progress=show, **options)
    return swaps_verdict(result, [deck])
