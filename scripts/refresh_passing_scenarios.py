"""Add the scenarios that pass to tests/proof/passing_scenarios.txt.

    APNAP_FORGE=path/to/res python scripts/refresh_passing_scenarios.py open.jsonl

A listed scenario that no longer passes stays listed, and is reported. If the scenario itself is
wrong, take its id out by hand and say why in docs/scenarios-left.md.
"""

import sys
from pathlib import Path

import apnap
from apnap.core.files import write_text
from apnap.core.jobs import usable_cores
from apnap.proof.checking import read_checks, run_checks
from apnap.proof.results import Status

LIST = Path(__file__).parent.parent / "tests" / "proof" / "passing_scenarios.txt"


def main(paths: list[str]) -> int:
    results = run_checks(read_checks(paths), apnap.Cards.load(), workers=usable_cores())
    passing = {result.id for result in results if result.status == Status.PASSED}
    listed = set(LIST.read_text().split())
    write_text(LIST, "".join(f"{name}\n" for name in sorted(listed | passing)))
    print(f"{len(passing):,} pass, of which {len(passing - listed):,} are new")
    for name in sorted(listed - passing):
        print(f"{name} no longer passes")
    return 1 if listed - passing else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
