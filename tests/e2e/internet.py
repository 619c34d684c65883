"""Friends' homes on a small internet of network namespaces, each behind a router that does NAT."""
import subprocess

from driving import NO_WINDOW, Game, GameTest
from machines import Machine

# Without the input rule, a stranger's first datagram would take the outside port that a player is about to need.
FIREWALL = """table ip router {{
    chain input {{ type filter hook input priority 0; iifname wan ct state new drop; }}
    chain prerouting {{ type nat hook prerouting priority -100; {forwarding} }}
    chain postrouting {{ type nat hook postrouting priority 100; oifname wan masquerade {flags}; }}
}}
"""
PORT = 27777


class Home:
    def __init__(self, test: GameTest, internet: Machine, number: int, symmetric: bool = False, forwards: bool = False):
        """`forwards` sends the game's port, for UDP and TCP, to the first machine."""
        self.test, self.number, self.machines = test, number, 0
        self.public = f"11.0.{number}.2"
        self.router = Machine(test)
        internet.wire(f"home{number}", f"11.0.{number}.1", self.router, self.public)
        for line in ("down", "name wan"):
            self.router.run(f"ip link set home{number} {line}")
        self.router.run("ip link set wan up")
        self.router.run(f"ip route add default via 11.0.{number}.1")
        self.router.run("tee /proc/sys/net/ipv4/ip_forward", input="1")
        forwarding = f"iifname wan meta l4proto {{ tcp, udp }} th dport {PORT} dnat to 10.{number}.1.20;"
        rules = FIREWALL.format(forwarding=forwarding if forwards else "", flags="fully-random" if symmetric else "")
        try:
            self.router.run("nft -f -", input=rules)
        except subprocess.CalledProcessError:
            test.skipTest("this kernel has no NAT in nftables")

    def machine(self) -> Machine:
        self.machines += 1
        network = f"10.{self.number}.{self.machines}"
        machine = Machine(self.test)
        machine.wire(f"lan{self.machines}", f"{network}.20", self.router, f"{network}.1")
        machine.run(f"ip route add default via {network}.1")
        return machine


class InternetTest(GameTest):
    def setUp(self) -> None:
        super().setUp()
        self.internet = Machine(self)
        self.internet.run("tee /proc/sys/net/ipv4/ip_forward", input="1")
        self.homes: list[Home] = []
        self.machines_of: dict[str, Machine] = {}

    def new_home(self, symmetric: bool = False, forwards: bool = False) -> Home:
        self.homes.append(Home(self, self.internet, len(self.homes) + 1, symmetric, forwards))
        return self.homes[-1]

    def player(self, name: str, machine: Machine, *arguments: object) -> Game:
        """It has keys of its own, and draws to no screen."""
        game = Game(self.folder / name, "--name", name, *arguments, env=NO_WINDOW, inside=machine.enter)
        self.addCleanup(game.discard)
        self.machines_of[name] = machine
        return game

    def host(self, *arguments: object) -> Game:
        """Ann hosts behind a router that forwards the port. Her invite is then in `self.invite`."""
        home = self.new_home(forwards=True)
        self.anns_address = home.public
        ann = self.player("Ann", home.machine(), "--host", "+set", "sv_public_address", f"{home.public}:{PORT}",
                          *arguments, "+addresses")
        self.invite = ann.expect(r"shrapnel://\S+")[0]
        return ann
