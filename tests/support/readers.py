"""Every kind of file that users give apnap: a good sample, and what is then done with it."""

import contextlib
import gzip
import io
import json
import random
import warnings
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import apnap
from apnap.api import saving
from apnap.api.collection import Collection
from apnap.cli.main import apnap as program
from apnap.formats.card_json.files import CardFile, card_document
from apnap.formats.decklists.forms import FORMS, read_listing
from apnap.formats.saves import container
from apnap.goldfish.properties import load_properties
from support import forge_folder, scryfall

TESTS = Path(__file__).parents[1]
DATA = Path(apnap.__file__).parent / "data"
CARDS = apnap.Cards.starter()


@dataclass(frozen=True)
class Reader:
    """`pack` makes the file from the sample, so that damage can be done inside a container."""

    file: str
    sample: Callable[[], bytes | str]
    use: Callable[[Path], object]
    pack: Callable[[bytes], bytes] = bytes

    def good(self):
        sample = self.sample()
        return sample.encode() if isinstance(sample, str) else sample

    def give(self, data, folder):
        """The error, or None. `folder` must be a new one."""
        path = folder / self.file
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.pack(data))
        try:
            with warnings.catch_warnings(action="ignore"):
                self.use(path)
        except apnap.Error as error:
            return error
        return None


def command(*arguments):
    """Runs a command with `{}` as the file, and with --json for half of all files."""

    def run(path):
        given = [str(each).format(path, folder=path.parent) for each in arguments]
        screen = io.TextIOWrapper(io.BytesIO(), "utf-8", "backslashreplace")
        with contextlib.redirect_stdout(screen), contextlib.redirect_stderr(screen):
            given += ["--json"] * (path.stat().st_size % 2)
            status = program.main(given, standalone_mode=False)
        screen.seek(0)
        said = screen.read()
        assert "Traceback" not in said, said  # `check` reports a crash as a failed case.
        if status == 2:
            raise apnap.InvalidInput(said)

    return run


def play_on(game, choices=12):
    rng = random.Random(0)
    for _ in range(choices):
        if game.choice is not None:
            str(game.choice)
            game.choose(rng.randrange(len(game.choice.options)))
    json.dumps([game.view(0).to_dict(), game.history(1), game.limits], allow_nan=False)
    assert saving.from_bytes(saving.to_bytes(game)).digest() == game.digest()
    game.determinize(0, seed=1)


def use_deck(path):
    deck = apnap.Deck.load(path, CARDS)
    for form in ("json", *("forge", "csv", "cockatrice") * (deck.cards is CARDS)):
        deck.save(path.with_name("again"), form)
    apnap.Game([deck, deck], seed=1).view(0).to_dict()


def deck_in(form):
    text = "Commander\n1 Grizzly Bears\n\nDeck\n4 Shock (M21) 159\n9 Mountain\n\nSideboard\n2 Blaze"
    return lambda: FORMS[form].write(read_listing(text, "deck"))


def use_cards(path):
    cards = apnap.Cards.load(files=[path])
    for name in CardFile.read(path).names:
        use_card(cards, name, path.parent)


def use_card(cards, name, folder):
    lands = ";".join(forge_folder.BASICS * 2)
    deck = apnap.Deck({name: 2}, cards)
    deck.library()
    position = folder / "position.pzl"
    position.write_text(
        f"p0hand={name};{name}\np0battlefield={lands}\np0library={lands}\np1library={lands}\n"
    )
    play_on(apnap.Game.from_puzzle(position, cards), 20)


def starter_card(name):
    return lambda: json.dumps(card_document([CARDS.definition(name)])).replace(name, "Invented")


def resealed(data):
    """With the checksum put right, as a program that edits saves would."""
    with contextlib.suppress(ValueError, TypeError, RecursionError):
        return json.dumps(container.sealed(json.loads(data))).encode()
    return data


def fresh_save():
    decks = [apnap.Deck({name: 5, "Mountain": 6}, CARDS) for name in ("Mogg Fanatic", "Shock")]
    game, rng = apnap.Game(decks, seed=1, mulligans=False), random.Random(3)
    while game.turn < 3 or game.choice.kind != "target":
        game.choose(rng.randrange(len(game.choice.options)))
    return json.dumps(container.unpack(saving.to_bytes(game), "save").value)


def use_save(path):
    play_on(apnap.Game.load(path))


