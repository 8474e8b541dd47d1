"""Compiles the engine with mypyc, and builds the browser client. The rest is in pyproject.toml.

APNAP_INTERPRETED=1  installs plain Python and compiles nothing.
APNAP_OPT=0          compiles without optimisation, for a quick check that the code compiles.
APNAP_PGO=0          compiles once. With gcc the default is twice, guided by a profile of games.
APNAP_PGO_DECKS=DIR  adds the decks under DIR to those games.
APNAP_CLIENT=0       does not build the browser client. By default it is built if Node.js can.
APNAP_CLIENT=1       fails if the package would have no client.

With no working C compiler the install is interpreted. With one, any error fails the build.
"""

import functools
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import chdir, suppress
from pathlib import Path
from typing import Any

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py
from setuptools.errors import BaseError, CCompilerError

BUILD_TOOLS = ["mypy>=2.5,<2.6", "librt>=0.17,<0.18"]

PACKAGE = Path("src/apnap")
COMPILED = [
    "engine/**/*.py",
    "core/rng.py",
    "api/choices.py",
    "api/game.py",
    "api/origins.py",
    "agents/inline.py",
    "agents/heuristic/*.py",
    "agents/search/**/*.py",
    "beat/world/*.py",
    "goldfish/search/*.py",
    "learn/encoding/*.py",
    "proof/monitor/*.py",
]
GROUP = "apnap"
BUNDLES = 16
INTERPRETED = PACKAGE / "engine/mechanics/rare"

# The commands that build the package. Metadata and source archives need no mypyc run.
BUILDING = {"bdist_wheel", "build", "build_ext", "editable_wheel", "install"}

# The rest are gcc's flags. Error paths make mypyc's smallest accessors look too large to inline.
MORE_INLINING = ["--param=max-inline-insns-auto=120", "-fno-plt"]
# Warnings about generated code help nobody, and take time to look for.
UNWARNED = ["-Wno-all"]
UNGUIDED = ["--param=inline-unit-growth=60"]
TRAINING = Path("scripts/train_profile.py").resolve()
# The measuring build is thrown away, so it skips passes. They must be ones that come after the
# counters are placed, or the profile would not fit the second build.
MEASURING = [
    "-fprofile-generate",
    "--param=inline-unit-growth=0",
    *(f"-fno-{name}" for name in ("inline-functions-called-once", "ipa-cp", "ipa-icf", "ipa-ra")),
    *(f"-fno-{name}" for name in ("tree-pre", "tree-dominator-opts", "tree-loop-optimize")),
    *(f"-fno-{name}" for name in ("gcse", "dse", "crossjumping", "schedule-insns2", "peephole2")),
    *(f"-fno-{name}" for name in ("code-hoisting", "tree-partial-pre", "tree-tail-merge")),
    *(f"-fno-{name}" for name in ("tree-vectorize", "tree-sink", "tree-reassoc", "tree-slsr")),
    *(f"-fno-{name}" for name in ("rerun-cse-after-loop", "gcse-after-reload", "cprop-registers")),
    *(f"-fno-{name}" for name in ("forward-propagate", "if-conversion", "if-conversion2")),
    *(f"-fno-{name}" for name in ("shrink-wrap", "lra-remat", "caller-saves", "store-merging")),
    *("-fira-algorithm=priority", "-fira-region=one", "--param=ira-max-conflict-table-size=0"),
]
# More such passes, which have no flag. Other versions of gcc may number them otherwise.
SKIPPING = [
    *(f"-fdisable-rtl-{name}" for name in ("combine", "cse1", "postreload")),
    *(
        f"-fdisable-tree-{name}"
        for name in ("fre3", "fre5", "vrp1", "vrp2", "ccp2", "ccp3", "ccp4")
    ),
    *(f"-fdisable-tree-{name}" for name in ("thread1", "thread2", "threadfull1", "threadfull2")),
    *(f"-fdisable-tree-{name}" for name in ("dse2", "dse3", "forwprop2", "forwprop3", "forwprop4")),
]
# A turn runs through more code than the instruction cache holds, so nothing is unrolled or padded.
GUIDED = [
    *("-fprofile-use", "-Wno-missing-profile", "-Wno-coverage-mismatch"),
    "--param=hot-bb-count-ws-permille=999",
    *(f"-fno-{name}" for name in ("unroll-loops", "peel-loops", "unswitch-loops", "split-loops")),
    *(f"-fno-{name}" for name in ("tracer", "split-paths", "tree-vectorize", "ipa-cp-clone")),
    *(f"-falign-{name}=1" for name in ("jumps", "labels", "loops")),
]
# Over a quarter of mypyc's output runs once, on import, and is not worth the optimiser's time.
RUNS_ONCE = re.compile(
    r"^(?=\w[\w *]+(?:___top_level__|\bCPyInit\w+|\bCPyExec_\w+|\bCPyGlobalsInit)\([\w *]+\)\s\{$)",
    re.MULTILINE,
)
# A quarter of the rest only lets Python call the engine, which compiled code does directly.
FOR_PYTHON = re.compile(
    r"^(?=PyObject \*CPyPy_(?!\w+__call__)|static .*\n\w+_[gs]et_\w+\(.*void \*closure\)\n\{)",
    re.MULTILINE,
)
UNOPTIMISED = '__attribute__((optimize("O0"), no_profile_instrument_function)) '
WEB = Path("web").resolve()
CLIENT = "server/static"
NO_COMPILER = "no working C compiler with Python's headers was found"


