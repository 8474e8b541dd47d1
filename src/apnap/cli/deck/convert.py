"""`apnap deck convert`."""

import click

from apnap.api.cards import Cards
from apnap.api.deck import card_data
from apnap.cli.common import answers, with_cards
from apnap.cli.deck.form_option import form_option
from apnap.cli.terminal import print_file, printable, tell
from apnap.core.files import write_text
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.finding import find_deck
from apnap.formats.decklists.forms import form_for
from apnap.formats.decklists.listing import Zone


def _render(verdict: Verdict) -> None:
    result = verdict.result
    for loss in result["lost"]:
        tell(f"apnap: warning: {loss}", "yellow")
    if result["file"] is not None:
        click.echo(printable(verdict.reason))
    else:
        print_file(result["text"])


@click.command()
@click.argument("given", metavar="DECK")
@click.argument("path", metavar="[FILE]", required=False)
@click.option("-o", "--output", metavar="FILE", help="Another way to name the FILE.")
@form_option("text")
@answers(_render)
@with_cards
def convert(
    cards: Cards, given: str, path: str | None, output: str | None, form: str | None
) -> Verdict:
    """Write a deck in another form, to a FILE or to standard output.

    A DECK is a list in any common form, - for standard input, a link to Moxfield, Archidekt or
    MTGTop8, or a starter deck's name.
    """
    if path is not None and output is not None:
        raise click.UsageError("name the FILE once, with or without --output")
    file = next((each for each in (path, output) if each not in (None, "-")), None)
    form = form_for(file, form)
    deck = find_deck(given, cards)
    written = deck.written(form)
    if file is not None:
        write_text(file, written.text)
    zones = {zone.value: getattr(deck, zone) for zone in Zone}
    counts = {zone: sum(held.values()) for zone, held in zones.items()}
    sizes = ", ".join(f"{zone} {count:,}" for zone, count in counts.items() if count)
    return Verdict(
        Outcome.SUPPORTED,
        f"Wrote {deck.name} ({sizes}) as {form}" + (f" to {file}" if file else ""),
        limits=card_data([deck]),
        result={"name": deck.name, **zones, "counts": counts}
        | {"form": form, "file": file, "text": written.text, "lost": written.lost},
    )
