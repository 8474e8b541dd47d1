"""Break the code behind 30 tested rules, drawn by a seed, and see whether a citing case fails.

    APNAP_FORGE=path/to/res python scripts/break_rules.py [EDITS.toml]

The file has the seed, and an edit for each rule that is drawn. Each edit is made in a temporary
copy of the source. It exits with 1 unless all 30 are caught.
"""

import hashlib
import itertools
import json
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path

import apnap
from apnap.core import ledger
from apnap.core.clauses import all_clauses, is_within
from apnap.proof.ledger.evidence import gather, shipped_cases

EDITS = Path(__file__).with_suffix(".toml")
SOURCE = Path(__file__).parent.parent / "src" / "apnap"
SAMPLE_SIZE = 30
_SECONDS_FOR_A_RULE = 300


def tested_rules(seed: int) -> Iterator[ledger.Entry]:
    """In order of a hash, so that a newly tested rule displaces at most one of a sample."""
    core = [each for each in all_clauses() if any(is_within(each, part) for part in ledger.CORE)]
    core.sort(key=lambda clause: hashlib.sha256(f"{seed} {clause}".encode()).digest())
    cards, cases = apnap.Cards.load(), shipped_cases()
    for clause in core:
        citing = [case for case in cases if clause in case.rules]
        [entry] = ledger.entries([clause], gather(citing, cards))
        if entry.standing == ledger.Standing.TESTED:
            yield entry


def check(package: Path, ids: list[str]) -> str:
    """Only a case that runs and finds the game wrong counts, not one that is refused or crashes."""
    command = [sys.executable, "-c", "from apnap.cli.main import main; main()", "check", "--json"]
    command += ["--jobs", "1", *(f"--id={each}" for each in ids), str(package / "data" / "cases")]
    environment = os.environ | {"PYTHONPATH": str(package.parent)}
    try:
        run = subprocess.run(
            command, env=environment, capture_output=True, timeout=_SECONDS_FOR_A_RULE, check=False
        )
        cases = json.loads(run.stdout)["result"]["cases"]
    except (subprocess.TimeoutExpired, ValueError, KeyError, TypeError):
        return "no result: the edit keeps the cases from running"
    failed = [case["id"] for case in cases if case["status"] == "failed" and case["mismatches"]]
    if failed:
        return f"caught by {', '.join(failed)}"
    if all(case["status"] == "passed" for case in cases):
        return "MISSED"
    return "no result: the edit makes a case crash, or refuses its cards"


def try_edit(package: Path, edit: dict[str, str], entry: ledger.Entry, number: int) -> str:
    path = package / edit["file"]
    original = path.read_text(encoding="utf-8") if path.is_file() else ""
    if original.count(edit["text"]) != 1:
        return f"no result: {edit['file']} has the text {original.count(edit['text'])} times"
    path.write_text(original.replace(edit["text"], edit["replacement"]), encoding="utf-8")
    os.utime(path, (number, number))  # bytecode is reused if the size and the second are the same
    result = check(package, [case.id for case in entry.cases])
    path.write_text(original, encoding="utf-8")
    return result


def main(path: Path) -> int:
    try:
        sample = tomllib.loads(path.read_text(encoding="utf-8"))
    except (OSError, tomllib.TOMLDecodeError) as error:
        sys.exit(f"{path}: {error}")
    edits = {edit["clause"]: edit for edit in sample.get("edit", [])}
    caught = 0
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder) / "apnap"
        shutil.copytree(SOURCE, package, ignore=shutil.ignore_patterns("__pycache__", "*.so"))
        for number, entry in enumerate(itertools.islice(tested_rules(sample["seed"]), SAMPLE_SIZE)):
            edit = edits.get(entry.clause)
            result = try_edit(package, edit, entry, number) if edit else "no edit is written for it"
            caught += result.startswith("caught")
            print(f"{entry.clause:8} {result}", flush=True)
    print(f"{caught} of {SAMPLE_SIZE} are caught, with seed {sample['seed']}")
    return 0 if caught == SAMPLE_SIZE else 1


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else EDITS))
