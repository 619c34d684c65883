"""The game's TCP port, with no browser: its files, its WebSockets and RCON beside them."""
import contextlib
import gzip
import http.client
import json
import random
import socket
import struct
import unittest
from pathlib import Path

from driving import TIMEOUT, GameTest, wait_until
from misbehaving import BINARY, UPGRADE, frame, misbehaving
from services import install_with_page, start_relay

PAGE = b"<title>The page</title>"
MODULE = random.Random(1).randbytes(1 << 20)


def read_until_closed(connection):
    received = b""
    with contextlib.suppress(ConnectionResetError):
        while chunk := connection.recv(4096):
            received += chunk
    return received


class WebTest(GameTest):
    def http(self, server):
        return self.enterContext(contextlib.closing(http.client.HTTPConnection("127.0.0.1", server.port, TIMEOUT)))

    def connect(self, port, host="127.0.0.1"):
        return self.enterContext(socket.create_connection((host, port), TIMEOUT))

    def relay(self, server, *headers):
        return start_relay(self, f"ws://{server.address}/ws", *headers)


class Files(WebTest):
    def test_only_the_fixed_files_are_served_gzipped_and_with_etags(self):
        folder = install_with_page(self, {"index.html": PAGE, "game.wasm": MODULE})
        server = self.server()
        connection = self.http(server)

        def get(path, method="GET", **headers):
            connection.request(method, path, headers={name.replace("_", "-"): text for name, text in headers.items()})
            response = connection.getresponse()
            return response.status, response.headers, response.read()

        status, headers, body = get("/game.wasm", Accept_Encoding="gzip, deflate")
        self.assertEqual((status, headers["Content-Type"], gzip.decompress(body)), (200, "application/wasm", MODULE))
        self.assertEqual(get("/game.wasm", Accept_Encoding="gzip", If_None_Match=headers["ETag"])[::2], (304, b""))
        (folder / "later.txt.gz").write_bytes(gzip.compress(b"no"))
        (folder / "index.html.gz").unlink()
        self.assertEqual(get("/?name=Ann")[::2], (200, PAGE))
        self.assertEqual(get("/", "HEAD")[1]["Content-Length"], str(len(PAGE)))
        for path in ("/later.txt", "/../assets/tuning.toml", "/%2e%2e/shrapnel", "//etc/passwd", "/game.wasm.gz"):
            self.assertEqual(get(path)[0], 404, path)
        self.assertEqual(get("/", "POST")[0], 405)
        self.assertEqual(get("/ws")[0], 426)
        self.assertEqual(get("/", Cookie="x" * 16384)[0], 431)
        links = json.loads(server.answer("addresses --json"))["web"]
        self.assertRegex(links[0], rf"^http://\S+:{server.port}/$")
        self.assertIn(f"Browser   {links[0]}", server.answer("addresses"))

    def test_with_no_page_built_it_says_so_once_and_runs_on(self):
        install_with_page(self, {})
        server = self.server()
        server.answer("sv_name Other; sv_web_rate 100")
        self.assertEqual(server.output.count("scripts/build web"), 1)
        self.assertEqual(json.loads(server.answer("addresses --json"))["web"], [])
        connection = self.http(server)
        connection.request("GET", "/")
        self.assertIn(b"has no browser client", connection.getresponse().read())

    def test_with_the_tcp_port_taken_it_says_so_once_and_runs_on(self):
        install_with_page(self, {"index.html": PAGE})
        port = self.reserve_port()
        self.enterContext(socket.create_server(("127.0.0.1", port)))
        server = self.server("--port", port)
        server.answer("sv_name Other")
        self.assertEqual(self.start("--connect", server.address, "--swarm", 1, "--duration", 0.5).finish()["joined"], 1)
        self.assertEqual(server.output.count("browsers cannot join: cannot listen on TCP"), 1)
        self.assertEqual(json.loads(server.answer("addresses --json"))["web"], [])

    def test_sv_web_closes_and_opens_the_port(self):
        install_with_page(self, {"index.html": PAGE})
        server = self.server("--port", self.reserve_port(), "+sv_web", 0)
        self.assertRaises(ConnectionRefusedError, self.connect, server.port)
        server.answer("sv_web 1")
        connection = self.connect(server.port)
        connection.sendall(UPGRADE)
        self.assertIn(b" 101 ", connection.recv(4096))
        server.answer("sv_web 0")
        connection.settimeout(5)  # Less than the idle timeout.
        read_until_closed(connection)
        self.assertRaises(ConnectionRefusedError, self.connect, server.port)


