"""`apnap deck`."""

from click import IntRange

from apnap.cli.interface import options
from apnap.cli.interface.declaring import Command, Group, option

_FORMATS = "It is standard, pioneer, modern, legacy, vintage, pauper or commander."

_check = Command(
    "check",
    """Say where a deck is legal, and how much of it is supported.

    The verdict is `illegal` if the deck is illegal in a format that you name, or, with none named,
    in all that are checked. A card that is newer than a list is unknown to it, and not illegal.
    """,
    options.DECK,
    options.game_format(
        _FORMATS, name="formats", multiple=True, otherwise="commander if it has one, else all"
    ),
    *options.LISTS,
    *options.CARDS,
    examples=["apnap deck check mine.dck", "apnap deck check mine.dck --format modern"],
)

_stats = Command(
    "stats",
    """Show a deck's curve, colours, sources and draw odds.

    The odds are exact, for a shuffled library with no mulligans.
    """,
    options.DECK,
    option("--turns N", "The last turn to give odds for.", type=IntRange(1, 100), default=6),
    options.card("The odds are those of drawing any of these."),
    option("--at-least N", "How many of those cards to draw.", type=IntRange(1), default=1),
    *options.CARDS,
    examples=[
        "apnap deck stats mine.dck",
        'apnap deck stats red_burn --card "Lightning Bolt" --at-least 2',
    ],
)

_random = Command(
    "random",
    """Build a random legal deck.

    Its cards come from a format, sets, a file of cards or a collection. Given several of those, a
    card must be in each. Other commands take such a deck as random:colors=WU,seed=7.
    """,
    options.colors("A number says only how many."),
    option("--size N", "How many cards.", type=int, otherwise="60"),
    option(
        "--include CARDS",
        "A card to include, such as '2 Shock'. With no number, as many as allowed up to four.",
        multiple=True,
    ),
    option(
        "--profile KEY=VALUE",
        "Change one of lands, creatures, wide_chance, wide_lands, wide_creatures, curve, copies,"
        " mono_nonbasics, nonbasics, color_balance, color_counts, most_lands.",
        multiple=True,
    ),
    options.game_format(_FORMATS),
    options.card_set(name="codes", multiple=True),
    option(
        "--pool FILE",
        "Only the cards in this file: any list, whose counts are passed over, or card JSON.",
        multiple=True,
    ),
    option(
        "--collection FILE",
        "Only the copies that these files own between them. Basic lands are free.",
        multiple=True,
    ),
    option("--allow-unsupported", "Also use cards that the engine cannot play."),
    option("--skip-unknown", "Only warn of names in a file that no card has."),
    options.output(),
    options.form(otherwise="by the suffix of --output, else forge"),
    options.seed(default=None, otherwise="a fresh one"),
    *options.LISTS,
    *options.CARDS,
    examples=[
        "apnap deck random --colors WU -o wu.dck",
        'apnap deck random --include "2 Shock" --profile lands=22 --seed 7 --to arena',
    ],
)

_swap = Command(
    "swap",
    """Find what can take the place of a banned or unsupported card.

    Candidates are legal, castable and supported, and do the same thing for you at a like cost. The
    best then play a field of opponents, on the same deals as the original deck.
    """,
    options.DECK,
    options.ban(multiple=True, otherwise="each unsupported card"),
    options.game_format(_FORMATS, otherwise="the narrowest that has the deck's cards"),
    option("--allow-unknown", "Also suggest cards that the list lacks."),
    option(
        "--candidates N", "How many of the best fits to try.", type=IntRange(1, 100), default=12
    ),
    options.opponents(otherwise="the starter decks, or for a Commander deck itself"),
    options.games(
        "That is for each finalist. With 0, only roles are compared.",
        type=IntRange(0, 1_000_000),
        default=1200,
    ),
    options.agent(default="heuristic"),
    options.seed(),
    options.JOBS,
    *options.LISTS,
    *options.CARDS,
    examples=[
        'apnap deck swap red_burn --ban "Lightning Bolt"',
        'apnap deck swap red_green_commander --ban "Sol Ring" --games 0',
    ],
)

_convert = Command(
    "convert",
    "Write a deck in another form.",
    options.DECK,
    options.output(),
    options.form(otherwise="by the suffix of --output, else text"),
    *options.CARDS,
    examples=["apnap deck convert mine.dck --to arena", "apnap deck convert red_burn -o burn.csv"],
)

deck = Group(
    "deck",
    """Check, build and convert decks.

    A DECK is a list in any common form, - for standard input, a link to Moxfield, Archidekt or
    MTGTop8, or a starter deck's name.
    """,
    _check,
    _stats,
    _random,
    _swap,
    _convert,
)