def use_forge(path):
    res = path.parents[1] if path.parent.name != "Sanctioned" else path.parents[2]
    others = {
        "cardsfolder/scout.txt": SCRIPT,
        "tokenscripts/goblin.txt": TOKEN,
        "editions/new.txt": EDITION,
        "formats/Sanctioned/Modern.txt": FORMAT,
        **{
            f"cardsfolder/{name}.txt": forge_folder.script(name, None, f"Basic Land {name}")
            for name in forge_folder.BASICS
        },
    }
    for name, text in others.items():
        (res / name).parent.mkdir(parents=True, exist_ok=True)
        if not (res / name).exists() and (path.suffix != ".zip" or text is not SCRIPT):
            (res / name).write_text(text)
    if path.parent.name in ("cardsfolder", "tokenscripts"):
        use_card(apnap.Cards.load(res), "Scout", res)
    else:
        (res / "deck.txt").write_text("4 Scout\n56 Mountain")
        command("deck", "check", res / "deck.txt", "--format", "modern", "--forge", res)(path)


def zipped():
    with io.BytesIO() as content:
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(zipfile.ZipInfo("s/scout.txt"), SCRIPT, zipfile.ZIP_DEFLATED)
        return content.getvalue()


def use_properties(path):
    deck = apnap.Deck.load("red_green_commander", CARDS)
    apnap.goldfish.run(deck, load_properties(path, deck), games=1, nodes=5, worlds=0)


def use_shard(path):
    from apnap.learn import Trajectories

    list(Trajectories(path).batches(64, seed=0))


def use_bulk_file(path):
    command("catalog", "sync", "{}", "--catalog", "{folder}/catalog.sqlite")(path)
    command("catalog", "search", "spark", "--catalog", "{folder}/catalog.sqlite")(path)


def use_rules(path):
    from apnap.proof.ledger.editions import Edition, changes, read_edition

    changes(Edition("", {"100.1": "Two or more play."}), read_edition(path))


def use_errata(path):
    (path.parent / "cards.json").write_text(RIFTBOUND_CARDS)
    command("riftbound", "pack", "Spark", "--cards", "{folder}/cards.json")(path)


def use_riftbound_deck(path):
    """With a ban list. The file is one of the two."""
    others = {
        "cards.json": RIFTBOUND_CARDS,
        "deck.txt": RIFTBOUND_DECK,
        "bans.json": json.dumps(BANS),
    }
    for name in others.keys() - {path.name}:
        path.with_name(name).write_text(others[name])
    options = "--cards", "{folder}/cards.json", "--bans", "{folder}/bans.json"
    command("riftbound", "deck", "check", "{folder}/deck.txt", *options)(path)


