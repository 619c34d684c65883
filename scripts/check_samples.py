"""Checks a folder of Tiled maps against its expected.json.

That file gives for each map's path the values that `shrapnel --check-map FILE --json` must print, or null for a map
that must be refused.
"""
import argparse
import json
import subprocess
import sys
from pathlib import Path


def fault(program: Path, path: Path, expected: dict[str, object] | None) -> str | None:
    run = subprocess.run([program, "--check-map", path, "--json"], capture_output=True, text=True)
    if expected is None:
        return None if run.returncode == 1 and run.stderr.strip() else f"not refused: exit status {run.returncode}"
    if run.returncode != 0:
        return run.stderr.strip() or f"exit status {run.returncode}"
    found = json.loads(run.stdout)
    wrong = [f"{key} is {found.get(key)}, not {value}" for key, value in expected.items() if found.get(key) != value]
    return "; ".join(wrong) or None


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--program", type=Path, default=Path(__file__).resolve().parent.parent / "build/shrapnel")
    arguments = parser.parse_args()
    try:
        maps = json.loads((arguments.folder / "expected.json").read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        parser.error(f"expected.json: {error}")
    faults = {name: fault(arguments.program, arguments.folder / name, expected) for name, expected in maps.items()}
    for name, why in faults.items():
        if why:
            print(f"{name}: {why}")
    print(f"{list(faults.values()).count(None)} of {len(faults)} maps agree")
    return 1 if any(faults.values()) or not faults else 0


if __name__ == "__main__":
    sys.exit(main())
