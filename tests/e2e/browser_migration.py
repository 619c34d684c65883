"""A browser follows the match to a successor that it can reach, and is told if it cannot."""
import signal

from browser_fixture import run_browser_tests
from chromium import Chromium, Tab
from driving import wait_until
from internet import PORT, InternetTest
from machines import Machine
from upnp_router import PUBLIC, UpnpRouter


class BrowserMigration(InternetTest):
    def gather(self, bobs_machine: Machine, *bobs_arguments: object) -> Tab:
        """Ann hosts, Bob can, Cyd cannot, and Dee has a browser. Each is behind a router of their own."""
        self.ann = self.host()
        self.player("Bob", bobs_machine, "--connect", self.invite, "+set", "cl_can_host", 1, *bobs_arguments)
        self.cyd = self.player("Cyd", self.new_home().machine(), "--connect", self.invite)
        browser = Chromium(self.folder / "profile", self.new_home().machine().enter)
        self.addCleanup(browser.discard)
        tab = Tab(browser, (640, 360))
        self.addCleanup(lambda: self.assertEqual(tab.errors, []))
        tab.open(f"http://{self.anns_address}:{PORT}/?name=Dee")
        tab.wait_for_snapshots()
        return tab

    def machine_with_upnp(self) -> Machine:
        machine = Machine(self)
        router = UpnpRouter(self, machine)
        router.start(self.internet, PUBLIC)
        router.machine.run(f"ip route add default via {PUBLIC.rsplit('.', 1)[0]}.1")
        router.machine.run("nft insert rule inet filter forward iifname lan accept")
        return machine

    def follow(self, how: signal.Signals) -> None:
        tab = self.gather(self.machine_with_upnp(), "+set", "net_upnp", 1)
        self.ann.expect("Bob is ready to take over, and 2 of 2 other guests can follow")
        self.ann.process.send_signal(how)
        self.cyd.expect("Bob is now the host")
        wait_until(lambda: tab.report()["migrations"] == 1, "the browser to follow")
        snapshots = tab.report()["snapshots"]
        wait_until(lambda: tab.report()["snapshots"] > snapshots + 20, "snapshots from the new host")
        report = tab.report()
        self.assertEqual((report["joined"], report["dropped"]), (1, 0))
        print(f"after {how.name}, the browser's longest wait for a snapshot was {report['snapshot_gap_ms_max']:.0f} ms")

    def test_it_follows_a_hand_over(self) -> None:
        self.follow(signal.SIGTERM)

    def test_it_follows_after_a_crash(self) -> None:
        self.follow(signal.SIGKILL)

    def test_it_is_told_if_the_successors_router_forwards_no_port(self) -> None:
        tab = self.gather(self.new_home().machine())
        self.ann.expect("Bob is ready to take over, and 1 of 2 other guests can follow")
        self.ann.stop()
        self.cyd.expect("Bob is now the host")
        tab.expect_panel("a browser cannot reach that machine")


if __name__ == "__main__":
    run_browser_tests()
