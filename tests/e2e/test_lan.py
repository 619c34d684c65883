"""Discovery, routes, invites and port mapping, between network namespaces that the test makes. None has a way out."""
import json
import re
import time

from driving import NO_WINDOW, GameTest, wait_until
from machines import Machine, run_tests_with_namespaces
from services import install_with_page, start_relay
from upnp_router import PUBLIC, UpnpRouter


class Discovery(GameTest):
    def test_each_server_is_listed_once_on_whichever_interface_and_port(self):
        player, near, far = Machine(self), Machine(self), Machine(self)
        player.wire("wifi", "10.1.0.2", near, "10.1.0.3")
        player.wire("cable", "10.2.0.2", near, "10.2.0.3")
        player.wire("second", "192.168.9.2", far, "192.168.9.3")
        servers = {"Usual": (near, "--port", 27777), "Second": (near,), "Far": (far, "--bind", "192.168.9.3"),
                   "Own": (player,), "Shy": (far, "+net_lan_discovery", 0)}
        ports = {name: self.server("--name", name, *more, inside=machine.enter).port
                 for name, (machine, *more) in servers.items()}
        lobby = self.start(env=NO_WINDOW, inside=player.enter)
        for name in ("Usual", "Second", "Far", "Own"):
            address = lobby.expect(rf"found {name} at (\S+:{ports[name]}) on the LAN")[1]
            guest = self.start("--connect", address, "--swarm", 1, "--duration", 0.5, inside=player.enter)
            self.assertEqual(guest.finish()["joined"], 1)
        time.sleep(3)  # Long enough for two more searches.
        self.assertEqual(sorted(re.findall(r"found (\w+) at", lobby.output)), ["Far", "Own", "Second", "Usual"])

    def test_a_query_from_localhost_leaves_a_large_server_on_the_list(self):
        host, player = Machine(self), Machine(self)
        host.wire("lan", "10.1.0.2", player, "10.1.0.3")
        server = self.server("--name", "Large", "--port", 28000, "--max-players", 100, inside=host.enter)
        local = self.start("--connect", server.address, "--swarm", 1, "--duration", 0.5, inside=host.enter)
        self.assertEqual(local.finish()["joined"], 1)
        self.start(env=NO_WINDOW, inside=player.enter).expect("found Large at 10.1.0.2:28000")


class Routes(GameTest):
    def test_a_server_answers_when_the_route_back_is_on_another_interface(self):
        host, player = Machine(self), Machine(self)
        host.wire("there", "10.1.0.2", player, "10.1.0.3")
        host.wire("back", "10.2.0.2", player, "10.2.0.3")
        for machine in (host, player):
            for interface in ("all", "there", "back"):
                machine.run(f"tee /proc/sys/net/ipv4/conf/{interface}/rp_filter", input="0")
        player.run("ip address add 10.9.0.1/32 dev lo")
        player.run("ip route add 10.1.0.2/32 dev there src 10.9.0.1")
        # Like an address behind a router, this one cannot be found by ARP on the link that it sends over.
        player.run("tee /proc/sys/net/ipv4/conf/there/arp_ignore", input="1")
        player.run("tee /proc/sys/net/ipv4/conf/there/arp_announce", input="2")
        host.run("ip route add 10.9.0.1/32 via 10.2.0.3")
        server = self.server("+net_transport", "asio", inside=host.enter)
        guest = self.start("--connect", f"10.1.0.2:{server.port}", "--swarm", 1, "--duration", 0.5, inside=player.enter)
        self.assertEqual(guest.finish()["joined"], 1)
        server.expect("joined from 10.9.0.1")


