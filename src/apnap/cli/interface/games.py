"""The commands that play games of Magic."""

from click import FloatRange, IntRange

from apnap.cli.interface import options
from apnap.cli.interface.declaring import Command, argument, option

_MOST_GAMES = 1_000_000_000

play = Command(
    "play",
    """Play a game in the terminal, or pipe the choices in.

    A DECK is a file, a link or a starter's name. When piped input runs out, the answer is
    decision_required, with the position and the options.
    """,
    options.DECKS,
    options.state("It may be a .pzl file, a save or a replay."),
    *options.seats("It is human, or an agent such as mcts.", "human", "heuristic; see --hot-seat"),
    option("--hot-seat", "People play every seat not given to an agent, as they do with --state."),
    options.seed(default=None, otherwise="a fresh one in a terminal, else 0"),
    option("--first-player SEAT", "Who starts.", type=int, otherwise="a random seat chooses"),
    options.NO_MULLIGANS,
    option("--stops auto|all", "With all, priority is never passed for you.", default="auto"),
    option("--mana auto|ask|manual", "How the sources of mana are picked.", default="auto"),
    options.save("It holds the game as it stands when play stops."),
    *options.CARDS,
    examples=[
        "apnap play",
        "apnap play mine.dck red_burn --p1 mcts --save game.json",
        "echo 1 | apnap play --state position.pzl --json",
    ],
)

sim = Command(
    "sim",
    """Play many games between agents.

    A DECK is a file, a link or a starter's name. One deck plays itself, and three or more play a
    round robin. Each deal is played from both seats.
    """,
    options.DECKS,
    options.games("Each match has so many.", type=IntRange(1, _MOST_GAMES), default=100),
    options.agent(
        "Two or more meet each other, in mirrors on each deck.",
        name="agents",
        multiple=True,
        otherwise="heuristic",
    ),
    *options.seats("It is an agent, such as mcts:iterations=500.", *["that of --agent"] * 2),
    option("--field", "Only the first deck, or agent, meets the others."),
    option("--free-for-all", "All the decks sit at one table."),
    option("--csv FILE", "Write the standings and the matrix."),
    option("--plot FILE", "Draw the standings and the matrix, as .png, .svg or .pdf."),
    options.replays("Every game is saved, and a loss of each side is named for review."),
    options.NO_MULLIGANS,
    options.TURN_LIMIT,
    options.seed(),
    options.JOBS,
    options.RAY,
    *options.CARDS,
    examples=[
        "apnap sim mine.dck red_burn --games 1000",
        "apnap sim red_burn --p0 my_agent:Sampler --p1 mcts --games 10 --replays games",
        "apnap sim meta/*.dck --csv meta.csv",
    ],
)

selfplay = Command(
    "selfplay",
    """Record an agent's games against itself, for training.

    A DECK is a file, a link or a starter's name. One deck plays itself. Of more, every two meet in
    turn. Run the same command again to resume.
    """,
    options.DECKS,
    options.output(
        "It is a folder of shards.", default="apnap-selfplay", otherwise="", callback=None
    ),
    options.games("Those in the folder count.", type=IntRange(1, _MOST_GAMES), default=100),
    options.agent(default="mcts:iterations=200,temperature=1,noise=0.25"),
    option(
        "--shard-games N",
        "Games in a file, which one worker plays.",
        type=IntRange(1, 10_000),
        default=20,
    ),
    options.NO_MULLIGANS,
    options.TURN_LIMIT,
    options.seed(),
    options.JOBS,
    options.RAY,
    *options.CARDS,
    examples=["apnap selfplay red_burn --agent heuristic --games 1000 -o shards"],
)

review = Command(
    "review",
    """Judge one seat's choices in a finished game.

    FILE is a replay or a save. Each choice is judged on what that seat knew then.
    """,
    argument("FILE", "path"),
    option("--seat SEAT", "Whose choices to judge.", default=0),
    option(
        "--effort N",
        "Multiplies the worlds that are searched, and the time.",
        type=IntRange(1, 100),
        default=1,
    ),
    options.opponents("The seat knew only that it faced one of these.", otherwise="the true one"),
    options.seed(),
    *options.CARDS,
    examples=["apnap review game.json", "apnap review game.json --seat 1 --opponent meta"],
)

