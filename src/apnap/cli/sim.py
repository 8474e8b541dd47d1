"""`apnap sim`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from apnap.agents import results
from apnap.agents.dealer import limits_of
from apnap.agents.match import Match, play_matches
from apnap.agents.replays import MOST_REPLAYS, ReplayFolder
from apnap.agents.tally import MOST_FAILURES_KEPT, Tally
from apnap.agents.tournament import Tournament
from apnap.api.cards import Cards
from apnap.api.deck import Deck, card_data
from apnap.cli.arguments import load_decks, seats_from
from apnap.cli.notes import warn_if_interpreted
from apnap.cli.progress import progress_bar
from apnap.cli.sim_text import render
from apnap.core.errors import InvalidInput
from apnap.core.files import check_writable
from apnap.core.spreadsheet import write_csv
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict

__all__ = ["render", "run"]

_DEFAULT_AGENT = "heuristic"
_FAILURES_FOLDER = "apnap-replays"


def run(
    given: tuple[str, ...],
    games: int,
    agents: tuple[str, ...],
    field: bool,
    free_for_all: bool,
    csv: str | None,
    plot: str | None,
    replays: str | None,
    seed: int,
    no_mulligans: bool,
    turn_limit: int,
    jobs: int,
    ray: str | None,
    cards: Cards,
    **seats: str | None,
) -> Verdict:
    of_agents = len(agents) > 1
    if free_for_all and (field or of_agents or csv or plot):
        raise InvalidInput("--free-for-all does not go with --field, --csv, --plot or two --agent")
    decks, names = _entries(given, agents, seats, cards)
    entry = Match(decks, names, seed, not no_mulligans, turn_limit, cards)
    tournament = None
    if not free_for_all:
        tournament = (Tournament.of_agents if of_agents else Tournament.of_decks)(entry, field)
    matches = tournament.matches if tournament else [entry]
    limits = card_data(decks) | limits_of([match.setup for match in matches])
    writers = _writers(csv, plot)
    folder = _replay_folder(replays, games * len(matches))
    warn_if_interpreted()

    asked, stop = games * len(matches), Stop()
    with progress_bar("Playing", asked) as advance:
        keep = folder.save if replays else None
        tallies = play_matches(
            matches, games, jobs, ray=ray, progress=advance, keep=keep, stop=stop
        )

    if tournament is None:
        form, result = "free_for_all", results.of_table(entry, tallies[0])
    else:
        is_match = len(decks) == 2 and not of_agents
        form = "match" if is_match else "field" if field else "round_robin"
        result = (results.of_agents if of_agents else results.of_decks)(entry, tournament, tallies)
    result = {"form": form, "entrants": "agents" if of_agents else "decks"} | result
    result["failures"] = _failures(matches, tallies, folder, are_saved=bool(replays))
    result["losses"] = folder.first_losses(matches) if replays else []
    if replays:
        writers.append(lambda _: folder.finish())
    result["not_written"] = _write(writers, result)
    errors = f"{result['errors']:,} of {result['games']:,} games raised an error"
    reason = "; ".join([errors] * bool(result["errors"]) + result["not_written"])
    verdict = Verdict(Outcome.SUPPORTED, reason, (), limits, result, failed=bool(reason))
    return stop.noted_in(verdict, result["games"], asked, "games")


def _entries(
    given: Sequence[str], agents: Sequence[str], seats: Mapping[str, str | None], cards: Cards
) -> tuple[list[Deck], list[str]]:
    decks = load_decks(given, cards)
    if len(agents) < 2:
        return decks, seats_from(seats, list(agents or [_DEFAULT_AGENT]) * len(decks))
    if taken := [option for option, name in seats.items() if name is not None]:
        raise InvalidInput(f"--{taken[0]} does not go with two --agent, which take both seats")
    return decks[: len(given) or None], list(agents)


Writer = Callable[[results.Result], None]


def _writers(csv: str | None, plot: str | None) -> list[Writer]:
    """What can be known to fail does so now, before any game is played."""
    writers: list[Writer] = []
    if csv:
        check_writable(csv)
        writers.append(lambda result: write_csv(csv, results.csv_rows(result)))
    if plot:
        from apnap.cli.sim_plot import kind_of, write_plot

        kind_of(plot)
        check_writable(plot)
        writers.append(lambda result: write_plot(plot, result))
    return writers


def _write(writers: list[Writer], result: results.Result) -> list[str]:
    """Why files were not written. The results must not be lost for one."""
    problems = []
    for write in writers:
        try:
            write(result)
        except InvalidInput as error:
            problems.append(str(error))
    return problems


def _replay_folder(path: str | None, games: int) -> ReplayFolder:
    folder = ReplayFolder(path or _FAILURES_FOLDER)
    if path:
        if games > MOST_REPLAYS:
            raise InvalidInput(f"--replays saves at most {MOST_REPLAYS:,} games, not {games:,}")
        folder.make()
    return folder


def _failures(
    matches: Sequence[Match], tallies: Sequence[Tally], folder: ReplayFolder, are_saved: bool
) -> list[dict[str, Any]]:
    failed = [(m, f) for m, tally in zip(matches, tallies, strict=True) for f in tally.failures]
    reports = []
    for match, failure in failed[:MOST_FAILURES_KEPT]:
        if not are_saved:
            folder.save(match, failure)
        path = folder.path(match, failure)
        report: dict[str, Any] = {"seed": match.seed, "game": failure.number}
        report["agents"] = [match.agents[side] for side in match.sides_by_seat(failure.number)]
        report |= {"error": failure.ending, "trace": failure.trace, "replay": str(path)}
        if path in folder.problems:
            report |= {"replay": None, "replay_error": folder.problems[path]}
        reports.append(report)
    return reports