def modules_to_compile() -> list[str]:
    paths = {path for pattern in COMPILED for path in PACKAGE.glob(pattern)}
    return sorted(
        str(path)
        for path in paths
        if path.name != "__init__.py" and not path.is_relative_to(INTERPRETED)
    )


def can_build(*flags: str) -> bool:
    """Whether this machine can compile and link an extension module with these flags."""
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("probe.c").write_text(
            "#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n"
        )
        probe = Extension(
            "probe", ["probe.c"], extra_compile_args=list(flags), extra_link_args=list(flags)
        )
        command = build_ext(Distribution({"ext_modules": [probe]}))
        try:
            command.ensure_finalized()
            command.run()
        except (BaseError, CCompilerError, OSError):
            return False
    return True


def is_set(name: str) -> bool:
    return os.environ.get(name, "0") not in ("", "0")


@functools.cache
def is_guided() -> bool:
    """Whether the build learns from a profile of some games."""
    if os.environ.get("APNAP_PGO") == "0" or os.environ.get("APNAP_OPT") == "0":
        return False
    return os.name == "posix" and can_build("-Werror", "-flto=auto", *MORE_INLINING, *MEASURING)


def why_interpreted() -> str | None:
    if is_set("APNAP_INTERPRETED"):
        return "APNAP_INTERPRETED is set"
    if "editable_wheel" in sys.argv:
        return "an editable install runs the source, which extension modules would hide"
    if not can_build():
        return NO_COMPILER
    return None


def bundled(sources: list[str]) -> list[str]:
    """The modules' C files as a few large ones, since each must read the same long headers."""
    modules = [Path(s) for s in sources if Path(s).name.startswith("__native_")]
    modules = [path for path in modules if path.stem != f"__native_{GROUP}"]
    modules.sort(key=lambda path: (-path.stat().st_size, path))
    bundles = [modules[0].with_name(f"bundle_{number}.c") for number in range(BUNDLES)]
    for number, bundle in enumerate(bundles):
        bundle.write_text("".join(f'#include "{path.name}"\n' for path in modules[number::BUNDLES]))
    return [*map(str, bundles), *(source for source in sources if Path(source) not in modules)]


def spare_the_optimiser(folder: Path) -> None:
    for path in folder.glob("__native_*.c"):
        code = RUNS_ONCE.sub(UNOPTIMISED, path.read_text("utf-8"))
        if path.name.startswith(f"__native_{GROUP}___engine___"):
            code = FOR_PYTHON.sub(UNOPTIMISED, code)
        path.write_text(code, "utf-8")


def native_extensions(scratch: Path) -> list[Extension]:
    from mypyc.build import mypycify

    level = os.environ.get("APNAP_OPT") or "3"
    if level not in ("0", "1", "2", "3"):
        sys.exit(f"APNAP_OPT must be 0, 1, 2 or 3, not {level!r}")
    # Interpreted modules are read for their types and not checked. The libraries that they import
    # may be missing, and where they are installed, reading them would add minutes.
    mypy_flags = [
        "--follow-imports=silent",
        "--no-site-packages",
        f"--cache-dir={scratch / 'mypy'}",
    ]
    extensions: list[Extension] = mypycify(
        [*mypy_flags, *modules_to_compile()],
        opt_level=level,
        debug_level="0",
        multi_file=True,
        group_name=GROUP,
        target_dir=str(scratch / "c"),
    )
    engine = extensions[0]  # The others are stubs, one for each module, that load it.
    if os.name == "posix":  # MSVC limits the size of a file
        engine.sources = bundled(engine.sources)
    # Link-time optimisation wins back the inlining that separate C files lose.
    if level != "0" and os.name == "posix" and can_build("-flto=auto"):
        engine.extra_compile_args = [*engine.extra_compile_args, "-flto=auto"]
        engine.extra_link_args = [f"-O{level}", "-flto=auto"]
        if can_build("-Werror", *MORE_INLINING):
            spare_the_optimiser(scratch / "c")
            flags = UNWARNED + MORE_INLINING + (MEASURING if is_guided() else UNGUIDED)
            engine.extra_compile_args += flags
            engine.extra_link_args += flags
            if is_guided() and can_build(*SKIPPING):
                engine.extra_link_args += SKIPPING
    return extensions


