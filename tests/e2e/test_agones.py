"""A dedicated server with --agones, real clients, and a stand-in for the Agones SDK."""
import contextlib
import ctypes
import json
import os
import re
import shutil
import time
import unittest
import urllib.request
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from agones_sdk import LIST, METHODS, Sdk
from driving import ROOT, Game, GameTest, wait_until

HEALTH_PERIOD = 5  # Agones wants to hear of the server's health more often than this.


@contextlib.contextmanager
def frozen(thread: int) -> Iterator[None]:
    """Stops one thread of a child process, as a debugger does, while its other threads run on."""
    seize, interrupt, detach, any_child = 0x4206, 0x4207, 17, 0x40000000
    ptrace = ctypes.CDLL(None).ptrace
    ptrace.argtypes = [ctypes.c_long] * 4
    if ptrace(seize, thread, 0, 0) != 0:
        raise unittest.SkipTest("this system does not allow ptrace")
    ptrace(interrupt, thread, 0, 0)
    os.waitpid(thread, any_child)
    try:
        yield
    finally:
        ptrace(detach, thread, 0, 0)


def busiest_thread(game: Game) -> int:
    """Leaves out the main thread. With bots playing, the answer is the thread that runs the frames."""
    def run_times() -> dict[int, int]:
        return {int(task.name): int((task / "schedstat").read_text().split()[0])
                for task in Path(f"/proc/{game.process.pid}/task").iterdir() if int(task.name) != game.process.pid}

    before = run_times()
    time.sleep(1)
    return max((spent - before.get(thread, 0), thread) for thread, spent in run_times().items())[1]


