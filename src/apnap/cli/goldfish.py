"""`apnap goldfish`, and its three jobs: to run, to compile and to show a run."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from apnap.api.cards import Cards
from apnap.api.deck import Deck, card_data
from apnap.cli.goldfish_text import render
from apnap.cli.notes import warn_if_interpreted
from apnap.cli.progress import Bar
from apnap.cli.typed import typed
from apnap.core.errors import InvalidInput
from apnap.core.files import check_writable
from apnap.core.spelling import quoted
from apnap.core.verdict import Outcome, Verdict
from apnap.decks.finding import find_deck
from apnap.goldfish.properties import Model, save_properties
from apnap.goldfish.runs import entry
from apnap.goldfish.runs.asking import Asked, gather
from apnap.goldfish.runs.saved import Run, run_verdict

__all__ = ["render", "run"]

_ANY_JOB = ("as_json", "forge", "card_files")


def run(
    given: str | None,
    texts: tuple[str, ...],
    files: tuple[str, ...],
    compiled: str | None,
    save: str | None,
    show: str | None,
    cards: Cards,
    **options: Any,
) -> Verdict:
    if show is not None:
        _refuse_all_but("show")
        return _verdict(Run.load(show), [])
    if given is None:
        raise InvalidInput("name a deck: a file, a link or a starter such as red_green_commander")
    asked: list[Asked] = [*map(Path, files), *texts]
    if not asked:
        raise InvalidInput("give a property, such as --property '4 lands by turn 4'")
    if compiled is not None:
        _refuse_all_but("compiled", "given", "texts", "files", "model")
        return _compile(find_deck(given, cards), asked, options["model"], compiled)
    if save is not None:
        check_writable(save)
    deck, options = find_deck(given, cards), _understood(options, cards)
    warn_if_interpreted()
    with Bar() as bar:
        progress = partial(bar.show, "Playing")
        progress(0, options["games"])
        finished = entry.run(deck, asked, progress=progress, **options)
    return _verdict(finished, [] if save is None else _save(finished, save))


def _verdict(finished: Run, problems: Sequence[str]) -> Verdict:
    verdict = run_verdict(finished, problems)
    return replace(verdict, result={**verdict.result, "seed": verdict.result["settings"]["seed"]})


def _refuse_all_but(job: str, *others: str) -> None:
    spelled = typed()
    for name in spelled:
        if name not in (job, *others, *_ANY_JOB):
            raise InvalidInput(f"{spelled[job]} plays no games, so it takes no {spelled[name]}")


def _understood(options: dict[str, Any], cards: Cards) -> dict[str, Any]:
    """As `run` takes them."""
    if options.pop("no_pilot"):
        options["worlds"] = 0
    versus, keep = options["versus"], options["keep"]
    return options | {
        "versus": None if versus is None else find_deck(versus, cards),
        "keep": None if keep is None else _lands_to_keep(keep),
        "hand": [name for text in options["hand"] for name in _names_in(text)],
    }


def _lands_to_keep(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*([0-9])\s*(?:-|\u2013|to|,|\.\.)\s*([0-9])\s*", text)
    if found is None:
        raise InvalidInput(f"--keep is the least and the most lands, as in 2-5, not {quoted(text)}")
    return int(found[1]), int(found[2])


def _names_in(text: str) -> list[str]:
    names: list[str] = []
    for item in filter(None, map(str.strip, re.split("[;\n]", text))):
        found = re.fullmatch(r"([0-9]{1,2})x?\s+(.+)", item)
        names += [found[2]] * int(found[1]) if found else [item]
    return names


def _compile(deck: Deck, asked: Sequence[Asked], model: str | None, path: str) -> Verdict:
    """A property with no valid code is written too, for the user to mend."""
    check_writable(path)
    properties = gather(asked, deck, None if model is None else Model.named(model))
    save_properties(path, properties)
    invalid = sum(not each.is_valid for each in properties)
    reason = f"{invalid} of {len(properties)} properties have no valid code" if invalid else ""
    listed = [each.to_dict() | {"mark": each.mark} for each in properties]
    result = {"file": path, "properties": listed}
    return Verdict(Outcome.SUPPORTED, reason, (), card_data([deck]), result, failed=bool(invalid))


def _save(finished: Run, path: str) -> list[str]:
    """Why it was not saved. The results must not be lost for that."""
    try:
        finished.save(path)
    except InvalidInput as error:
        return [str(error)]
    except KeyboardInterrupt:
        return [f"{path}: was not written, because of Ctrl-C"]
    return []
