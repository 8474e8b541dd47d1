"""Running the command lines of the manual and of `--help`: their files, and small sizes."""

import json
import re
import shlex
from pathlib import Path

import click

import apnap
from apnap.api.deck import written_as
from apnap.cli.main import apnap as program
from support import scryfall

DOCS = Path(__file__).parents[2] / "docs"

# Examples that are only parsed, by what they need.
_NEEDS = {
    "the network": r"^cards fetch|^catalog sync$|--ray ",
    "someone to stop it": r"^serve",
    "Forge's cards": r"--set |^verify [A-Z]{3}\b|^deck random .*--format|random:format=",
    "Riftbound's cards": r"^riftbound deck",
    "many seconds": r"^rules$|^rules 6$|^rules --edition \S+ --cited-in",
}
_SMALL = {
    "--games": "1",
    "--candidates": "1",
    "--turn-limit": "3",
    "--no-mulligans": None,
}


def every_command(command=program, path=()):
    """Each path, such as ("deck", "check"), with its command. Groups are among them."""
    yield path, command
    for name, inner in getattr(command, "commands", {}).items():
        yield from every_command(inner, (*path, name))


def flags_of(command):
    options = [each for each in command.params if isinstance(each, click.Option)]
    return {flag: each for each in options for flag in (*each.opts, *each.secondary_opts)}


def arguments_in(line):
    """What a shell would give apnap in this line, or None if the line does not call it."""
    found = re.search(r"(?:^|\| |\) |bin/)apnap(?: (.*))?$", line)
    return found and shlex.split(found[1] or "", comments=True)


def command_in(arguments):
    """The command that they name, and the rest of them."""
    command, rest = program, list(arguments)
    while isinstance(command, click.Group) and rest and not rest[0].startswith("-"):
        command = command.commands[rest.pop(0)]
    return command, rest


def can_run(arguments):
    return not any(re.search(pattern, " ".join(arguments)) for pattern in _NEEDS.values())


def made_small(arguments):
    """With its patterns expanded. Of an option that is given twice, the last counts."""
    command, _ = command_in(arguments)
    small = []
    for each in arguments:
        files = sorted(map(str, Path().glob(each))) if "/*" in each else [each]
        small += [re.sub(r"^mcts.*", "mcts:iterations=4,worlds=1", file) for file in files]
    plays_many = "--games" in flags_of(command) and "--compile" not in arguments
    for flag, value in _SMALL.items():
        if plays_many and flag in flags_of(command):
            small += filter(None, [flag, value])
    return small + ["--seconds", "0"] * (command.name == "bench")


def statuses_of(arguments):
    """`play` may be left at a choice, and Riftbound's example of a log has a rule error."""
    command = " ".join(arguments)
    return {0, 4} if command.startswith("play") else {int(command.startswith("riftbound review"))}


def block_of(page, language, holding=""):
    blocks = re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)
    return next(block for block in blocks if holding in block)


def write_stand_ins(folder):
    """The files that examples name. Those that the manual shows are taken from it."""
    cards = apnap.Cards.starter()
    burn = apnap.Deck.load("red_burn", cards)
    mine = apnap.Deck(burn.main | {"Shock": 2, "Sol Ring": 1, "Lava Spike": 1}, cards)
    listed = written_as(mine, "text").text
    decks = "mine theirs a b c d burn bolt control more_ramp meta/a meta/b meta/c"
    rules = "These rules are effective as of May 1, 2020.\n\n100.1. One.\n\n100.2. Two.\n"
    own_cards = block_of("cards.md", "json")
    files = {f"{name}.dck": listed for name in decks.split()} | {
        "burn.dek": listed,
        "sparks.txt": "20 Mountain\n40 Spark Mage\n",
        "binder.csv": "Count,Name\n" + "".join(f"4,{json.dumps(n)}\n" for n in cards.names()),
        "mine.json": own_cards,
        "my-cards/mine.json": own_cards,
        "my_agent.py": block_of("api.md", "python", "class Sampler"),
        "position.pzl": block_of("positions.md", "ini"),
        "upkeep.pzl": "activephase=upkeep\np0hand=Divination\np0battlefield=3x Island\n",
        "lions.pzl": block_of("solve.md", "ini"),
        "puzzle.pzl": block_of("solve.md", "ini"),
        "case.pzl": block_of("proof.md", "ini"),
        "open.jsonl": block_of("proof.md", "json"),
        "CR.txt": rules,
        "CR-next.txt": rules.replace("100.2", "100.3"),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    for name in ("cards.jsonl.gz", "default-cards-20260731210300.jsonl.gz"):
        scryfall.write_bulk(folder / name, [scryfall.card_object("Zap Bolt")])
    (folder / "beats").mkdir()
    (folder / "beats/seed-0-game-0.json").write_bytes(
        (DOCS.parent / "tests/beat/replay_v1.json").read_bytes()
    )
    game = apnap.Game([burn, burn], 1, first_player=0, mulligans=False, turn_limit=2)
    game.playout(1)
    game.save(folder / "game.json")
