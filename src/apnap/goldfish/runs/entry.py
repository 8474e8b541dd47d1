"""`apnap.goldfish.run`."""

import os
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from typing import Any

from apnap.api.deck import Deck, card_data
from apnap.api.origins import number_within, whole_number
from apnap.core.errors import InvalidInput
from apnap.core.files import StrPath, read_text
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.engine.state.card import Card, words_within
from apnap.goldfish.properties import Model, Property
from apnap.goldfish.runs.asking import Asked, doubts, gather
from apnap.goldfish.runs.comparing import Pairs
from apnap.goldfish.runs.playing import Version, play
from apnap.goldfish.runs.saved import Run
from apnap.goldfish.runs.tally import OUTCOMES, Tally
from apnap.goldfish.runs.telling import tell
from apnap.goldfish.runs.trees import tree_of
from apnap.goldfish.table import PairedDeck, Start
from apnap.goldfish.trials import NODES_A_GAME, Effort, Trial

MOST_GAMES = 100_000_000


def run(
    deck: Deck,
    properties: Asked | Iterable[Asked],
    *,
    games: int = 1000,
    seed: int = 0,
    versus: Deck | None = None,
    mulligans: int = 0,
    keep: tuple[int, int] | None = None,
    on_the_draw: bool = False,
    hand: Iterable[str] = (),
    position: StrPath | None = None,
    blanks: bool = False,
    instant_speed: bool = False,
    mode: str = Effort.mode,
    nodes: int | None = None,
    worlds: int = Effort.worlds,
    model: str | None = None,
    jobs: int | None = 1,
    ray: str | None = None,
    progress: Callable[[int, int], None] | None = None,
    cancel: threading.Event | None = None,
) -> Run:
    """How often `deck` can meet all the properties. Each is text, or the `Path` of a file of them.

    `jobs=None` uses every core. That is not the default, since each worker imports the caller's
    script. `progress(done, games)` is called after each batch. On Ctrl-C, once `cancel` is set or
    if workers keep dying, the run ends with the games that have finished.
    """
    games, seed = number_within(games, "games", 1, MOST_GAMES), whole_number(seed, "the seed")
    workers = usable_cores() if jobs is None else number_within(jobs, "jobs", 1, MAX_WORKERS)
    start = _start(on_the_draw, mulligans, keep, hand, position, blanks)
    effort = Effort(mode, nodes, instant_speed, worlds)
    is_one = isinstance(properties, (str, os.PathLike, Property))
    asked: list[Asked] = [properties] if is_one else list(properties)  # type: ignore[list-item,arg-type]
    translator = None if model is None else Model.named(model)
    versions = [
        Version(each, gather(asked, each, translator, start.opponents_life()), start, effort)
        for each in _decks(deck, versus)
    ]
    limits = _limits(versions)  # It makes the testers, which refuse what cannot be run.

    tallies, pairs = [Tally(version) for version in versions], Pairs()

    def take(number: int, trials: Sequence[Trial]) -> None:
        for tally, trial in zip(tallies, trials, strict=True):
            tally.add(number, trial)
        if versus is not None:
            pairs.add(*trials)

    def goes_on() -> bool:
        if progress is not None:
            progress(tallies[0].games, games)
        return cancel is None or not cancel.is_set()

    if cancel is None or not cancel.is_set():
        stop = play(versions, games, seed, take, workers=workers, ray=ray, goes_on=goes_on)
        if (done := tallies[0].games) < games:
            limits["stopped"] = stop.describe(done, games, "games")

    results = [_result(version, tally) for version, tally in zip(versions, tallies, strict=True)]
    result = results[0] | {
        "settings": {"games": games, "seed": seed} | _settings(start, effort),
        "versus": None if versus is None else results[1],
        "comparison": None if versus is None else pairs.to_dict(versions),
    }
    lists = [_listed(version.deck) for version in versions]
    return Run(result, limits, lists, lambda: _trees(versions, tallies))


def _decks(deck: Deck, versus: Deck | None) -> list[Deck]:
    for each in (deck, deck if versus is None else versus):
        given: object = each
        if not isinstance(given, Deck):
            raise InvalidInput(f"{given!r:.80} is not a Deck: make one with Deck.load")
    return [deck] if versus is None else [deck, PairedDeck(versus, deck)]


def _start(
    on_the_draw: bool,
    mulligans: int,
    keep: tuple[int, int] | None,
    hand: Iterable[str],
    position: StrPath | None,
    blanks: bool,
) -> Start:
    if keep is not None and not (isinstance(keep, (tuple, list)) and len(keep) == 2):
        raise InvalidInput(
            f"keep is the least and the most lands, such as (2, 5), not {keep!r:.80}"
        )
    if keep is not None and not mulligans:
        raise InvalidInput("a keep rule needs the most mulligans to take, such as --mulligans 2")
    names = (hand,) if isinstance(hand, str) else tuple(hand)
    text = None if position is None else read_text(position)
    return Start(on_the_draw, mulligans, keep, names, text, str(position), blanks)


def _settings(start: Start, effort: Effort) -> dict[str, Any]:
    settings = asdict(start) | asdict(effort)
    del settings["position_source"]
    return settings | {"keep": start.keep and list(start.keep), "hand": list(start.hand)}


def _limits(versions: Sequence[Version]) -> dict[str, Any]:
    tables, effort = [version.tester.table for version in versions], versions[0].effort
    cards = {card for table in tables for card in table.cards}
    faces = (word for card in cards for word in words_within(card) if isinstance(word, Card))
    return {
        **card_data(each.deck for each in versions),
        "card_models": dict(
            sorted((face.name, list(face.limits)) for face in faces if face.limits)
        ),
        "blanks": sorted({name for table in tables for name in table.blanks}),
        "mode": effort.mode,
        "instant_speed": effort.instant_speed,
        "nodes": effort.nodes or NODES_A_GAME,
        "nodes_are_shared": effort.nodes is None,
    }


def _result(version: Version, tally: Tally) -> dict[str, Any]:
    line = None
    if "win" in tally.samples:
        number, trial = tally.samples["win"]
        line = {"game": number} | tell(version, trial.seed, trial.line)
    return {
        "deck": version.deck.name,
        **tally.to_dict(),
        "line": line,
        "blanks": version.tester.table.blanks,
        "warnings": doubts(version.properties, version.deck),
    }


def _listed(deck: Deck) -> dict[str, Any]:
    parts = {part: dict(getattr(deck, part)) for part in ("main", "commanders", "sideboard")}
    return {"name": deck.name, **parts}


def _trees(versions: Sequence[Version], tallies: Sequence[Tally]) -> list[dict[str, Any]]:
    return [
        {"deck": index} | tree_of(version, *tally.samples[outcome])
        for index, (version, tally) in enumerate(zip(versions, tallies, strict=True))
        for outcome in OUTCOMES.values()
        if outcome in tally.samples
    ]
