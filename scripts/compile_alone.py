"""Compiles each file alone, with warnings as errors.

The builds compile files in batches, where a file that lacks an include may get it from the file before it. Here
it cannot. No code is generated, since the builds check that part.

Most of the time goes to headers, so files that include the same one share it precompiled. Those among them that have a
further header in common get that one too, precompiled on top of the first. No file is given a header that it does not
include anyway. Native files go to clang, whose precompiled headers hold the instantiated templates too; those of g++
save almost nothing.
"""
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from compile_commands import BUILD, CORES, Source, check, has_passed, read_sources, with_headers

CLANG_WARNINGS = (
    # g++ has these two in -Wshadow.
    "-Wshadow-field-in-constructor", "-Wshadow-uncaptured-local",
    # clang warns of what libstdc++ 12 and Google Benchmark's macros do. The builds check these in the project's code.
    "-Wno-deprecated-declarations", "-Wno-c2y-extensions",
)
# For fewer files than this, precompiling a header costs about as much as it saves.
MIN_FILES_FOR_A_HEADER = 3


def is_native(source: Source) -> bool:
    return "mingw" not in source.compiler and not source.compiler.endswith("em++")


def compiler_for(source: Source) -> list[str]:
    return ["clang++-22", *source.flags, *CLANG_WARNINGS] if is_native(source) else [source.compiler, *source.flags]


def command_for(source: Source) -> list[str]:
    return [*compiler_for(source), "-fsyntax-only", str(source.path)]


def googletest_includes(source: Source) -> str:
    text = "".join(path.read_text(encoding="utf-8") for path in with_headers([source.path]))
    return "".join(sorted(set(re.findall(r"#include <g(?:test|mock)/.*\n", text))))


def best_to_share(sources: list[Source], precompiled: set[Path]) -> Path | None:
    """The header that saves these files the most reading, beyond the headers that are precompiled already."""
    uses = Counter(header for source in sources for header in with_headers([source.path]) - precompiled)
    shared = sorted(header for header, count in uses.items() if count >= MIN_FILES_FOR_A_HEADER)
    if not shared:
        return None
    return max(shared, key=lambda header: uses[header] * len(with_headers([header]) - precompiled))


def precompile(header: Path, user: Source, shortcut: list[str], folder: Path) -> list[str]:
    """Returns the arguments that use the result. If the header has an error, the files are left to report it."""
    includes, result = folder / "shared.hpp", folder / "shared.pch"
    includes.write_text(f'{googletest_includes(user)}#include "{header}"\n', encoding="utf-8")
    command = [*compiler_for(user), *shortcut, "-fpch-instantiate-templates", str(includes), "-o", str(result)]
    failed = subprocess.run(command, cwd=BUILD, capture_output=True).returncode != 0
    return shortcut if failed else ["-include-pch", str(result)]


def count_failures(sources: list[Source], precompiled: set[Path], shortcut: list[str]) -> int:
    """The files have the same flags and test library. `shortcut` has the arguments that load `precompiled`."""
    failures = 0
    while sources and is_native(sources[0]) and (header := best_to_share(sources, precompiled)):
        users = [source for source in sources if header in with_headers([source.path])]
        sources = [source for source in sources if source not in users]
        with tempfile.TemporaryDirectory() as folder:
            failures += count_failures(users, precompiled | with_headers([header]),
                                       precompile(header, users[0], shortcut, Path(folder)))
    for source in sources:
        if errors := check(command_for(source), [source.path], shortcut):
            print(errors, flush=True)
            failures += 1
    return failures


def main() -> int:
    sources = read_sources()
    alike: dict[tuple[str, ...], list[Source]] = {}
    for source in sources:
        if not has_passed(command_for(source), [source.path]):
            alike.setdefault((*compiler_for(source), googletest_includes(source)), []).append(source)
    # The largest go first, so that no core is left to finish one alone.
    groups = sorted(alike.values(), key=len, reverse=True)
    with ThreadPoolExecutor(CORES) as pool:
        failures = sum(pool.map(lambda group: count_failures(group, set(), []), groups))
    print(f"{len(sources) - failures} of {len(sources)} files compile alone")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