class Invite(GameTest):
    def test_it_has_the_key_and_every_kind_of_address_best_first(self):
        host, friend = Machine(self), Machine(self)
        UpnpRouter(self, host).start(friend, PUBLIC)
        host.wire("wg0", "10.8.0.2", friend, "10.8.0.3")
        host.run("ip address add 2001:db8::20/64 dev lan nodad")
        for last in range(21, 28):
            host.run(f"ip address add 192.168.1.{last}/24 dev lan")
        install_with_page(self, {"index.html": b"the page"})
        server = self.server("--port", 27777, "+net_upnp", 1, "+sv_public_address", "Tunnel.example:4000",
                             inside=host.enter)
        key = server.expect(r"the server's key is ([\w-]+)")[1].replace("-", "")
        server.expect("friends can join")
        shared = json.loads(server.answer("addresses --json"))
        others = [PUBLIC, "[2001:db8::20]", *(f"192.168.1.{last}" for last in range(20, 24)), "10.8.0.2"]
        self.assertEqual(shared["invite"],
                         f"shrapnel://tunnel.example:4000?key={key}" + "".join(f"+{ip}:27777" for ip in others))
        self.assertIn("http://tunnel.example:4000/", shared["web"])
        lines = server.answer("addresses").splitlines()
        self.assertEqual(lines[0], f"Invite    {shared['invite']}")
        self.assertIn("Public    tunnel.example:4000", lines)

    def test_it_is_joined_by_and_follows_a_valid_public_address(self):
        host, friend = Machine(self), Machine(self)
        host.wire("lan", "10.1.0.2", friend, "10.1.0.3")
        server = self.server("--port", 27777, "+sv_public_address", "tunnel.example:4000", inside=host.enter)

        def invite():
            return json.loads(server.answer("addresses --json"))["invite"]

        self.assertIn("sv_public_address must be host:port", server.answer("sv_public_address tunnel.example:0"))
        self.assertRegex(invite(), r"^shrapnel://tunnel.example:4000\?")
        for address in ("10.1.0.2:27777", '""'):
            server.answer(f"sv_public_address {address}")
            self.assertRegex(invite(), r"^shrapnel://10.1.0.2:27777\?key=[0-9a-f]{24}$")
        guest = self.start(invite(), "--swarm", 1, "--duration", 0.5, inside=friend.enter)
        self.assertEqual(guest.finish()["joined"], 1)


class BehindRouter(GameTest):
    def setUp(self):
        super().setUp()
        self.host, self.friend = Machine(self), Machine(self)
        self.router = UpnpRouter(self, self.host)

    def host_game(self, *arguments):
        return self.server("--port", 27777, *arguments, inside=self.host.enter)


class Upnp(BehindRouter):
    def test_the_port_is_opened_only_when_asked_renewed_and_closed_on_exit(self):
        self.router.start(self.friend, PUBLIC)
        server = self.host_game("+net_upnp_lease", 4)
        server.status()
        self.assertNotIn("M-SEARCH", self.router.log.read_text())
        server.command("net_upnp 1")
        address = server.expect(r"friends can join (\S+)")[1]
        self.assertEqual(address, f"{PUBLIC}:27777")
        wait_until(lambda: self.router.log.read_text().count("AddPortMapping: ext port") >= 4, "three renewals")
        friend = self.start("--connect", address, "--swarm", 1, "--duration", 1, inside=self.friend.enter)
        self.assertGreater(friend.finish()["snapshots"], 0)
        server.command("net_upnp 0")
        wait_until(lambda: not self.router.forwarded(), "the port to close")
        server.command("net_upnp_lease 600; net_upnp 1")
        wait_until(self.router.forwarded, "the port to open")
        server.stop()
        self.assertFalse(self.router.forwarded())

    def test_the_tcp_port_is_opened_too_while_browsers_can_join(self):
        self.router.start(self.friend, PUBLIC)
        install_with_page(self, {"index.html": b"the page"})
        server = self.host_game("+net_upnp", 1)
        self.assertEqual(server.expect(r"in a browser they can open (\S+)")[1], f"http://{PUBLIC}:27777/")
        relay = start_relay(self, f"ws://{PUBLIC}:27777/ws", inside=self.friend.enter)
        friend = self.start("--connect", relay, "--swarm", 1, "--duration", 1, inside=self.friend.enter)
        self.assertGreater(friend.finish()["snapshots"], 0)
        self.assertIn(f"http://{PUBLIC}:27777/", server.answer("addresses --json"))
        for line, ports in (("rcon_password secret; rcon_bind 192.168.1.20", 1), ("rcon_bind 127.0.0.1", 2),
                            ("sv_web 0", 1)):
            server.answer(line)
            wait_until(lambda: self.router.forwarded() == ports, f"{ports} ports after {line}")
        self.assertEqual(server.output.count("would let rcon be reached"), 1)

    def test_with_no_router_it_says_which_port_to_forward(self):
        self.host_game("+net_upnp", 1).expect("No router answered.* UDP port 27777 forwarded by hand")

    def test_a_second_nat_is_named(self):
        self.router.start(self.friend, "100.64.7.9")
        self.host_game("+net_upnp", 1).expect("second NAT.*UDP port 27777 .* 192.168.1.20")
        self.assertFalse(self.router.forwarded())

    def test_a_refusal_is_named(self):
        self.router.start(self.friend, PUBLIC, allowed="2000")
        server = self.host_game("+net_upnp", 1)
        server.expect("refused to open the port.*UDP port 27777 forwarded by hand to 192.168.1.20")


