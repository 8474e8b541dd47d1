"""A tiny Forge folder of invented cards, and files of card JSON."""

import json

_FILES = {
    "cardsfolder/p/pond_bear.txt": "Name:Pond Bear\nManaCost:1 G\nTypes:Creature Bear\nPT:2/2\n"
    "K:Reach\nOracle:Reach",
    "cardsfolder/o/odd_relic.txt": "Name:Odd Relic\nManaCost:2\nTypes:Artifact\nK:Oddness\n"
    "Oracle:It is odd.",
    "cardsfolder/o/odder_relic.txt": "Name:Odder Relic\nManaCost:3\nTypes:Artifact\nK:Oddness\n"
    "K:Strangeness",
    "tokenscripts/g_1_1_toad.txt": "Name:Toad Token\nTypes:Creature Frog\nColors:green\nPT:1/1",
    "editions/Pond.txt": "[metadata]\nCode=PND\nName=The Pond\nDate=2020-01-01\n[cards]\n"
    "1 C Pond Bear\n2 R Odd Relic\n3 R Lost Card",
}


def forge_folder(res):
    for name, text in _FILES.items():
        (res / name).parent.mkdir(parents=True, exist_ok=True)
        (res / name).write_text(text + "\n")
    return res


def card_file(path, *cards):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps({"format": "apnap-cards", "version": 1, "cards": cards}))
    return path
