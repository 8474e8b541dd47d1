"""A Forge folder of invented cards, with every kind of name that a deck list may have."""

from support.own_files import forge_folder

_BEAR = "ManaCost:G\nTypes:Creature Bear\nPT:1/1"
_LEGEND = "ManaCost:G\nTypes:Legendary Creature Frog\nPT:1/1"
_SPELL = "ManaCost:G\nTypes:Instant"
_ROOM = "ManaCost:G\nTypes:Enchantment Room"


def _two(mode, front, back, body):
    return f"Name:{front}\n{body}\nAlternateMode:{mode}\nALTERNATE\nName:{back}\n{body}"


_SCRIPTS = [
    "Name:Bog\nManaCost:no cost\nTypes:Basic Land Swamp",
    *(
        f"Name:{name}\n{_BEAR}"
        for name in ("Jötun's Heron", "+2 Club", "Newt (Big)", "Newt", "R//x, the Pilot", "Drain")
    ),
    *(f"Name:{name}\n{_LEGEND}" for name in ('Grub "Reed" King', "Mab, Frog Queen")),
    f"Name:Tad, the Loyal\n{_LEGEND}\nK:Companion:Card.cmcEven:Even",
    _two("Split", "Ebb", "Flow", _SPELL),
    _two("Split", "Damp Hall", "Dry Attic", _ROOM),
    _two("DoubleFaced", "Tadpole", "Bullfrog", _BEAR),
    _two("Meld", "Left Bank", "The River", _BEAR),
    f"Name:Right Bank\n{_BEAR}\nAlternateMode:Meld",
]
_EDITION = """\
[metadata]
Code=FEN
[cards]
1 C Newt @Someone ${"flavorName": "Ziggy, Terror of Ponds"}
2 C Tadpole @Someone ${"flavorName": "Small Prince // Tall Prince"}
3 C Bog @Someone ${"flavorName": "Drain"}
"""


def pond_folder(res):
    forge_folder(res)
    for number, script in enumerate(_SCRIPTS):
        (res / f"cardsfolder/p/pond_{number}.txt").write_text(script + "\n", encoding="utf-8")
    (res / "editions/Fen.txt").write_text(_EDITION)
    return res
