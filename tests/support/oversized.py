"""Gives the readers files that are past their limits, under a cap on memory and processor time.

It is run as a process of its own, with a folder, and prints each file's error as JSON.
"""

import gzip
import io
import json
import resource
import sys
import warnings
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path

import apnap
from support.readers import READERS, fresh_save, resealed

MEMORY = 512 << 20  # more than the process holds before it is given a file
SECONDS = 120  # so that a reader that hangs ends the test


def deflated(piece, megabytes):
    """After a full flush, every like block packs to the same bytes."""
    packer, block = zlib.compressobj(), piece * ((1 << 20) // len(piece))
    first, later = (packer.compress(block) + packer.flush(zlib.Z_FULL_FLUSH) for _ in range(2))
    return first + later * (megabytes - 1)


def save_of(definitions):
    return resealed(json.dumps(json.loads(fresh_save()) | {"definitions": definitions}))


def words_in_a_chain(length, width):
    chain = [{"word": {"sequence": [{"$word": n}] * width}} for n in range(length)]
    return save_of([{"word": "draw"}, *chain])


def zip_bomb():
    with io.BytesIO() as content:
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("s/scout.txt", b"\n" * (4 << 20))
        return content.getvalue()


def entities():
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    return f'<!DOCTYPE Deck [<!ENTITY e0 "ha">{laughs}]><Deck>&e12;</Deck>'.encode()


_SAVE, _TOML = b"\x89apnap\r\n", b"version = 1\n"
_RECIPE = b'{"format": "apnap-deck", "version": 1, "recipe": {"a": %b}}'
# What each is given to, and what its error must say.
FILES = {
    "zlib bomb": ("binary save", lambda: _SAVE + deflated(b" ", 4000), "unpacks to over"),
    "gzip bomb": ("bulk file", lambda: gzip.compress(b"x" * (1 << 22)) * 1000, "is longer than"),
    "zip bomb": ("zip of scripts", zip_bomb, "scout.txt is larger than"),
    "entities": ("deck dek", entities, "no DOCTYPE and no entities"),
    "many values": ("card json", lambda: b"[" + b"{}," * 10_000_000, "5,000,000 values"),
    "many cards": ("riftbound cards", lambda: b"[" + b"{}," * 5_000_000, "5,000,000 values"),
    "deep json": ("deck json", lambda: _RECIPE % (b"[" * 700 + b"]" * 700), "nested too deeply"),
    "deeper json": ("goldfish run", lambda: b"[" * 1_000_000, "nested too deeply"),
    "deep array": ("bulk array", lambda: b"[" * 500_000, "nested deeper"),
    "deep xml": ("deck dek", lambda: b"<Deck>" * 500_000, "nested too deeply"),
    "deep key": ("compiled properties", lambda: _TOML + b"a." * 400_000 + b"a=1", "too deeply"),
    "many tables": ("compiled properties", lambda: _TOML + b"[[property]]\n" * 20_000, "1 to 100"),
    "blank lines": ("properties", lambda: b"\n" * 300_000, "has 0 properties"),
    "doubling words": ("save", lambda: words_in_a_chain(50, 2), "over 20,000 words"),
    "deep words": ("save", lambda: words_in_a_chain(2_000, 1), "nested over 64 deep"),
    "multiples": ("cases", lambda: b"p0hand=" + b"999x A;" * 100_000, "multiples stand for"),
    "long key": ("cases", lambda: b"a" + b" " * 1_000_000 + b"b", "cases.pzl:1: "),
    "long printing": ("edition", lambda: b"[cards]\n" + b"1" * 1_000_000, "new.txt:2: is over"),
    "many rarities": ("ban list", lambda: b"Rarities:C\n" * 90_000, "has no Name"),
    "many clauses": (
        "riftbound pack",
        lambda: b"riftbound pack 1\ncard A = unit\n" + b"  assault(1)\n" * 20_000,
        "50 clauses at most",
    ),
    "many copies": ("deck text", lambda: b"999999999999 Shock", "deck.txt:1: "),
}
ENDLESS = (
    *("deck text", "collection", "position", "cases", "scenarios", "card json", "save"),
    *("war beat replay", "properties", "goldfish run", "rules", "riftbound position"),
    *("riftbound deck", "riftbound pack", "riftbound cards", "shard"),
)


def _error_for_endless(reader, folder):
    path = folder / reader.file
    folder.mkdir()
    with path.open("wb") as file:
        file.truncate(8 << 30)  # It is sparse, and so takes no room.
    try:
        reader.use(path)
    except apnap.InvalidInput as error:
        return error
    return None


def main(folder):
    import pyarrow.parquet  # noqa: F401 (it reserves memory as it is imported)

    warnings.simplefilter("ignore")
    cap = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize() + MEMORY
    resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    errors = {
        name: str(replace(READERS[reader], pack=bytes).give(make(), folder / name))
        for name, (reader, make, _) in FILES.items()
    }
    errors |= {name: str(_error_for_endless(READERS[name], folder / name)) for name in ENDLESS}
    print(json.dumps(errors))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
