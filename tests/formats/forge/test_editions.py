import pytest

from apnap.core.errors import InvalidInput
from apnap.formats.forge.editions import Edition, Printing, read_edition

OGRES = """\
[metadata]
Code=OGR
Code2=og
ScryfallCode=OGR
Name=Age of Ogres
Date=2031-02-03
Type=Expansion

[cards]
1 C Moss Ogre @Some Artist
2a M Grub, Ogre Chief ${"flavorName": "Boss"}
# 3 R Withdrawn
L Forest
S C Lettered Ogre
C R Plain Ogre

[showcase]
301 R Club // Cudgel @Some Artist

[booster sheet]
4 Moss Ogre|OGR

[tokens]
1 C g_1_1_newt
"""


def test_an_edition(tmp_path):
    (tmp_path / "a.txt").write_text(OGRES)
    assert read_edition(tmp_path / "a.txt") == Edition(
        code="OGR",
        name="Age of Ogres",
        date="2031-02-03",
        kind="expansion",
        aliases=("OG",),
        cards=(
            Printing("Moss Ogre", "1", "common"),
            Printing("Grub, Ogre Chief", "2a", "mythic"),
            Printing("Forest", "", "basic"),
            Printing("Lettered Ogre", "S", "common"),
            Printing("Plain Ogre", "C", "rare"),
            Printing("Club // Cudgel", "301", "rare"),
        ),
    )


def test_an_edition_needs_a_code(tmp_path):
    (tmp_path / "a.txt").write_text("[metadata]\nName=Nameless\n")
    with pytest.raises(InvalidInput, match=r"a\.txt: has no Code="):
        read_edition(tmp_path / "a.txt")
