"""Bringing Forge's card data from its git repository into the user's data folder."""

import os
import re
import shutil
import subprocess
import tempfile
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from apnap.core.errors import InvalidInput
from apnap.core.files import cause_of, data_folder, write_text
from apnap.core.spelling import quoted
from apnap.formats.forge.library import REVISION_FILE

REPOSITORY = "https://github.com/Card-Forge/forge.git"
TESTED_REVISION = "71e328e8"

_RES = "forge-gui/res"
_FOLDERS = ("cardsfolder", "tokenscripts", "editions", "formats", "lists")

# How much history to search for an abbreviated hash, in turn. The last is git's "all of it".
_DEPTHS = (2_000, 16_000, 2**31 - 1)

_GIT_SETTINGS = (
    "core.autocrlf=false",
    "core.longpaths=true",
    "core.symlinks=false",
    f"core.hooksPath={os.devnull}",
    "gc.auto=0",
    "maintenance.auto=false",
    "http.lowSpeedLimit=1000",  # A connection that stalls for a minute is an error.
    "http.lowSpeedTime=60",
)
# Set inside git's hooks and aliases, these would point our commands at the user's own repository.
_REPOSITORY_VARIABLES = re.compile(r"GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY)")
_GIT_PROGRESS = re.compile(r"(?:remote: )?([A-Z][A-Za-z ]+): +[0-9]+% \(([0-9]+)/([0-9]+)\)")

# Called with a stage, such as "Receiving objects", how much of it is done, and its total.
Progress = Callable[[str, int, int], None]


@dataclass(frozen=True)
class Fetched:
    """A `res` folder, and the full hash of the commit that it came from."""

    folder: Path
    revision: str


def fetched_folder() -> Path | None:
    """The `res` folder that `fetch` last brought, or None if there is none."""
    # The second is there only if a fetch was killed between its two renames.
    return next((path for path in _folders() if (path / REVISION_FILE).is_file()), None)


def fetch(
    revision: str = TESTED_REVISION,
    *,
    repository: str = REPOSITORY,
    progress: Progress | None = None,
) -> Fetched:
    """Replace the fetched cards by those of a commit, branch or tag. It needs git 2.25 or later.

    Only that commit's card folders are downloaded. On any failure the earlier cards stay whole.
    """
    if not re.fullmatch(r"\w[\w./-]{0,199}", revision):
        raise InvalidInput(f"{quoted(revision)} is not the name of a commit, branch or tag")
    if shutil.which("git") is None:
        raise InvalidInput("fetching cards needs git: install it, or name Forge's res folder")
    if os.path.isdir(repository):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
        repository = Path(repository).resolve().as_uri()  # By path, git ignores depth and filter.
    target, aside = _folders()
    if target.exists() and not (target / REVISION_FILE).is_file():
        raise InvalidInput(f"{target}: was not made by a fetch, so it is not replaced; move it")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".fetch-", dir=target.parent) as scratch:
            if re.fullmatch(r"[0-9a-fA-F]{7,39}", revision):
                revision = _expand(revision, _Clone(Path(scratch, "history"), repository, progress))
            clone = _Clone(Path(scratch, "files"), repository, progress)
            commit = _check_out(revision, clone)
            _install(clone.folder / _RES, target, aside)
    except OSError as error:
        raise InvalidInput(f"{target}: cannot be written: {cause_of(error)}") from error
    return Fetched(target, commit)


def _folders() -> tuple[Path, Path]:
    data = data_folder().absolute()
    return data / "forge", data / ".forge-replaced"


class _Clone:
    """An empty repository whose `origin` is the one to fetch from."""

    def __init__(self, folder: Path, repository: str, progress: Progress | None) -> None:
        self.folder = folder
        self.repository = repository
        self._progress = progress
        folder.mkdir()
        self.git("init", "--quiet")
        self.git("remote", "add", "--", "origin", repository)

    def fetch(self, revision: str, depth: int, leave_out: str) -> None:
        options = f"--depth={depth}", f"--filter={leave_out}", "--no-tags", "--progress"
        self.git("fetch", *options, "origin", revision)

    def git(self, *arguments: str) -> str:
        """Run git, passing on its progress, and return the last other line that it printed."""
        settings = [part for setting in _GIT_SETTINGS for part in ("-c", setting)]
        environment = {
            name: value
            for name, value in os.environ.items()
            if not _REPOSITORY_VARIABLES.fullmatch(name)
        }
        said: deque[str] = deque([""], maxlen=20)
        with subprocess.Popen(
            ["git", *settings, *arguments],
            cwd=self.folder,
            env=environment | {"LC_ALL": "C", "GIT_TERMINAL_PROMPT": "0"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                for line in filter(None, map(str.strip, process.stdout or ())):
                    if not (step := _GIT_PROGRESS.match(line)):
                        said.append(line)
                    elif self._progress:
                        self._progress(step[1], int(step[2]), int(step[3]))
            except BaseException:
                process.terminate()
                raise
        if process.returncode != 0:
            cause = next((line for line in said if line.startswith(("fatal:", "error:"))), said[-1])
            raise InvalidInput(f"{self.repository}: git {arguments[0]} failed: {cause}")
        return said[-1]


def _expand(abbreviated: str, clone: _Clone) -> str:
    """The full hash, which is all that a server answers to. Only commits are downloaded for it."""
    for depth in _DEPTHS:
        clone.fetch("HEAD", depth, leave_out="tree:0")
        with suppress(InvalidInput):
            return clone.git("rev-parse", "--verify", "--quiet", f"{abbreviated}^{{commit}}")
        if clone.git("rev-parse", "--is-shallow-repository") == "false":
            break
    raise InvalidInput(
        f"{clone.repository}: no single commit of its main branch starts with {abbreviated};"
        " give a full hash, a branch or a tag"
    )


def _check_out(revision: str, clone: _Clone) -> str:
    clone.fetch(revision, depth=1, leave_out="blob:none")
    clone.git("config", "core.sparseCheckout", "true")
    clone.git("config", "core.sparseCheckoutCone", "false")
    patterns = clone.folder / ".git" / "info" / "sparse-checkout"
    patterns.parent.mkdir(exist_ok=True)
    write_text(patterns, "".join(f"/{_RES}/{folder}/\n" for folder in _FOLDERS))
    if not clone.git("ls-tree", "FETCH_HEAD", f"{_RES}/cardsfolder"):
        raise InvalidInput(f"{clone.repository}: {revision} has no {_RES}/cardsfolder")
    clone.git("checkout", "--progress", "--detach", "FETCH_HEAD")
    commit = clone.git("rev-parse", "HEAD")
    write_text(clone.folder / _RES / REVISION_FILE, f"{commit}\n")
    return commit


def _install(new: Path, target: Path, aside: Path) -> None:
    """Swap folders so that at every moment `fetched_folder` finds a whole one."""
    if target.exists():
        shutil.rmtree(aside, ignore_errors=True)
        target.rename(aside)
    new.rename(target)
    shutil.rmtree(aside, ignore_errors=True)
