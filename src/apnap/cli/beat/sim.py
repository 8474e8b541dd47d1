"""`apnap beat sim`."""

from pathlib import Path

import click
from rich.table import Column, Table

from apnap.api.cards import Cards
from apnap.api.deck import card_data
from apnap.beat.armies import STARTERS, army_of, deck_named
from apnap.beat.simulation import fixtures, pairings, simulate, summary
from apnap.beat.styles import STYLES
from apnap.beat.world.clock import MOST_BEATS
from apnap.cli.common import answers, warn_if_interpreted, with_cards
from apnap.cli.terminal import console, progress_bar
from apnap.core.errors import InvalidInput
from apnap.core.files import write_text
from apnap.core.folders import make_folder
from apnap.core.jobs import MAX_WORKERS
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict

_MOST_GAMES = 100_000


def _render(verdict: Verdict) -> None:
    result, screen = verdict.result, console()
    figures = [Column(title, justify="right") for title in ("Won", "Drawn", "Lost", "Score")]
    table = Table("Style", "Against", *figures, "95% interval", box=None, pad_edge=False)
    for style, row in result["matrix"].items():
        for other, cell in row.items():
            counts = [str(cell[key]) for key in ("wins", "draws", "losses")]
            low, high = cell["interval"]
            table.add_row(style, other, *counts, f"{cell['score']:.0%}", f"{low:.0%} to {high:.0%}")
    screen.print(table, "")
    wins = zip(result["decks"], result["deck_wins"], strict=True)
    screen.print("Wins by deck: " + ", ".join(f"{name} {count}" for name, count in wins))
    endings = (f"{why.replace('_', ' ')} {count}" for why, count in result["endings"].items())
    screen.print("Endings: " + ", ".join(endings))
    screen.print(verdict.reason, style="bold")


@click.command()
@click.argument("given", metavar="[DECK]...", nargs=-1)
@click.option("--games", type=click.IntRange(1, _MOST_GAMES), default=12, show_default=True)
@click.option("--first", type=click.IntRange(1, 10**9), default=1, help="The first game's number.")
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--p0", type=click.Choice(list(STYLES)), help="One style. [default: each]")
@click.option("--p1", type=click.Choice(list(STYLES)), help="The other. [default: each]")
@click.option("--jobs", type=click.IntRange(1, MAX_WORKERS), default=1, help="Worker processes.")
@click.option("--replays", metavar="DIR", help="Write each game's replay into this folder.")
@answers(_render)
@with_cards
def sim(
    cards: Cards,
    given: tuple[str, ...],
    games: int,
    first: int,
    seed: int,
    p0: str | None,
    p1: str | None,
    jobs: int,
    replays: str | None,
) -> Verdict:
    """Play scripted styles against each other, changing decks and seats from game to game.

    The two DECKs are dawn_host and wild_hunt unless given. One deck plays itself.
    """
    if len(given) > 2:
        raise click.UsageError(f"a match has two decks, not {len(given)}")
    decks = [deck_named(each, cards) for each in given or STARTERS] * (2 if len(given) == 1 else 1)
    names = [army_of(deck).name for deck in decks]
    if replays is not None:
        make_folder(Path(replays))
    warn_if_interpreted()
    numbers, stop, problems = range(first, first + games), Stop(), []

    def keep(number: int, replay: str) -> None:
        try:
            write_text(Path(replays or "", f"game-{number}.json"), replay)
        except InvalidInput as error:  # The results must not be lost for that.
            problems.append(str(error))

    with progress_bar("Playing", games) as advance:
        planned = fixtures(pairings(p0, p1), numbers, seed)
        played = simulate(decks, planned, jobs, advance, None if replays is None else keep, stop)
    count, missing = len(played), set(numbers) - {game.fixture.number for game in played}
    result = {"decks": names, **summary(played), "next_game": min(missing, default=numbers.stop)}
    reasons = [
        f"{count:,} game{'s' * (count != 1)} of {result['beats'] / count:.1f} beats on average"
    ]
    if missing:
        reasons.append(f"go on with --first {result['next_game']}")
    if problems:
        reasons.append(f"{len(problems):,} replays were not saved: {problems[0]}")
    limits = card_data(decks) | {"seed": seed, "beat_limit": MOST_BEATS}
    verdict = Verdict(Outcome.SUPPORTED, "; ".join(reasons), (), limits, result, bool(problems))
    return stop.noted_in(verdict, count, games, "games")
