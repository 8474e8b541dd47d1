"""A finished run, and its file."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Self

from apnap.api.origins import number_within
from apnap.core import files, json_limits
from apnap.core.errors import InvalidInput
from apnap.core.stopping import Stop
from apnap.core.verdict import Outcome, Verdict
from apnap.core.version import version
from apnap.formats.strict_json import Node, parse_json
from apnap.goldfish.runs import shapes
from apnap.goldfish.runs.tree_format import check_references, node_of

FORMAT = "apnap-goldfish-run"
VERSION = 1
MAX_BYTES = 128 << 20

Data = dict[str, Any]


class Run:
    """`result` and `limits` are those of the command's verdict, and `decks` the lists it played."""

    def __init__(
        self, result: Data, limits: Data, decks: list[Data], grow_trees: Callable[[], list[Data]]
    ) -> None:
        self.result = result
        self.limits = limits
        self.decks = decks
        self._grow_trees = grow_trees

    @cached_property
    def trees(self) -> list[Data]:
        """The searches of a win, a loss and a time-out of each deck. They are made on first use."""
        return self._grow_trees()

    def node(self, tree: int, number: int) -> Data:
        """One node of one of the trees, with its words and its board written out."""
        if not self.trees:
            raise InvalidInput("the run has no trees, since no game of it finished")
        chosen = self.trees[number_within(tree, "the tree", 0, len(self.trees) - 1)]
        last = len(chosen["nodes"]["parent"]) - 1
        return node_of(chosen, number_within(number, "the node", 0, last))

    def to_dict(self) -> Data:
        """What its file holds."""
        header = {"format": FORMAT, "version": VERSION, "apnap": version()}
        body = {"decks": self.decks, "limits": self.limits, "result": self.result}
        return header | body | {"trees": self.trees}

    def save(self, path: files.StrPath) -> None:
        text = self._text()
        if len(text) > MAX_BYTES:
            raise InvalidInput(f"{path}: cannot be written: the run has over {MAX_BYTES:,} bytes")
        json_limits.check_size(text, f"{path}: cannot be written")
        files.write_text(path, text)

    def _text(self) -> str:
        return json.dumps(self.to_dict(), separators=(",", ":"), allow_nan=False) + "\n"

    @classmethod
    def load(cls, path: files.StrPath) -> Self:
        """It needs no cards, and plays nothing."""
        return cls._parse(files.read_text(path, MAX_BYTES), str(path))

    @classmethod
    def _parse(cls, text: str, source: str) -> Self:
        document = parse_json(text, source)
        root = Node(document, source)
        root.check_format(FORMAT, VERSION, "a goldfish run")
        shapes.check_shape(root, shapes.RUN)
        for tree in root["trees"].items():
            check_references(tree)
        result, limits, decks, trees = map(document.get, ("result", "limits", "decks", "trees"))
        return cls(result, limits, decks, lambda: trees)

    def __repr__(self) -> str:
        counts = (f"{self.result[key]} {key}" for key in ("games", "possible", "achievable"))
        return f"<Run of {self.result['deck']!r}: {', '.join(counts)}>"


def run_verdict(finished: Run, problems: Sequence[str] = ()) -> Verdict:
    done, asked = finished.result["games"], finished.result["settings"]["games"]
    stopped = str(finished.limits.get("stopped") or Stop().describe(done, asked, "games"))
    reason = "; ".join([*[stopped] * (done < asked), *problems])
    return Verdict(Outcome.SUPPORTED, reason, (), finished.limits, finished.result, bool(reason))
