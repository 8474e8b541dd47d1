"""Flags, help, errors, progress bars and JSON look the same in every command."""

import inspect
import re
import subprocess
import sys
from collections import defaultdict
from importlib import import_module

import click
import pytest

from apnap.api.origins import STOPS
from apnap.beat.styles import STYLES
from apnap.core.jobs import MAX_WORKERS, usable_cores
from apnap.decks import statistics
from apnap.decks.building.profile import KEYS
from apnap.decks.legality.formats import FORMATS
from apnap.decks.legality.lists import SOURCES
from apnap.decks.swapping import advice
from apnap.engine.state.settings import DEFAULT_TURN_LIMIT, MANA_MODE_NAMES, MOST_PLAYERS
from apnap.formats.decklists.forms import FORMS
from apnap.formats.forge import fetch
from apnap.goldfish import trials
from apnap.goldfish.runs import entry
from apnap.proof.fuzzing.verifying import DEFAULT_GAMES
from apnap.proof.scenarios.search import DEFAULT_BUDGET
from apnap.proof.solving.solving import MOST_NODES
from apnap.riftbound.decks import bans
from apnap.server.access import LOOPBACK
from support import examples
from support.examples import flags_of

ALL = {" ".join(path): command for path, command in examples.every_command()}
COMMANDS = {path: each for path, each in ALL.items() if not isinstance(each, click.Group)}


def option(usage):
    path, _, flag = usage.rpartition(" ")
    return flags_of(COMMANDS[path])[flag]


def test_a_flag_is_spelled_and_explained_alike_wherever_it_is():
    looks = defaultdict(set)
    for command in COMMANDS.values():
        for flag, each in flags_of(command).items():
            looks[flag].add((*each.opts, each.metavar, each.help.partition(".")[0]))
    assert {flag: ways for flag, ways in looks.items() if len(ways) > 1} == {}
    assert [flag for flag, ((*spellings, _, _),) in looks.items() if len(spellings) > 1] == [
        *("-p", "--property", "-o", "--output")
    ]


@pytest.mark.parametrize("flag", ["--jobs", "--seed", "--first", "--forge", "--turn-limit"])
def test_a_flag_has_one_default(flag):
    fresh = ("play", "deck random") * (flag == "--seed")
    having = [path for path in COMMANDS if flag in flags_of(COMMANDS[path]) and path not in fresh]
    assert len(having) > 1
    assert len({option(f"{path} {flag}").help.partition("[default:")[2] for path in having}) == 1


@pytest.mark.parametrize(
    ("variable", "given", "jobs"), [("", [], 0), ("3", [], 3), ("3", ["5"], 5)]
)
def test_jobs_are_one_a_core_unless_set(monkeypatch, variable, given, jobs):
    monkeypatch.setenv("APNAP_JOBS", variable)
    context = COMMANDS["sim"].make_context("sim", [f"--jobs={each}" for each in given])
    assert context.params["jobs"] == (jobs or usable_cores())


@pytest.mark.parametrize("path", ALL)
def test_help_has_examples_and_explains_every_option(run, path):
    answer = run(*path.split(), "--help")
    text, _, shown = answer.out.partition("\nExamples:\n")
    assert (answer.status, f"apnap {path}" in shown) == (0, True)
    for flag, each in flags_of(ALL[path]).items():
        assert each.hidden or flag in text
        assert re.fullmatch(r"[A-Z].*\." + r" \[default: .+\]" * (not each.is_flag), each.help)