SCRIPT = forge_folder.script(
    *("Scout", "1 R", "Creature Goblin", "K:Haste"),
    "T:Mode$ ChangesZone | Origin$ Any | Destination$ Battlefield | ValidCard$ Card.Self"
    " | Execute$ Make",
    "SVar:Make:DB$ Token | TokenAmount$ 2 | TokenScript$ goblin | SubAbility$ Draw",
    "SVar:Draw:DB$ Draw | NumCards$ 1",
    "A:AB$ DealDamage | Cost$ R Sac<1/Goblin> | ValidTgts$ Any | NumDmg$ X",
    "SVar:X:Count$Valid Goblin.YouCtrl/Plus.1",
    "S:Mode$ Continuous | Affected$ Goblin.Other+YouCtrl+powerLE2 | AddPower$ 1",
)
TOKEN = "Name:Goblin Token\nManaCost:no cost\nColors:red\nTypes:Creature Goblin\nPT:1/1\nOracle:\n"
EDITION = forge_folder.edition("NEW", "2020-02-02", "Expansion", "C Scout", "L Mountain")
FORMAT = "[format]\nName:Modern\nSets:NEW\nRarities:L, C\nRestricted:Scout\nBanned:Outlaw; Forest\n"
POSITION = """\
[metadata]
Name:A sample
Goal:Win
Turns:1
[state]
turn=5
activeplayer=p0
activephase=MAIN1
p0life=3
p0manapool=R R G
p0landsplayed=1
p1counters=POISON=2
p0hand=Lightning Bolt;Blaze
p0battlefield=Mountain;Grizzly Bears|Id:7|Damage:1|Counters:P1P1=2;Mogg Fanatic|Owner:p1|SummonSick
p1battlefield=Pacifism|AttachedTo:7;t:Cat,P:1,T:1,Color:W,Types:Creature-Cat,Keywords:Lifelink
p1exile=Shock|FaceDown
p1library=Island;Forest
"""
CASES = """\
[cards]
{"name": "Spark", "cost": "{R}", "types": ["instant"], "abilities": [{"spell": {
  "targets": [{}], "effect": {"deal_damage": {"amount": 2, "to": "targeted"}}}}]}

[case 119.2-damage] Damage is lost life
rules 119.2 120.3a
p0battlefield=Grizzly Bears;Mountain;Mogg Fanatic
p0hand=Shock
seed=3
p0 cast new Spark -> p1
resolve
p0 activate Mogg Fanatic -> p1
resolve
p0 attack Grizzly Bears
expect p1 life 17 | Spark in graveyard
"""
_SHOCK = {"do": "cast", "card": "Shock", "targets": [{"name": "Grizzly Bears", "nth": 1}]}
_WHEN = {"turn": 1, "step": "main1", "player": "p0"}
SCENARIO = {
    "id": "s",
    "setup": {
        "p0": {"life": 5, "battlefield": [{"card": "Mountain", "count": 2, "label": "m"}]}
        | {"hand": [{"card": "Shock"}]},
        "p1": {"battlefield": [{"card": "Grizzly Bears", "tapped": True}]},
    },
    "script": [
        _WHEN | {"do": "add_counters", "card": "@m", "counter": "+1/+1", "count": 1},
        _WHEN | _SHOCK,
    ],
    "answers": {"p0": [{"yes": True}, {"number": 2}, {"die": 3}, {"targets": ["p1"], "amount": 1}]},
    "stop": {"turn": 1, "step": "end"},
    "expect": [
        {"what": "life", "player": "p0", "is": 5},
        {"what": "count", "zone": "graveyard", "card": "Grizzly Bears", "is": 1},
        {"what": "counters", "card": "@m", "counter": "+1/+1", "is": 1},
        {"what": "playable", "player": "p0", "move": {"do": "cast", "card": "Shock"}, "is": False},
    ],
}
MOXFIELD = {
    "name": "Burn",
    "boards": {
        "mainboard": {"cards": {"a": {"quantity": 4, "card": {"name": "Shock", "set": "m21"}}}}
    },
}
ARCHIDEKT = {
    "categories": [{"name": "Burn", "includedInDeck": True}],
    "cards": [{"quantity": 4, "categories": ["Burn"], "card": {"oracleCard": {"name": "Shock"}}}],
}
DEK = '<?xml version="1.0"?>\n<Deck>\n<Cards Quantity="4" Sideboard="false" Name="Shock"/>\n</Deck>'
COLLECTION = 'Count,Name,Edition,Foil\n4,Shock,m21,foil\n"1200",Mountain,,\n'
PROPERTIES = """\
# What the deck must do
- by turn 2: at least 2 lands in play and no tokens
on turn 3: I cast Lightning Bolt or have 2-4 cards in the graveyard
by turn 2: def check(state):
    return sum(len(name) * 2 for name in state.hand_names()[:3]) > 1
"""
PRINTING = scryfall.card_object("Spark // Ash", card_faces=[scryfall.face("Spark")], power="2")
RULES = "These are effective as of May 1, 2026.\n\n100.1. Two play.\n100.1a See rule 100.1.\n"
RIFTBOUND_CARDS = json.dumps(
    [
        {
            "name": "Spark",
            "classification": {"type": "Spell", "supertype": None, "domain": ["Fury"]},
            "attributes": {"energy": 1, "power": 1, "might": None},
            "tags": ["Marshal"],
            "text": {"rich": "<p>[Action] Deal 2.</p>"},
        }
    ]
)
RIFTBOUND_DECK = """\
# A sample
Main:
2 Spark
Sideboard:
1x Spark
"""
RIFTBOUND_PACK = """\
riftbound pack 1
card Tower = battlefield
  when(on_here(held), draw(1))
card Chief = legend, fury, calm, tag Chief
  use(exhaust, give(1, a), a=unit, action=True)
card Rider = unit, fury, energy 2, power 1, might 2
  assault(2)
"""
ERRATA = {"entries": [{"official_name": "Spark", "new_text": "Deal 3."}]}
BANS = {"lastUpdated": "2026", "aliases": {"Old": "Spark"}, "constructed_1v1": {"cards": ["Old"]}}


