"""A client written from docs/protocol.md on another Noise implementation joins the real server."""
import socket
import struct
import unittest

from dissononce.extras.meta.protocol.factory import NoiseProtocolFactory

from driving import TIMEOUT, GameTest

PROTOCOL = 2


def from_bits(text):
    text += "0" * (-len(text) % 8)
    return int(text, 2).to_bytes(len(text) // 8, "big")


def to_bits(data):
    return "".join(f"{byte:08b}" for byte in data)


class IndependentClient(GameTest):
    def ask(self, datagram, kind):
        self.socket.send(datagram)
        while (answer := self.socket.recv(1200))[0] != kind:
            pass
        return answer[1:]

    def shake_hands(self):
        token = b"abcd"
        cookie = self.ask(b"SHRPN" + token + struct.pack(">H", PROTOCOL) + bytes(53), 0x63)[4:]
        protocol = NoiseProtocolFactory().get_noise_protocol("Noise_XX_25519_ChaChaPoly_SHA256")
        noise = protocol.create_handshakestate()
        noise.initialize(protocol.pattern, True, b"shrapnel %d" % PROTOCOL, s=protocol.dh.generate_keypair())
        first, connection_id, third = bytearray(), bytearray(), bytearray()
        noise.write_message(b"", first)
        noise.read_message(self.ask(b"\x65" + token + cookie + first + bytes(52), 0x66)[4:], connection_id)
        sending, receiving = noise.write_message(b"", third)
        self.socket.send(b"\x69" + cookie + third)
        return bytes(connection_id), sending, receiving

    def test_it_is_welcomed(self):
        server = self.server("--name", "Interop")
        self.socket = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        self.socket.settimeout(TIMEOUT)
        self.socket.connect(("127.0.0.1", server.port))
        connection_id, sending, receiving = self.shake_hands()

        profile = from_bits("000" + f"{3:06b}" + to_bits(b"Eve") + "0010" + f"{23000:015b}")
        stream = struct.pack(">H", len(profile)) + profile
        data = from_bits("00" + "0" + "0" * 5 + "0" * 16 + "1" + "0" * 16 + f"{len(stream):011b}" + to_bits(stream))
        header = b"\x6a" + connection_id + bytes(2)
        self.socket.send(header + sending.encrypt_with_ad(header, data))
        server.expect("Eve joined")

        heard = ""
        for _ in range(20):
            datagram = self.socket.recv(1200)
            receiving.set_nonce(int.from_bytes(datagram[5:7], "big"))
            heard += to_bits(receiving.decrypt_with_ad(datagram[:7], datagram[7:]))
        self.assertIn(to_bits(b"Interop"), heard)


if __name__ == "__main__":
    unittest.main()
