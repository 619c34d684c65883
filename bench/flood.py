"""Measures a match of 16 on loopback while junk and replayed datagrams arrive, 20,000 a second for 20 s."""
import random
import select
import socket
import sys
import tempfile
import time
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "tests/e2e"))
from driving import Game  # noqa: E402

RATE = 20_000
SECONDS = 20


def capture_a_visit(home: Path, server: tuple[str, int], relay: socket.socket) -> list[bytes]:
    """Relays one short visit. The flood comes from the same port, so its handshake replays as valid."""
    visitor = Game(home, "--connect", f"127.0.0.1:{relay.getsockname()[1]}", "--swarm", 1, "--duration", 0.5)
    captured: list[bytes] = []
    client = server
    while visitor.process.poll() is None:
        if select.select([relay], [], [], 0.1)[0]:
            datagram, source = relay.recvfrom(1500)
            if source != server:
                client = source
                captured.append(datagram)
            relay.sendto(datagram, client if source == server else server)
    return captured


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, socket.socket(type=socket.SOCK_DGRAM) as flood:
        home = Path(folder) / "home"
        server = Game(home, "--dedicated", "--port", 0, "--map", "pit", "--duration", SECONDS + 20,
                      "+set", "sv_max_per_ip", 32)
        target = ("127.0.0.1", server.port)
        flood.bind(("127.0.0.1", 0))
        chance = random.Random(1)
        replays = capture_a_visit(home, target, flood)
        junk = [chance.choice(replays)[:chance.randrange(8)] + chance.randbytes(chance.randrange(1400))
                for _ in range(len(replays))]
        datagrams = replays + junk
        swarm = Game(home, "--connect", server.address, "--swarm", 16, "--duration", SECONDS)
        swarm.expect("16 of 16 joined")

        newcomer = None
        start = time.monotonic()
        for sent in range(0, RATE * SECONDS, 20):
            time.sleep(max(start + sent / RATE - time.monotonic(), 0))
            for datagram in chance.choices(datagrams, k=20):
                flood.sendto(datagram, target)
            if sent == RATE * SECONDS // 2:
                newcomer = Game(home, "--connect", server.address, "--swarm", 1, "--duration", 2)
        print(f"sent {RATE * SECONDS / (time.monotonic() - start):.0f} datagrams a second")
        print("swarm:", swarm.finish())
        print("newcomer:", newcomer.finish() if newcomer else None)
        print("server:", server.stop())


if __name__ == "__main__":
    main()
