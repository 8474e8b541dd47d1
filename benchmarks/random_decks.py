"""Whether random decks are legal and play, and how even their two colours are.

python benchmarks/random_decks.py [--decks 1000] [--two-color 400] [--format NAME]...

It needs Forge's cards. It exits with 1 if a deck is not legal or a game raises an error.
"""

import statistics
import sys
from collections import Counter
from time import process_time

import click

import apnap
from apnap.decks.legality.check import check_deck
from apnap.decks.legality.formats import FORMATS
from apnap.decks.legality.lists import format_list
from apnap.decks.statistics import deck_statistics


def weaker_share(deck: apnap.Deck) -> float:
    """Of the coloured symbols in the deck's mana costs."""
    colors = deck_statistics(deck, turns=1)["colors"]
    assert deck.recipe is not None
    symbols = [colors.get(color, {}).get("symbols", 0) for color in deck.recipe["colors"]]
    return float(min(symbols) / sum(symbols))


def check_and_play(cards: apnap.Cards, name: str, seeds: range, tally: Counter[str]) -> None:
    """Each deck plays one game at random against the one before, or the first against itself."""
    builder = apnap.DeckBuilder(cards, format=name, lists="forge")
    listing = format_list(cards, name, "forge")
    previous = None
    for seed in seeds:
        deck = builder.build(seed=seed)
        legality = check_deck(deck, listing)
        tally["legal"] += legality.is_legal is True
        if not legality.is_legal:
            click.echo(f"{name}, seed {seed}: {legality.problems or legality.unknown}")
        try:
            outcome = apnap.Game([deck, previous or deck], seed=seed).playout(seed=seed)
        except Exception as error:
            click.echo(f"{name}, seed {seed}: {error!r}")
        else:
            tally["played"] += 1
            tally[f"ended by {outcome.reason}"] += 1
        previous = deck


@click.command()
@click.option("--decks", default=1_000, show_default=True, help="Shared among the formats.")
@click.option("--two-color", default=400, show_default=True, help="Decks to weigh, from Modern.")
@click.option("--first-seed", default=0, show_default=True)
@click.option("--format", "formats", multiple=True, type=click.Choice(FORMATS), default=FORMATS)
def main(decks: int, two_color: int, first_seed: int, formats: tuple[str, ...]) -> None:
    cards, start = apnap.Cards.load(), process_time()
    tally: Counter[str] = Counter(legal=0, played=0)
    for index, name in enumerate(formats):
        seeds = range(first_seed + index, first_seed + decks, len(formats))
        check_and_play(cards, name, seeds, tally)
    click.echo(f"{decks:,} decks: {', '.join(f'{n:,} {what}' for what, n in tally.items())}")

    if two_color:
        builder = apnap.DeckBuilder(cards, format="modern", lists="forge")
        seeds = range(first_seed, first_seed + two_color)
        shares = [weaker_share(builder.build(2, seed=seed)) for seed in seeds]
        click.echo(
            f"{two_color:,} two-colour decks: the weaker colour has at least {min(shares):.1%}"
            f" of the symbols, median {statistics.median(shares):.1%}"
        )
    click.echo(f"{process_time() - start:.0f} CPU seconds")
    sys.exit(tally["legal"] != decks or tally["played"] != decks)


if __name__ == "__main__":
    main()
