"""Properties, and runs of them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from apnap.core.files import decode
from apnap.core.stats import wilson_interval
from apnap.core.verdict import Verdict
from apnap.goldfish.english.names import DeckNames
from apnap.goldfish.properties import Model, Property, read_property
from apnap.goldfish.properties.reading import manual_property, read_deadline
from apnap.goldfish.runs import entry
from apnap.goldfish.runs.saved import Run, run_verdict
from apnap.server.work.decks import Filed, opened
from apnap.server.work.running import Report, encoded
from apnap.server.work.setting import Setting

Data = dict[str, Any]


def compile_english(setting: Setting, filed: Filed, text: str) -> Data:
    model = None if setting.model is None else Model.named(setting.model)
    return _described(read_property(text, opened(setting, filed), model))


def check_code(setting: Setting, filed: Filed, when: str, code: str, text: str) -> Data:
    return _described(manual_property(when, code, text, DeckNames(opened(setting, filed))))


def _described(found: Property) -> Data:
    return found.to_dict() | {"mark": found.mark}


def _property(given: Mapping[str, Any]) -> Property:
    """The code is taken as it stands, and the English is not read again."""
    deadline, notes = read_deadline(given["when"]), tuple(given["notes"])
    return Property(deadline, given["code"], given["text"], given["confidence"], notes)


def run(
    setting: Setting,
    report: Report,
    filed: Filed,
    versus: Filed | None,
    properties: Sequence[Mapping[str, Any]],
    **options: Any,
) -> Verdict:
    report.progress("Goldfishing", 0, options["games"])
    finished = entry.run(
        opened(setting, filed),
        [_property(each) for each in properties],
        versus=None if versus is None else opened(setting, versus),
        jobs=setting.workers,
        progress=lambda done, games: report.progress("Goldfishing", done, games),
        cancel=report.cancel,
        **options,
    )
    report.progress("Writing the search trees", 0, 0)
    report.parts = _parts(finished)
    return _verdict(finished)


def read(_: Setting, data: bytes, source: str) -> tuple[str, dict[str, bytes]]:
    """The deck's name in a saved run, and the parts to store."""
    saved = Run._parse(decode(data, source), source)
    return saved.result["deck"], _parts(saved) | {"verdict": encoded(_verdict(saved).to_dict())}


def _parts(finished: Run) -> dict[str, bytes]:
    trees = {f"tree {number}": encoded(tree) for number, tree in enumerate(finished.trees)}
    return {"file": finished._text().encode(), **trees}


def _verdict(finished: Run) -> Verdict:
    """The command's, with what the charts and the tree viewer need besides."""
    result = _with_intervals(finished.result)
    result["versus"] = result["versus"] and _with_intervals(result["versus"])
    result["trees"] = [
        {key: tree[key] for key in ("deck", "game", "outcome", "is_whole")}
        | {"size": len(tree["nodes"]["parent"])}
        for tree in finished.trees
    ]
    return replace(run_verdict(finished), result=result)


def _with_intervals(result: Data) -> Data:
    games = result["games"]

    def rate(count: int | None) -> Data | None:
        if count is None or not 0 < games >= count:
            return None
        return {"rate": count / games, "interval": wilson_interval(count, games)}

    rows = [
        row | {"rates": {key: rate(row[key]) for key in ("possible", "achievable")}}
        for row in result["by_turn"]
    ]
    return result | {"by_turn": rows}