def _file(path):
    return path.read_bytes


def _json(document):
    return lambda: json.dumps(document)


_SAVES = TESTS / "formats/saves/samples"
_SYNC = scryfall.json_lines([PRINTING]).strip
READERS = {
    **{f"deck {form}": Reader("deck.txt", deck_in(form), use_deck) for form in FORMS},
    "deck with cards": Reader("d.json", _file(TESTS / "formats/decklists/deck_v1.json"), use_deck),
    "deck dek": Reader("deck.dek", lambda: DEK, use_deck),
    "deck of moxfield's server": Reader("deck.json", _json(MOXFIELD), use_deck),
    "deck of archidekt's server": Reader("deck.json", _json(ARCHIDEKT), use_deck),
    "collection": Reader("owned.csv", lambda: COLLECTION, lambda at: Collection.load(at, CARDS)),
    "position": Reader(
        "p.pzl", lambda: POSITION, lambda at: play_on(apnap.Game.from_puzzle(at, CARDS))
    ),
    "puzzle": Reader("p.pzl", lambda: POSITION, command("solve", "{}", "--nodes", 20)),
    "cases": Reader("cases.pzl", lambda: CASES, command("check", "{}")),
    "scenarios": Reader("s.jsonl", _json(SCENARIO), command("check", "{}", "--budget", 3)),
    "card json": Reader("cards.json", starter_card("Mogg Fanatic"), use_cards),
    "script": Reader("cardsfolder/scout.txt", lambda: SCRIPT, use_forge),
    "token script": Reader("tokenscripts/goblin.txt", lambda: TOKEN, use_forge),
    "zip of scripts": Reader("cardsfolder/cardsfolder.zip", zipped, use_forge),
    "edition": Reader("editions/new.txt", lambda: EDITION, use_forge),
    "ban list": Reader("formats/Sanctioned/Modern.txt", lambda: FORMAT, use_forge),
    "binary save": Reader("game.apnap", _file(_SAVES / "save-1.apnap"), use_save),
    "save": Reader("game.json", fresh_save, use_save, resealed),
    "older save": Reader("game.json", _file(_SAVES / "save-1.json"), use_save, resealed),
    "replay": Reader("game.json", _file(_SAVES / "replay-1.json"), use_save, resealed),
    "war beat replay": Reader(
        "match.json", _file(TESTS / "beat/replay_v1.json"), command("beat", "replay", "{}")
    ),
    "properties": Reader("properties.txt", lambda: PROPERTIES, use_properties),
    "compiled properties": Reader(
        "p.toml",
        _file(TESTS / "goldfish/properties/properties_v1.toml"),
        lambda at: load_properties(at, apnap.Deck.load("red_green_commander", CARDS)),
    ),
    "goldfish run": Reader(
        "run.json",
        _file(TESTS / "goldfish/runs/samples/run_v1.json"),
        command("goldfish", "--show", "{}"),
    ),
    "shard": Reader("s.parquet", _file(TESTS / "learn/samples/selfplay-1.parquet"), use_shard),
    "bulk file": Reader("cards.jsonl.gz", _SYNC, use_bulk_file, gzip.compress),
    "bulk array": Reader("cards.json", _json([PRINTING]), use_bulk_file),
    "rules": Reader("rules.txt", lambda: RULES, use_rules),
    "riftbound position": Reader(
        "p.txt",
        _file(DATA / "riftbound/examples/combat.txt"),
        command("riftbound", "actions", "{}"),
    ),
    "riftbound log": Reader(
        "log.txt", _file(DATA / "riftbound/examples/game.txt"), command("riftbound", "review", "{}")
    ),
    "riftbound deck": Reader("deck.txt", lambda: RIFTBOUND_DECK, use_riftbound_deck),
    "riftbound pack": Reader(
        "pack.txt", lambda: RIFTBOUND_PACK, command("riftbound", "pack", "Rider", "--pack", "{}")
    ),
    "riftbound cards": Reader(
        "cards.json",
        lambda: RIFTBOUND_CARDS,
        command("riftbound", "pack", "Spark", "--cards", "{}"),
    ),
    "riftbound errata": Reader("errata.json", _json(ERRATA), use_errata),
    "riftbound bans": Reader("bans.json", _json(BANS), use_riftbound_deck),
}
