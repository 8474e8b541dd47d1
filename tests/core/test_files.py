import os
import stat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from apnap.core import files
from apnap.core.errors import InvalidInput


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "deck"
    path.write_bytes(f"[Main]{newline}1 Jötun Æ{newline}".encode(encoding))
    assert files.read_text(path) == "[Main]\n1 Jötun Æ\n"


def test_a_mark_left_by_joining_files_is_no_part_of_a_line():
    assert files.decode("\ufeff\ufeffa\n\ufeffb\n".encode(), "x") == "a\nb\n"


@given(st.binary())
def test_any_bytes_are_text_or_refused(data):
    try:
        text = files.decode(data, "x")
    except InvalidInput:
        return
    assert not {"\0", "\r"} & set(text)


def test_binary_data_is_refused():
    with pytest.raises(InvalidInput, match=r"a\.zip: is not text"):
        files.decode(b"PK\x03\x04\x14\0\0\0", "a.zip")


@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "No such file"), (".", "Is a directory"), ("a\0b", "null")]
)
def test_an_unreadable_file_is_named_with_the_cause(tmp_path, name, cause):
    with pytest.raises(InvalidInput, match=f"cannot be read: .*{cause}"):
        files.read_bytes(tmp_path / name)


def test_the_size_limit(tmp_path):
    (tmp_path / "a").write_bytes(b"12345")
    assert files.read_bytes(tmp_path / "a", limit=5) == b"12345"
    with pytest.raises(InvalidInput, match="limit of 4 bytes"):
        files.read_bytes(tmp_path / "a", limit=4)


def test_writing_keeps_permissions_and_links(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    files.write_text(link, "nëw")
    assert real.read_bytes() == "nëw".encode()
    assert link.is_symlink()
    assert stat.S_IMODE(real.stat().st_mode) == 0o600
    assert sorted(tmp_path.iterdir()) == [link, real]


def test_a_failed_write_leaves_the_old_content_and_no_litter(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    path = tmp_path / "save"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InvalidInput, match="save: cannot be written: No space left"):
        files.write_text(path, "new")
    assert path.read_text() == "old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        files.write_bytes(pipe, b"hello")
        assert reader.read() == b"hello"
    assert pipe.is_fifo()


@pytest.mark.parametrize(("name", "text"), [("absent/a", "x"), (".", "x"), ("a", "\udcff")])
def test_what_cannot_be_written_is_invalid_input(tmp_path, name, text):
    with pytest.raises(InvalidInput, match="cannot be written"):
        files.write_text(tmp_path / name, text)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("folder", "variable"), [(files.cache_folder, "APNAP_CACHE"), (files.data_folder, "APNAP_DATA")]
)
def test_the_user_chooses_the_folders(tmp_path, monkeypatch, folder, variable):
    monkeypatch.setenv(variable, str(tmp_path))
    assert folder() == tmp_path
    monkeypatch.setenv(variable, "")
    assert "apnap" in folder().parts
