"""`apnap cards` and `apnap catalog`."""

from click import Choice

from apnap.cli.interface import options
from apnap.cli.interface.declaring import Command, Group, argument, option

_API = "https://api.scryfall.com"
_BULK_FILES = ("default_cards", "oracle_cards", "unique_artwork", "all_cards")

_fetch = Command(
    "fetch",
    """Bring Forge's cards into your data folder.

    It needs git.
    """,
    option(
        "--revision NAME",
        "A commit, branch or tag. apnap is tested on the default.",
        default="71e328e8",
    ),
    option(
        "--repository URL",
        "Forge's git repository, or a copy of it.",
        default="https://github.com/Card-Forge/forge.git",
    ),
    examples=["apnap cards fetch", "apnap cards fetch --revision master"],
)

_show = Command(
    "show",
    """Print a card, and whether it is supported.

    It exits with 3 if the card is not.
    """,
    argument("NAME...", "words"),
    *options.CARDS,
    examples=["apnap cards show Lightning Bolt", "apnap cards show Spark Mage --cards mine.json"],
)

_coverage = Command(
    "coverage",
    """Count the supported cards of the pool, of sets or of decks.

    A card counts once, however many copies a deck has. The missing pieces are ranked by the cards
    that lack nothing else.
    """,
    options.DECKS,
    options.card_set(name="codes", multiple=True),
    option("--by-set", "Total every set."),
    option("--sideboards", "Count the decks' sideboards too."),
    options.limit("That is of missing pieces, which --json has in full.", default=20),
    options.JOBS,
    *options.CARDS,
    examples=["apnap cards coverage mine.dck", "apnap cards coverage --set M10 --limit 5"],
)

_export = Command(
    "export",
    "Write supported cards as card JSON, to start your own from.",
    argument("NAME...", "names"),
    options.output(),
    *options.CARDS,
    examples=["apnap cards export Shock -o mine.json"],
)

cards = Group("cards", "Fetch, look up and export cards.", _fetch, _show, _coverage, _export)

_sync = Command(
    "sync",
    """Download Scryfall's data if it is new, or import a file.

    FILE is JSON Lines or a JSON array, gzipped or not. If anything fails, the old data stays.
    """,
    argument("[FILE]", "file"),
    option(
        "--bulk NAME",
        f"Which of Scryfall's files to download: {', '.join(_BULK_FILES)}.",
        type=Choice(_BULK_FILES),
        default=_BULK_FILES[0],
    ),
    option(
        "--api URL",
        "Scryfall's API, or a mirror.",
        envvar="APNAP_SCRYFALL_API",
        default=_API,
        otherwise=f"APNAP_SCRYFALL_API, else {_API}",
    ),
    option("--prune", "Remove printings that FILE lacks, as a download does."),
    option("--force", "Import even if nothing has changed."),
    options.CATALOG,
    examples=["apnap catalog sync", "apnap catalog sync cards.jsonl.gz --prune"],
)

_search = Command(
    "search",
    """Find the cards that meet all the conditions.

    NAME is any words or parts of a name.
    """,
    argument("[NAME]...", "words"),
    option("--type WORDS", "Such as 'elf'.", name="types", multiple=True, otherwise="any"),
    option("--text PHRASE", "In the rules text.", name="texts", multiple=True, otherwise="any"),
    options.colors("A card has all these. C is none.", default=""),
    option("--identity WUBRG", "Its colour identity is within these.", default="", otherwise="any"),
    option("--cost COST", "It costs exactly this, such as 1RR.", default="", otherwise="any"),
    option("--mana-value RANGE", "Such as 3, 2-4 or '<=2'.", default="", otherwise="any"),
    options.game_format(
        "A card is legal or restricted there.", name="legal_in", default="", otherwise="any"
    ),
    options.card_set(name="set_code", default=""),
    option("--supported/--unsupported", "Only cards that the engine runs, or not.", default=None),
    option("--extras", "Also find tokens, emblems and art cards."),
    options.limit(default=50),
    options.CATALOG,
    *options.CARDS,
    examples=[
        "apnap catalog search bolt",
        "apnap catalog search --type instant --colors R --mana-value '<=1' --supported",
    ],
)

_status = Command(
    "status",
    "Say where the catalog is, what it holds and how old that is.",
    options.CATALOG,
    examples=["apnap catalog status"],
)

catalog = Group(
    "catalog", "Keep and search a local copy of Scryfall's card data.", _sync, _search, _status
)