class ParallelBuildExt(build_ext):
    """Compiles an extension's C files side by side, where setuptools takes them in turn."""

    def run(self) -> None:
        if self.inplace:
            sys.exit("apnap builds out of tree: an extension module in src/ would hide your edits")
        super().run()
        if self.extensions and is_guided():
            self.rebuild_by_profile()

    def rebuild_by_profile(self) -> None:
        """Play some games with the measuring build, and compile the engine again."""
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(PACKAGE.parent, folder, dirs_exist_ok=True)
            shutil.copytree(self.build_lib, folder, dirs_exist_ok=True)
            paths = os.pathsep.join([folder, *sys.path])
            environment = {**os.environ, "PYTHONPATH": paths}
            subprocess.run([sys.executable, TRAINING], env=environment, cwd=folder, check=True)
        engine = self.extensions[0]
        for flags in (engine.extra_compile_args, engine.extra_link_args):
            flags[:] = [flag for flag in flags if flag not in MEASURING + SKIPPING] + GUIDED
        self.force = True
        self.extensions, stubs = [engine], self.extensions[1:]
        self.build_extensions()
        self.extensions += stubs

    def build_extensions(self) -> None:
        compile_in_turn = self.compiler.compile
        if not getattr(self.compiler, "initialized", True):
            self.compiler.initialize()  # MSVC does this on first use, which threads would race.

        with ThreadPoolExecutor(os.cpu_count()) as pool:

            def compile_side_by_side(sources: list[str], **options: Any) -> list[str]:
                done = pool.map(lambda source: compile_in_turn([source], **options), sources)
                return [object_file for objects in done for object_file in objects]

            self.compiler.compile = compile_side_by_side
            self.parallel = os.cpu_count()
            super().build_extensions()
        self.compiler.compile = compile_in_turn


def build_client(scratch: Path) -> Path | None:
    """The folder that it was built in, or None if it was not."""
    npm = shutil.which("npm")
    if os.environ.get("APNAP_CLIENT") == "0":
        return None
    trouble = "Node.js was not found"
    if npm is not None:
        folder, built = scratch / "web", scratch / "static"
        shutil.copytree(WEB, folder, ignore=shutil.ignore_patterns("node_modules"))
        install = [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"]
        try:
            for command in (install, [npm, "run", "build", "--", "--outDir", str(built)]):
                subprocess.run(command, cwd=folder, check=True, timeout=600)
            return built
        except (OSError, subprocess.SubprocessError) as error:
            trouble = str(error)
    sys.stderr.write(f"apnap: the browser client was not built: {trouble}\n")
    return None


def with_client(building: Future[Path | None]) -> type[build_py]:
    class BuildPy(build_py):
        """Adds the client. Without a new one, any that `npm run build` has left is kept."""

        def run(self) -> None:
            super().run()
            package = PACKAGE if self.editable_mode else Path(self.build_lib, PACKAGE.name)
            if built := building.result():
                shutil.rmtree(package / CLIENT, ignore_errors=True)
                shutil.copytree(built, package / CLIENT)
            if is_set("APNAP_CLIENT") and not (package / CLIENT / "index.html").is_file():
                sys.exit("APNAP_CLIENT is set, but the browser client was not built")

    return BuildPy


def announce_interpreted(reason: str) -> None:
    notice = f"apnap: the engine will run interpreted, and far slower: {reason}\n"
    sys.stderr.write(notice)
    # Installers hide the output of a build that succeeds, so a surprise goes to the terminal too.
    if reason == NO_COMPILER and not sys.stderr.isatty():
        with suppress(OSError), Path("CON" if os.name == "nt" else "/dev/tty").open("w") as screen:
            screen.write(f"\n{notice}")


def main() -> None:
    reason = why_interpreted()
    is_building = not BUILDING.isdisjoint(sys.argv)
    if reason and is_building:
        announce_interpreted(reason)
    is_native = is_building and not reason
    # A fresh build folder each time, so that no stale module ever reaches a wheel.
    with (
        tempfile.TemporaryDirectory(prefix="apnap-build-") as scratch,
        ThreadPoolExecutor() as pool,
    ):
        # It is built on the core that mypyc leaves idle.
        client = pool.submit(lambda: build_client(Path(scratch)) if is_building else None)
        setup(
            ext_modules=native_extensions(Path(scratch)) if is_native else [],
            setup_requires=[] if reason else BUILD_TOOLS,
            cmdclass={"build_ext": ParallelBuildExt, "build_py": with_client(client)},
            options={"build": {"build_base": scratch}},
        )


main()