def test_no_help_loads_the_engine_or_a_library():
    program = f"""
import contextlib, io, sys
before = set(sys.modules)
from apnap.cli.main import main
for path in {list(ALL)}:
    with contextlib.suppress(SystemExit), contextlib.redirect_stdout(io.StringIO()):
        main([*path.split(), "--help"])
print(*set(sys.modules) - before)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    outside = {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names
    assert outside - {"colorama"} == {"apnap", "click"}
    assert {name.split(".")[1] for name in loaded if name.startswith("apnap.")} == {"cli", "core"}


@pytest.mark.parametrize("path", COMMANDS)
def test_no_option_is_accepted_and_ignored(path):
    module = import_module(".".join(["apnap.cli", *path.split()]))
    specs = [
        inspect.getfullargspec(getattr(module, n)) for n in ("run", "render") if n in vars(module)
    ]
    taken = {name for spec in specs for name in spec.args}
    offered = {each.name for each in COMMANDS[path].params}
    for_the_pool = {"forge", "card_files", "card_file", "errata", "packs"}
    assert taken - {"verdict", "cards", "library"} <= offered
    assert bool(taken & {"cards", "library"}) == bool(offered & for_the_pool)
    assert specs[0].varkw or offered - for_the_pool - {"as_json"} <= taken


def test_what_the_options_restate_is_true():
    defaults = {
        "sim --turn-limit": DEFAULT_TURN_LIMIT,
        "goldfish --mode": trials.Effort.mode,
        "goldfish --worlds": trials.Effort.worlds,
        "serve --host": LOOPBACK,
        "cards fetch --revision": fetch.TESTED_REVISION,
        "cards fetch --repository": fetch.REPOSITORY,
        "deck swap --games": advice.GAMES,
        "deck swap --candidates": advice.CANDIDATES,
        "check --budget": DEFAULT_BUDGET,
        "verify --games": DEFAULT_GAMES,
    }
    limits = {
        "sim --jobs": MAX_WORKERS,
        "solve --nodes": MOST_NODES,
        "goldfish --games": entry.MOST_GAMES,
        "deck stats --turns": statistics.MOST_TURNS,
        "deck swap --games": advice.MOST_GAMES,
        "deck swap --candidates": advice.MOST_CANDIDATES,
    }
    choices = {
        "play --stops": STOPS,
        "play --mana": MANA_MODE_NAMES,
        "goldfish --mode": trials.MODES,
        "deck check --lists": SOURCES,
        "beat sim --p0": tuple(STYLES),
        "riftbound deck check --format": bans.MODES,
    }
    named = {
        "deck check --format": FORMATS,
        "deck convert --to": FORMS,
        "deck random --profile": KEYS,
        "goldfish --nodes": [str(trials.NODES_A_GAME)],
    }
    assert {usage: option(usage).default for usage in defaults} == defaults
    assert {usage: option(usage).type.max for usage in limits} == limits
    assert {usage: option(usage).type.choices for usage in choices} == choices
    assert [w for usage, words in named.items() for w in words if w not in option(usage).help] == []
    assert sum(bool(re.match(r"--p\d", f)) for f in flags_of(COMMANDS["sim"])) == MOST_PLAYERS


@pytest.mark.parametrize("path", [path for path in COMMANDS if path != "may"])
def test_a_mistake_reads_alike(run, path):
    plain, as_json = (run(*path.split(), "--no-such", *more) for more in ([], ["--json"]))
    assert (plain.status, as_json.status, plain.out, as_json.err) == (2, 2, "", "")
    assert plain.err == f"apnap: invalid input: {as_json.verdict['reason']}\n"
    assert f"apnap {path} --help" in plain.err


def entries(value):
    """Every key and value, at any depth."""
    if isinstance(value, dict):
        yield from value.items()
        value = list(value.values())
    for inner in value if isinstance(value, list) else ():
        yield from entries(inner)


RUNNABLE = {
    path: runnable[0]
    for path, command in COMMANDS.items()
    if (runnable := [*filter(examples.can_run, map(examples.arguments_in, command.examples))])
} | {"beat coverage": ["beat", "coverage"]}


@pytest.mark.parametrize("path", RUNNABLE)
def test_a_verdict_and_a_bar_look_alike(run, tmp_path, monkeypatch, path):
    examples.write_stand_ins(tmp_path)
    monkeypatch.setenv("APNAP_DATA", str(tmp_path))
    if path in ("catalog search", "catalog status"):
        run("catalog", "sync", "cards.jsonl.gz")
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    answer, flags = run(*examples.made_small(RUNNABLE[path]), "--json"), flags_of(COMMANDS[path])

    assert list(answer.verdict) == ["outcome", "reason", "rules", "limits", "result"]
    assert answer.status in examples.statuses_of(RUNNABLE[path])
    assert all(re.fullmatch("[a-z_]+", key) for key in answer.result | answer.verdict["limits"])
    assert ("card_data" in answer.verdict["limits"]) >= ("--forge" in flags)
    assert isinstance(answer.result.get("seed"), int) == ("--seed" in flags)
    for key, value in entries(answer.result):
        if key in ("rate", "win_rate", "share", "score", "probability", "win_chance"):
            assert value is None or 0 <= value <= 1, key
        elif key.endswith("interval"):
            low, high = value
            assert low <= high if key == "rating_interval" else -1 <= low <= high <= 1
    is_long = "--jobs" in flags or path in ("review", "bench", "catalog sync")
    assert bool(re.search(r"[A-Z][a-z]+ing.*━.*[\d.]+/[\d.?]+", answer.err)) == is_long
