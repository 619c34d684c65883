"""Compares this build's server with the first release, with the floor, and with DDNet. It prints one table.

Usage: bench/compare.py [--rounds N] [--ddnet COMMAND]

It needs perf. It builds the release from the project's history, once. Each round runs everything once, one after
the other, and each figure is the median over the rounds. COMMAND is run as `COMMAND CLIENTS SECONDS`. It must load
DDNet's server with so many clients that move, aim and fire, and end its output with a JSON object that has
`cpu_ms_per_s`.
"""
import argparse
import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from load import SECONDS, Figures, cpu_ms, crop_wastes, loaded, pin_to

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
RELEASE_COMMIT = "1f00134"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "shrapnel"
Round = dict[str, Figures]


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, text=True, stdout=subprocess.PIPE, cwd=ROOT).stdout


def build_release() -> Path:
    tree = CACHE / f"release-{RELEASE_COMMIT}"
    if not (tree / "build/server_bench").exists():
        tree.mkdir(parents=True, exist_ok=True)
        output_of("git", "archive", "--output", tree / "source.tar", RELEASE_COMMIT)
        output_of("tar", "--extract", "--file", tree / "source.tar", "--directory", tree)
        output_of("cmake", "-S", tree, "--preset", "test")
        output_of("cmake", "--build", tree / "build", "--parallel", os.cpu_count(), "--target", "shrapnel",
                  "server_bench")
    return tree / "build"


def floor(players: int, ours: Figures) -> Figures:
    """The datagrams have the mean sizes that they had in our own run."""
    down, up = ours["down_bytes_per_s"] / ours["snapshots_per_s"], ours["up_bytes_per_s"] / ours["inputs_per_s"]

    def start(core: int, role: str, *arguments: object) -> subprocess.Popen[str]:
        command = [BUILD / "floor_bench", role, SECONDS + 4, players, *arguments]
        return subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True, preexec_fn=pin_to(core))

    with start(0, "server", round(down)) as server:
        assert server.stdout
        with start(1, "clients", round(up), server.stdout.readline().rpartition(":")[2].strip()):
            time.sleep(2)
            before = cpu_ms(server.pid)
            time.sleep(SECONDS)
            spent = cpu_ms(server.pid) - before
        received = int(server.stdout.read().split()[1])
    if received < 28 * players * (SECONDS + 3):
        sys.exit(f"the floor's server got only {received} datagrams, so its load was too light")
    return {"cpu_ms_per_s": spent / SECONDS}


def virtual_frame(build: Path) -> Figures:
    report = output_of(build / "server_bench", "--benchmark_filter=frame/wastes/4096", "--benchmark_format=json")
    figures: Figures = json.loads(report)["benchmarks"][0]
    return figures


def heap_mib(map_file: Path, players: int) -> float:
    return int(output_of(BUILD / "crowd_memory", map_file, players).split()[0]) / 2**20


def run_round(folder: Path, builds: list[tuple[str, Path]], ddnet: str | None) -> Round:
    """Both servers are loaded by this build's swarm."""
    runs: Round = {}

    def note(name: str, figures: Figures) -> None:
        runs[name] = figures
        print(name, json.dumps(figures), file=sys.stderr, flush=True)

    for name, players in (("pit", 64), ("wastes", 1000)):
        for side, build in builds:
            with tempfile.TemporaryDirectory(dir=folder) as scratch:
                note(f"{side} {name}", loaded(Path(scratch) / "home", name, players, program=build / "shrapnel",
                                              with_perf=name == "wastes"))
        if name == "pit" and ddnet:
            note("ddnet", json.loads(output_of(*shlex.split(ddnet), players, SECONDS).splitlines()[-1]))
    note("floor", floor(1000, runs["ours wastes"]))
    for side, build in builds:
        note(f"{side} virtual", virtual_frame(build))
    return runs


def print_table(rounds: list[Round], small_heap: float, large_heap: float) -> None:
    def row(title: str, figure: Callable[[Round, str], float], form: str = ".2f") -> None:
        cells = []
        for side in ("release", "ours"):
            try:
                values = [figure(runs, side) for runs in rounds]
            except KeyError:
                cells.append("not measured")
                continue
            low, high = format(min(values), form), format(max(values), form)
            cells.append(format(statistics.median(values), form) + ("" if low == high else f" ({low} to {high})"))
        print(f"| {title} | {cells[0]} | {cells[1]} |")

    def plain(case: str, key: str, scale: int = 1) -> Callable[[Round, str], float]:
        return lambda runs, side: float(scale * runs[f"{side} {case}"][key])

    def against(other: str, case: str, key: str) -> Callable[[Round, str], float]:
        return lambda runs, side: plain(case, key)(runs, side) / float(runs[other][key])

    print("| Same run, same load | Release 0.1.0 | This build |\n|---|---|---|")
    row("CPU, 64 players on `pit`, against DDNet", against("ddnet", "pit", "cpu_ms_per_s"), ".3f")
    row("User CPU, 1,000 on `wastes`, against the release", against("release wastes", "wastes", "user_ms_per_s"))
    row("All CPU there, against the floor", against("floor", "wastes", "cpu_ms_per_s"))
    row("Frame p99 there, on one core, against the release", against("release wastes", "wastes", "steady_ms_p99"))
    row("Clients joined there", plain("wastes", "joined"), ",.0f")
    row("Inputs a second from each", plain("wastes", "inputs_per_s"), ".1f")
    row("The swarm's CPU, in cores", lambda runs, side: plain("wastes", "swarm_cpu_ms_per_s")(runs, side) / 1000)
    row("4,096 on `wastes` in virtual time, mean frame on one thread, against the release",
        against("release virtual", "virtual", "real_time"))
    row("The same on two threads, against one",
        lambda runs, side: plain("virtual", "two_threads")(runs, side) / plain("virtual", "real_time")(runs, side))
    print(f"| The server's heap, from 400 to 4,096 players at equal density | not measured | "
          f"{large_heap / small_heap:.1f} times: {small_heap:.0f} to {large_heap:.0f} MiB |")
    for case in ("pit", "wastes"):
        row(f"Bytes a second down, each client on `{case}`", plain(case, "down_bytes_per_s"), ",.0f")
        row("Bytes a second up", plain(case, "up_bytes_per_s"), ",.0f")
        row("Freshness (`player_update_share`)", plain(case, "player_update_share"), ".3f")
        row("Snapshots with a correction, in %", plain(case, "corrected_share", 100))
        row("Hits confirmed, in %", plain(case, "confirmed_share", 100), ".1f")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--ddnet", metavar="COMMAND")
    arguments = parser.parse_args()
    builds = [("release", build_release()), ("ours", BUILD)]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The two take turns at going first.
        rounds = [run_round(folder, builds[::(-1) ** number], arguments.ddnet) for number in range(arguments.rounds)]
        small_heap = heap_mib(crop_wastes(folder, 400 / 4096), 400)
        print_table(rounds, small_heap, heap_mib(ROOT / "assets/maps/wastes.tmx", 4096))


if __name__ == "__main__":
    main()
