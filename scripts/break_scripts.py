"""Check that the translator reads no parameter only to drop it.

APNAP_FORGE=path/to/res python scripts/break_scripts.py [--feature GLOB]... [--card NAME]...

Each parameter, variable and keyword's number in a supported card or its tokens is given other
values, and removed. It passes if another value gives another card: then its removal does so too, or
it restates a default. It also passes if other values are refused, and its removal changes the card
or refuses it. What is left must be listed in break_scripts.toml, with the reason why it cannot
matter there. In a run of everything, an entry there that explains nothing fails too.

A script that the translator corrects from its card's text is varied as corrected.

Lines with the same keys share one trial of each parameter and value, unless --every is given.
"""

import argparse
import functools
import re
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

import apnap
from apnap.api.coverage import unsupported_among
from apnap.core.jobs import run_jobs, usable_cores
from apnap.formats.card_json.encoding import encode_card
from apnap.formats.forge.library import ForgeLibrary
from apnap.formats.forge.script import parse_parameters
from apnap.formats.forge.translate import ignored
from apnap.formats.forge.translate.card import Translator

REASONS = Path(__file__).with_suffix(".toml")
USUAL_VALUES = 3
LINE = re.compile(r"([ATSR]:|SVar:([^:]+):)(.*)")
PARAMETER = re.compile(r"(?:^|\|)\s*(\w+)\$\s*([^|]*?)\s*(?=\||$)")
HEADS = ("SP", "AB", "DB", "ST", "Mode", "Event")
PROSE = re.compile(r"[a-z] [a-z]|CARDNAME|\.$|Description\$")
NUMBER = re.compile(r"(?<![\w+/{-])\d+\b|(?<=[A-Z]{2})\d+\b")
# Values that can stand in for one another, for a parameter that every script writes alike.
ZONES = ("Graveyard", "Battlefield", "Hand", "Exile", "Library", "Command", "Stack", "All")
PARTIES = ("Opponent", "You", "Player", "Valid Creature", "Self", "Creature", "Creature.Red")
COMPARISONS = ("GE2", "EQ0")


class Parameter(NamedTuple):
    feature: str  # such as `DealDamage.NumDmg`, `K.Equip` or `SVar.X`
    value: str
    context: tuple[str, ...]  # the keys of its line, or all of a keyword's line
    span: tuple[int, int]  # of the value in the script
    whole: tuple[int, int]  # what goes when it is removed


class Trial(NamedTuple):
    parameter: Parameter
    others: list[str]


class Entry(NamedTuple):
    """Why a feature cannot matter with some value. Both are glob patterns.

    With `sometimes`, the rest of the card decides that, so it must matter on some other card.
    """

    feature: str
    value: str
    reason: str
    sometimes: bool = False

    def explains(self, feature: str, value: str) -> bool:
        return fnmatchcase(feature, self.feature) and fnmatchcase(value, self.value)


def parameters_of(script: str) -> Iterator[Parameter]:
    hints = _only_for_hints(script)
    for row in re.finditer(r"\S.*\S", script):
        if row[0].startswith("K:"):
            yield from _keyword_numbers(row[0], row.start())
        elif (line := LINE.fullmatch(row[0])) and line[2] not in hints:
            start = row.start() + line.start(3)
            if any(key in HEADS for key, _ in parse_parameters(line[3])):
                yield from _line_parameters(line[3], start)
            else:
                span = (start, row.end())
                yield Parameter(f"SVar.{line[2]}", line[3], (), span, row.span())


def _line_parameters(text: str, start: int) -> Iterator[Parameter]:
    found = [each for each in PARAMETER.finditer(text) if not ignored.is_ignored_parameter(each[1])]
    head = next(each for each in found if each[1] in HEADS)
    keys = tuple(sorted(each[1] for each in found))
    for each in found:
        if each is not head:
            span, whole = ((start + each.start(n), start + each.end(n)) for n in (2, 0))
            yield Parameter(f"{head[2]}.{each[1]}", each[2], keys, span, whole)


