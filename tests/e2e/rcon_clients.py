"""Source RCON clients that differ as the well-known ones do: in how they find the end of an answer."""
import socket
import struct

from driving import TIMEOUT

RESPONSE, COMMAND, LOGIN = 0, 2, 3


class Rcon:
    """A connection that has logged in."""

    ID = 7
    MAX_BODY = 4096

    def __init__(self, port: int, password: str = "sesame"):
        self.socket = socket.create_connection(("127.0.0.1", port), TIMEOUT)
        self.stream = self.socket.makefile("rb")
        self.send(LOGIN, password)
        assert self.receive() == b""

    def close(self) -> None:
        self.stream.close()
        self.socket.close()

    def send(self, kind: int, text: str = "") -> None:
        body = text.encode()
        self.socket.sendall(struct.pack("<3i", len(body) + 10, self.ID, kind) + body + b"\0\0")

    def receive(self) -> bytes:
        size, answer_id, _ = struct.unpack("<3i", self.stream.read(12))
        assert answer_id == self.ID and size - 10 <= self.MAX_BODY, f"a packet of {size} bytes with id {answer_id}"
        return self.stream.read(size - 8)[:-2]


class LikeMcrcon(Rcon):
    """It reads one packet for each command, and that must fit a smaller buffer."""

    ID = 0xBADC0DE
    MAX_BODY = 4086

    def run(self, command: str) -> str:
        self.send(COMMAND, command)
        return self.receive().decode()


class LikePythonValve(Rcon):
    """It follows a command with an empty response, and reads until the two packets that Valve answers that with."""

    ID = 0

    def run(self, command: str) -> str:
        self.send(COMMAND, command)
        self.send(RESPONSE)
        bodies: list[bytes] = []
        while bodies[-2:] != [b"", b"\0\1\0\0"]:
            bodies.append(self.receive())
        return b"".join(bodies[:-2]).decode()
