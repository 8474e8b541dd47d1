"""The scripts in Forge's `cardsfolder`: loose files, members of `cardsfolder.zip`, or both."""

import os
import struct
import zlib
from collections.abc import Iterator
from pathlib import Path

from apnap.core.errors import InvalidInput
from apnap.core.files import cause_of, decode, read_text

ARCHIVE = "cardsfolder.zip"

# Forge has some 34,000 scripts, 25 MB in all, and the longest is 20 KB.
MAX_SCRIPT_BYTES = 256 << 10
MAX_SCRIPTS = 300_000
MAX_TOTAL_BYTES = 256 << 20

# Of a zip member's local header, only the lengths of its name and extra field matter here.
_LOCAL_HEADER = struct.Struct("<26xHH")
_STORED, _DEFLATED = 0, 8


class CardsFolder:
    """Lists scripts with their addresses, and reads one by its address.

    An address is a loose file's relative path, or `:offset:size:method:crc` for a member of the
    archive. With it a script is read without parsing the archive's directory, which is slow.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._archive = path / ARCHIVE

    def walk(self) -> tuple[list[str], list[str]]:
        """The relative paths of all folders, and of all loose scripts, in order."""
        folders, scripts = [], []
        for parent, children, files in os.walk(self.path):
            children[:] = [child for child in children if not child.startswith(".")]
            folder = Path(parent).relative_to(self.path).as_posix()
            prefix = "" if folder == "." else f"{folder}/"
            folders.append(folder)
            scripts += [prefix + file for file in files if _is_script(file)]
            if len(scripts) > MAX_SCRIPTS:
                raise InvalidInput(f"{self.path}: holds more than {MAX_SCRIPTS:,} scripts")
        return sorted(folders), sorted(scripts)

    def stamp(self, paths: list[str]) -> int:
        """A number that changes when any of these files or folders does."""
        stamp = 0
        for path in paths:
            try:
                status = os.stat(f"{self.path}/{path}")  # noqa: PTH116 (three times as fast)
            except OSError:
                facts = "missing"
            else:
                facts = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
            stamp = zlib.crc32(os.fsencode(f"{path} {facts}\n"), stamp)
        return stamp

    def scripts(self, loose: list[str]) -> Iterator[tuple[str, str, str]]:
        """Every script's path, address and text. A loose file replaces a member of its path."""
        addresses = self._members() | {path: path for path in loose}
        for path, address in sorted(addresses.items()):
            yield path, address, self.read(address)

    def read(self, address: str) -> str:
        """The text of the script at an address."""
        if not address.startswith(":"):
            return read_text(self.path / address, MAX_SCRIPT_BYTES)
        offset, size, method, crc = map(int, address[1:].split(":"))
        try:
            with self._archive.open("rb") as file:
                file.seek(offset)
                file.seek(sum(_LOCAL_HEADER.unpack(file.read(_LOCAL_HEADER.size))), os.SEEK_CUR)
                data = file.read(size)
            if method == _DEFLATED:
                # The bound holds even where the archive's directory lies about the size.
                data = zlib.decompressobj(-zlib.MAX_WBITS).decompress(data, MAX_SCRIPT_BYTES)
        except (OSError, struct.error, zlib.error) as error:
            raise InvalidInput(f"{self._archive}: cannot be read: {cause_of(error)}") from error
        if zlib.crc32(data) != crc:
            raise InvalidInput(f"{self._archive}: the script at byte {offset} is damaged")
        return decode(data, f"{self._archive}, at byte {offset}")

    def _members(self) -> dict[str, str]:
        import zipfile

        if not self._archive.is_file():
            return {}
        try:
            if self._archive.stat().st_size > MAX_TOTAL_BYTES:
                raise InvalidInput(f"{self._archive}: is larger than {MAX_TOTAL_BYTES:,} bytes")
            with zipfile.ZipFile(self._archive) as archive:
                members = [member for member in archive.infolist() if _is_script(member.filename)]
        except (OSError, ValueError, NotImplementedError, zipfile.BadZipFile) as error:
            raise InvalidInput(f"{self._archive}: cannot be read: {cause_of(error)}") from error
        if len(members) > MAX_SCRIPTS:
            raise InvalidInput(f"{self._archive}: holds more than {MAX_SCRIPTS:,} scripts")
        addresses = {}
        for member in members:
            where = f"{self._archive}: {member.filename}"
            if max(member.file_size, member.compress_size) > MAX_SCRIPT_BYTES:
                raise InvalidInput(f"{where} is larger than {MAX_SCRIPT_BYTES:,} bytes")
            if member.compress_type not in (_STORED, _DEFLATED) or member.flag_bits & 1:
                raise InvalidInput(f"{where} is encrypted, or not compressed with deflate")
            addresses[member.filename.removeprefix("cardsfolder/")] = (
                f":{member.header_offset}:{member.compress_size}"
                f":{member.compress_type}:{member.CRC}"
            )
        return addresses


def _is_script(path: str) -> bool:
    is_hidden = path.rpartition("/")[2].startswith(".")
    return path.endswith(".txt") and not is_hidden and path.isprintable()
