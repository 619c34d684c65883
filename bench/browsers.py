"""Measures the browser client and its transport. With no arguments it gives docs/performance.md's figures.

Usage: bench/browsers.py [start] [loss] [stallers] [uplink]
It needs root, for network namespaces, and the build that `scripts/build web` makes.
"""
import contextlib
import json
import math
import os
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests/e2e"))
import line  # noqa: E402
from browser_fixture import HOST, LINK, BrowserTest  # noqa: E402
from chromium import Tab  # noqa: E402
from driving import wait_until  # noqa: E402
from load import peak_mib, perf  # noqa: E402
from misbehaving import misbehaving  # noqa: E402
from services import start_relay  # noqa: E402

SECONDS = int(os.environ.get("SECONDS_EACH", 90))
ENDLESS_MATCH = ["--map", "pit", "--seed", 1, "+sv_max_per_ip", 0, "+sv_frag_limit", 0, "+sv_time_limit", 0]
# The time since the link was opened at which the page first has a map and snapshots, and has drawn them.
NOTE_START_OF_PLAY = """
(function look() {
    if (window.shrapnelReport?.().snapshots > 0) requestAnimationFrame(() => { window.playingAt = performance.now(); });
    else requestAnimationFrame(look);
})();"""


class Setting(BrowserTest):
    """The host's machine and the friend's, with a line between them."""

    def connect_machines(self) -> None:
        self.profile = line.Profile()
        line.connect(self, {HOST: self.host, "192.168.1.30": self.friend}, self.profile)

    def bytes_to_friend(self) -> int:
        devices = json.loads(self.friend.run("ip -json -stats link"))
        return sum(device["stats64"]["rx"]["bytes"] for device in devices if device["ifname"] != "lo")


@contextlib.contextmanager
def machines(**profile: float) -> Iterator[Setting]:
    setting = Setting()
    try:
        setting.setUp()
        vars(setting.profile).update(profile)
        yield setting
    finally:
        setting.doCleanups()


def show(case: str, **figures: Any) -> None:
    print(case, json.dumps({key: round(value, 3) for key, value in figures.items()}), flush=True)


def open_link(setting: Setting, tab: Tab) -> tuple[float, int]:
    """Returns the seconds and the bytes, with their IP and TCP headers, until the match is on the screen."""
    before = setting.bytes_to_friend()
    tab.open(f"{LINK}?name=Bob")
    playing_at = wait_until(lambda: float(tab.evaluate("window.playingAt ?? 0")), "the match")
    return playing_at / 1000, setting.bytes_to_friend() - before


def start() -> None:
    for round_trip in (20, 50, 100):
        visits = []
        for _ in range(5):
            with machines(round_trip=round_trip / 1000, bits_per_second=20e6) as setting:
                setting.host_server("--bots", 3)
                tab = setting.tab((1280, 720))
                tab.call("Page.addScriptToEvaluateOnNewDocument", source=NOTE_START_OF_PLAY)
                # The sounds are asked for after the first picture, and would be counted before this script sees it.
                tab.call("Network.enable")
                tab.call("Network.setBlockedURLs", urls=["*/sounds/*"])
                time.sleep(2)  # Chromium is still starting up.
                first = open_link(setting, tab)
                tab.open("about:blank")
                time.sleep(1)
                visits.append((*first, *open_link(setting, tab)))
        seconds, size, seconds_again, size_again = zip(*visits)
        show(f"start:{round_trip}", median_s=statistics.median(seconds), longest_s=max(seconds), most_bytes=max(size),
             again_median_s=statistics.median(seconds_again), again_most_bytes=max(size_again))


def roam_and_fire(tab: Tab, seconds: float) -> None:
    chance = random.Random(1)
    tab.mouse("Pressed", 320, 180)
    for _ in range(math.ceil(seconds / 0.4)):
        key = chance.choice("wasd")
        tab.mouse("Moved", chance.randrange(640), chance.randrange(360))
        tab.key(key, down=True)
        time.sleep(0.4)
        tab.key(key, down=False)


