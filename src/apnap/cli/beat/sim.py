"""`apnap beat sim`."""

from pathlib import Path

from apnap.api.cards import Cards
from apnap.api.deck import card_data
from apnap.beat.armies import STARTERS, army_of, deck_named
from apnap.beat.simulation import fixtures, pairings, simulate, summary
from apnap.beat.world.clock import MOST_BEATS
from apnap.cli.notes import warn_if_interpreted
from apnap.cli.progress import progress_bar
from apnap.cli.terminal import console, figures_table, percentages, plural, say
from apnap.core.errors import InvalidInput
from apnap.core.files import write_text
from apnap.core.folders import make_folder
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict


def render(verdict: Verdict) -> None:
    result, screen = verdict.result, console()
    table = figures_table(["Style", "Against"], "Won", "Drawn", "Lost", "Score", "95% interval")
    for style, row in result["matrix"].items():
        for other, cell in row.items():
            counts = [str(cell[key]) for key in ("wins", "draws", "losses")]
            table.add_row(
                style, other, *counts, f"{cell['score']:.1%}", percentages(cell["interval"])
            )
    screen.print(table, "")
    wins = zip(result["decks"], result["wins"], strict=True)
    screen.print("Wins by deck: " + ", ".join(f"{name} {count}" for name, count in wins))
    endings = (f"{why.replace('_', ' ')} {count}" for why, count in result["endings"].items())
    screen.print("Endings: " + ", ".join(endings))
    say(verdict.reason, "bold")


def run(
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
    if len(given) > 2:
        raise InvalidInput(f"a match has two decks, not {len(given)}")
    decks = [deck_named(each, cards) for each in given or STARTERS] * (2 if len(given) == 1 else 1)
    names = [army_of(deck).name for deck in decks]
    if replays is not None:
        make_folder(Path(replays))
    warn_if_interpreted()
    numbers, stop, problems = range(first, first + games), Stop(), []

    def keep(number: int, replay: str) -> None:
        try:
            write_text(Path(replays or "", f"seed-{seed}-game-{number}.json"), replay)
        except InvalidInput as error:  # The results must not be lost for that.
            problems.append(str(error))

    with progress_bar("Playing", games) as advance:
        planned = fixtures(pairings(p0, p1), numbers, seed)
        played = simulate(decks, planned, jobs, advance, None if replays is None else keep, stop)
    count, missing = len(played), set(numbers) - {game.fixture.number for game in played}
    result = {"decks": names, **summary(played), "next_game": min(missing, default=numbers.stop)}
    reasons = [f"{plural(count, 'game')} of {result['beats'] / count:.1f} beats on average"]
    if missing:
        reasons.append(f"go on with --first {result['next_game']}")
    if problems:
        reasons.append(f"{len(problems):,} replays were not saved: {problems[0]}")
    limits = card_data(decks) | {"beat_limit": MOST_BEATS}
    verdict = Verdict(Outcome.SUPPORTED, "; ".join(reasons), (), limits, result, bool(problems))
    return stop.noted_in(verdict, count, games, "games")
