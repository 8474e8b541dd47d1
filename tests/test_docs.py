"""The manual's code runs, its command lines are real, and its links lead somewhere."""

import doctest
import re
import shutil
from contextlib import suppress
from pathlib import Path

import click
import pytest

import apnap
from support import examples

ROOT = Path(__file__).parents[1]
PAGES = {
    page.name: page.read_text(encoding="utf-8")
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
}
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```", re.DOTALL | re.MULTILINE)
# Such as DECK, FILE.pzl or [CLAUSE], and not a set's code or a pair of colours.
PLACEHOLDER = re.compile(r"\[.*|[A-Z]|(DECK|FILE|TEXT|NAME|CODE|CARDS|MOVE|THAT|ID|RES)\b.*")


def blocks(text, *languages):
    return [code for language, code in BLOCK.findall(text) if language in languages]


def spans(text):
    return [" ".join(span.split()) for span in re.findall("`([^`]+)`", BLOCK.sub("", text))]


def shell_lines(text):
    """Each line for a shell, with the output that is shown for it."""
    for code in blocks(text, "sh"):
        yield from ((line, "") for line in code.splitlines())
    for code in blocks(text, "console"):
        for turn in re.split(r"(?m)^\$ ", code)[1:]:
            yield turn.partition("\n")[::2]


def calls(lines):
    return [(line, shown) for line, shown in lines if examples.arguments_in(line) is not None]


def is_whole(line):
    """Whether a mention in the text is an example, and not just a name or a pattern."""
    arguments = examples.arguments_in(line)
    return examples.command_in(arguments)[1] and not any(map(PLACEHOLDER.fullmatch, arguments))


MENTIONS = {
    name: [span for span in spans(text) if re.match(r"apnap [a-z-]+( |$)", span)]
    for name, text in PAGES.items()
}
EXAMPLES = {
    name: calls([*shell_lines(text), *((line, "") for line in MENTIONS[name] if is_whole(line))])
    for name, text in PAGES.items()
} | {
    " ".join([*path, "--help"]): [(line, "") for line in command.examples]
    for path, command in examples.every_command()
    if not (path and isinstance(command, click.Group))  # A group repeats those of its commands.
}


def parse(arguments):
    command, rest = examples.command_in(arguments)
    with suppress(click.exceptions.Exit):  # as for --help
        command.make_context(command.name, rest)


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand-ins")
    examples.write_stand_ins(folder)
    return folder


@pytest.mark.parametrize("source", [source for source, lines in EXAMPLES.items() if lines])
def test_the_command_lines_run(run, stand_ins, tmp_path, monkeypatch, source):
    shutil.copytree(stand_ins, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("APNAP_DATA", str(tmp_path))
    if "catalog" in source:
        run("catalog", "sync", "cards.jsonl.gz")
    for line, shown in EXAMPLES[source]:
        arguments = examples.arguments_in(line)
        parse(arguments)
        if not examples.can_run(arguments):
            continue
        echoed = re.match(r"echo (.*?) \|", line)
        typed = echoed[1] if echoed else "20 Mountain\n40 Shock\n" * ("-" in arguments)
        answer = run(*examples.made_small(arguments), typed=typed)
        statuses = {1} if shown.startswith("illegal") else examples.statuses_of(arguments)
        assert answer.status in statuses, f"{line}\n{answer.out}{answer.err}"
        if shown and arguments[0] in ("may", "solve", "riftbound"):  # The rest show real sizes.
            checker = doctest.OutputChecker()
            assert checker.check_output(shown, answer.out, doctest.ELLIPSIS), answer.out


def test_most_command_lines_are_run_and_not_only_parsed():
    lines = [examples.arguments_in(line) for each in EXAMPLES.values() for line, _ in each]
    assert len(lines) > 100
    assert sum(map(examples.can_run, lines)) > 0.8 * len(lines)


def test_the_command_lines_for_riftbound_decks_run(run, riftbound_data, monkeypatch):
    monkeypatch.setenv("APNAP_RIFTBOUND", str(riftbound_data))
    shutil.copy(next(riftbound_data.glob("cards*.json")), "cards.json")
    shutil.copy(next(riftbound_data.glob("banlist*.json")), "banlist.json")
    lists = sorted(riftbound_data.glob("decks/*"))
    shutil.copy(next(each for each in lists if b"Seat of Power" in each.read_bytes()), "deck.txt")
    lines = {line for each in EXAMPLES.values() for line, _ in each if "riftbound deck" in line}
    assert len(lines) == 2
    for line in lines:
        answer = run(*examples.arguments_in(line), "--json")
        assert "swaps" in answer.result, answer.out


def test_commands_that_the_text_mentions_are_real():
    for line in {line for lines in MENTIONS.values() for line in lines}:
        arguments = examples.arguments_in(line)
        with suppress(click.MissingParameter, click.exceptions.NoArgsIsHelpError):
            parse(["1" if PLACEHOLDER.fullmatch(each) else each for each in arguments])


def test_flags_that_the_text_mentions_are_real():
    real = {flag for _, command in examples.every_command() for flag in examples.flags_of(command)}
    for folder in ("scripts", "benchmarks", "examples"):
        for script in (ROOT / folder).glob("*.py"):
            real |= set(re.findall(r'"(--[a-z-]+)"', script.read_text(encoding="utf-8")))
    mentioned = {
        (name, span.split()[0])
        for name, text in PAGES.items()
        for span in spans(text)
        if re.match("--[a-z]", span)
    }
    assert {(name, flag) for name, flag in mentioned if flag not in {*real, "--help"}} == set()


def test_the_table_of_commands_has_them_all():
    listed = spans(PAGES["command-line.md"].partition("\n\n`--help`")[0])
    commands = [
        path for path, each in examples.every_command() if not isinstance(each, click.Group)
    ]
    assert sorted(listed) == sorted(map(" ".join, commands))


def test_the_readmes_python_runs():
    result = doctest.testfile(str(ROOT / "README.md"), module_relative=False)
    assert result.attempted > 0
    assert result.failed == 0


# The blocks of mechanics.md are fragments, and tests/learn/test_example.py runs learning.md's.
@pytest.mark.parametrize(
    "name",
    [
        name
        for name, text in PAGES.items()
        if blocks(text, "python") and name not in ("mechanics.md", "learning.md")
    ],
)
def test_the_python_runs(run, name):
    if name == "selfplay.md":
        assert run("selfplay", "--games", 1, "--agent", "first", "-o", "games").status == 0
    deck = apnap.Deck.load("red_burn")
    names = {"apnap": apnap, "game": apnap.Game([deck, deck], 1)} if name == "saves.md" else {}
    for code in blocks(PAGES[name], "python"):
        exec(compile(code, name, "exec"), names)
    if name == "search.md":  # Its last block only makes an agent.
        assert names["agent"].analyse(names["game"]).nodes == 200


def anchors(text):
    headings = re.findall(r"(?m)^#+ (.*)", BLOCK.sub("", text))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_links_lead_to_a_file_and_a_heading():
    known, broken = {name: anchors(text) for name, text in PAGES.items()}, []
    for name, text in PAGES.items():
        folder = ROOT if name == "README.md" else ROOT / "docs"
        for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            path = folder / (target or name)
            if not path.exists() or (anchor and anchor not in known[path.name]):
                broken.append(f"{name}: {target}#{anchor}")
    assert broken == []


def test_the_walk_through_the_code_names_what_is_there():
    page = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    places = re.findall(r"`([\w/]+\.py)` `(\w+)`", page)
    assert len(places) > 15
    for path, name in places:
        source = (ROOT / "src/apnap" / path).read_text(encoding="utf-8")
        assert re.search(rf"(def|class) {name}\b", source), f"{path} has no {name}"
