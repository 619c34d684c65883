"""Host migration, invites and reconnecting, with real processes behind real NATs."""
import re
import signal
import time

from driving import NO_WINDOW, Game, GameTest
from internet import InternetTest
from machines import run_tests_with_namespaces

CAN_HOST = ("+set", "cl_can_host", 1)


class Migration(InternetTest):
    def gather(self) -> None:
        self.ann = self.host("--bots", 2, "--password", "sesame")
        self.bob = self.guest("Bob", *CAN_HOST)
        self.cyd = self.guest("Cyd")
        self.ann.expect("Bob is ready to take over, and 1 of 1 other guests can follow")

    def guest(self, name: str, *arguments: object, symmetric: bool = False) -> Game:
        machine = self.new_home(symmetric).machine()
        return self.player(name, machine, "--connect", self.invite, "--password", "sesame", *arguments)

    def assert_followed(self) -> None:
        for guest in (self.cyd, self.bob):
            guest.expect("Bob is now the host")
        time.sleep(1)
        for guest in (self.cyd, self.bob):
            report = guest.stop()
            self.assertEqual((report["migrations"], report["dropped"], report["reconnects"]), (1, 0, 0))
            print(f"the longest wait for a snapshot was {report['snapshot_gap_ms_max']:.0f} ms")

    def test_a_terminated_host_hands_over_and_a_guest_behind_a_symmetric_nat_is_told(self) -> None:
        self.gather()
        dee = self.guest("Dee", "--duration", 60, symmetric=True)
        self.ann.expect("Dee joined")
        self.ann.stop()
        state = self.ann.expect("handing over the match (.*)")[1]
        self.bob.expect("taking over the match " + re.escape(state))
        dee.finish(1)
        self.assertIn("handed the game to Bob, but you cannot follow", dee.output)
        self.assert_followed()
        saved = self.folder / "Bob/settings.cfg"
        self.assertNotIn("sv_", saved.read_text() if saved.exists() else "")

    def test_a_killed_host_is_replaced(self) -> None:
        self.gather()
        self.ann.process.kill()
        self.assert_followed()

    def test_the_old_hosts_rcon_password_does_not_open_the_new_hosts_console(self) -> None:
        self.ann = self.host("+set", "rcon_password", "anns-secret")
        self.bob = self.guest("Bob", *CAN_HOST, "+set", "rcon_password", "anns-secret")
        self.ann.expect("Bob is ready to take over")
        self.ann.stop()
        port = self.bob.expect(r"listening on \S+?:(\d+) ")[1]
        admin = self.player("Admin", self.machines_of["Bob"], "--connect", f"127.0.0.1:{port}", "--duration", 1,
                            "+set", "rcon_password", "anns-secret", "+rcon", "echo got in")
        admin.finish()
        self.assertNotIn("rcon on TCP", self.bob.output)
        self.assertRegex(admin.output, "this server has no rcon_password")

    def test_a_host_who_wakes_up_is_a_guest_whose_invite_still_leads_to_the_match(self) -> None:
        self.gather()
        self.ann.process.send_signal(signal.SIGSTOP)
        self.bob.expect("Bob is now the host")
        self.ann.process.send_signal(signal.SIGCONT)
        self.bob.expect("Ann joined from")
        self.guest("Eve")
        self.bob.expect("Eve joined")
        self.assertEqual(self.ann.stop()["migrations"], 1)


class OneMachine(GameTest):
    def test_an_invite_joins_by_its_one_live_address_and_refuses_another_key(self) -> None:
        server = self.server()
        key = server.expect(r"the server's key is ([0-9a-f: -]+);")[1]
        dead = [f"127.0.0.1:{self.reserve_port()}" for _ in range(3)]

        def invite(digits: str) -> str:
            return f"shrapnel://{dead[0]}?key={digits}+{dead[1]}+{dead[2]}+{server.address}"

        guest = self.start("--connect", invite(re.sub("[^0-9a-f]", "", key)), "--duration", 0.2, env=NO_WINDOW)
        self.assertEqual(guest.finish()["joined"], 1)
        for more in ([], ["--swarm", "1"]):
            guest = self.start("--connect", invite("0" * 24), "--duration", 1, *more, env=NO_WINDOW)
            self.assertEqual(guest.finish(1)["joined"], 0)
            self.assertIn("is not the one that the invite is for", guest.output)

    def test_a_client_comes_back_by_itself_when_its_server_restarts(self) -> None:
        port = self.reserve_port()
        server = self.start("--dedicated", "--port", port)
        guest = self.start("--connect", server.address, "--name", "Bob", env=NO_WINDOW)
        unattended = self.start("--connect", server.address, "--name", "Cyd", "--duration", 60, env=NO_WINDOW)
        for each in (guest, unattended):
            each.expect("joined Shrapnel server")
        server.stop()
        unattended.finish(1)
        guest.expect("The server was shut down. Trying again.")
        lines_before = len(guest.lines)
        self.start("--dedicated", "--port", port)
        guest.expect("joined Shrapnel server", lines_before)
        self.assertEqual(guest.stop()["reconnects"], 1)


if __name__ == "__main__":
    run_tests_with_namespaces("host migration is")
