"""Measures a dedicated server under a swarm, on loopback. With no arguments it gives docs/performance.md's figures.

Usage: bench/load.py [CASE...], where a case is MAP:PLAYERS[:ROUND_TRIP_MS], `empty`, or `plot:FILE.svg`.
The map `cropped` is the part of wastes that gives the players the room that 1,000 have in all of it.
"""
import json
import math
import os
import subprocess
import sys
import tempfile
import time
import xml.etree.ElementTree as xml
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests/e2e"))
from driving import ROOT, Game  # noqa: E402

SECONDS = int(os.environ.get("SECONDS_EACH", 20))
CASES = ["empty", "pit:16", "pit:64", "pit:16:150", "pit:64:150", "cropped:100", "wastes:1000", "pit:1000"]
Figures = dict[str, Any]


def crop_wastes(folder: Path, share: float) -> Path:
    """Writes a square of wastes that has that share of its area."""
    tree = xml.parse(ROOT / "assets/maps/wastes.tmx")
    root = tree.getroot()
    whole = int(root.attrib["width"])
    side = round(whole * math.sqrt(share))
    for sized in [root, *root.iter("layer")]:
        sized.attrib |= {"width": str(side), "height": str(side)}
    for tileset in root.iter("tileset"):
        tileset.set("source", str(ROOT / "assets/maps" / tileset.attrib["source"]))
    for data in root.iter("data"):
        cells = (data.text or "").split(",")
        data.text = ",".join(cells[y * whole + x] for y in range(side) for x in range(side))
    for group in root.iter("objectgroup"):
        group[:] = [thing for thing in group if max(float(thing.attrib["x"]), float(thing.attrib["y"])) < 32 * side]
    folder.mkdir(parents=True, exist_ok=True)
    tree.write(folder / "cropped.tmx")
    return folder / "cropped.tmx"


def pin_to(core: int) -> Callable[[], None]:
    cores = sorted(os.sched_getaffinity(0))
    return lambda: os.sched_setaffinity(0, {cores[core % len(cores)]})


def start(home: Path, core: int, *arguments: object, program: Path | None = None) -> Game:
    return Game(home, *arguments, program=[str(program)] if program else (), preexec_fn=pin_to(core))


def cpu_ms(pid: int) -> float:
    return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e6


def user_share(pid: int, folder: Path) -> float:
    """Samples the process for SECONDS with perf, and gives the share of its CPU time that is spent outside the kernel.

    The split in /proc will not do. It is sampled at the kernel's tick, which meets every frame at the same points.
    """
    samples = str(folder / "perf.data")
    subprocess.run(["perf", "record", "--quiet", "--event", "cpu-clock", "--freq", "997", "--pid", str(pid),
                    "--output", samples, "--", "sleep", str(SECONDS)], check=True)
    addresses = subprocess.check_output(["perf", "script", "--input", samples, "--fields", "ip"], text=True).split()
    return sum(int(address, 16) < 2**63 for address in addresses) / len(addresses)


