"""Runs clang-tidy on every source and test file, but not again on one that has passed as it is now.

A pass is remembered under a hash of the tool, its settings, the compiler's flags, the file, every project
header that it includes, and the installed packages. Paths are left out, so a second clone gains too.
"""
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "shrapnel-tidy"


def with_headers(path: Path, seen: set[Path]) -> set[Path]:
    if path not in seen:
        seen.add(path)
        for name in re.findall(r'#include "(.*)"', path.read_text(encoding="utf-8")):
            for folder in ("src", "tests"):
                if (ROOT / folder / name).exists():
                    with_headers(ROOT / folder / name, seen)
    return seen


def system_state() -> bytes:
    state = subprocess.run([TIDY, "--version"], capture_output=True, check=True).stdout
    if Path("/usr/bin/dpkg-query").exists():
        state += subprocess.run(["dpkg-query", "-W", "lib*-dev", "nlohmann*"], capture_output=True).stdout
    return state + b"".join((ROOT / folder / ".clang-tidy").read_bytes() for folder in (".", "tests"))


def passes(path: Path, command: str, system: bytes) -> bool:
    digest = hashlib.sha256(system + command.replace(str(ROOT), "").encode())
    for each in sorted(with_headers(path, set())):
        digest.update(each.read_bytes())
    mark = CACHE / digest.hexdigest()
    if not mark.exists():
        # With assertions on, the analyzer knows what they promise.
        run = subprocess.run([TIDY, "--quiet", "-p", ROOT / "build", "--extra-arg=-UNDEBUG", path],
                             capture_output=True, text=True)
        if run.returncode != 0:
            print(run.stdout or run.stderr, flush=True)
            return False
        mark.touch()
    return True


def main() -> int:
    CACHE.mkdir(parents=True, exist_ok=True)
    entries = json.loads((ROOT / "build/compile_commands.json").read_text(encoding="utf-8"))
    commands = {Path(entry["file"]): entry["command"] for entry in entries}
    named = [Path(name).resolve() for name in sys.argv[1:]]
    folders = ("src", "tests", "bench")
    paths = named or [path for folder in folders for path in sorted((ROOT / folder).rglob("*.cpp"))]
    system = system_state()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(lambda path: passes(path, commands[path], system), paths))
    print(f"clang-tidy: {results.count(False)} of {len(results)} files have findings")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
