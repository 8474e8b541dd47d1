"""Executable cases: those that encode the rules, and the tests in packs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from apnap.core.errors import Error, Illegal, InvalidInput, Unsupported
from apnap.core.files import read_text
from apnap.riftbound.cards.library import Entry, Library
from apnap.riftbound.decks.construction import problems_of
from apnap.riftbound.decks.lists import parse_deck
from apnap.riftbound.kernel.game import Game
from apnap.riftbound.kernel.model import Form
from apnap.riftbound.lines import DATA, Line, read_lines
from apnap.riftbound.scripts.positions import Script, follow, read_step, verb_of


@dataclass(frozen=True)
class Case:
    """A near miss shows what a rule forbids or does not do, next to a case of what it allows."""

    heading: Line
    title: str
    rules: tuple[str, ...]
    lines: tuple[Line, ...]
    is_near_miss: bool = False


@dataclass(frozen=True)
class Result:
    status: str
    reason: str = ""


def read_cases(text: str, source: str) -> list[Case]:
    """The lines after `table` are shared by the cases that follow. `|` joins lines."""
    cases: list[Case] = []
    table: list[Line] = []
    is_table = False
    for line in read_lines(text, source, "cases"):
        if line.text == "table":
            table, is_table = [], True
        elif found := re.fullmatch(r"(case|near miss) ([0-9a-z., ]+): (.+)", line.text):
            rules = tuple(found[2].replace(",", " ").split())
            cases.append(Case(line, found[3], rules, tuple(table), found[1] != "case"))
            is_table = False
        elif is_table:
            table += _split(line)
        elif cases:
            cases[-1] = replace(cases[-1], lines=(*cases[-1].lines, *_split(line)))
        else:
            line.fail("expected `table`, `case CLAUSES: TITLE` or `near miss CLAUSES: TITLE`")
    for case in cases:
        if not any(verb_of(each.text) in ("expect", "refuse") for each in case.lines):
            case.heading.fail("a case needs an `expect` or a `refuse`")
    return cases


def shipped_cases() -> list[Case]:
    paths = sorted((DATA / "cases").glob("*.txt"))
    return [case for path in paths for case in read_cases(read_text(path), path.name)]


def _split(line: Line) -> list[Line]:
    return [replace(line, text=each.strip()) for each in line.text.split("|") if each.strip()]


def run_case(case: Case, library: Library) -> Result:
    line = case.heading
    try:
        if any(verb_of(each.text) == "deck" for each in case.lines):
            return _run_deck_case(case, library)
        script = Script.of(case.lines, library, line.source)
        game = script.start
        for line in script.steps:
            if verb_of(line.text) == "refuse":
                _expect_refusal(game, line.text)
            else:
                game = follow(game, line.text, [])
    except Error as error:
        status = "unsupported" if isinstance(error, Unsupported) else "failed"
        return Result(status, f"{line.where}: {line.text}: {error}")
    return Result("passed")


def _run_deck_case(case: Case, library: Library) -> Result:
    """`deck LINE` is a line of a list. `refuse CLAUSE: deck` is its only fault, or it has none."""
    listed = [each.text.partition(" ")[2] for each in case.lines if verb_of(each.text) == "deck"]
    wanted = {each.text.split()[1][:-1] for each in case.lines if verb_of(each.text) == "refuse"}
    deck = parse_deck("\n".join(listed), case.heading.where)
    found = {each.rule for each in problems_of(deck, library, is_tournament=False)}
    reason = f"{case.heading.where}: the deck breaks {', '.join(sorted(found)) or 'no rule'}"
    return Result("passed") if found == wanted else Result("failed", reason)


def _expect_refusal(game: Game, text: str) -> None:
    """`refuse CLAUSE: STEP` wants the step to be illegal by that clause."""
    head, _, step = text.partition(":")
    try:
        game.judge(*read_step(game, step))
    except Illegal as refusal:
        if head.partition(" ")[2] not in refusal.rules:
            raise InvalidInput(f"it is refused by {', '.join(refusal.rules)}: {refusal}") from None
    else:
        raise InvalidInput("it is allowed")


# Where a pack's tests start. A test's own line for a zone adds to it, or with `=` replaces it.
_BENCH = (
    "A pool: 20 energy; 6 any",
    "B pool: 20 energy; 6 any",
    "A base: Squire",
    "A at Left: Knight",
    "B base: Giant",
    "B at Right: Guard",
    "A deck: Spark; Squire; Rally; Knight; Lantern; Spark",
    "B deck: 6x Squire",
)
_HOMES = {"legend": "A legend: it", "battlefield": "battlefields: it; Right"}


def card_case(entry: Entry, test: Line) -> Case:
    """`STEPS => EXPECTATIONS`, where `it` is the card. Choices and `=>` resolve the chain first."""
    card = entry.facts
    before, _, after = test.text.partition("=>")
    parts = [each.strip() for each in before.split("|") if each.strip()]
    own = [each for each in parts if re.match(r"(?!refuse|expect|know)[\w ]+:", each)]
    steps = [each for each in parts if each not in own]
    if not any(re.search(r"\bit\b", each) for each in own):
        own.append(_HOMES.get(card.kind, "A hand: it"))
    replaced = [each.partition(":")[0] + ":" for each in own if ": =" in each]
    bench = [each for each in _BENCH if not each.startswith(tuple(replaced))]
    board = [*bench, *(each.replace(": =", ":") for each in own)]
    if "battlefields: it; Right" in board:
        board = [each.replace("at Left", "at it") for each in board]
    texts = [*board, *_resolving(steps), "resolve"]
    texts += [f"expect {each}" for each in after.split("|") if each.strip()]
    name = card.name.replace("\\", "")
    lines = [replace(test, text=re.sub(r"\bit\b", name, each)) for each in texts]
    if not any(verb_of(each.text) in ("expect", "refuse") for each in lines):
        test.fail("a test needs an expectation after `=>`, or a `refuse`")
    return Case(test, card.name, (), tuple(lines))


def _resolving(steps: Sequence[str]) -> Iterator[str]:
    for step in steps:
        yield from ("resolve", step) if verb_of(step) == "choose" else (step,)


def check_card(entry: Entry, library: Library) -> list[Result]:
    """A printed card's tests. Its keywords are checked against the text, as their test."""
    assert entry.behaviour is not None
    clauses = entry.behaviour.clauses
    results = [run_case(card_case(entry, test), library) for each in clauses for test in each.tests]
    modelled = {(each.keyword, each.amount) for each in entry.card.having(Form.KEYWORD)}
    if entry.printed and not entry.card.gaps and (modelled or entry.printed.keywords):
        differing = sorted(name for name, _ in modelled ^ entry.printed.keywords)
        reason = f"{entry.behaviour.line.where}: the card's text differs in {', '.join(differing)}"
        results.append(Result("failed", reason) if differing else Result("passed"))
    return results
