"""`apnap cards fetch`."""

from apnap.api.cards import Cards
from apnap.cli.progress import Bar
from apnap.core.verdict import Outcome, Verdict
from apnap.formats.forge.fetch import fetch


def run(revision: str, repository: str) -> Verdict:
    with Bar() as bar:
        bar.show("Connecting", 0, None)
        fetched = fetch(revision, repository=repository, progress=bar.show)
    pool = Cards.load(fetched.folder)
    count = len(pool.names())
    return Verdict(
        Outcome.SUPPORTED,
        f"Fetched {count:,} card scripts of revision {fetched.revision[:8]} to {fetched.folder}",
        limits={"card_data": pool.revision},
        result={"folder": str(fetched.folder), "revision": fetched.revision, "cards": count},
    )
