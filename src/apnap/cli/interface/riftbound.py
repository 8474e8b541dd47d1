"""`apnap riftbound`."""

from click import Choice, IntRange

from apnap.cli.interface import options
from apnap.cli.interface.declaring import Command, Group, argument, option

_IN_THE_FOLDER = "in APNAP_RIFTBOUND"
_POSITION = argument("POSITION", "position")
_LIBRARY = (
    options.card_files(name="card_file", otherwise=_IN_THE_FOLDER),
    option("--errata FILE", "The errata.", otherwise="beside the card file"),
    option("--pack FILE", "Your own pack.", name="packs", multiple=True),
)
_DECK = (
    argument("FILE", "path"),
    option("--number N", "Which list of a JSON file.", type=IntRange(1), otherwise="its only one"),
    option("--bans FILE", "The ban list.", name="ban_file", otherwise=_IN_THE_FOLDER),
    options.game_format("It is 1v1 or 2v2.", type=Choice(("1v1", "2v2")), default="1v1"),
    *_LIBRARY,
)

_actions = Command(
    "actions",
    """List all that a player may do in a position.

    It says whether the list is complete.
    """,
    _POSITION,
    option("--player NAME", "Whose actions.", otherwise="the player to act"),
    *_LIBRARY,
    examples=["apnap riftbound actions chain"],
)

_may = Command(
    "may",
    "Ask whether one action is legal now, and what happens next.",
    _POSITION,
    argument("STEP...", "step"),
    *_LIBRARY,
    examples=['apnap riftbound may chain "Bo play Rally; target Squire"'],
)

_practice = Command(
    "practice",
    """Step through a position by numbered choices.

    You choose for both players, and nothing happens until you do.
    """,
    _POSITION,
    options.save("It holds the position and your steps, as you go."),
    *_LIBRARY,
    examples=["apnap riftbound practice combat --save steps.txt"],
)

_review = Command(
    "review",
    "Mark the rule errors and unused windows in a log.",
    argument("LOG", "log"),
    *_LIBRARY,
    examples=["apnap riftbound review game"],
)

_check = Command(
    "check",
    "Check construction, domains and bans, and how much is modelled.",
    option("--casual", "Apply the Core Rules alone, and not a tournament's."),
    *_DECK,
    examples=["apnap riftbound deck check deck.txt --cards cards.json --bans banlist.json"],
)

_swap = Command(
    "swap",
    "Find substitutes for banned cards, by role, cost and domain.",
    options.ban(otherwise="each banned card"),
    options.limit("That is of substitutes for a card.", default=8),
    *_DECK,
    examples=['apnap riftbound deck swap deck.txt --ban "Seat of Power"'],
)

_pack = Command(
    "pack",
    """Show which cards are modelled, and run their tests.

    With a card's NAME, it lists that card's clauses.
    """,
    argument("[NAME]...", "names"),
    *_LIBRARY,
    examples=["apnap riftbound pack Rally"],
)

_rules = Command(
    "rules",
    """Show which of the Core Rules are tested.

    It runs the cases, and gives the status of each clause within CLAUSE, or else the totals.
    """,
    argument("[CLAUSE]", "clause"),
    option("--all", "List every clause, not only the totals.", name="every"),
    options.edition("A CLAUSE is quoted from it.", otherwise=_IN_THE_FOLDER),
    examples=["apnap riftbound rules 338"],
)

riftbound = Group(
    "riftbound",
    """Prepare for Riftbound: timing, legal actions, reviews and decks.

    It is for building, practice and review, and not for use during an event. In place of a
    position's file, name an example: chain, combat or game.
    """,
    _actions,
    _may,
    _practice,
    _review,
    Group("deck", "Check a deck, and find substitutes for banned cards.", _check, _swap),
    _pack,
    _rules,
)
