"""A small Forge `res` folder of invented cards, sets and formats."""

from apnap.api.cards import Cards

BASICS = ("Plains", "Island", "Swamp", "Mountain", "Forest")


def script(name, cost, types, *lines, text=""):
    size = ["PT:2/2"] if "Creature" in types else []
    rows = [f"Name:{name}", f"ManaCost:{cost or 'no cost'}", f"Types:{types}", *size, *lines]
    return "\n".join([*rows, f"Oracle:{text}", ""])


def two_faces(mode, front, back):
    return f"{front}AlternateMode:{mode}\n\nALTERNATE\n\n{back}"


def land(name, produced, *lines, types="Land"):
    return script(name, None, types, f"A:AB$ Mana | Cost$ T | Produced$ {produced}", *lines)


def edition(code, date, kind, *printings, more=""):
    """A printing is `C Name`, or `F1 C Name` to give its number."""
    rows = [each if each[1] != " " else f"{n} {each}" for n, each in enumerate(printings, 1)]
    head = f"[metadata]\nCode={code}\nDate={date}\nName=Set {code}\nType={kind}\n{more}\n[cards]\n"
    return head + "\n".join(rows) + "\n"


def write_forge(res, scripts, editions=(), formats=None):
    """`formats` maps a name to the lines of its file. The five basic lands are added."""
    basics = [script(name, None, f"Basic Land {name}") for name in BASICS]
    files = {f"cardsfolder/c{n}.txt": text for n, text in enumerate([*scripts, *basics])}
    files |= {f"editions/e{n}.txt": text for n, text in enumerate(editions)}
    for name, lines in (formats or {}).items():
        kind = "Casual" if name == "Commander" else "Sanctioned"
        files[f"formats/{kind}/{name}.txt"] = f"[format]\nName:{name}\n{lines}\n"
    for path, text in files.items():
        (res / path).parent.mkdir(parents=True, exist_ok=True)
        (res / path).write_text(text, encoding="utf-8")
    return Cards.load(res)


def write_formats(res):
    """Lists that stop at NEW, and sets that go on after it."""
    names = "Elder Regular Outlaw Scarce Reprint Guest Downshift Newcomer Latecomer Unprinted"
    scripts = [script(name, "R", "Creature Goblin") for name in names.split()]
    scripts += [script(name, "R", "Creature Goblin") for name in ("Joke", "Acorn", "A-Regular")]
    scripts += [
        script("Pixel", "R", "Creature Goblin"),
        script("Replica", "R", "Creature Goblin"),
        script("Chief", "R", "Legendary Creature Goblin"),
        script("Broken", "R", "Creature Goblin", "K:No such keyword"),
    ]
    editions = [
        edition(
            *("OLD", "2001-01-01", "Expansion", "C Elder", "R Reprint", "R Guest", "R Scarce"),
            more="Code2=OL",
        ),
        edition("FUN", "2005-01-01", "Funny", "C Joke"),
        edition("COPY", "2006-01-01", "Collector_Edition", "C Replica"),
        edition("MIX", "2019-01-01", "Funny", "F1 C Acorn", "R Replica"),
        edition("WEB", "2019-06-01", "Online", "C Pixel", "C Scarce"),
        edition(
            *("NEW", "2020-02-02", "Expansion", "C Regular", "C A-Regular", "C Outlaw", "R Chief"),
            *("R Downshift", "C Broken", *(f"L {name}" for name in BASICS)),
        ),
        edition("NXT", "2021-01-01", "Expansion", "C Newcomer", "R Reprint", "C Downshift"),
        edition("NXC", "2021-01-01", "Commander", "R Guest", "R Latecomer"),
    ]
    formats = {
        "Standard": "Sets:NEW\nBanned:Outlaw; A Card With No Script",
        "Vintage": "Sets:OL, MIX, NEW\nRestricted:Scarce\nBanned:outlaw",
        "Pauper": "Rarities:L, C\nBanned:Outlaw",
        "Commander": "Banned:Outlaw",
    }
    return write_forge(res, scripts, editions, formats)
