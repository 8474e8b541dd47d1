"""Reading users' files within a size limit, and writing files so that none is left half done."""

import codecs
import os
import re
import stat
from contextlib import suppress
from pathlib import Path

from apnap.core.errors import InvalidInput

StrPath = str | os.PathLike[str]

MAX_FILE_BYTES = 16 << 20

# UTF-32 comes first because its little-endian mark starts with that of UTF-16.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


def read_bytes(path: StrPath, limit: int = MAX_FILE_BYTES) -> bytes:
    """The content of a file or pipe. Raises InvalidInput if it is unreadable or over `limit`."""
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # which is 0 for a pipe
            # `read` reserves all that it is asked for, so a file is asked for its own size first.
            data = b"" if size > limit else file.read(size + 1)
            if len(data) > size:
                data += file.read(limit - size)
    except (OSError, ValueError) as error:
        raise InvalidInput(f"{path}: cannot be read: {cause_of(error)}") from error
    if max(size, len(data)) > limit:
        raise InvalidInput(f"{path}: is larger than the limit of {limit:,} bytes")
    return data


def read_text(path: StrPath, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a file, as `decode` reads it."""
    return decode(read_bytes(path, limit), str(path))


def decode(data: bytes, source: str) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with every line ended by a line feed."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return with_line_feeds(text)
    raise InvalidInput(f"{source}: is not text in UTF-8, UTF-16 or Windows-1252")


def with_line_feeds(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Joining or resaving files leaves byte order marks at the starts of lines.
    return re.sub("(?m)^\ufeff+", "", text) if "\ufeff" in text else text


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Our formats start with ASCII, so UTF-16 without its mark shows by its zero bytes.
    if re.match(rb"(?:[^\0]\0){2}", data):
        return ("utf-16-le",)
    if re.match(rb"(?:\0[^\0]){2}", data):
        return ("utf-16-be",)
    return ("utf-8", "cp1252")


def check_writable(path: str) -> None:
    """Raises now, before a long job, what writing is sure to raise after it."""
    if os.path.isdir(path):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        raise InvalidInput(f"{path}: cannot be written: it is a folder")
    if not os.path.isdir(Path(path).parent):  # noqa: PTH112
        raise InvalidInput(f"{path}: cannot be written: there is no folder {Path(path).parent}")


def write_text(path: StrPath, text: str) -> None:
    """Write UTF-8 text as `write_bytes` does."""
    try:
        data = text.encode()
    except UnicodeEncodeError as error:
        raise InvalidInput(f"{path}: cannot be written: the text is not valid Unicode") from error
    write_bytes(path, data)


def write_bytes(path: StrPath, data: bytes) -> None:
    """Replace a file in one step: whatever happens, it holds all its old content or all the new.

    An existing file keeps its permissions, and a symbolic link stays a link.
    """
    try:
        target = Path(path)
        if target.exists() and not target.is_file():
            target.write_bytes(data)  # A pipe or a terminal has no content to replace.
        else:
            _replace(Path(os.path.realpath(target)), data)
    except (OSError, ValueError) as error:
        raise InvalidInput(f"{path}: cannot be written: {cause_of(error)}") from error


def _replace(target: Path, data: bytes) -> None:
    draft = target.with_name(f".apnap-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            with suppress(FileNotFoundError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def cause_of(error: Exception) -> str:
    """Why a file operation failed, without the error number and the path."""
    return error.strerror if isinstance(error, OSError) and error.strerror else str(error)


def cache_folder() -> Path:
    """Where apnap keeps what it can rebuild: APNAP_CACHE, or the user's cache folder."""
    if chosen := os.environ.get("APNAP_CACHE"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_cache_path("apnap", appauthor=False)


def data_folder() -> Path:
    """Where apnap keeps what it has fetched: APNAP_DATA, or the user's data folder."""
    if chosen := os.environ.get("APNAP_DATA"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("apnap", appauthor=False)