class NatPmp(BehindRouter):
    def test_the_ports_are_opened_renewed_and_closed_on_exit(self):
        self.router.start(self.friend, PUBLIC, nat_pmp=True)
        install_with_page(self, {"index.html": b"the page"})
        server = self.host_game("+net_upnp_lease", 4, "+net_upnp", 1)
        self.assertEqual(server.expect(r"friends can join (\S+)")[1], f"{PUBLIC}:27777")
        self.assertEqual(server.expect(r"in a browser they can open (\S+)")[1], f"http://{PUBLIC}:27777/")
        wait_until(lambda: self.router.log.read_text().count("27777 udp lifetime=4s") >= 4, "three renewals")
        invite = json.loads(server.answer("addresses --json"))["invite"]
        friend = self.start(invite, "--swarm", 1, "--duration", 1, inside=self.friend.enter)
        self.assertGreater(friend.finish()["snapshots"], 0)
        self.assertEqual(self.router.forwarded(), 2)
        server.stop()
        self.assertFalse(self.router.forwarded())

    def test_the_port_that_the_router_picks_is_the_one_shared(self):
        # miniupnpd tries each port in turn. On a busy machine, a far one would take longer than the game waits.
        self.router.start(self.friend, PUBLIC, allowed="27780", nat_pmp=True)
        server = self.host_game("+net_upnp", 1)
        address = server.expect(r"friends can join (\S+)")[1]
        self.assertEqual(address, f"{PUBLIC}:27780")
        friend = self.start("--connect", address, "--swarm", 1, "--duration", 0.5, inside=self.friend.enter)
        self.assertEqual(friend.finish()["joined"], 1)
        server.command("net_upnp 0")
        wait_until(lambda: not self.router.forwarded(), "the port to close")

    def test_a_second_nat_is_named(self):
        self.router.start(self.friend, "100.64.7.9", nat_pmp=True)
        self.host_game("+net_upnp", 1).expect("second NAT.*UDP port 27777 .* 192.168.1.20")
        self.assertFalse(self.router.forwarded())

    def test_a_refusal_is_named(self):
        self.router.start(self.friend, PUBLIC, nat_pmp=True)
        server = self.server("--port", 1000, "+net_upnp", 1, inside=self.host.enter)  # Below the allowed ports.
        server.expect("refused to open the port .NAT-PMP.*UDP port 1000 forwarded by hand to 192.168.1.20")

    def test_nothing_is_forwarded_to_an_address_that_the_server_is_not_on(self):
        self.router.start(self.friend, PUBLIC, nat_pmp=True)
        self.host.run("ip address add 192.168.1.21/24 dev lan")
        self.host_game("--bind", "192.168.1.21", "+net_upnp", 1).expect("No router answered")
        self.assertFalse(self.router.forwarded())


if __name__ == "__main__":
    run_tests_with_namespaces("discovery, invites and port mapping are")
