"""`apnap deck random`."""

from pathlib import Path

import click

from apnap.api.cards import Cards
from apnap.api.deck import card_data
from apnap.cli.common import answers, with_cards
from apnap.cli.deck.form_option import form_option
from apnap.cli.deck.list_options import list_options
from apnap.cli.terminal import print_file, printable, tell
from apnap.core.errors import InvalidInput
from apnap.core.files import write_text
from apnap.core.spelling import quoted
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.building.builder import DeckBuilder
from apnap.decks.building.profile import KEYS
from apnap.decks.building.shortage import ThinPool
from apnap.decks.building.shorthand import counted_names, set_codes
from apnap.formats.decklists.forms import form_for

_WITH_THE_RECIPE = "forge"


def _render(verdict: Verdict) -> None:
    if verdict.outcome is not Outcome.SUPPORTED:
        tell(f"apnap: invalid input: {verdict.reason}", "red")
    elif verdict.result["file"] is not None:
        click.echo(printable(verdict.reason))
    else:
        print_file(verdict.result["text"])


def _overrides(settings: tuple[str, ...]) -> dict[str, str]:
    for setting in settings:
        if "=" not in setting:
            raise InvalidInput(
                f"--profile takes KEY=VALUE, such as lands=20, not {quoted(setting)}"
            )
    pairs = (setting.partition("=") for setting in settings)
    return {key.strip().replace("-", "_"): value for key, _, value in pairs}


@click.command()
@click.option(
    "--colors", "--colours", "--color", help="Letters such as WU, a number, or any. [default: any]"
)
@click.option("--size", type=int, help="How many cards. [default: 60]")
@click.option(
    "--include",
    metavar="'[N] NAME'",
    multiple=True,
    help="A card to include, in N copies or as many as allowed up to four. May be repeated.",
)
@click.option(
    "--profile",
    metavar="KEY=VALUE",
    multiple=True,
    help=f"Change one of {', '.join(KEYS)}. May be repeated.",
)
@click.option("--seed", type=int, help="The same seed gives the same deck. [default: a fresh one]")
@click.option("--format", "format_", metavar="NAME", help="Only cards legal in this format.")
@click.option("--set", "codes", metavar="CODE", multiple=True, help="Only cards of these sets.")
@click.option(
    "--pool",
    metavar="FILE",
    multiple=True,
    help="Only the cards in these files: any list, whose counts are passed over, or card JSON.",
)
@click.option(
    "--collection",
    metavar="FILE",
    multiple=True,
    help="Only the copies that these files own between them. Basic lands are free.",
)
@click.option("--unsupported", is_flag=True, help="Also use cards that the engine cannot play.")
@click.option("--skip-unknown", is_flag=True, help="Only warn of names in a file that no card has.")
@click.option("-o", "--output", metavar="FILE", help="Write the deck there, and do not print it.")
@form_option(_WITH_THE_RECIPE)
@list_options
@answers(_render)
@with_cards
def random(
    cards: Cards,
    colors: str | None,
    size: int | None,
    include: tuple[str, ...],
    profile: tuple[str, ...],
    seed: int | None,
    format_: str | None,
    codes: tuple[str, ...],
    pool: tuple[str, ...],
    collection: tuple[str, ...],
    unsupported: bool,
    skip_unknown: bool,
    output: str | None,
    form: str | None,
    lists: str,
    catalog: str | None,
) -> Verdict:
    """Build a random legal deck from a format, sets, a file of cards or a collection.

    Given several of those, a card must be in each. Other commands take such a
    deck as random:colors=WU,seed=7.
    """
    file = None if output == "-" else output
    form = form_for(file, form) if file or form else _WITH_THE_RECIPE
    overrides = _overrides(profile)
    builder = DeckBuilder(
        cards,
        format=format_,
        sets=set_codes(codes),
        pool=[Path(path) for path in pool] or None,
        collection=collection or None,
        unsupported=unsupported,
        skip_unknown=skip_unknown,
        lists=lists,
        catalog=catalog,
    )
    try:
        deck = builder.build(
            colors, size=size, include=counted_names(include, cards), profile=overrides, seed=seed
        )
    except ThinPool as thin:
        limits = {"card_data": cards.revision}
        return Verdict(Outcome.INVALID_INPUT, str(thin), limits=limits, result=thin.to_dict())
    text = deck.written(form).text
    if file is not None:
        write_text(file, text)
    return Verdict(
        Outcome.SUPPORTED,
        f"Built {deck.name}" + (f", and wrote it to {file}" if file else ""),
        limits=card_data([deck]),
        result={"name": deck.name, "main": deck.main, "commanders": deck.commanders}
        | {"recipe": deck.recipe, "form": form, "file": file, "text": text},
    )
