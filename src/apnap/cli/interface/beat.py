"""`apnap beat`."""

from click import Choice, IntRange

from apnap.cli.interface import options
from apnap.cli.interface.declaring import Command, Group, argument, option

_STYLES = ("all-in", "turtle", "reader")

_sim = Command(
    "sim",
    """Play scripted styles against each other.

    They change decks and seats from game to game. The two DECKs are dawn_host and wild_hunt unless
    given. One deck plays itself.
    """,
    options.DECKS,
    options.games(type=IntRange(1, 100_000), default=12),
    options.FIRST,
    *options.seats(
        f"It is a style: {', '.join(_STYLES)}.", "each", "each", count=2, type=Choice(_STYLES)
    ),
    options.replays("Every game is saved."),
    options.seed(),
    options.JOBS,
    *options.CARDS,
    examples=["apnap beat sim --p0 reader --p1 all-in --replays beats"],
)

_replay = Command(
    "replay",
    "Play a replay again, and check its hashes.",
    argument("FILE", "path"),
    option("--hashes", "List the hash of every tick."),
    examples=["apnap beat replay beats/seed-0-game-0.json"],
)

_coverage = Command(
    "coverage",
    """Count the cards that can take the field, and what they lose.

    They are those of the whole pool, or of some decks. A card works in full if it loses nothing in
    this mode.
    """,
    options.DECKS,
    options.JOBS,
    *options.CARDS,
    examples=["apnap beat coverage dawn_host"],
)

beat = Group(
    "beat",
    """War Beat: Magic in real time on a hex map.

    Play it with `apnap serve`.
    """,
    _sim,
    _replay,
    _coverage,
)
