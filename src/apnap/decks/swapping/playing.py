"""Playing the substitutes that were read, and adding the results to each swap."""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any

from apnap.api.deck import Deck
from apnap.core.stopping import Stop, until
from apnap.decks.facts import BASIC_LANDS, COLORS
from apnap.decks.swapping import report
from apnap.decks.swapping.arena import Arena
from apnap.decks.swapping.field import usual_field
from apnap.decks.swapping.pool import Pool, swapped
from apnap.decks.swapping.progress import Progress
from apnap.decks.swapping.ranking import Ranking
from apnap.decks.swapping.trials import run_trials

NOT_PLAYED = "The run was stopped before its games were over, so go by the fit."


@dataclass(frozen=True)
class Playoff:
    """With no `field`, the usual one is played."""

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
