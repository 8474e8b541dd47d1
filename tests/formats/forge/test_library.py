"""The library, and through it the `cardsfolder` reader and the index. The cards are invented."""

import pickle
import zipfile

import pytest

from apnap.core.errors import InvalidInput
from apnap.formats.forge.cardsfolder import MAX_SCRIPT_BYTES, CardsFolder
from apnap.formats.forge.library import ForgeLibrary

SCRIPTS = {
    "m/moss_ogre.txt": "Name:Moss Ogre\nVariant:Film:FlavorName:Big Green\nPT:3/3\n",
    "g/grub.txt": "Name:Grüb, Ogre Chief\n",
    "c/club.txt": "Name:Club\nAlternateMode:Split\nALTERNATE\nName:Cudgel\n",
    "p/pup.txt": "Name:Pup\nAlternateMode:DoubleFaced\nALTERNATE\nName:Hound\n",
    "t/tadpole.txt": "Name:Tadpole\nAlternateMode:DoubleFaced\nALTERNATE\nName:Moss Ogre\n",
}
NAMES = ["Club // Cudgel", "Grüb, Ogre Chief", "Moss Ogre", "Pup", "Tadpole"]


def put(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def pack(res, files, method=zipfile.ZIP_DEFLATED):
    path = res / "cardsfolder/cardsfolder.zip"
    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return path


@pytest.fixture
def loose(tmp_path):
    put(tmp_path / "res/cardsfolder", SCRIPTS)
    return tmp_path / "res"


@pytest.fixture
def library(loose):
    return ForgeLibrary.open(loose)


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_an_archive_is_the_same_library_as_loose_files(tmp_path, library, method):
    pack(tmp_path / "zipped", SCRIPTS | {"__MACOSX/m/._moss_ogre.txt": "\0"}, method)
    zipped = ForgeLibrary.open(tmp_path / "zipped")
    assert zipped.names() == library.names() == NAMES
    assert len(zipped) == 5
    assert zipped.revision == library.revision
    assert {zipped.script(name) for name in NAMES} == set(SCRIPTS.values())


def test_a_loose_file_replaces_the_member_of_its_path(tmp_path):
    pack(tmp_path, SCRIPTS)
    put(tmp_path / "cardsfolder", {"p/pup.txt": "Name:Pup\nPT:9/9\n"})
    assert ForgeLibrary.open(tmp_path).script("Pup") == "Name:Pup\nPT:9/9\n"


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" moss  OGRE", "Moss Ogre"),
        ("grub, ogre chief", "Grüb, Ogre Chief"),
        ("Cudgel", "Club // Cudgel"),
        ("club/cudgel", "Club // Cudgel"),
        ("Hound", "Pup"),
        ("Pup // Hound", "Pup"),
        ("Big Green", "Moss Ogre"),
        ("Moss", None),
        ("", None),
    ],
)
def test_find(library, typed, name):
    assert library.find(typed) == name


def test_a_missing_card_gets_the_nearest_name(library):
    assert library.nearest("Grub") == ["Grüb, Ogre Chief"]
    with pytest.raises(InvalidInput, match="no card is named 'Mos Ogre'; did you mean 'Moss Ogre'"):
        library.script("Mos Ogre")


def test_every_script_is_listed_even_with_a_taken_name_or_none(loose):
    put(loose / "cardsfolder", {"z/pup.txt": "Name:Pup\nPT:2/2\n", "z/blank.txt": "PT:1/1\n"})
    library = ForgeLibrary.open(loose)
    assert set(library.names()) == {*NAMES, "Pup [z/pup.txt]", "[z/blank.txt]"}
    assert library.script("Pup") == SCRIPTS["p/pup.txt"]
    assert library.script("Pup [z/pup.txt]") == "Name:Pup\nPT:2/2\n"
    assert library.find("") is None


def test_a_second_opening_reads_no_script(library, monkeypatch):
    monkeypatch.delattr(CardsFolder, "read")
    assert ForgeLibrary.open(library.res).names() == NAMES