solve = Command(
    "solve",
    """Find a forced win in a puzzle.

    It looks for a win for the first player of a .pzl FILE, within its turns and against every
    reply. The status is win, no_win or timeout. Several files, or a folder, give one for each.
    """,
    argument("FILE...", "paths"),
    options.seconds(
        "That is for each puzzle.",
        type=FloatRange(0, min_open=True),
        otherwise="60, or no limit with --nodes",
    ),
    options.nodes(
        "Unlike a time, it gives the same answer on any machine.",
        type=IntRange(1, 10**15),
        otherwise="no limit",
    ),
    options.seed(),
    options.JOBS,
    *options.CARDS,
    examples=["apnap solve puzzle.pzl", "apnap solve puzzle.pzl --nodes 100000 --json"],
)

goldfish = Command(
    "goldfish",
    """Find how often a deck can do something by a turn.

    It plays DECK against an opponent who does nothing. A game succeeds if one line of play meets
    all the properties.
    """,
    argument("[DECK]", "given"),
    option(
        "-p --property TEXT",
        "What to do, such as 'by turn 4: at least 4 lands in play'.",
        name="texts",
        multiple=True,
    ),
    option("--properties FILE", "A file of properties.", name="files", multiple=True),
    options.games(type=IntRange(1, 100_000_000), default=1000),
    option("--versus DECK", "A second version, to compare on the same seeds."),
    option("--mulligans N", "Take so many, or with --keep at most so many.", default=0),
    option("--keep MIN-MAX", "Keep a hand with so many lands, such as 2-5.", otherwise="any"),
    option("--draw", "Be on the draw, not on the play.", name="on_the_draw"),
    option(
        "--hand CARDS", "Cards in every opening hand, such as '2 Forest; Sol Ring'.", multiple=True
    ),
    options.state("It is a .pzl file.", name="position"),
    option("--blanks", "Play cards that are not modelled as blanks."),
    option("--instant-speed", "Also act at other times than a sorcery can."),
    option(
        "--mode best-first|exhaustive", "An exhaustive search never prunes.", default="best-first"
    ),
    options.nodes("That is for each game.", type=int, otherwise="300 on average"),
    option("--worlds N", "How many shuffles the pilot imagines.", default=6),
    option("--no-pilot", 'Report only "possible", which is quicker.'),
    options.MODEL,
    option("--compile FILE", "Only write the properties' code, for review.", name="compiled"),
    options.save("It is JSON, with some search trees."),
    option("--show FILE", "Only report a run that was saved."),
    options.seed(),
    options.JOBS,
    options.RAY,
    *options.CARDS,
    examples=[
        'apnap goldfish red_green_commander -p "Commander cast by turn 4"',
        'apnap goldfish mine.dck -p "4 lands by T4" --keep 2-5 --mulligans 2 --draw',
    ],
)

bench = Command(
    "bench",
    """Measure the engine's speed.

    It plays random games on one core, and counts CPU time. A DECK is a file, a link or a starter's
    name. One deck plays itself.
    """,
    options.DECKS,
    options.seconds("That is for each measure.", type=FloatRange(0, 3600), default=2),
    options.games("The signature covers them.", type=IntRange(1, 1_000_000), default=100),
    *options.CARDS,
    examples=["apnap bench", "apnap bench red_burn --seconds 1 --json"],
)

serve = Command(
    "serve",
    """Open the workbench in a browser.

    It runs until Ctrl-C, and prints its verdict once it is up. What you make is kept in the
    catalog's database.
    """,
    option("--port N", "The port. 0 takes a free one.", type=IntRange(0, 65535), default=8642),
    option("--host ADDRESS", "Any but this machine's own needs a token.", default="127.0.0.1"),
    option(
        "--token SECRET",
        "What a browser must know.",
        envvar="APNAP_TOKEN",
        otherwise="APNAP_TOKEN, else none",
    ),
    option(
        "--allow-host NAME",
        "Another name by which it is reached, as behind a proxy.",
        name="names",
        multiple=True,
    ),
    option("--no-open", "Do not open a browser."),
    option("--api-only", "Start even if the browser client was not built."),
    options.MODEL,
    options.JOBS,
    options.CATALOG,
    *options.CARDS,
    examples=["apnap serve", "apnap serve --port 0 --api-only --json"],
)
