"""A deck's legality in several formats, as one verdict."""

from collections.abc import Sequence

from apnap.api.deck import Deck, card_data
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.legality.check import check_deck, engine_support, every_name
from apnap.decks.legality.findings import Legality
from apnap.decks.legality.formats import FORMATS
from apnap.decks.legality.lists import HOW_TO_GET_LISTS, NO_LIST, format_list


def legality_verdict(
    deck: Deck, formats: Sequence[str], lists: str, catalog: str | None
) -> Verdict:
    """With no `formats`, it is checked in all."""
    checks = [
        check_deck(deck, format_list(deck.cards, name, lists, catalog, only=every_name(deck)))
        for name in dict.fromkeys(formats or FORMATS)
    ]
    # Every named format must allow the deck. With none named, any one will do.
    decisive = (False, None, True) if formats else (True, None, False)
    is_legal = min((each.is_legal for each in checks), key=decisive.index)
    is_illegal = is_legal is False
    return Verdict(
        Outcome.ILLEGAL if is_illegal else Outcome.SUPPORTED,
        _reason(checks),
        tuple(sorted({rule for each in checks for rule in each.rules})) if is_illegal else (),
        card_data([deck]) | {"lists": {c.listing.format: c.listing.to_dict() for c in checks}},
        {
            "name": deck.name,
            "legal": is_legal,
            "formats": {each.listing.format: each.to_dict() for each in checks},
            "support": engine_support(deck),
        },
    )


def _reason(checks: Sequence[Legality]) -> str:
    def titles(is_legal: bool | None) -> str:
        return ", ".join(c.listing.format.title() for c in checks if c.is_legal is is_legal)

    parts = [f"legal in {titles(True)}"] if titles(True) else []
    if titles(None):
        has_lists = all(each.listing.source != NO_LIST for each in checks if each.is_legal is None)
        doubt = "has cards unknown to the list" if has_lists else f"no list: {HOW_TO_GET_LISTS}"
        parts.append(f"breaks no known rule of {titles(None)} ({doubt})")
    if titles(False):
        problems = checks[0].problems
        more = f" (and {len(problems) - 1} more)" if problems[1:] else ""
        cause = f": {problems[0].message}{more}" if len(checks) == 1 else ""
        parts.append(f"illegal in {titles(False)}{cause}")
    reason = "; ".join(parts)
    return reason[0].upper() + reason[1:]
