"""Drives Debian's Chromium through its DevTools protocol, over a pipe, which reaches into any network namespace.

Test frameworks make every tab believe that it is in view, and turn off the throttling of hidden ones. This leaves
Chromium as a player has it.
"""
import base64
import itertools
import json
import os
import queue
import re
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from driving import TIMEOUT, wait_until

FLAGS = ["--headless", "--remote-debugging-pipe", "--no-first-run", "--disable-background-networking",
         "--disable-component-update", "--disable-sync", "--disable-quic", "--no-proxy-server", "--mute-audio"]
KEY_CODES = {"Enter": 13, "Escape": 27, "Tab": 9, "Control": 17, "F1": 112, "F5": 116, "F11": 122}
CONTROL = 2


class Chromium:
    def __init__(self, profile: Path, inside: Sequence[str] = (), flags: Sequence[str] = ("--disable-gpu",)):
        """By default there is no WebGL, since SDL's software renderer is quicker than WebGL without a GPU."""
        as_root = ["--no-sandbox"] * (os.geteuid() == 0)
        # Chromium reads descriptor 3 and writes 4.
        self.process = subprocess.Popen(
            [*inside, "sh", "-c", 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *FLAGS, *as_root,
             *flags, f"--user-data-dir={profile}"], stdin=subprocess.PIPE, stdout=subprocess.PIPE,
            start_new_session=True, env=os.environ | {"HOME": str(profile)})
        self.ids = itertools.count(1)
        self.answers: dict[int, queue.Queue[Any]] = {}
        self.listeners: dict[str, Callable[[str, Any], None]] = {}
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def read(self) -> None:
        assert self.process.stdout
        unread = b""
        while chunk := os.read(self.process.stdout.fileno(), 1 << 20):
            *messages, unread = (unread + chunk).split(b"\0")
            for message in map(json.loads, messages):
                if "id" in message:
                    self.answers.pop(message["id"]).put(message)
                elif listener := self.listeners.get(message.get("sessionId")):
                    listener(message["method"], message["params"])

    def call(self, method: str, session: str | None = None, **params: Any) -> Any:
        assert self.process.stdin
        number = next(self.ids)
        answers = self.answers[number] = queue.Queue()
        message = {"id": number, "method": method, "params": params} | ({"sessionId": session} if session else {})
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        answer = answers.get(timeout=TIMEOUT)
        assert "error" not in answer, f"{method}: {answer['error']}"
        return answer["result"]

    def discard(self) -> None:
        os.killpg(self.process.pid, signal.SIGKILL)
        self.reader.join()
        self.process.__exit__(None, None, None)


class Tab:
    PAUSE = 0.3  # Long enough for a few frames to be drawn.

    def __init__(self, browser: Chromium, size: tuple[int, int] = (960, 540), phone: bool = False):
        """It opens in front, which hides the browser's other tabs."""
        self.browser = browser
        self.lines: list[str] = []  # The console's, which holds the game's log.
        self.errors: list[str] = []
        self.target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = browser.call("Target.attachToTarget", targetId=self.target, flatten=True)["sessionId"]
        browser.listeners[self.session] = self.on_event
        self.call("Runtime.enable")
        self.call("Page.enable")
        self.resize(size, phone)

    def on_event(self, method: str, params: Any) -> None:
        if method == "Runtime.consoleAPICalled":
            self.lines.append(" ".join(str(argument.get("value", "")) for argument in params["args"]))
        elif method == "Runtime.exceptionThrown":
            self.errors.append(json.dumps(params["exceptionDetails"]))

    def call(self, method: str, **params: Any) -> Any:
        return self.browser.call(method, self.session, **params)

    def resize(self, size: tuple[int, int], phone: bool = False) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1], mobile=phone,
                  deviceScaleFactor=2 if phone else 1)
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone, maxTouchPoints=5)

    def open(self, url: str) -> None:
        self.call("Page.navigate", url=url)

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer["exceptionDetails"]
        return answer["result"].get("value")

    def report(self) -> Any:
        return self.evaluate("window.shrapnelReport?.() ?? {}")

    def panel(self) -> str:
        """The text in front of the game. Empty while the game is in view."""
        return str(self.evaluate("document.querySelector('#panel:not([hidden])')?.innerText ?? ''"))

    def expect_panel(self, pattern: str) -> None:
        wait_until(lambda: re.search(pattern, self.panel()), lambda: f"{pattern} in: {self.panel()}\n{self.output}")

    @property
    def output(self) -> str:
        return "\n".join(self.lines + self.errors)

    def expect(self, pattern: str) -> None:
        wait_until(lambda: re.search(pattern, self.output), lambda: f"{pattern} in:\n{self.output}")

    def wait_for_snapshots(self, count: int = 5) -> None:
        """Waits until that many more have come, and the game is in view."""
        wanted = self.report().get("snapshots", 0) + count
        wait_until(lambda: self.report().get("snapshots", 0) >= wanted and not self.panel(),
                   lambda: f"play, with the panel at: {self.panel()}\n{self.output}")

    def key(self, name: str, down: bool, modifiers: int = 0) -> None:
        """`name` is a letter, a space or one of KEY_CODES."""
        code = "Space" if name == " " else "ControlLeft" if name == "Control" else name
        text = "\r" if name == "Enter" else name if len(name) == 1 and not modifiers else ""
        self.call("Input.dispatchKeyEvent", type="keyDown" if down else "keyUp", key=name, text=text * down,
                  code=f"Key{code.upper()}" if len(code) == 1 else code, modifiers=modifiers,
                  windowsVirtualKeyCode=KEY_CODES.get(name) or ord(name.upper()))

    def press(self, name: str, modifiers: int = 0) -> None:
        self.key(name, True, modifiers)
        self.key(name, False, modifiers)
        time.sleep(self.PAUSE)

    def enter(self, text: str) -> None:
        for letter in text:
            self.key(letter, True)
            self.key(letter, False)
        self.press("Enter")

    def command(self, line: str) -> None:
        self.press("F1")
        self.enter(line)
        self.press("F1")

    def mouse(self, event: str, x: float, y: float) -> None:
        """`event` is Moved, Pressed or Released."""
        self.call("Input.dispatchMouseEvent", type=f"mouse{event}", x=x, y=y, clickCount=1,
                  button="none" if event == "Moved" else "left")

    def click(self, x: float, y: float) -> None:
        for event in ("Moved", "Pressed", "Released"):
            self.mouse(event, x, y)
            time.sleep(self.PAUSE / 2)

    def touch(self, event: str, *fingers: tuple[float, float]) -> None:
        """`event` is Start, Move or End, and `fingers` are those that are down after it."""
        self.call("Input.dispatchTouchEvent", type=f"touch{event}",
                  touchPoints=[{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(fingers)])
        time.sleep(self.PAUSE / 2)

    def tap(self, x: float, y: float) -> None:
        self.touch("Start", (x, y))
        self.touch("End")
        time.sleep(self.PAUSE)

    def centre_of(self, selector: str) -> tuple[float, float]:
        box = self.evaluate(f"document.querySelector({selector!r}).getBoundingClientRect().toJSON()")
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def screenshot(self) -> bytes:
        return base64.b64decode(self.call("Page.captureScreenshot")["data"])
