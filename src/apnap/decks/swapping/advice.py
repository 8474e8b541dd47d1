"""From a deck and the cards that it loses to the best substitutes, read and then played."""

from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from apnap.agents.squad import Squad
from apnap.api.deck import Deck
from apnap.api.listed_cards import card_named, spelled
from apnap.api.origins import number_within, whole_number
from apnap.core.errors import InvalidInput
from apnap.core.spelling import did_you_mean, quoted
from apnap.core.stopping import Stop, until
from apnap.decks.facts import BASIC_LANDS, COLORS, facts_of
from apnap.decks.legality.check import names_in
from apnap.decks.legality.lists import NO_LIST, format_list
from apnap.decks.swapping import changes, report
from apnap.decks.swapping.arena import TURN_LIMIT, Arena
from apnap.decks.swapping.field import playable, usual_field
from apnap.decks.swapping.fragments import fragments_of
from apnap.decks.swapping.pool import Pool, likeliest_list, swapped
from apnap.decks.swapping.progress import Progress
from apnap.decks.swapping.ranking import Ranking, rank
from apnap.decks.swapping.setting import Setting
from apnap.decks.swapping.shelf import Shelf
from apnap.decks.swapping.trials import run_trials

GAMES = 1_200
MOST_GAMES = 1_000_000
CANDIDATES = 12
MOST_CANDIDATES = 100
NOT_PLAYED = "The run was stopped before its games were over, so go by the fit."
_FLAGGED_SHOWN = 10


def suggest_swaps(
    deck: Deck,
    ban: Iterable[str] = (),
    *,
    format: str | None = None,  # noqa: A002
    lists: str = "auto",
    catalog: str | None = None,
    allow_unknown: bool = False,
    field: Sequence[Deck] | None = None,
    pilot: str = "heuristic",
    games: int = GAMES,
    candidates: int = CANDIDATES,
    seed: int = 0,
    workers: int = 1,
    progress: Callable[[Progress], None] = lambda progress: None,
    stop: Stop | None = None,
) -> dict[str, Any]:
    """Substitutes for each card in `ban`, or with none for each unsupported one, as JSON data.

    With no `games`, they are ranked by role alone. An exception in `progress` ends the work.
    Once a `stop` has come, the cards that are left have no games.
    """
    games = number_within(games, "games", 0, MOST_GAMES)
    candidates = number_within(candidates, "candidates", 1, MOST_CANDIDATES)
    if not deck.main:
        raise InvalidInput(f"{deck.name or 'the deck'}: has no main deck to judge a substitute by")
    if tokens := sorted(deck.cards.listed_tokens.intersection(names_in(deck))):
        raise InvalidInput(f"tokens are no cards: take {', '.join(tokens)} out of the deck")
    Squad([pilot], deck.cards)  # A wrong name is told at once.
    rivals, left_out = playable(field, deck) if field is not None else (None, {})
    unsupported = deck.unsupported()
    asked = _named(deck, [ban] if isinstance(ban, str) else ban) or list(unsupported)
    if format is None:
        listing = likeliest_list(deck, set(asked), lists, catalog)
    else:
        listing = format_list(deck.cards, format, lists, catalog)

    shelf = Shelf(deck.cards)
    roles = {name: shelf.role(name) for name in (*deck.commanders, *deck.main, *asked)}
    gone = dict.fromkeys((*asked, *(unsupported if games else ())))
    pool = Pool(deck, Setting(deck, roles), listing, gone.keys(), allow_unknown)

    def ranked(name: str) -> Ranking:
        def advance(done: int, total: int) -> None:
            progress(Progress(name, "reading", done, total))

        return rank(facts_of(deck.cards, name), roles[name], pool, shelf, candidates, advance)

    rankings = {name: ranked(name) for name in gone}
    trials = _Trials(pool, rankings, rivals, pilot, games, whole_number(seed, "seed"), workers)
    swaps = [
        report.card_data(facts_of(deck.cards, name), roles[name])
        | _read(name, pool, rankings[name])
        for name in asked
    ]
    if games:
        trials.play_each(swaps, progress, stop)
    return {
        "name": deck.name,
        "format": None if listing.source == NO_LIST else listing.format,
        "format_was_given": format is not None,
        "list": listing.to_dict(),
        "agent": pilot,
        "seed": trials.seed,
        "field_left_out": left_out,
        "thresholds": {
            "confidence": changes.CONFIDENCE,
            "intact_above": changes.INTACT_ABOVE,
            "broken_below": changes.BROKEN_BELOW,
            "turn_limit": TURN_LIMIT,
        },
        "swaps": swaps,
    }


def _named(deck: Deck, ban: Iterable[str]) -> list[str]:
    held = [*deck.commanders, *deck.main, *deck.sideboard]
    names = []
    for given in ban:
        if card_named(given, deck.cards) is None and (hint := did_you_mean(given, held)):
            raise InvalidInput(f"the deck has no card named {quoted(given)}{hint}")
        if (name := spelled(given, deck.cards)) not in held:
            raise InvalidInput(f"the deck has no {name}{did_you_mean(name, held)}")
        names.append(name)
    return list(dict.fromkeys(names))


