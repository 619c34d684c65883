"""A browser follows the match to a successor that it can reach, and is told if it cannot."""
import signal

from browser_fixture import run_browser_tests
from chromium import Chromium, Tab
from driving import wait_until
from internet import PORT, InternetTest
from machines import Machine


class BrowserMigration(InternetTest):
    def browser(self, name: str, machine: Machine) -> Tab:
        browser = Chromium(self.folder / name, machine.enter, ("--disable-gpu",))
        self.addCleanup(browser.discard)
        tab = Tab(browser, (640, 360), False)
        tab.open(f"http://{self.homes[0].public}:{PORT}/?name={name}")
        tab.wait_for_snapshots()
        return tab

    def lose_host(self, how: signal.Signals) -> None:
        self.ann.expect("Bob is ready to take over, and 2 of . other guests can follow")
        self.ann.process.send_signal(how)
        self.cyd.expect("Bob is now the host")
        wait_until(lambda: self.tab.report()["migrations"] == 1, "the browser to follow")
        snapshots = self.tab.report()["snapshots"]
        wait_until(lambda: self.tab.report()["snapshots"] > snapshots + 20, "snapshots from the new host")
        report = self.tab.report()
        self.assertEqual((report["joined"], report["dropped"]), (1, 0))
        print(f"after {how.name}, the browser's longest wait for a snapshot was {report['snapshot_gap_ms_max']:.0f} ms")

    def setUp(self) -> None:
        super().setUp()
        self.ann = self.host()
        bobs = self.new_home()
        self.bob = self.player("Bob", bobs.machine(), "--connect", self.invite, "+set", "cl_can_host", 1)
        self.cyd = self.player("Cyd", self.new_home().machine(), "--connect", self.invite)
        self.tab = self.browser("Dee", bobs.machine())

    def test_it_follows_a_hand_over_and_one_outside_the_successors_nat_is_told(self) -> None:
        outside = self.browser("Eve", self.new_home().machine())
        self.lose_host(signal.SIGTERM)
        outside.expect_panel("a browser cannot reach that machine")

    def test_it_follows_after_a_crash(self) -> None:
        self.lose_host(signal.SIGKILL)


if __name__ == "__main__":
    run_browser_tests()