def _keyword_numbers(text: str, start: int) -> Iterator[Parameter]:
    name = text.split(":")[1]
    for field in re.finditer(r"[^:]+", text):
        end = field.end()
        if field[0] != name and (shown := PROSE.search(field[0])):
            has_code = re.search(r"[<$]", field[0][: shown.start()])
            end = field.start() + (shown.start() if has_code else 0)
        for number in NUMBER.finditer(text, field.start(), end):
            span = (start + number.start(), start + number.end())
            yield Parameter(f"K.{name}", number[0], (text, str(number.start())), span, span)


def without_repeats(script: str) -> str:
    """What a script says twice alike would survive an edit to either place."""
    faces = []
    for face in script.split("\nALTERNATE"):
        rows: list[str] = []
        for row in face.split("\n"):
            if not (row.startswith("SVar:") and row in rows):
                is_line = LINE.fullmatch(row) is not None
                rows.append(" | ".join(dict.fromkeys(row.split(" | "))) if is_line else row)
        faces.append("\n".join(rows))
    return "\nALTERNATE".join(faces)


def _only_for_hints(script: str) -> set[str]:
    """The variables that are on the ignore list, or that nothing leads to but what is on it."""
    bodies = dict(re.findall(r"^SVar:([^:]+):(.*)$", script, re.MULTILINE))
    texts = re.findall(r"^(?:[ATSRK]|ManaCost|PT|Loyalty):(.*)$", script, re.MULTILINE)
    left = dict(bodies)
    while texts:
        parts = texts.pop().split("|")
        keys = [part.partition("$")[0].strip() for part in parts]
        kept = [
            a for a, key in zip(parts, keys, strict=True) if not ignored.is_ignored_parameter(key)
        ]
        words = set(re.findall(r"\w+", " ".join(kept)))
        words |= {re.sub(r"^(\w*[a-z_])?(LT|LE|EQ|NE|GE|GT)", "", word) for word in words}
        for name in words & left.keys() - ignored.SVARS:
            del left[name]
            texts += re.findall(rf"^SVar:{name}:(.*)$", script, re.MULTILINE)
    return {name for name, body in left.items() if name in ignored.SVARS or "|" not in body}


def other_values(parameter: Parameter, usual: Counter[str]) -> list[str]:
    value = parameter.value
    if parameter.feature.startswith("SVar."):
        return ["Number$17"]
    if value.lower() in ("true", "false"):
        return [str(value.lower() == "false")]
    if re.fullmatch(r"[+-]?\d+", value):
        return [str(number) for number in (int(value) + 1, int(value) + 2, int(value) - 1)]
    others = [each for each, _ in usual.most_common(USUAL_VALUES + 1)]
    if value.split(",")[0] in ZONES:
        others += ZONES
    elif re.fullmatch(r"(LT|LE|EQ|NE|GE|GT)\w+", value):
        others += COMPARISONS
    else:
        others += [*PARTIES, "2"]
    return [each for each in dict.fromkeys(others) if each != value]


def dropped_from(script: str, trials: Iterable[Trial], translator: Translator) -> list[Parameter]:
    def outcome(span: tuple[int, int], text: str) -> object:
        try:
            return encode_card(translator.card(script[: span[0]] + text + script[span[1] :]))
        except apnap.Unsupported:
            return None

    card = outcome((0, 0), "")

    def matters(parameter: Parameter, others: list[str]) -> bool:
        is_refused = False
        for value in others:
            other = outcome(parameter.span, value)
            if other not in (card, None):
                return True
            if other is None and not is_refused:
                if outcome(parameter.whole, "") != card:
                    return True
                is_refused = True
        return False

    return [] if card is None else [each.parameter for each in trials if not matters(*each)]


def trials_of(
    scripts: dict[str, str], is_wanted: Callable[[str, str], bool], every: bool
) -> dict[str, list[Trial]]:
    """By the script's name. `is_wanted` is asked of a name and a feature."""
    found = {name: list(parameters_of(script)) for name, script in scripts.items()}
    usual: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for parameter in (each for parameters in found.values() for each in parameters):
        usual[parameter.feature][parameter.value] += 1
    trials, seen = defaultdict(list), set()
    for name, parameters in found.items():
        for each in parameters:
            if is_wanted(name, each.feature) and (every or each[:3] not in seen):
                seen.add(each[:3])
                trials[name].append(Trial(each, other_values(each, usual[each.feature])))
    return trials


