"""`apnap catalog sync`."""

from dataclasses import replace

from apnap.cli.catalog import status
from apnap.cli.progress import Bar
from apnap.cli.terminal import tell
from apnap.cli.typed import typed
from apnap.core.errors import InvalidInput
from apnap.core.verdict import Verdict
from apnap.decks.catalog.location import locate

_LARGE_FILE = 10_000_000


class _LoggingBar(Bar):
    """With no terminal, a log gets each stage, and each quarter of a large file."""

    _said = ""

    def show(self, stage: str, done: int, total: int | None) -> None:
        super().show(stage, done, total)
        quarters = 4 * done // total if total and total > _LARGE_FILE else 0
        line = f"{stage}: {25 * quarters}%" if quarters else stage
        if not self.is_drawn and line != self._said:
            self._said = line
            tell(line)


def run(
    file: str | None, catalog: str | None, bulk: str, api: str, prune: bool, force: bool
) -> Verdict:
    location = locate(catalog)
    from apnap.decks.catalog.importing import Changes
    from apnap.decks.catalog.syncing import sync_download, sync_file

    if file is not None and typed().keys() & {"bulk", "api"}:
        raise InvalidInput("--bulk and --api choose a download, and so do not go with a FILE")
    with _LoggingBar(in_bytes=True) as bar:
        if file is None:
            changes = sync_download(location, api, bulk, bar.show, force=force)
        else:
            changes = sync_file(location, file, bar.show, prune=prune, force=force)
    counts = vars(changes or Changes())
    news = ", ".join(f"{count:,} {what}" for what, count in counts.items())
    opening = f"Printings: {news}. " if changes else "Nothing has changed. "
    now = status.run(catalog)
    result = {**now.result, "changed": changes is not None, **counts}
    return replace(now, reason=opening + now.reason, result=result)
