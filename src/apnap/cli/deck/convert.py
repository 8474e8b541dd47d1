"""`apnap deck convert`."""

from apnap.api.cards import Cards
from apnap.api.deck import card_data, written_as
from apnap.cli.terminal import print_file, say, warn
from apnap.core.files import write_text
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.finding import find_deck
from apnap.formats.decklists.forms import form_for
from apnap.formats.decklists.listing import Zone


def render(verdict: Verdict) -> None:
    result = verdict.result
    for loss in result["lost"]:
        warn(loss)
    if result["file"] is not None:
        say(verdict.reason)
    else:
        print_file(result["text"])


def run(cards: Cards, given: str, output: str | None, form: str | None) -> Verdict:
    form = form_for(output, form)
    deck = find_deck(given, cards)
    written = written_as(deck, form)
    if output is not None:
        write_text(output, written.text)
    zones = {zone.value: getattr(deck, zone) for zone in Zone}
    counts = {zone: sum(held.values()) for zone, held in zones.items()}
    sizes = ", ".join(f"{zone} {count:,}" for zone, count in counts.items() if count)
    return Verdict(
        Outcome.SUPPORTED,
        f"Wrote {deck.name} ({sizes}) as {form}" + (f" to {output}" if output else ""),
        limits=card_data([deck]),
        result={"name": deck.name, **zones, "counts": counts}
        | {"form": form, "file": output, "text": written.text, "lost": written.lost},
    )
