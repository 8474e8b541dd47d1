"""Files as a release wrote or read them. docs/formats.md lists the samples of every format."""

import re
from pathlib import Path

import apnap

TESTS = Path(__file__).parents[1]
SAMPLES = Path(__file__).parent / "samples"


def test_every_format_has_its_samples():
    page = (TESTS.parent / "docs/formats.md").read_text(encoding="utf-8")
    rows = [line.split("|") for line in page.splitlines() if line.startswith("|")][2:]
    for row in rows:
        samples = re.findall("`(.+?)`", row[-2])
        assert samples, row
        assert [name for name in samples if not (TESTS / name).is_file()] == []


def test_every_format_in_the_source_is_on_the_page():
    page = (TESTS.parent / "docs/formats.md").read_text(encoding="utf-8")
    source = "".join(p.read_text("utf-8") for p in Path(apnap.__file__).parent.rglob("*.py"))
    names = re.findall(r'(?m)^(?:FORMAT|SAVE|REPLAY) = "(apnap-[a-z-]+)"', source)
    assert len(names) >= 8
    assert [name for name in names if f"`{name}`" not in page] == []


def test_card_json_of_version_1_plays(tmp_path):
    position = tmp_path / "p.pzl"
    position.write_text("[state]\np0battlefield=Spark Mage;Mountain\np1battlefield=Llanowar Elves")
    game = apnap.Game.from_puzzle(position, apnap.Cards.starter(SAMPLES / "cards-1.json"))
    for key, wanted in (("action", "activate"), ("label", "Llanowar Elves")):
        game.choose(next(o for o in game.choice.options if wanted in o.to_dict().get(key, "")))
    mine, theirs = game.view(0).to_dict()["players"]
    mage = mine["battlefield"]["cards"][0]
    assert (mage["power"], mage["toughness"], mage["keywords"]) == (1, 2, ["haste"])
    assert [card["name"] for card in theirs["graveyard"]["cards"]] == ["Llanowar Elves"]
