"""Decks against each other, with every game kept as a replay."""

import json
from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from typing import Any

from apnap.agents import results
from apnap.agents.dealer import limits_of
from apnap.agents.match import Match, play_matches
from apnap.agents.tally import DRAW, Record
from apnap.agents.tournament import Tournament
from apnap.api.deck import Deck, card_data
from apnap.api.saving import pack_replays, replay_in
from apnap.core.jobs import run_jobs
from apnap.core.verdict import Outcome, Verdict
from apnap.formats.saves import container
from apnap.server.work import games as stored_games
from apnap.server.work.decks import Filed, opened
from apnap.server.work.running import Report, encoded
from apnap.server.work.setting import Setting

GAMES_IN_A_PACK = 100


def listing_part(match: int) -> str:
    return f"games of match {match}"


def pack_part(match: int, game: int) -> str:
    return f"replays {game // GAMES_IN_A_PACK} of match {match}"


def play(
    setting: Setting,
    report: Report,
    entrants: Sequence[tuple[Filed, str]],
    games: int,
    seed: int,
    is_field: bool,
) -> Verdict:
    decks = [opened(setting, filed) for filed, _ in entrants]
    entry = Match(decks, [agent for _, agent in entrants], seed, cards=setting.cards)
    tournament = Tournament.of_decks(entry, is_field)
    matches = tournament.matches
    limits = card_data(decks) | limits_of([match.setup for match in matches])

    kept: dict[int, list[Record]] = defaultdict(list)
    with report.stage("Playing", games * len(matches)) as advance:
        tallies = play_matches(
            matches,
            games,
            setting.workers,
            progress=advance,
            keep=lambda match, record: kept[id(match)].append(record),
        )
    records = [sorted(kept[id(match)], key=lambda record: record.number) for match in matches]
    _keep_games(setting, report, matches, records)

    result = results.of_decks(entry, tournament, tallies) | {"meetings": tournament.meetings}
    errors = f"{result['errors']:,} of {result['games']:,} games raised an error"
    return Verdict(Outcome.SUPPORTED, errors if result["errors"] else "", (), limits, result)


def _keep_games(
    setting: Setting, report: Report, matches: Sequence[Match], records: list[list[Record]]
) -> None:
    """A replay holds the meaning of each move, where a record has numbers that may change."""
    for index, match in enumerate(matches):
        report.parts[listing_part(index)] = encoded([_row(match, each) for each in records[index]])
    jobs = [
        (index, each[start : start + GAMES_IN_A_PACK])
        for index, each in enumerate(records)
        for start in range(0, len(each), GAMES_IN_A_PACK)
    ]
    tables = [(match.decks, match.seed) for match in matches]
    with report.stage("Writing the replays", sum(map(len, records))) as advance:
        packs = run_jobs(
            partial(_pack, tables),
            jobs,
            workers=min(setting.workers, len(jobs) // 3 or 1),
            progress=lambda number, _: advance(len(jobs[number][1])),
        )
    for (index, some), pack in zip(jobs, packs, strict=True):
        report.parts[pack_part(index, some[0].number)] = pack


def _pack(tables: Sequence[tuple[Sequence[Deck], int]], job: tuple[int, list[Record]]) -> bytes:
    index, records = job
    decks, seed = tables[index]
    match = Match(decks, (), seed)
    return encoded(pack_replays([match.recorded(record) for record in records]))


def _row(match: Match, record: Record) -> dict[str, Any]:
    return {
        "number": record.number,
        "sides": match.sides_by_seat(record.number),
        "winner": None if record.winner == DRAW else record.winner,
        "is_error": record.winner is None,
        "ending": record.ending,
        "turns": record.turns,
    }


def open_game(setting: Setting, pack: bytes, number: int) -> stored_games.Draft:
    replay = replay_in(json.loads(pack), number % GAMES_IN_A_PACK)
    return stored_games.read(setting, container.as_binary(replay), f"game {number + 1}")
