"""Compiles each file alone, with warnings as errors.

The builds compile files in batches, where a file that lacks an include may get it from the file before it. Here
it cannot. No code is generated, since the builds check that part.

Most of the time goes to headers, so files that include the same large one share it precompiled. No file is given a
header that it does not include anyway. Native files go to clang, whose precompiled headers hold the instantiated
templates too; those of g++ save almost nothing.
"""
import re
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from compile_commands import BUILD, CORES, Source, check, has_passed, read_sources, with_headers

CLANG_WARNINGS = (
    # g++ has these two in -Wshadow.
    "-Wshadow-field-in-constructor", "-Wshadow-uncaptured-local",
    # clang warns of what libstdc++ 12 and Google Benchmark's macros do. The builds check these in the project's code.
    "-Wno-deprecated-declarations", "-Wno-c2y-extensions",
)
# For fewer files than this, precompiling a header costs about as much as it saves.
MIN_FILES_FOR_A_HEADER = 4


@dataclass
class Batch:
    sources: list[Source]
    shared_includes: str = ""


def is_native(source: Source) -> bool:
    return "mingw" not in source.compiler and not source.compiler.endswith("em++")


def compiler_for(source: Source) -> list[str]:
    return ["clang++-22", *source.flags, *CLANG_WARNINGS] if is_native(source) else [source.compiler, *source.flags]


def command_for(source: Source) -> list[str]:
    return [*compiler_for(source), "-fsyntax-only", str(source.path)]


def googletest_includes(source: Source) -> str:
    text = "".join(path.read_text(encoding="utf-8") for path in with_headers([source.path]))
    return "".join(sorted(set(re.findall(r"#include <g(?:test|mock)/.*\n", text))))


def by_shared_header(sources: list[Source]) -> list[Batch]:
    """Sorts files by the largest header that enough of them include. All have the same flags and test library."""
    left = {source: with_headers([source.path]) for source in sources}
    batches: list[Batch] = []
    while True:
        uses = Counter(header for headers in left.values() for header in headers)
        shared = sorted(header for header, count in uses.items() if count >= MIN_FILES_FOR_A_HEADER)
        if not shared or not is_native(sources[0]):
            return batches + [Batch([source]) for source in left]
        largest = max(shared, key=lambda header: len(with_headers([header])))
        batches.append(Batch([source for source, headers in left.items() if largest in headers],
                             f'{googletest_includes(sources[0])}#include "{largest}"\n'))
        left = {source: headers for source, headers in left.items() if largest not in headers}


def precompile(batch: Batch, folder: Path) -> list[str]:
    """Returns the arguments that use the result. If the header has an error, the files are left to report it."""
    header, result = folder / "shared.hpp", folder / "shared.pch"
    header.write_text(batch.shared_includes, encoding="utf-8")
    command = [*compiler_for(batch.sources[0]), "-fpch-instantiate-templates", str(header), "-o", str(result)]
    failed = subprocess.run(command, cwd=BUILD, capture_output=True).returncode != 0
    return [] if failed else ["-include-pch", str(result)]


def count_failures(batch: Batch) -> int:
    with tempfile.TemporaryDirectory() as folder:
        shortcut = precompile(batch, Path(folder)) if batch.shared_includes else []
        errors = [text for source in batch.sources if (text := check(command_for(source), [source.path], shortcut))]
    if errors:
        print(*errors, sep="\n", flush=True)
    return len(errors)


def main() -> int:
    sources = read_sources()
    alike: dict[tuple[str, ...], list[Source]] = {}
    for source in sources:
        if not has_passed(command_for(source), [source.path]):
            alike.setdefault((*compiler_for(source), googletest_includes(source)), []).append(source)
    batches = [batch for group in alike.values() for batch in by_shared_header(group)]
    # The largest go first, so that no core is left to finish one alone.
    batches.sort(key=lambda batch: len(batch.sources), reverse=True)
    with ThreadPoolExecutor(CORES) as pool:
        failures = sum(pool.map(count_failures, batches))
    print(f"{len(sources) - failures} of {len(sources)} files compile alone")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
