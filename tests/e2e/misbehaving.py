"""Connections to a server of the test's own that stall or send junk, each in one of several ways."""
import contextlib
import random
import socket
import threading
from collections.abc import Iterator

UPGRADE = (b"GET /ws HTTP/1.1\r\nHost: test\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
           b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n")
BINARY, PING, UNFINISHED_BINARY = 0x82, 0x89, 0x02


def frame(kind: int, payload: bytes) -> bytes:
    """With a mask of zeros, for a payload of up to 125 bytes."""
    return bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def manners(chance: random.Random) -> list[tuple[bytes, bytes]]:
    """What each kind sends first, and what it then repeats."""
    return [(b"", b""),
            (b"GE", b""),
            (b"GET / HTTP/1.1\r\nX: ", b"x"),
            (b"GET /game.wasm HTTP/1.1\r\nAccept-Encoding: gzip\r\n\r\n" * 20, b""),
            (chance.randbytes(4000), chance.randbytes(4000)),
            (UPGRADE, b""),
            (UPGRADE, frame(BINARY, chance.randbytes(100)) * 100),
            (UPGRADE, frame(PING, b"") * 500),
            (UPGRADE + frame(UNFINISHED_BINARY, b""), frame(0, b"") * 500),
            (UPGRADE, bytes([BINARY, 0xff]) + (1 << 40).to_bytes(8, "big") + bytes(4000))]


@contextlib.contextmanager
def misbehaving(port: int, count: int) -> Iterator[list[int]]:
    """None of them ever reads. One whose sending fails connects again. It yields how often each has connected."""
    kinds = manners(random.Random(1))
    connects = [0] * count
    sockets: dict[int, socket.socket] = {}
    done = threading.Event()

    def step(number: int) -> None:
        first, repeated = kinds[number % len(kinds)]
        try:
            if number in sockets:
                sockets[number].send(repeated)
                return
            sockets[number] = connection = socket.socket()
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            connection.connect(("127.0.0.1", port))
            connection.setblocking(False)
            connects[number] += 1
            connection.send(first)
        except BlockingIOError:
            pass
        except OSError:
            sockets.pop(number).close()

    def run() -> None:
        while not done.wait(0.1):
            for number in range(count):
                step(number)

    thread = threading.Thread(target=run)
    thread.start()
    try:
        yield connects
    finally:
        done.set()
        thread.join()
        for connection in sockets.values():
            connection.close()