class Agones(GameTest):
    def setUp(self) -> None:
        super().setUp()
        self.sdk = Sdk()
        self.addCleanup(self.sdk.discard)

    def tearDown(self) -> None:
        self.assertEqual(self.sdk.mistakes, [])

    def pod(self, *arguments: object) -> Game:
        return self.server("--agones", "--bind", "127.0.0.1", *arguments,
                           env={"AGONES_SDK_HTTP_PORT": str(self.sdk.port)})

    def swarm(self, server: Game, count: int) -> Game:
        return self.start("--connect", server.address, "--swarm", count)

    def until(self, server: Game, probe: Callable[[], Any]) -> None:
        wait_until(probe, lambda: f"the SDK, which has {self.sdk.game_server()}, after:\n{server.output}")

    def await_calls(self, server: Game, path: str, count: int) -> None:
        wanted = len(self.sdk.times(path)) + count
        self.until(server, lambda: len(self.sdk.times(path)) >= wanted)

    def assert_health_was_regular(self) -> None:
        self.assertLess(max(later - earlier for earlier, later in pairwise(self.sdk.times("/health"))), HEALTH_PERIOD)

    def test_a_server_is_ready_then_allocated_and_shuts_down_when_it_has_emptied(self):
        sdk = self.sdk
        sdk.start()
        server = self.pod("--max-players", 6, "+set", "agones_grace", 2)
        key = server.expect(r"the server's key is ([-0-9a-f]+)")[1]
        self.until(server, lambda: sdk.state == "Ready" and sdk.players == {"capacity": "6", "values": []})
        self.until(server, lambda: sdk.labels == {"mode": "dm", "map": "yard", "key": key})
        self.until(server, lambda: "invite" in sdk.annotations)
        self.assertIn(f"shrapnel://192.0.2.7:7001?key={key.replace('-', '')}", sdk.annotations["invite"])

        swarm = self.swarm(server, 3)
        self.until(server, lambda: sdk.state == "Allocated" and len(sdk.players["values"]) == 3)
        self.assertCountEqual(sdk.players["values"], [player["key"] for player in server.status()["players"]])

        for name in ("pit.tsx", "pit.png"):
            shutil.copy(ROOT / "assets/maps" / name, self.folder)
        odd_map = shutil.copy(ROOT / "assets/maps/pit.tmx", self.folder / "(Zoë's pit).tmx")
        server.command(f'map "{odd_map}" tdm; sv_max_players 2')
        self.until(server, lambda: sdk.labels == {"mode": "tdm", "map": "Zo-s-pit", "key": key})
        self.until(server, lambda: sdk.annotations["map"] == "(Zoë's pit)" and sdk.players["capacity"] == "2")

        leaving = time.monotonic()
        self.assertEqual(swarm.stop()["dropped"], 0)
        server.expect("waiting for SIGTERM")
        self.assertGreaterEqual(sdk.times("/shutdown")[0] - leaving, 2)
        self.await_calls(server, "/health", 2)
        self.assertEqual(sdk.players["values"], [])
        server.stop()
        self.assertEqual(sdk.life_cycle(), ["/ready", "/allocate", "/shutdown"])
        self.assert_health_was_regular()

    def test_a_process_that_starts_in_an_allocated_pod_is_never_ready_and_ends_if_nobody_comes(self):
        self.sdk.state = "Allocated"
        self.sdk.start()
        server = self.pod("+set", "agones_join_timeout", 2)
        server.expect("waiting for SIGTERM")
        server.stop()
        self.assertEqual(self.sdk.life_cycle(), ["/shutdown"])

    def test_a_fleet_without_the_list_is_warned_of_once_and_quit_tells_agones(self):
        self.sdk.players = None
        self.sdk.start()
        server = self.pod()
        self.until(server, lambda: self.sdk.state == "Ready")
        self.swarm(server, 1)
        self.until(server, lambda: self.sdk.state == "Allocated")
        self.await_calls(server, "/health", 2)
        server.command("quit")
        server.finish()
        self.until(server, lambda: self.sdk.state == "Shutdown")
        self.assertEqual(len(self.sdk.times(LIST)), 1)
        self.assertEqual(server.output.count("players List not found"), 1)

    def test_the_outside_address_may_come_late_outlasts_a_reload_and_gives_way_to_the_admins(self):
        def invite(command: str = "") -> str:
            return json.loads(server.answer(f"{command}\naddresses --json").splitlines()[-1])["invite"]

        config = self.folder / "server.cfg"
        config.write_text('sv_public_address ""\n')
        self.sdk.address = ""
        self.sdk.start()
        server = self.pod("--config", config)
        self.until(server, lambda: self.sdk.state == "Ready")
        self.sdk.address = "2001:db8::7"
        self.until(server, lambda: self.sdk.annotations.get("invite", "").startswith("shrapnel://[2001:db8::7]:7001?"))
        self.assertIn("shrapnel://[2001:db8::7]:7001?", invite("reload"))

        config.write_text("sv_public_address play.example.com:9000\n")
        server.command("reload")
        self.until(server, lambda: "play.example.com:9000" in self.sdk.annotations["invite"])
        self.assertIn("shrapnel://play.example.com:9000?", invite())
        config.write_text("")
        self.assertIn("shrapnel://[2001:db8::7]:7001?", invite("reload"))

    def test_an_sdk_that_starts_late_fails_and_hangs_delays_no_frame_and_catches_up(self):
        def late_frames() -> str:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                    f"http://127.0.0.1:{metrics_port}/metrics") as page:
                return re.findall(r"^shrapnel_frames_late_total (\S+)", page.read().decode(), re.MULTILINE)[0]

        def no_frame_is_late_while_a_call_times_out() -> bool:
            before = late_frames()
            self.await_calls(server, "/health", 2)
            return late_frames() == before

        sdk = self.sdk
        metrics_port = self.reserve_port()
        server = self.pod("--bots", 1, "+set", "metrics_port", metrics_port)
        server.expect("the Agones SDK fails .*refused")
        sdk.failing = set(METHODS)
        sdk.start()
        self.await_calls(server, "/gameserver", 2)
        sdk.failing = set()
        self.until(server, lambda: sdk.state == "Ready")

        sdk.hanging = set(METHODS) - {"/health"}
        swarm = self.swarm(server, 2)
        self.await_calls(server, "/allocate", 1)
        self.await_calls(server, "/health", 2)
        sdk.hanging = set(METHODS)
        # A busy machine makes a frame late now and then. A frame that waited for the SDK would be late each time.
        self.until(server, no_frame_is_late_while_a_call_times_out)
        sdk.hanging = set()
        self.until(server, lambda: sdk.state == "Allocated" and len(sdk.players["values"]) == 2)
        self.assert_health_was_regular()
        self.assertEqual(sdk.life_cycle().count("/ready"), 1)
        self.assertLessEqual(server.output.count("the Agones SDK fails"), 2)

        self.assertEqual(swarm.stop()["dropped"], 0)
        sdk.hanging = set(METHODS)
        self.await_calls(server, "/gameserver", 1)
        signalled = time.monotonic()
        server.process.terminate()
        server.expect("the server has stopped")  # A sanitizer may take a second more to exit.
        self.assertLess(time.monotonic() - signalled, 2)
        report = server.finish()
        self.assertLess(report["frames_late"], report["frames"] / 10)

    def test_health_stops_while_the_main_thread_or_the_frame_thread_hangs(self):
        server = self.pod("--bots", 16)
        server.expect("the Agones SDK fails")
        frame_thread = busiest_thread(server)
        self.sdk.start()
        self.await_calls(server, "/health", 1)
        self.await_calls(server, "/gameserver", 1)
        for thread in (server.process.pid, frame_thread):
            with frozen(thread):
                # The SDK's own thread goes on reading the GameServer, and must come to do so without health.
                self.until(server, lambda: self.sdk.times("/gameserver")[-1] > self.sdk.times("/health")[-1] + 1.9)
            self.await_calls(server, "/health", 1)

    def test_a_malformed_port_is_refused_before_the_server_listens(self):
        server = self.server("--agones", env={"AGONES_SDK_HTTP_PORT": "http"})
        server.finish(1)
        self.assertIn('AGONES_SDK_HTTP_PORT must be a port from 1 to 65535, and is "http"', server.output)
        self.assertNotIn("listening", server.output)


if __name__ == "__main__":
    unittest.main()
