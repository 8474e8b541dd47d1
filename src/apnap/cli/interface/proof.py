"""The commands that hold the engine to the rules."""

from click import IntRange

from apnap.cli.interface import options
from apnap.cli.interface.declaring import Command, argument, option

_TARGETS = argument("[TARGET]...", "targets")
_ABOUT_TARGETS = "A TARGET is a file or a folder of card JSON, a deck, or a set."
_MONITORED = (
    options.replays(
        "Only games that fail are saved, shrunk to the plays that matter.", default="apnap-replays"
    ),
    options.seed(),
    options.JOBS,
    *options.CARDS,
)

check = Command(
    "check",
    """Run scenarios, and positions with moves and expectations.

    A FILE is .jsonl or .pzl, or a folder of them. It exits with 1 if any case fails, and with 3 if
    none could be run.
    """,
    argument("FILE...", "paths"),
    option(
        "--id ID",
        "Run only this one. `*` stands for any text.",
        name="ids",
        multiple=True,
        otherwise="all",
    ),
    option(
        "--budget N",
        "The most lines of play to try for one scenario.",
        type=IntRange(1, 1_000_000),
        default=400,
    ),
    option("--brief", "Explain a failure without its log."),
    options.JOBS,
    *options.CARDS,
    examples=["apnap check case.pzl", "apnap check open.jsonl --id 'bolt*' --brief"],
)

may = Command(
    "may",
    """Ask whether a move is legal now, and if not, by which rule.

    FILE is a save, a replay, or a .pzl position, whose own moves are made first.
    """,
    argument("FILE", "path"),
    argument("MOVE...", "move"),
    *options.CARDS,
    examples=['apnap may position.pzl "p0 cast Lightning Bolt -> p1"'],
    context_settings={"ignore_unknown_options": True},  # The arrow of a move is no option.
)

rules = Command(
    "rules",
    """Show which of the Comprehensive Rules are tested.

    It runs the cases that cite them. CLAUSE is a chapter (6), a section (613), a rule (613.8) or a
    subrule (613.8a).
    """,
    argument("[CLAUSE]", "clause"),
    options.edition("A CLAUSE is quoted from it. With none, every citation is checked against it."),
    option("--newer FILE", "List what this edition has moved since --edition."),
    option(
        "--cited-in PATH",
        "Where to look for citations.",
        name="folders",
        multiple=True,
        otherwise="apnap's source and cases",
    ),
    options.JOBS,
    *options.CARDS,
    examples=["apnap rules 613.8", "apnap rules"],
)

verify = Command(
    "verify",
    f"""Play cards under the rules monitor, and list what never ran.

    {_ABOUT_TARGETS} With none, it takes those of --cards. It exits with 1 if a game crashes or
    breaks a rule, and with 3 if a card is not supported.
    """,
    _TARGETS,
    options.card(),
    options.games("That is the most for one card.", type=IntRange(1, 100_000), default=40),
    *_MONITORED,
    examples=["apnap verify mine.json", 'apnap verify red_burn --card "Giant Growth"'],
)

fuzz = Command(
    "fuzz",
    f"""Play random decks under the rules monitor.

    {_ABOUT_TARGETS} With none, decks are made of all supported cards. It exits with 1 if a game
    crashes or breaks a rule.
    """,
    _TARGETS,
    options.card(),
    options.games(type=IntRange(1, 100_000_000), default=1000),
    options.FIRST,
    option(
        "--thoroughness N",
        "Multiplies the rate of undo, clone, view and save checks.",
        type=IntRange(0, 10_000),
        default=1,
    ),
    *_MONITORED,
    examples=["apnap fuzz --games 100", "apnap fuzz mine.json --first 17 --games 1"],
)
