"""`apnap catalog status`."""

from apnap.core.verdict import Outcome, Verdict
from apnap.decks.catalog import open_catalog


def run(catalog: str | None) -> Verdict:
    found = open_catalog(catalog)
    where, cards = str(found.database.location), found.count_cards()
    state = {
        "catalog": where,
        "source": found.source,
        "date": found.date.isoformat(),
        "cards": cards,
        "printings": found.printings,
        "formats": list(found.formats),
    }
    reason = (
        f"{where} holds {found.printings:,} printings of {cards:,} cards,"
        f" from {found.source} of {found.date}."
    )
    return Verdict(Outcome.SUPPORTED, reason, result=state)