def _read(name: str, pool: Pool, ranking: Ranking) -> dict[str, Any]:
    """All that is known of a swap before any game."""
    cards = pool.deck.cards
    facts, missing, notes = facts_of(cards, name), cards.missing(name), []
    if missing:
        _, read, lines = fragments_of(cards, facts)
        notes.append(
            f"It is not supported, so its role is an outline, from its printed facts and from"
            f" what translates of {read} of the {lines} abilities in its script."
        )
    if not ranking.knows_role:
        notes.append("Nothing that it does could be read, so these only share its type and cost.")
    if pool.ignores_limits(facts):
        notes.append(f"The deck has {pool.copies(name)} copies, so limits on copies are ignored.")
    if not ranking.candidates:
        notes.append("No legal, castable and supported card fills this role.")
    substitutes = [report.candidate_data(candidate) for candidate in ranking.candidates]
    for substitute in substitutes:
        substitute["from_sideboard"] = pool.taken_from_sideboard(name, substitute["cards"])
    return {
        "copies": pool.copies(name),
        "unsupported": missing,
        "cards_read": ranking.looked_at,
        "substitutes": substitutes,
        "dropped": [],
        "flagged": [report.flagged_data(each) for each in ranking.flagged[:_FLAGGED_SHOWN]],
        "baseline": None,
        "notes": notes,
    }


@dataclass(frozen=True)
class _Trials:
    pool: Pool
    rankings: dict[str, Ranking]
    field: list[Deck] | None
    pilot: str
    games: int
    seed: int
    workers: int

    def play_each(
        self, swaps: list[dict[str, Any]], progress: Callable[[Progress], None], stop: Stop | None
    ) -> None:
        """Add the games' results to what was read of each swap, all or none of them."""

        def counting() -> Generator[int, None, None]:
            yield 0  # What was read is finished work already.
            for index, swap in enumerate(swaps):
                self._play(tried := swap | {"notes": list(swap["notes"])}, progress)
                swaps[index] = tried
                yield index + 1

        with until(stop, counting()) as counts:
            done = max(counts)
        for swap in swaps[done:]:
            swap["notes"].append(NOT_PLAYED)

    def _play(self, swap: dict[str, Any], progress: Callable[[Progress], None]) -> None:
        name, substitutes, notes = swap["name"], swap["substitutes"], swap["notes"]
        if not self.pool.setting.counts[name]:
            notes.append("It is only in the sideboard, so no games are played.")
            return
        if not substitutes:
            return
        deck, stand_ins = self._with_stand_ins(name)
        has_original, is_commander = not swap["unsupported"], name in deck.commanders
        land = self._basic_land()
        without = substitutes[0]["cards"] if is_commander else {land: swap["copies"]}
        baseline = deck if has_original else swapped(deck, name, without)
        versions = [baseline, *(swapped(deck, name, each["cards"]) for each in substitutes)]
        has_control = has_original and not is_commander and land != name
        versions += [swapped(deck, name, without)] if has_control else []

        field = self.field or usual_field(baseline)
        arena = Arena(versions, field, self.pilot, self.seed, self.workers)
        results = run_trials(
            arena,
            {version: each["fit"] for version, each in enumerate(substitutes, 1)},
            len(versions) - 1 if has_control else None,
            self.games,
            lambda done, total: progress(Progress(name, "playing", done, total)),
        )
        swap["substitutes"] = [
            substitutes[version - 1] | {"trial": report.change_data(change, has_original)}
            for version, change in results.finalists.items()
        ]
        swap["dropped"] = [
            substitutes[version - 1] | {"after_round": number}
            for version, number in results.dropped.items()
        ]
        control = results.control
        swap["baseline"] = {
            "is_original": has_original,
            "cards": {name: swap["copies"]} if has_original else without,
            "stand_ins": stand_ins,
            "field": [rival.name for rival in field],
            "games": results.baseline.games,
            "win_rate": results.baseline.win_rate,
            "with_a_land": control and {"name": land} | report.change_data(control, True),
            "errors": dict(arena.errors.most_common()),
        }
        if control and control.games and control.high >= 0 and "land" not in swap["types"]:
            notes.append(
                f"This pilot does no measurably worse with {land} in its place, so the games say"
                " little: go by the fit."
            )

    def _with_stand_ins(self, name: str) -> tuple[Deck, dict[str, dict[str, int]]]:
        """The deck with the best fit in the place of each other card that cannot be played."""
        deck, stand_ins = self.pool.deck, {}
        for other in deck.unsupported().keys() - {name}:
            best = self.rankings[other].candidates[:1]
            stand_ins[other] = (
                best[0].cards if best else {self._basic_land(): self.pool.copies(other)}
            )
        for other in sorted(stand_ins):
            deck = swapped(deck, other, stand_ins[other])
        return deck, dict(sorted(stand_ins.items()))

    def _basic_land(self) -> str:
        return BASIC_LANDS[max(COLORS, key=lambda color: self.pool.setting.colors.get(color, 0))]
