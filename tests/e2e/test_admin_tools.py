"""A real server against the tools that admins already have."""
import fcntl
import json
import os
import pty
import re
import select
import signal
import socket
import subprocess
import termios
import unittest
from contextlib import closing

from driving import NO_WINDOW, ROOT, TIMEOUT, GameTest, wait_until
from rcon_clients import LikeMcrcon, LikePythonValve
from services import fetch

ODD = '%s ##x;quit "\\'


def run(*command, **options):
    return subprocess.run(list(map(str, command)), text=True, capture_output=True, timeout=TIMEOUT, **options)


class AdminTools(GameTest):
    def rcon(self, server, command, password="sesame"):
        return run("rconclt", f"{password}@{server.address}", command)

    def test_rconclt_runs_commands_while_other_clients_stall(self):
        server = self.start("--dedicated", "--port", self.reserve_port(), "--bots", 2,
                            env={"SHRAPNEL_RCON_PASSWORD": "sesame"})
        for _ in range(3):
            self.enterContext(socket.create_connection(("127.0.0.1", server.port))).send(b"\x20\0\0\0\1")
        self.assertIn("dm on yard", self.rcon(server, "status").stdout)
        self.assertIn("Variables (help NAME explains one)", self.rcon(server, "help; help").stdout[4096:])
        self.assertIn("banned 10.1.0.0/16 for ever: spam", self.rcon(server, "ban 10.1.2.3/16 0 spam").stdout)
        self.assertIn("did you mean", self.rcon(server, "stauts").stdout)
        self.assertNotEqual(self.rcon(server, "quit", "guess").returncode, 0)
        self.assertEqual(self.rcon(server, "sv_password hunter2; sv_password").stdout.strip(), "sv_password is set")
        self.assertNotIn("dm on yard", run("rconclt", f"sesame@127.0.0.2:{server.port}", "status").stdout)
        self.rcon(server, "quit")
        server.finish()
        self.assertNotRegex(server.output, "sesame|hunter2|guess")

    def test_every_kind_of_rcon_client_gets_a_long_answer_or_is_told_that_it_is_cut(self):
        server = self.start("--dedicated", "--port", self.reserve_port(), "+rcon_password", "sesame")
        server.expect("rcon on TCP")
        valve = self.enterContext(closing(LikePythonValve(server.port)))
        mcrcon = self.enterContext(closing(LikeMcrcon(server.port)))
        self.assertEqual(valve.run("help"), self.rcon(server, "help").stdout[:-1])
        self.assertEqual(valve.run("sv_bots 0"), "")
        self.assertRegex(mcrcon.run("help"), r"(?s)ban TARGET.*the answer is cut here, and \d+ more bytes")
        self.assertEqual(mcrcon.run("echo next"), "next\n")

        # The 4,096th byte of this answer is the first of an é.
        for number in range(20):
            valve.run(f"ban 10.0.0.{100 + number} 0 {'é' * 100}")
        command = "echo a; bans"
        whole = valve.run(command)
        self.assertEqual(whole.encode()[4095:4097], "é".encode())
        self.assertEqual(self.rcon(server, command).stdout[:-1], whole)

        valve.run("rcon_packet_bytes 300")
        valve.MAX_BODY = 300
        self.assertEqual(valve.run(command), whole)

    def test_each_answer_names_whom_it_hit(self):
        server = self.server()
        for name in ("Ann", "0", "2 go"):
            self.home = self.folder / name
            self.start("--connect", server.address, "--name", name, env=NO_WINDOW).expect("joined")
        for command, answer in (("mute _0", "muted _0 (player 1)"), ("unmute 1", "unmuted _0 (player 1)"),
                                ('kick "0"', "kicked Ann (player 0)"), ("kick _2 go away", "kicked _2 go (player 2)"),
                                ("ban 127.0.0.0/8 1", "removed _0 (player 1)")):
            server.command(command)
            server.expect(f"^{re.escape(answer)}$")

    def test_a_reason_is_not_taken_for_the_rest_of_another_name(self):
        server = self.server()
        for name in ("Ann1", "Ann11"):
            self.home = self.folder / name
            self.start("--connect", server.address, "--name", name, env=NO_WINDOW).expect("joined")
        server.command("kick Ann1 1 warning was enough")
        server.expect(r"^kicked Ann1 \(")

    def test_rcon_is_off_without_a_password_and_works_from_inside_the_game(self):
        server = self.start("--dedicated", "--port", self.reserve_port(), "+sv_web", 0)
        with self.assertRaises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", server.port))
        (self.folder / "secret").write_text("sesame\r\n")
        server.command(f'secret rcon_password "{self.folder}/secret"')
        server.expect("rcon on TCP 127.0.0.1")
        guest = self.start("--connect", server.address, "--name", "Ann", "+rcon_password", "sesame",
                           "+rcon", "say", "a;b", "+rcon", "map", "pit", "+stats", env=NO_WINDOW)
        guest.expect("Server: a;b")
        guest.expect(r"^ +0 +0 +0 .* Ann$")
        server.expect("dm begins on pit")

    def test_an_id_is_kicked_and_not_a_name_that_looks_like_it(self):
        server = self.server()
        self.start("--connect", server.address, "--name", "I", env=NO_WINDOW).expect("joined")
        self.start("--connect", server.address, "--swarm", 1).expect("1 of 1 joined")
        server.command('kick 1 ""')
        self.assertEqual([player["name"] for player in server.status()["players"]], ["I"])

    def test_quakestat_reads_info_players_and_rules_of_a_full_server(self):
        server = self.server("--name", "Zoë's yard", "--password", "sesame", "--map", "wastes", "--max-players", 1000,
                             "--bots", 256)
        wait_until(lambda: len(server.status()["players"]) == 256, "the bots")
        found = json.loads(run("quakestat", "-json", "-P", "-R", "-a2s", server.address).stdout)[0]
        self.assertEqual((found["map"], found["numplayers"], found["maxplayers"]), ("wastes", 255, 255))
        self.assertIn("yard", found["name"])
        self.assertGreater(len(found["players"]), 50)
        self.assertEqual(found["rules"]["sv_max_players"], "1000")
        self.assertNotIn("sesame", str(found))

    def test_promtool_accepts_the_metrics_whatever_the_server_is_called(self):
        port = self.reserve_port()
        server = self.server("--name", ODD, "--password", "x", "+metrics_port", port)
        server.expect("listening")
        self.assertEqual(fetch(port, "/healthz"), "ok\n")
        self.assertIn("shrapnel_frames_total 0\n", fetch(port, "/metrics"))
        self.start("--connect", server.address, "--swarm", 1, "--password", "y").finish(1)
        self.start("--connect", server.address, "--swarm", 2, "--password", "x").expect("2 of 2 joined")
        page = fetch(port, "/metrics")
        checked = run(ROOT / ".cache/promtool", "check", "metrics", input=page)
        self.assertEqual((checked.returncode, checked.stderr), (0, ""))
        for line in ("shrapnel_players 2", 'shrapnel_refusals_total{reason="wrong_password"} 1',
                     f"shrapnel_info{{name={json.dumps(ODD)}", 'shrapnel_phase_seconds_count{phase="send"}',
                     "shrapnel_sends_failed_total 0"):
            self.assertIn("\n" + line, page)
        second = self.server("+metrics_port", port)
        second.finish(1)
        self.assertIn(f"cannot listen on TCP 127.0.0.1:{port}", second.output)

    def test_the_metrics_port_names_each_bad_request_and_limits_its_connections(self):
        port = self.reserve_port()
        self.server("+metrics_port", port).expect("metrics on TCP")

        def connect():
            return self.enterContext(socket.create_connection(("127.0.0.1", port), TIMEOUT))

        def ask(request, connection=None):
            connection = connection or connect()
            connection.sendall(request)
            return self.enterContext(connection.makefile("rb")).read().decode()

        header = ("HTTP/1.1 200 OK\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
                  "Content-Length: 3\r\nConnection: close\r\n\r\n")
        self.assertEqual(ask(b"GET /healthz?x HTTP/1.0\n\n"), header + "ok\n")
        self.assertEqual(ask(b"HEAD /healthz HTTP/1.1\r\n\r\n"), header)
        self.assertRegex(ask(b"GET / HTTP/1.1\r\n\r\n"), "(?s)404 Not Found.*there are /metrics and /healthz")
        self.assertIn("405 Method Not Allowed", ask(b"POST /metrics HTTP/1.1\r\nContent-Length: 9\r\n\r\n"))
        self.assertIn("400 Bad Request", ask(b"hello\r\n\r\n"))
        self.assertIn("400 Bad Request", ask(b"GET /".ljust(8193, b"x")))

        silent = [connect() for _ in range(8)]
        self.assertEqual(connect().recv(1), b"")
        self.assertIn("200 OK", ask(b"GET /healthz HTTP/1.1\r\n\r\n", silent[0]))
        self.assertEqual(silent[1].recv(1), b"")  # It is closed after five seconds.

    def test_systemd_hears_of_readiness_health_and_the_end(self):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.bind(str(self.folder / "notify"))
            manager.settimeout(TIMEOUT)
            server = self.server(env={"NOTIFY_SOCKET": str(self.folder / "notify")})
            while not manager.recv(999).startswith(b"READY=1\n"):
                pass
            self.assertEqual([manager.recv(999), manager.recv(999)], [b"WATCHDOG=1"] * 2)
            server.stop()
            while manager.recv(999) != b"STOPPING=1":
                pass

    def test_the_log_has_levels_json_and_a_rotating_file(self):
        path = self.folder / "logs/server.log"
        server = self.server("+log_json", 1, "+log_file", path, "+log_file_kib", 1, "+log_old_files", 2)
        server.expect("listening on")
        for number in range(60):
            server.command(f"say {number} {ODD}\x1b[2J")
        server.expect("Server: 59")
        server.command("log_level warning; say \"hidden\"; status")
        server.expect("^  id frags")
        server.stop()
        self.assertEqual(json.loads(path.read_text().splitlines()[-1])["message"], f"Server: 59 {ODD}[2J")
        self.assertEqual({json.loads(line)["level"] for line in server.lines[:-2]}, {"info"})
        self.assertEqual(sorted(os.listdir(path.parent)), ["server.1.log", "server.2.log", "server.log"])

    def test_a_terminal_gets_editing_history_and_completion_and_is_left_as_it_was(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        modes = termios.tcgetattr(theirs)
        server = self.server(stdin=theirs, stdout=theirs, start_new_session=True,
                             preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        shown = bytearray()

        def sees(pattern):
            def probe():
                while select.select([ours], [], [], 0)[0]:
                    shown.extend(os.read(ours, 4096))
                return re.search(pattern, shown, re.DOTALL)
            wait_until(probe, lambda: f"{pattern} in {shown}")

        sees(b"> ")
        os.write(ours, b"sv_frag_l\t7\nsv_password hunter2\n\x1b[A\x7f\n")
        sees(b'sv_frag_limit is "7"')
        server.process.send_signal(signal.SIGINT)
        server.finish()
        self.assertNotIn(b"hunter2", shown)
        self.assertEqual(termios.tcgetattr(theirs), modes)


if __name__ == "__main__":
    unittest.main()
