"""Runs the real program and drives it from outside. All traffic stays on loopback, or in namespaces of its own."""
import contextlib
import json
import os
import re
import socket
import subprocess
import tempfile
import threading
import time
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(os.environ.get("SHRAPNEL", ROOT / "build/shrapnel")).resolve())
TIMEOUT = 40
RESERVABLE_PORTS = range(20000, 27000)  # Below the ports that Linux hands out by itself, and below the game's own.
NO_WINDOW = {"SDL_VIDEODRIVER": "dummy"}
T = TypeVar("T")


def wait_until(probe: Callable[[], T | None], what: Callable[[], str] | str) -> T:
    deadline = time.monotonic() + TIMEOUT
    while not (found := probe()):
        if time.monotonic() > deadline:
            raise AssertionError(f"gave up waiting for {what if isinstance(what, str) else what()}")
        time.sleep(0.02)
    return found


def environment(more: dict[str, str]) -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not re.search("DISPLAY|^SDL_", name)}
    return inherited | {"LC_ALL": "C.UTF-8", "SDL_AUDIODRIVER": "dummy", "SDL_RENDER_DRIVER": "software",
                        "SDL_FRAMEBUFFER_ACCELERATION": "0", "WAYLAND_DISPLAY": "none"} | more


class Game:
    """One process. Its standard output and error are read together."""

    def __init__(self, home: Path, *arguments: object, env: dict[str, str] | None = None,
                 inside: Sequence[str] = (), program: Sequence[str] = (), **popen: Any):
        """`inside` is a command that enters a network namespace. Only there is the LAN searched.

        `program` is a command that starts another build than the one under test.
        """
        descriptor, self.report_path = tempfile.mkstemp(dir=home.parent)
        os.close(descriptor)
        command = [*inside, *(program or [PROGRAM]), "+set", "net_lan_discovery", "1" if inside else "0",
                   *([] if program else ["+set", "sv_countdown", "0"]),
                   "--home", str(home), "--report", self.report_path, *map(str, arguments)]
        streams: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        self.process = subprocess.Popen(command, env=environment(env or {}), encoding="utf-8", **streams | popen)
        self.lines: list[str] = []
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def read(self) -> None:
        for line in self.process.stdout or []:
            self.lines.append(line.rstrip("\n"))

    @property
    def output(self) -> str:
        return "\n".join(self.lines)

    def expect(self, pattern: str, after: int = 0) -> re.Match[str]:
        return wait_until(lambda: re.search(pattern, "\n".join(self.lines[after:]), re.MULTILINE),
                          lambda: f"{pattern} in:\n{self.output}")

    @property
    def port(self) -> int:
        return int(self.expect(r"listening on \S+?:(\d+)( |$)")[1])

    @property
    def address(self) -> str:
        return f"127.0.0.1:{self.port}"

    def command(self, line: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(line + "\n")
        self.process.stdin.flush()

    def status(self) -> Any:
        lines_before = len(self.lines)
        self.command("status --json")
        return json.loads(self.expect(r"^\{.*", lines_before)[0])

    def answer(self, line: str) -> str:
        """Runs a command, and gives all that is printed until it is done."""
        lines_before = len(self.lines)
        self.command(f"{line}\necho end of the answer")
        return self.expect(r"(?s)\A(.*?)\n?^end of the answer$", lines_before)[1]

    def player(self, name: str) -> Any:
        return next(player for player in self.status()["players"] if player["name"] == name)

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def finish(self, status: int = 0, timeout: float = TIMEOUT) -> Any:
        """Waits for the exit, checks its status, and gives the report."""
        self.process.wait(timeout)
        self.reader.join()
        assert self.process.returncode == status, f"exit status {self.process.returncode}:\n{self.output}"
        return json.loads(Path(self.report_path).read_text() or "null")

    def stop(self) -> Any:
        self.process.terminate()
        return self.finish()

    def discard(self) -> None:
        self.process.kill()
        self.reader.join()
        self.process.__exit__(None, None, None)


class Screen:
    """An X server of its own, so that each window has the whole keyboard and mouse."""

    def __init__(self) -> None:
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-noreset", "-nolisten", "tcp"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert self.server.stdout
        self.env = {"DISPLAY": ":" + self.server.stdout.readline().strip()}

    def run(self, *command: object) -> str:
        return subprocess.run(list(map(str, command)), env=environment(self.env), check=True, text=True,
                              stdout=subprocess.PIPE, timeout=TIMEOUT).stdout

    def discard(self) -> None:
        self.server.terminate()
        self.server.__exit__(None, None, None)


class Window(Game):
    PAUSE = 0.3  # Long enough for a few frames to be drawn, even under sanitizers.

    def __init__(self, screen: Screen, home: Path, *arguments: object, inside: Sequence[str] = ()):
        super().__init__(home, *arguments, env=screen.env, inside=inside)
        self.screen = screen
        self.expect("keys: ")
        self.id = screen.run("xdotool", "search", "--sync", "--onlyvisible", "--pid", self.process.pid).split()[0]
        self.do("windowfocus", self.id)

    def do(self, *words: object) -> None:
        self.screen.run("xdotool", *words)
        time.sleep(self.PAUSE)

    def click(self, x: int, y: int) -> None:
        self.do("mousemove", x, y)
        self.do("click", 1)

    def enter(self, text: str) -> None:
        self.do("type", "--delay", 25, text)
        self.do("key", "Return")

    def command(self, line: str) -> None:
        self.do("key", "F1")
        self.enter(line)
        self.do("key", "F1")


class GameTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.home = self.folder / "home of Zoë"

    def start(self, *arguments: object, **options: Any) -> Game:
        game = Game(self.home, *arguments, **options)
        self.addCleanup(game.discard)
        return game

    def server(self, *arguments: object, **options: Any) -> Game:
        return self.start("--dedicated", "--port", 0, *arguments, **options)

    def reserve_port(self) -> int:
        """A port number, for TCP and UDP, that stays this test's own while nothing is bound to it.

        A port that the system picked will not do: once it is closed, a test that runs beside this one may be given
        it. Tests keep out of each other's way by binding an abstract Unix socket that is named after the port.
        """
        for port in RESERVABLE_PORTS:
            with contextlib.suppress(OSError), contextlib.ExitStack() as reservation:
                reservation.enter_context(socket.socket(socket.AF_UNIX)).bind(f"\0shrapnel test port {port}")
                for kind in (socket.SOCK_STREAM, socket.SOCK_DGRAM):
                    with socket.socket(socket.AF_INET, kind) as probe:
                        probe.bind(("0.0.0.0", port))
                self.enterContext(reservation.pop_all())
                return port
        raise AssertionError(f"no port in {RESERVABLE_PORTS} is free")

    def screen(self) -> Screen:
        screen = Screen()
        self.addCleanup(screen.discard)
        return screen

    def window(self, *arguments: object, screen: Screen | None = None, inside: Sequence[str] = ()) -> Window:
        window = Window(screen or self.screen(), self.home, *arguments, inside=inside)
        self.addCleanup(window.discard)
        return window