class Players(WebTest):
    def join(self, address, *more, status=0):
        guest = self.start("--connect", address, "--swarm", 1, "--duration", 0.5, *more)
        guest.finish(status)
        return guest.output

    def test_passwords_limits_and_bans_hold_across_both_transports(self):
        server = self.server("--password", "sesame", "+sv_max_per_ip", 2)
        relay = self.relay(server)
        self.assertIn("Wrong password", self.join(relay, "--password", "guess", status=1))
        self.start("--connect", server.address, "--swarm", 1, "--name", "Udp", "--password", "sesame")
        web = self.start("--connect", relay, "--swarm", 1, "--name", "Web", "--password", "sesame")
        players = wait_until(lambda: len(listed := server.status()["players"]) == 2 and listed, "two players")
        self.assertEqual({player["name"][:3]: player["transport"] for player in players},
                         {"Udp": "udp", "Web": "websocket"})
        self.assertIn("only 2 players from one address", self.join(relay, "--password", "sesame", status=1))
        server.command("ban 127.0.0.1 5 noise")
        web.expect("You are banned.*noise")
        self.assertIn("You are banned", self.join(relay, "--password", "sesame", status=1))

    def test_a_server_that_stops_tells_its_websocket_players(self):
        server = self.server()
        guest = self.start("--connect", self.relay(server), "--swarm", 1)
        server.expect("joined from")
        server.stop()
        guest.expect("The server was shut down")

    def test_a_forwarded_address_is_believed_only_from_a_named_proxy(self):
        server = self.server()
        relay = self.relay(server, "X-Forwarded-For: 10.9.9.9, 198.51.100.7")
        self.join(relay, "--name", "Early")
        server.expect(r"(?s)X-Forwarded-For from 127.0.0.1 is ignored.*Early\S* joined from 127.0.0.1:")
        self.assertIn("is no IP address or range", server.answer("sv_web_proxies proxy.example"))
        server.answer("sv_web_proxies 127.0.0.0/8")
        self.join(relay, "--name", "Late")
        server.expect(r"Late\S* joined from 198.51.100.7:")
        server.answer("ban 198.51.100.7 5")
        self.assertIn("You are banned", self.join(relay, status=1))
        self.join(server.address)

    def test_a_socket_is_closed_for_text_a_long_message_or_junk(self):
        server = self.server()
        too_long = bytes([BINARY, 0xfe]) + struct.pack(">H", 1201) + bytes(4 + 1201)
        for sent in (frame(0x81, b"text"), too_long, frame(BINARY, b"junk") * 17):
            connection = self.connect(server.port)
            connection.sendall(UPGRADE)
            self.assertIn(b" 101 ", connection.recv(4096))
            connection.sendall(sent)
            connection.settimeout(5)  # Less than the idle timeout.
            read_until_closed(connection)

    def test_32_play_beside_200_that_stall_or_send_junk(self):
        install_with_page(self, {"index.html": PAGE, "game.wasm": MODULE})
        server = self.server("--map", "pit", "--max-players", 33, "+sv_max_per_ip", 0)
        relay = self.relay(server)
        swarm = self.start("--connect", relay, "--swarm", 32)
        wait_until(lambda: len(server.status()["players"]) == 32, "32 players")
        descriptors = Path(f"/proc/{server.process.pid}/fd")
        with misbehaving(server.port, 200) as connects, misbehaving(server.port, 200) as more:
            wait_until(lambda: min(connects + more) > 0 and max(connects) > 10, "them to connect")
            self.join(relay)
            self.assertLess(len(list(descriptors.iterdir())), 33 + 256 + 40)
        report = swarm.stop()
        self.assertEqual((report["joined"], report["dropped"]), (32, 0))
        self.assertGreater(report["snapshots"], 32 * 10)


class Rcon(WebTest):
    def log_in(self, port, host):
        connection = self.connect(port, host)
        login = struct.pack("<iii", 16, 7, 3) + b"secret\0\0"
        connection.sendall(login[:1])
        with contextlib.suppress(ConnectionResetError, BrokenPipeError):
            connection.sendall(login[1:])
            return connection.recv(4096)[4:8] == struct.pack("<i", 7)
        return False

    def test_it_answers_only_at_the_address_that_rcon_bind_names(self):
        server = self.server("--port", self.reserve_port(), "+rcon_password", "secret")
        self.assertEqual([self.log_in(server.port, host) for host in ("127.0.0.1", "127.0.0.2")], [True, False])
        server.answer("rcon_bind 127.0.0.2")
        self.assertEqual([self.log_in(server.port, host) for host in ("127.0.0.1", "127.0.0.2")], [False, True])
        server.answer('rcon_password ""')
        self.assertFalse(self.log_in(server.port, "127.0.0.2"))

    def test_a_failed_bind_is_forgotten_once_rcon_is_switched_off(self):
        server = self.server("+sv_web", 0, "+rcon_bind", "192.0.2.1")
        self.assertIn("cannot listen", server.answer("rcon_password secret"))
        self.assertNotIn("cannot listen", server.answer('rcon_password ""; sv_name Other'))

    def test_an_open_rcon_does_not_open_the_page_beyond_sv_bind(self):
        install_with_page(self, {"index.html": PAGE})
        server = self.server("--bind", "127.0.0.2", "+rcon_password", "secret", "+rcon_bind", "0.0.0.0")
        for host, served in (("127.0.0.1", False), ("127.0.0.2", True)):
            self.assertTrue(self.log_in(server.port, host))
            connection = self.connect(server.port, host)
            connection.sendall(b"GET / HTTP/1.0\r\n\r\n")
            self.assertEqual(PAGE in read_until_closed(connection), served)


if __name__ == "__main__":
    unittest.main()