def test_added_and_edited_scripts_are_noticed(library):
    put(library.res / "cardsfolder", {"n/newt.txt": "Name:Newt\n"})
    assert len(ForgeLibrary.open(library.res)) == 6
    put(library.res / "cardsfolder", {"n/newt.txt": "Name:Great Newt\n"})
    with pytest.raises(InvalidInput, match="no card is named 'Newt'"):
        ForgeLibrary.open(library.res).script("Newt")
    assert ForgeLibrary.open(library.res).find("great newt") == "Great Newt"


def test_the_revision_follows_an_edit_in_place(library):
    before = library.revision
    put(library.res / "cardsfolder", {"p/pup.txt": "Name:Pup\nPT:9/9\n"})
    assert ForgeLibrary.open(library.res).revision != before


def test_a_damaged_or_unwritable_cache_does_no_harm(loose, tmp_path, monkeypatch):
    monkeypatch.setenv("APNAP_CACHE", str(tmp_path / "cache"))
    ForgeLibrary.open(loose)
    (cached,) = (tmp_path / "cache").iterdir()
    cached.write_bytes(cached.read_bytes().replace(b"Pup", b"Pig"))
    assert ForgeLibrary.open(loose).names() == NAMES
    monkeypatch.setenv("APNAP_CACHE", str(cached))
    assert ForgeLibrary.open(loose).names() == NAMES


def test_a_library_pickles(library):
    assert pickle.loads(pickle.dumps(library)).script("Pup") == SCRIPTS["p/pup.txt"]


def test_the_folder_above_res_opens_too(loose):
    assert ForgeLibrary.open(loose.parent).res == loose.resolve()


@pytest.mark.parametrize(
    ("folder", "problem"),
    [
        ("absent", "no such folder"),
        ("res/cardsfolder", "the one that holds cardsfolder"),
        ("other", "has no cardsfolder"),
        ("empty", "holds no card scripts"),
    ],
)
def test_a_wrong_folder_is_explained(loose, tmp_path, folder, problem):
    (tmp_path / "other").mkdir()
    (tmp_path / "empty/cardsfolder").mkdir(parents=True)
    with pytest.raises(InvalidInput, match=problem):
        ForgeLibrary.open(tmp_path / folder)


@pytest.mark.parametrize(
    ("damage", "problem"),
    [
        (lambda data: data[:50], "cannot be read"),
        (lambda data: data.replace(b"Name:Pup", b"Name:Pig"), "is damaged"),
    ],
)
def test_a_damaged_archive(tmp_path, damage, problem):
    archive = pack(tmp_path, SCRIPTS, zipfile.ZIP_STORED)
    archive.write_bytes(damage(archive.read_bytes()))
    with pytest.raises(InvalidInput, match=f"cardsfolder.zip: .*{problem}"):
        ForgeLibrary.open(tmp_path)


def test_an_oversized_member_is_refused(tmp_path):
    pack(tmp_path, {"b/big.txt": "x" * (MAX_SCRIPT_BYTES + 1)})
    with pytest.raises(InvalidInput, match=r"big\.txt is larger than"):
        ForgeLibrary.open(tmp_path)


def test_token_scripts(library):
    put(library.res, {"tokenscripts/g_1_1_newt.txt": "Name:Newt\n", "outside.txt": "no token"})
    assert library.token_stems() == ["g_1_1_newt"]
    assert library.token_script("G_1_1_Newt") == "Name:Newt\n"
    for stem in ("absent", "../outside", "", "ö" * 200):
        assert library.token_script(stem) is None


def test_editions_come_oldest_first(library):
    put(library.res / "editions", {"a.txt": "Code=B\nDate=2031", "b.txt": "Code=A\nDate=2030"})
    assert [edition.code for edition in library.editions()] == ["A", "B"]


def test_forges_own_folder(forge_res):
    library = ForgeLibrary.open(forge_res)
    names = library.names()
    assert len(names) == len(set(names)) == len(library) > 30_000
    assert [name for name in names if library.find(name) != name] == []
    assert library.find("fire/ice") == "Fire // Ice"
    assert "Name:Lightning Bolt\n" in library.script("lightning bolt")
    assert all(library.token_script(stem) for stem in library.token_stems())
    alpha = next(edition for edition in library.editions() if edition.code == "LEA")
    assert len(alpha.cards) == 295
    assert ("Lightning Bolt", "161", "common") in alpha.cards
