"""A host, and a friend with a browser on another machine. Plain HTTP from there is no secure context."""
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from chromium import Chromium, Tab
from driving import PROGRAM, Game, GameTest
from machines import SKIPPED, Machine, run_tests_with_namespaces

HOST = "192.168.1.20"
LINK = f"http://{HOST}:27777/"
WEB = Path(PROGRAM).parent / "web"
PHONE = (844, 390)


class BrowserTest(GameTest):
    def setUp(self) -> None:
        super().setUp()
        self.host, self.friend = Machine(self), Machine(self)
        self.connect_machines()

    def connect_machines(self) -> None:
        self.host.wire("lan", HOST, self.friend, "192.168.1.30")

    def host_server(self, *arguments: object) -> Game:
        server = self.server("--port", 27777, *arguments, inside=self.host.enter)
        server.expect("browsers can join")
        return server

    def chromium(self, profile: str = "profile", flags: Sequence[str] = ("--disable-gpu",)) -> Chromium:
        browser = Chromium(self.folder / profile, self.friend.enter, flags)
        self.addCleanup(browser.discard)
        return browser

    def tab(self, size: tuple[int, int] = (960, 540), phone: bool = False) -> Tab:
        tab = Tab(self.chromium(), size, phone)
        self.addCleanup(lambda: self.assertEqual(tab.errors, []))
        return tab

    def join(self, name: str, tab: Tab | None = None) -> Tab:
        tab = tab or self.tab()
        tab.open(f"{LINK}?name={name}")
        tab.wait_for_snapshots()
        return tab


def run_browser_tests() -> NoReturn:
    skip_status = 1 if os.environ.get("SHRAPNEL_REQUIRE_BROWSER") else SKIPPED
    if not (WEB / "index.html.gz").exists():
        print("SKIPPED: the browser client is not built; scripts/build web makes it")
        sys.exit(skip_status)
    run_tests_with_namespaces("the browser client is", skip_status)
