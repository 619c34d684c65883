"""What the checks that read C++ share: each file's compiler flags, and a record of the checks that have passed."""
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build-debug"
WEB_BUILD = ROOT / "build-web"
WINDOWS_BUILD = ROOT / "build-windows"
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "shrapnel-checks"
CORES = len(os.sched_getaffinity(0))


@dataclass(frozen=True)
class Source:
    path: Path
    target: str
    compiler: str
    flags: tuple[str, ...]


def commands_in(build: Path) -> dict[Path, str]:
    commands = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    return {Path(entry["file"]).resolve(): entry["command"] for entry in commands}


def read_sources() -> list[Source]:
    """Every .cpp file of the project, as the `debug` preset would compile it with warnings as errors.

    A file that only the browser client or Windows has is listed as that build compiles it.
    """
    subprocess.run(["cmake", "--preset", "debug", "-DSHRAPNEL_WERROR=ON"], cwd=ROOT, check=True,
                   stdout=subprocess.DEVNULL)
    if not (WEB_BUILD / "compile_commands.json").exists():
        subprocess.run([ROOT / "scripts/build", "web"], check=True)
    if not (WINDOWS_BUILD / "platform_tests.exe").exists():
        subprocess.run([ROOT / "scripts/build", "windows-tests"], check=True)
    entries = commands_in(WINDOWS_BUILD) | commands_in(WEB_BUILD) | commands_in(BUILD)
    sources = []
    for path in sorted(path for folder in ("src", "tests", "bench") for path in (ROOT / folder).rglob("*.cpp")):
        if path not in entries:
            raise SystemExit(f"{path.relative_to(ROOT)} is in no CMake target, so nothing builds it")
        # A command ends in: -o FOLDER/CMakeFiles/TARGET.dir/OBJECT -c SOURCE
        compiler, *flags, _, output, _, _ = shlex.split(entries[path])
        sources.append(Source(path, output.partition(".dir/")[0], compiler, tuple(flags)))
    return sources


@functools.cache
def project_includes(path: Path) -> list[Path]:
    names = re.findall(r'#include "(.*)"', path.read_text(encoding="utf-8"))
    candidates = [folder / name for name in names for folder in (path.parent, ROOT / "src", ROOT / "tests")]
    return [header.resolve() for header in candidates if header.exists()]


def with_headers(paths: Iterable[Path]) -> set[Path]:
    """The files, and every header of the project that they include, directly or not."""
    found: set[Path] = set()
    pending = list(paths)
    while pending:
        path = pending.pop()
        if path not in found:
            found.add(path)
            pending += project_includes(path)
    return found


@functools.cache
def installed_packages() -> str:
    """The versions of the compilers and libraries."""
    query = ["dpkg-query", "--show", "lib*-dev", "nlohmann*", "g++*", "clang*"]
    return subprocess.run(query, capture_output=True, text=True).stdout


def mark_of(command: list[str], inputs: Iterable[Path]) -> Path:
    """The file that records a pass with these arguments, inputs, project headers and packages.

    The checkout's path is left out, so a second clone gains too.
    """
    digest = hashlib.sha256(f"{installed_packages()}{command}".replace(str(ROOT), "").encode())
    for path in sorted(with_headers(inputs)):
        digest.update(hashlib.sha256(path.read_bytes()).digest())
    return PASSED / digest.hexdigest()


def has_passed(command: list[str], inputs: Iterable[Path]) -> bool:
    return mark_of(command, inputs).exists()


def check(command: list[str], inputs: Iterable[Path], shortcut: Iterable[str] = ()) -> str | None:
    """Runs the command unless it has passed before, and returns its output if it fails.

    `shortcut` has further arguments that only make it faster.
    """
    mark = mark_of(command, inputs)
    if mark.exists():
        return None
    run = subprocess.run([*command, *shortcut], cwd=BUILD, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    if run.returncode != 0:
        return run.stdout or f"{command[0]} ended with status {run.returncode}"
    PASSED.mkdir(parents=True, exist_ok=True)
    mark.touch()
    return None