def loss() -> None:
    for percent in (0, 2, 5):
        with machines(round_trip=0.08) as setting:
            setting.host_server(*ENDLESS_MATCH)
            inside = setting.friend.enter
            tab = setting.join("Bob", setting.tab((640, 360)))
            relay = start_relay(setting, f"ws://{HOST}:27777/ws", inside=inside)
            addresses = {"udp": f"{HOST}:27777", "websocket": relay}
            swarms = {name: setting.start("--connect", address, "--swarm", 4, "--seed", seed, inside=inside)
                      for seed, (name, address) in enumerate(addresses.items(), 1)}
            for swarm in swarms.values():
                swarm.expect("4 of 4 joined")
            setting.profile.loss = percent / 100
            roam_and_fire(tab, SECONDS)
            reports = {"chromium": tab.report()} | {name: swarm.stop() for name, swarm in swarms.items()}
        for name, report in reports.items():
            show(f"loss:{percent}:{name}", corrected_percent=100 * report["corrections"] / report["snapshots"],
                 unexplained_percent=100 * report["unexplained_corrections"] / report["snapshots"],
                 confirmed_percent=100 * report["confirmed_hits"] / report["screen_hits"],
                 **{key: report[key] for key in ("screen_hits", "snapshots", "snapshot_gap_ms_max", "dropped")})


def stallers() -> None:
    for count in (0, 200):
        with machines() as setting:
            server = setting.server(*ENDLESS_MATCH)
            swarm = setting.start("--connect", start_relay(setting, f"ws://{server.address}/ws"), "--swarm", 32)
            swarm.expect("32 of 32 joined")
            server.command("perf reset")
            with misbehaving(server.port, count) as connects:
                time.sleep(SECONDS / 2)
                halfway = peak_mib(server)
                time.sleep(SECONDS / 2)
                steady, memory, clients = perf(server), peak_mib(server), swarm.stop()
            whole_run = server.stop()
        show(f"stallers:{count}", connections_made=sum(connects), frame_ms_p99=steady["frame"]["p99_ms"],
             snapshots_per_s=steady["snapshots"] / SECONDS / 32, memory_halfway_mib=halfway, memory_mib=memory,
             **{key: whole_run[key] for key in ("frames", "frames_late")},
             **{key: clients[key] for key in ("joined", "dropped", "snapshot_gap_ms_max")})


def uplink() -> None:
    """A player's ping while friends fetch the page's largest file through the same slow line."""
    fetch = ("import urllib.request as r; r.build_opener(r.ProxyHandler({}))"
             f".open(r.Request('{LINK}game.wasm', headers={{'Accept-Encoding': 'gzip'}})).read()")
    for friends in (1, 8):
        with machines(round_trip=0.04, bits_per_second=5e6, queue=0.5) as setting:
            server = setting.host_server()
            player = setting.start("--connect", f"{HOST}:27777", "--swarm", 1, inside=setting.friend.enter)
            player.expect("1 of 1 joined")
            time.sleep(3)
            pings = [server.status()["players"][0]["ping"]]
            began = time.monotonic()
            downloads: list[subprocess.Popen[bytes]] = []
            while len(downloads) < friends or any(download.poll() is None for download in downloads):
                if len(downloads) < friends:
                    downloads.append(subprocess.Popen([*setting.friend.enter, sys.executable, "-c", fetch]))
                time.sleep(0.25)
                pings.append(server.status()["players"][0]["ping"])
            assert not any(download.returncode for download in downloads)
            show(f"uplink:{friends}", seconds=time.monotonic() - began, ping_ms_before=pings[0],
                 ping_ms_median=statistics.median(pings), ping_ms_max=max(pings))


if __name__ == "__main__":
    cases = {case.__name__: case for case in (start, loss, stallers, uplink)}
    for name in sys.argv[1:] or cases:
        cases[name]()
