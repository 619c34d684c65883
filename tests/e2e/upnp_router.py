"""A home router with a real miniupnpd, as a network namespace."""
import subprocess

from driving import GameTest, wait_until
from machines import Machine

PUBLIC = "11.22.33.44"  # miniupnpd takes the ranges for documentation as private.
FIREWALL = """table inet filter {
    chain input { type filter hook input priority 0; iifname wan ct state new drop; }
    chain forward { type filter hook forward priority 0; policy drop; ct state established accept; jump miniupnpd; }
    chain miniupnpd { }
    chain prerouting { type nat hook prerouting priority -100; jump prerouting_miniupnpd; }
    chain postrouting { type nat hook postrouting priority 100; jump postrouting_miniupnpd; oifname wan masquerade; }
    chain prerouting_miniupnpd { }
    chain postrouting_miniupnpd { }
}
"""


class UpnpRouter:
    def __init__(self, test: GameTest, host: Machine, interface: str = "lan", network: str = "192.168.1"):
        """The host gets address 20 of the network, and its default route."""
        self.test, self.interface, self.network = test, interface, network
        self.machine = Machine(test)
        self.log = test.folder / "miniupnpd.log"
        host.wire(interface, f"{network}.20", self.machine, f"{network}.1")
        host.run(f"ip route add default via {network}.1")

    def start(self, outside: Machine, outer_address: str, allowed: str = "1024-65535", nat_pmp: bool = False) -> None:
        """It speaks either UPnP or NAT-PMP, and never both."""
        self.machine.wire("wan", outer_address, outside, outer_address.rsplit(".", 1)[0] + ".1")
        self.machine.run("tee /proc/sys/net/ipv4/ip_forward", input="1")
        try:
            self.machine.run("nft -f -", input=FIREWALL)
        except subprocess.CalledProcessError:
            self.test.skipTest("this kernel has no NAT in nftables")
        config = self.test.folder / "miniupnpd.conf"
        config.write_text(f"ext_ifname=wan\nlistening_ip={self.interface}\nsecure_mode=yes\n"
                          f"enable_upnp={'no' if nat_pmp else 'yes'}\nenable_natpmp={'yes' if nat_pmp else 'no'}\n"
                          "uuid=00000000-0000-4000-8000-000000000001\n"
                          f"allow {allowed} {self.network}.0/24 1024-65535\ndeny 0-65535 0.0.0.0/0 0-65535\n")
        with self.log.open("w") as log:
            command = ["miniupnpd", "-d", "-4", "-f", str(config), "-P", str(self.test.folder / "pid")]
            daemon = subprocess.Popen(self.machine.enter + command, stdout=log, stderr=log)
        self.test.addCleanup(daemon.wait)
        self.test.addCleanup(daemon.kill)
        port = ":5351" if nat_pmp else ":1900"
        wait_until(lambda: port in self.machine.run("ss -uln"), self.log.read_text)

    def forwarded(self) -> int:
        """How many ports are forwarded to the host."""
        return self.machine.run("nft list chain inet filter prerouting_miniupnpd").count(f"{self.network}.20")