def entries_in(text: str) -> list[Entry]:
    """Each table has a `reason`, and under `values` the patterns of values for each feature."""
    return [
        Entry(feature, value, table["reason"], table.get("sometimes", False))
        for table in tomllib.loads(text).get("harmless", [])
        for feature, values in table["values"].items()
        for value in values
    ]


def findings(
    trials: dict[str, list[Trial]],
    dropped: dict[str, list[Parameter]],
    entries: list[Entry],
    is_whole: bool,
) -> list[str]:
    names: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for name, parameters in dropped.items():
        for each in parameters:
            names[each.feature, each.value].append(name)
    lines = [
        f"{feature} = {value} is dropped in {len(cards)}: {'; '.join(cards[:4])}"
        for (feature, value), cards in sorted(names.items())
        if not any(entry.explains(feature, value) for entry in entries)
    ]
    tried = Counter(trial.parameter[:2] for each in trials.values() for trial in each)
    for entry in entries if is_whole else []:
        explained = [each for each in names if entry.explains(*each)]
        if not explained:
            lines.append(f"the entry {entry.feature} = {entry.value} explains nothing")
        elif entry.sometimes and all(len(names[each]) == tried[each] for each in explained):
            lines.append(f"{entry.feature} = {entry.value} matters on no card")
    return lines


@functools.cache
def _forge() -> tuple[ForgeLibrary, Translator]:
    library = apnap.Cards.load().forge
    if library is None:
        sys.exit("APNAP_FORGE must name Forge's res folder")

    def script(name: str) -> str | None:
        return library.script(name) if library.find(name) else None

    return library, Translator(library.token_script, script)


def _scripts(is_wanted: Callable[[str, str], bool], jobs: int) -> dict[str, str]:
    """Those of cards and their tokens, less the wanted cards that are not supported."""
    library, translator = _forge()
    scripts = {name: without_repeats(library.script(name)) for name in library.names()}
    wanted = [
        name
        for name, script in scripts.items()
        if any(is_wanted(name, each.feature) for each in parameters_of(script))
    ]
    for name in unsupported_among(apnap.Cards.load(), wanted, jobs, lambda count: None):
        del scripts[name]
    for name in scripts.keys() & wanted:
        scripts[name] = without_repeats(translator.corrected(scripts[name]))
    lists = re.findall(r"TokenScript\$ ([\w,]+)", "\n".join(scripts.values()))
    stems = sorted({stem for each in lists for stem in each.split(",")})
    return scripts | {stem: without_repeats(library.token_script(stem) or "") for stem in stems}


def _run(job: tuple[str, list[Trial]]) -> list[Parameter]:
    return dropped_from(*job, _forge()[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--feature", action="append", help="only these, such as 'Dig.*'")
    parser.add_argument("--card", action="append", help="only this card, or token script")
    parser.add_argument("--every", action="store_true")
    parser.add_argument("--jobs", type=int, default=usable_cores())
    options = parser.parse_args()
    entries = entries_in(REASONS.read_text(encoding="utf-8"))

    @functools.cache
    def is_chosen(feature: str) -> bool:
        return any(fnmatchcase(feature, each) for each in options.feature or ["*"])

    def is_wanted(name: str, feature: str) -> bool:
        return is_chosen(feature) and (options.card is None or name in options.card)

    scripts = _scripts(is_wanted, options.jobs)
    if unknown := set(options.card or []) - scripts.keys():
        sys.exit(f"unknown or unsupported: {', '.join(sorted(unknown))}")
    trials = trials_of(scripts, is_wanted, options.every)
    if not trials:
        sys.exit("no parameter matches")
    jobs = [(scripts[name], each) for name, each in trials.items()]
    dropped = dict(zip(trials, run_jobs(_run, jobs, workers=options.jobs), strict=True))
    failures = findings(trials, dropped, entries, is_whole=not (options.feature or options.card))
    tried = [trial.parameter.feature for each in trials.values() for trial in each]
    for failure in failures:
        print(failure)
    print(
        f"{len(tried):,} trials of {len(set(tried)):,} features in {len(trials):,} scripts: "
        f"{sum(map(len, dropped.values())):,} change nothing, "
        f"{len(failures)} findings"
    )
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
