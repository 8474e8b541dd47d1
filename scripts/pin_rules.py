"""Write the clause numbers of an edition of the rules, once RULES_EDITION names it.

python scripts/pin_rules.py MagicCompRules.txt
"""

import sys

from apnap.core.clauses import DATA, format_clauses
from apnap.core.files import write_text
from apnap.proof.ledger.editions import read_edition

if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    edition = read_edition(sys.argv[1])
    heading = f"# The numbered paragraphs of {edition.date}. Written by scripts/pin_rules.py.\n"
    write_text(DATA / "clauses.txt", heading + format_clauses(edition.texts))