def peak_mib(game: Game) -> float:
    return int(Path(f"/proc/{game.process.pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def perf(server: Game) -> Any:
    seen = len(server.lines)
    server.command("perf --json")
    return json.loads(server.expect(r"^\{.*", seen)[0])


def empty(home: Path) -> Figures:
    start(home, 0, "--dedicated", "--port", 0, "--duration", 0).finish()
    launched = time.monotonic()
    server = start(home, 0, "--dedicated", "--port", 0)
    while "listening on" not in server.output:
        time.sleep(0.001)
    listening = time.monotonic() - launched
    time.sleep(2)
    before = cpu_ms(server.process.pid)
    time.sleep(SECONDS)
    figures = {"listening_ms": 1000 * listening, "cpu_ms_per_s": (cpu_ms(server.process.pid) - before) / SECONDS}
    server.stop()
    return figures


def loaded(home: Path, name: str, players: int, round_trip: int = 0, program: Path | None = None,
           with_perf: bool = False) -> Figures:
    """`program` is the server, if it is not this build. `with_perf` adds its user CPU time to the figures."""
    server = start(home, 0, "--dedicated", "--port", 0, "--seed", 1, "--max-players", players,
                   "--map", crop_wastes(home / "maps", players / 1000) if name == "cropped" else name,
                   "+sv_max_per_ip", 0, "+sv_frag_limit", 0, "+sv_time_limit", 0, program=program)
    address = server.address
    launched = time.monotonic()
    swarm = start(home, 1, "--connect", address, "--swarm", players, "--seed", 1, "--duration", SECONDS + 5,
                  "+net_fake_lag", round_trip)
    try:
        swarm.expect(r"\d+ of \d+ joined")
        joined = time.monotonic() - launched
        time.sleep(3)
        server.command("perf reset")

        def read_clocks() -> list[float]:
            return [time.monotonic(), cpu_ms(server.process.pid), cpu_ms(swarm.process.pid)]
        before = read_clocks()
        share = user_share(server.process.pid, home.parent) if with_perf else None
        time.sleep(0 if with_perf else SECONDS)
        seconds, spent, swarm_spent = (end - start for start, end in zip(before, read_clocks()))
        steady, memory = perf(server), peak_mib(server)
        swarm.process.wait(60)
        clients, whole_run = swarm.finish(swarm.process.returncode), server.stop()
    finally:
        swarm.discard()
        server.discard()
    return {"joined_s": joined, "cpu_ms_per_s": spent / seconds,
            **({"user_ms_per_s": share * spent / seconds} if share else {}),
            "swarm_cpu_ms_per_s": swarm_spent / seconds, "inputs_per_s": clients["inputs_per_s"],
            "corrected_share": clients["corrections"] / clients["snapshots"],
            "confirmed_share": clients["confirmed_hits"] / max(clients["screen_hits"], 1),
            "memory_mib": memory, "down_bytes_per_s": steady["bytes_out"] / seconds / players,
            "up_bytes_per_s": steady["bytes_in"] / seconds / players,
            "snapshots_per_s": steady["snapshots"] / seconds / players, "shedding": steady["shedding"],
            "shots_per_s": whole_run["shots"] / (SECONDS + 5 + joined / 2) / players,
            **{key: whole_run[key] for key in ("frame_ms_p50", "frame_ms_p99", "frames_late", "transport")},
            **{key: clients[key] for key in ("joined", "dropped", "visible_players_mean", "player_update_share")},
            "steady_ms_p99": steady["frame"]["p99_ms"],
            "phases_ms": {phase: round(times["mean_ms"], 3) for phase, times in steady["phases"].items()}}


def plot(home: Path, path: str) -> None:
    import matplotlib.pyplot as pyplot
    counts = [100, 250, 500, 750, 1000]
    runs = [loaded(home, "cropped", count) for count in counts]
    phases = list(runs[0]["phases_ms"])
    pyplot.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "shrapnel"}
    figure, axes = pyplot.subplots(figsize=(7.5, 4), layout="constrained")
    axes.stackplot(counts, [[run["phases_ms"][phase] for run in runs] for phase in phases], labels=phases)
    axes.plot(counts, [run["steady_ms_p99"] for run in runs], "k.--", label="frame p99")
    axes.set(xlabel="players, at the density of wastes", ylabel="ms of a 50 ms frame (phases: mean)", xlim=(100, 1000))
    axes.legend(loc="upper left", ncols=2)
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    for case in sys.argv[1:] or CASES:
        name, *numbers = case.split(":")
        with tempfile.TemporaryDirectory() as folder:
            home = Path(folder) / "home"
            if name == "plot":
                plot(home, numbers[0])
                continue
            players, round_trip, *_ = *map(int, numbers), 0, 0
            figures = empty(home) if name == "empty" else loaded(home, name, players, round_trip)
            rounded = {key: round(value, 3) if isinstance(value, float) else value for key, value in figures.items()}
            print(case, json.dumps(rounded), flush=True)


if __name__ == "__main__":
    main()
