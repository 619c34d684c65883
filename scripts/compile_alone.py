"""Compiles each file alone, with warnings as errors.

The builds compile files in batches, where a file that lacks an include may get it from the file before it. Here
it cannot. No code is generated, since the builds check that part.
"""
import sys
from concurrent.futures import ThreadPoolExecutor

from compile_commands import CORES, Source, check, read_sources


def compiles(source: Source) -> bool:
    errors = check([source.compiler, *source.flags, "-fsyntax-only", str(source.path)], [source.path])
    if errors:
        print(errors, flush=True)
    return not errors


def main() -> int:
    with ThreadPoolExecutor(CORES) as pool:
        results = list(pool.map(compiles, read_sources()))
    print(f"{results.count(True)} of {len(results)} files compile alone")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
