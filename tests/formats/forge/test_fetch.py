"""Fetching, always from a repository that the test makes."""

import os
import subprocess

import pytest

from apnap.core.errors import InvalidInput
from apnap.formats.forge import fetch as fetching
from apnap.formats.forge.fetch import fetch, fetched_folder
from apnap.formats.forge.library import ForgeLibrary

FIRST = {
    "forge-gui/res/cardsfolder/m/moss_ogre.txt": "Name:Moss Ogre\n",
    "forge-gui/res/tokenscripts/newt.txt": "Name:Newt\n",
    "forge-gui/res/editions/Ogres.txt": "Code=OGR\n",
    "forge-gui/res/formats/Sanctioned/Modern.txt": "Name:Modern\nSets:OGR\n",
    "forge-gui/res/lists/TypeLists.txt": "[CreatureTypes]\nOgre\n",
    "forge-gui/res/music/theme.txt": "not wanted",
    "pom.xml": "not wanted either",
}


class Upstream:
    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        self.git("init", "--initial-branch=main")
        self.git("config", "uploadpack.allowFilter", "true")
        self.git("config", "uploadpack.allowAnySHA1InWant", "true")
        self.empty = self.commit({"README": "no cards yet"})
        self.first = self.commit(FIRST)
        self.second = self.commit({"forge-gui/res/cardsfolder/p/pup.txt": "Name:Pup\n"})

    def git(self, *arguments):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        command = ["git", *author, *arguments]
        return subprocess.check_output(command, cwd=self.folder, text=True).strip()

    def commit(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(text)
        self.git("add", ".")
        self.git("commit", "--message=change")
        return self.git("rev-parse", "HEAD")

    def fetch(self, revision, **options):
        return fetch(revision, repository=str(self.folder), **options)

    def lose(self, name):
        """Remove an object, so that a fetch that asks for it fails."""
        found = self.git("rev-parse", name)
        (self.folder / ".git/objects" / found[:2] / found[2:]).unlink()


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("APNAP_DATA", str(tmp_path / "data"))
    return tmp_path / "data"


@pytest.fixture
def upstream(tmp_path, data, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    return Upstream(tmp_path / "up stream")


def fetched_names():
    return ForgeLibrary.open(fetched_folder()).names()


def test_a_fetch_brings_the_card_folders_of_one_commit(upstream, data):
    assert fetched_folder() is None
    steps = []
    fetched = upstream.fetch(upstream.first, progress=lambda *step: steps.append(step))
    assert (fetched.folder, fetched.revision) == (fetched_folder(), upstream.first)
    assert list(data.iterdir()) == [fetched.folder]
    assert {path.name for path in fetched.folder.iterdir()} == {
        "REVISION",
        "cardsfolder",
        "editions",
        "formats",
        "lists",
        "tokenscripts",
    }
    assert fetched_names() == ["Moss Ogre"]
    assert ForgeLibrary.open(fetched.folder).revision.startswith(f"Forge {upstream.first[:8]} (1 ")
    assert steps
    assert all(stage and 0 <= done <= total for stage, done, total in steps)


def test_neither_history_nor_other_files_are_downloaded(upstream):
    upstream.lose(f"{upstream.empty}^{{tree}}")
    upstream.lose("HEAD:pom.xml")
    upstream.lose("HEAD:forge-gui/res/music/theme.txt")
    assert upstream.fetch("main").revision == upstream.second


def test_an_abbreviated_hash_is_found_however_deep(upstream, monkeypatch):
    monkeypatch.setattr(fetching, "_DEPTHS", (1, 2**31 - 1))
    assert upstream.fetch(upstream.first[:8]).revision == upstream.first


def test_a_server_without_filters_will_do(upstream):
    upstream.git("config", "uploadpack.allowFilter", "false")
    upstream.git("tag", "--annotate", "--message=release", "v1", upstream.first)
    assert upstream.fetch("v1").revision == upstream.first


def test_a_second_fetch_replaces_the_first(upstream, data):
    upstream.fetch("main")
    assert fetched_names() == ["Moss Ogre", "Pup"]
    upstream.fetch(upstream.first)
    assert fetched_names() == ["Moss Ogre"]
    assert list(data.iterdir()) == [fetched_folder()]


def test_a_failed_or_interrupted_fetch_leaves_the_earlier_cards(upstream, data):
    def ctrl_c(*_):
        raise KeyboardInterrupt

    upstream.fetch(upstream.first)
    for revision, cause in [
        ("no-such-branch", "git fetch failed: .*no-such-branch"),
        ("0123456789", "no single commit"),
        (upstream.empty, "has no forge-gui/res/cardsfolder"),
        ("--all", "is not the name of a commit"),
    ]:
        with pytest.raises(InvalidInput, match=cause):
            upstream.fetch(revision)
    with pytest.raises(KeyboardInterrupt):
        upstream.fetch("main", progress=ctrl_c)
    upstream.lose("HEAD:forge-gui/res/cardsfolder/p/pup.txt")
    with pytest.raises(InvalidInput, match="git checkout failed"):
        upstream.fetch("main")
    assert fetched_names() == ["Moss Ogre"]
    assert list(data.iterdir()) == [fetched_folder()]


def test_a_fetch_killed_while_swapping_folders_loses_nothing(upstream, data):
    upstream.fetch(upstream.first).folder.rename(data / ".forge-replaced")
    assert fetched_names() == ["Moss Ogre"]
    upstream.fetch("main")
    assert list(data.iterdir()) == [data / "forge"]


def test_a_folder_of_the_users_own_is_not_replaced(upstream, data):
    (data / "forge/mine").mkdir(parents=True)
    with pytest.raises(InvalidInput, match="was not made by a fetch"):
        upstream.fetch("main")
    assert (data / "forge/mine").is_dir()


def test_the_users_own_repository_is_left_alone(upstream, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(upstream.folder / ".git"))
    upstream.fetch(upstream.first)
    assert upstream.git("rev-parse", "HEAD") == upstream.second
    assert upstream.git("remote") == ""


def test_without_git_the_error_says_so(upstream, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InvalidInput, match="needs git"):
        upstream.fetch("main")
