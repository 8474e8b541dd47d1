"""Every place in a supported script is read: an unknown piece there makes the card unsupported.

A script that is corrected from its card's text is taken as corrected, since that replaces lines.
"""

import collections
import random
import re

import apnap
from apnap.formats.forge.translate import ignored
from apnap.formats.forge.translate.card import Translator

# Any text is a valid one of these.
FREE_NAMES = (
    "Name",
    "SVar",
    "NewName",
    "SetName",
    "NoteCardsFor",
    "ClearNotedCardsFor",
)
FILTER = re.compile(r"(?:Card|Creature|Permanent|Artifact|Land|Player)\.[\w!+]+")


def mutants(script):
    lines = script.splitlines()
    yield "keyword", f"{script}\nK:Frobnicate"
    yield "line", f"{script}\nFrobnicate:3"
    yield "variable", f"{script}\nSVar:Frobnicate:DB$ Draw | NumCards$ 1"
    for number, line in enumerate(lines):
        key, _, rest = line.partition(":")
        if key == "K":
            changes = [("keyword argument", f"{line}:Frobnicate$ 1")] * (":" not in rest)
        elif key in ("A", "T", "S", "R") or re.match(r"SVar:\w+:(DB|AB|SP|Mode|Event)\$", line):
            changes = [("parameter", f"{line} | Frobnicate$ True"), *within_parameters(line)]
        else:
            changes = []
        for kind, changed in changes:
            yield kind, "\n".join([*lines[:number], changed, *lines[number + 1 :]])


def within_parameters(line):
    for parameter in re.finditer(r"\| (\w+)\$ ([^|]*[^|\s])", line):
        key, value = parameter.groups()
        if ignored.is_ignored_parameter(key):
            continue
        start = parameter.start(2)
        if key in ("Cost", "UnlessCost"):
            yield "cost", f"{line[:start]}Frobnicate<1> {line[start:]}"
        elif found := FILTER.match(value):
            end = start + found.end()
            yield "property", f"{line[:end]}+frobnicated{line[end:]}"
        elif key not in FREE_NAMES:
            yield "value", f"{line[:start]}Frob nicate{line[parameter.end(2) :]}"


def test_an_unknown_piece_is_never_accepted(forge_cards, supported_names):
    translator = Translator(forge_cards.forge.token_script)
    tried = collections.Counter()
    accepted = []
    for name in random.Random(2).sample(supported_names, 1500):
        script = translator.corrected(forge_cards.forge.script(name))
        for kind, mutant in mutants(script):
            tried[kind] += 1
            try:
                translator.card(mutant)
            except apnap.Unsupported:
                continue
            changed = set(mutant.splitlines()) - set(script.splitlines())
            accepted.append((name, kind, *changed))
    assert accepted == []
    assert min(tried[kind] for kind in ("parameter", "property", "keyword", "cost", "value")) > 100
