"""A tab that is hidden for minutes, which is long enough for Chromium to slow its timers to one a minute."""
import time

from browser_fixture import BrowserTest, run_browser_tests
from chromium import Tab


class HiddenTab(BrowserTest):
    def test_three_minutes_drop_nobody(self):
        server = self.host_server("--bots", 2)
        tab = self.join("Bob")
        tab.key("d", down=True)
        Tab(tab.browser)
        time.sleep(180)
        self.assertEqual(tab.evaluate("document.visibilityState"), "hidden")
        self.assertEqual(server.player("Bob")["transport"], "websocket")
        tab.call("Page.bringToFront")
        tab.wait_for_snapshots()
        report = tab.report()
        print(report)
        self.assertEqual((report["joined"], report["dropped"], report["reconnects"]), (1, 0, 0))
        self.assertEqual(server.output.count("Bob joined"), 1)


if __name__ == "__main__":
    run_browser_tests()
