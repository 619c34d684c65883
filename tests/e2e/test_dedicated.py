"""The dedicated server and the swarm, as an admin runs them."""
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
import time
import unittest

from driving import PROGRAM, ROOT, GameTest, environment, wait_until


def has_ipv6():
    try:
        with socket.socket(socket.AF_INET6, socket.SOCK_DGRAM) as probe:
            probe.bind(("::1", 0))
        return True
    except OSError:
        return False


class Matches(GameTest):
    def test_a_swarm_of_eight_gets_every_snapshot_and_kills(self):
        server = self.server("--map", "pit", "--seed", 1)
        swarm = self.start("--connect", server.address, "--swarm", 8, "--duration", 5, "--name", "Bee",
                           "+set", "net_transport", "sdl", "+say", "buzz; quit")
        clients = swarm.finish()
        served = server.stop()
        self.assertEqual((clients["transport"], served["transport"]), ("sdl", "sdl"))
        self.assertEqual((clients["joined"], clients["dropped"], served["peak_players"]), (8, 0, 8))
        self.assertAlmostEqual(clients["snapshots"] / 8 / 5, 20, delta=1.5)
        self.assertAlmostEqual(clients["visible_players_mean"], 7, delta=0.3)
        self.assertGreater(clients["player_update_share"], 0.99)
        self.assertGreater(served["kills"], 0)
        self.assertEqual(served["sends_failed"], 0)
        self.assertGreater(served["frame_ms_p99"], 0)
        self.assertIn("chat: Bee8: buzz; quit", server.output)

    def test_every_form_of_address_connects(self):
        port = self.server().port
        # The last is a second address of the machine, and the server's reply comes from its first.
        addresses = [f" 127.0.0.1:{port} \n", f"localhost:{port}", f"127.0.0.2:{port}"]
        for address in addresses + [f"[::1]:{port}"] * has_ipv6():
            with self.subTest(address):
                self.assertEqual(self.start("--connect", address, "--swarm", 1, "--duration", 0).finish()["joined"], 1)

    def test_a_bound_server_is_not_on_other_addresses(self):
        server = self.server("--bind", "127.0.0.2", "--port", self.reserve_port())
        server.expect("listening on 127.0.0.2:")
        self.start("--connect", f"127.0.0.2:{server.port}", "--swarm", 1, "--duration", 0).finish()
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as other:
            other.bind(("127.0.0.1", server.port))

    def test_refusals_exit_1_with_their_reason(self):
        server = self.server("--password", "sesame", "--max-players", 1)
        for arguments, reason in [(("--swarm", 1, "--password", "x"), "Wrong password"),
                                  (("--swarm", 2, "--password", "sesame"), "full")]:
            client = self.start("--connect", server.address, *arguments)
            client.finish(1)
            self.assertIn(reason, client.lines[-1])
        self.assertNotIn("sesame", server.output)

    def test_commands_come_from_standard_input(self):
        server = self.server("--name", 'A "b" %s', "--bots", 1)
        client = self.start("--connect", server.address, "--swarm", 1, "--name", "Ann")
        server.expect("Ann1 joined")
        server.command("map pit dm; set sv_bots 2")
        server.command("mapp yard")
        server.expect('did you mean "map"')
        wait_until(lambda: len(server.status()["players"]) == 3, "the second bot")
        self.assertEqual((server.status()["map"], server.status()["name"]), ("pit", 'A "b" %s'))
        namesake = self.start("--connect", server.address, "--swarm", 1, "--name", "Ann")
        server.expect(r"Ann1 \(2\) joined")
        server.command("kick Ann1 (2) time for bed")
        self.assertEqual(namesake.finish(1)["dropped"], 1)
        self.assertIn("You were kicked: time for bed", namesake.output)
        self.assertEqual(client.stop()["dropped"], 0)
        server.command("addresses")
        server.expect(f"^(This PC|LAN|VPN|Internet) +\\S+:{server.port}$")
        server.command("quit")
        server.finish()

    def test_a_changed_server_key_is_only_a_warning_without_a_window(self):
        first = self.server("--port", self.reserve_port())
        self.start("--connect", first.address, "--swarm", 1, "--duration", 0).finish()
        first.stop()
        self.assertEqual((self.home / "server.key").stat().st_mode & 0o777, 0o600)
        (self.home / "server.key").unlink()
        client = self.start("--connect", self.server("--port", first.port).address, "--swarm", 1, "--duration", 0)
        client.finish()
        self.assertIn("has changed", client.output)


class Process(GameTest):
    def test_it_idles_quietly_whatever_standard_input_is(self):
        servers = [self.server(stdin=subprocess.DEVNULL), self.server(preexec_fn=lambda: os.close(0)), self.server()]
        servers[2].process.stdin.close()
        for server in servers:
            server.expect("(?s)(?=.*key is)(?=.*browsers can)")
        before = [server.cpu_seconds() for server in servers]
        time.sleep(1)
        for server, used in zip(servers, before):
            self.assertLess(server.cpu_seconds() - used, 0.1)
            self.assertEqual(len(server.lines), 3)
            self.assertEqual(server.stop()["frames"], 0)

    def test_play_goes_on_when_the_reader_of_the_log_stalls_or_leaves(self):
        for leaves in (False, True):
            reading, writing = os.pipe()
            fcntl.fcntl(writing, fcntl.F_SETPIPE_SZ, 4096)
            server = self.server(stdout=writing)
            os.close(writing)
            with open(reading) as log:
                self.assertTrue(select.select([log], [], [], 20)[0])
                port = re.search(r"listening on \S+?:(\d+)", log.readline())[1]
                if leaves:
                    log.close()
                server.command("help\n" * 300)
                client = self.start("--connect", f"127.0.0.1:{port}", "--swarm", 1, "--duration", 1)
                self.assertGreater(client.finish()["snapshots"], 14)
                server.process.terminate()
                server.finish(timeout=2)

    def test_a_recording_server_whose_log_reader_has_gone_exits_0_with_its_report(self):
        reading, writing = os.pipe()
        server = self.server("+sv_record", 1, stdout=writing)
        os.close(writing)
        with open(reading) as log:
            port = re.search(r"listening on \S+?:(\d+)", log.readline())[1]
            self.start("--connect", f"127.0.0.1:{port}", "--swarm", 1)
            next(line for line in log if "recording to" in line)
        self.assertEqual(server.stop()["peak_players"], 1)

    def test_output_that_is_not_read_in_time_is_not_dropped_silently(self):
        reading, writing = os.pipe()
        server = self.server(stdout=writing, stderr=writing)
        os.close(writing)
        server.command("help\n" * 200 + "sv_bots 1")
        wait_until((self.home / "dedicated.cfg").exists, "the last command")
        with open(reading) as log:
            server.process.terminate()
            self.assertRegex(log.read(), r"warning: \d+ lines were dropped")

    def test_the_console_takes_one_writer_after_another_on_a_named_pipe(self):
        fifo = self.folder / "console"
        os.mkfifo(fifo)
        reading = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
        os.set_blocking(reading, True)
        server = self.server(stdin=reading)
        os.close(reading)
        for number in range(3):
            fifo.write_text(f"echo line {number}")  # Only the writer's leaving ends the line.
            server.expect(f"^line {number}$")

    def test_the_console_of_a_background_job_works_after_fg(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        script = 'set -m; "$@" & read -r line; echo "the shell got $line"; fg'
        shell = self.enterContext(subprocess.Popen(
            ["bash", "-c", script, "bash", PROGRAM, "--dedicated", "--bind", "127.0.0.1", "--port", "0", "--home",
             self.home, "--duration", "40"], stdin=theirs, stdout=theirs, stderr=theirs, env=environment({}),
            start_new_session=True, preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)))
        shown = bytearray()

        def sees(text):
            def probe():
                while select.select([ours], [], [], 0)[0]:
                    shown.extend(os.read(ours, 4096))
                return text in shown
            wait_until(probe, lambda: f"{text} in {shown}")

        sees(b"listening on")
        os.write(ours, b"typed\n")
        sees(b"the shell got typed")
        sees(b"\r> ")
        os.write(ours, b"sv_frag_l\t\nquit\n")
        sees(b'sv_frag_limit is "20"')
        self.assertEqual(shell.wait(), 0)

    def test_sighup_reopens_the_log_and_every_line_from_start_to_stop_is_json(self):
        self.home.mkdir()
        (self.home / "dedicated.cfg").write_text('set sv_bots "many"\n')
        config, log = self.folder / "server.cfg", self.folder / "server.log"
        config.write_text(f"log_json 1\nlog_file {log}\n")
        server = self.server("--config", config)
        server.expect("key is")
        for added, outcome in (("", "reloaded"), ("nonsense", "nothing was changed")):
            log.rename(f"{log}.old")
            config.write_text(config.read_text() + added)
            server.process.send_signal(signal.SIGHUP)
            server.expect(outcome)
        server.stop()
        self.assertRegex(log.read_text(), r"\A.*nothing was changed.*\n.*the server has stopped.*\n\Z")
        refused = self.server("--config", config)
        refused.finish(1)
        self.assertEqual([json.loads(line)["level"] for line in server.lines + refused.lines],
                         ["warning", "info", "info", "info", "info", "error", "info", "warning", "error"])

    def test_under_nohup_sighup_only_reopens_the_log(self):
        log = self.folder / "server.log"
        server = self.server("+log_file", log, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
        server.expect("key is")
        log.unlink()
        server.process.send_signal(signal.SIGHUP)
        wait_until(log.exists, "the new log")
        server.stop()
        self.assertIn("the server has stopped", log.read_text())
        self.assertNotIn("reloaded", server.output)

    def test_a_signal_tells_the_players_and_frees_the_port(self):
        port = self.reserve_port()
        for number in (signal.SIGTERM, signal.SIGINT):
            server = self.server("--port", port)
            client = self.start("--connect", server.address, "--swarm", 1)
            client.expect("1 of 1 joined")
            server.command("set sv_frag_limit 7; echo done")
            server.expect("^done")
            server.process.send_signal(number)
            self.assertEqual(server.finish(timeout=2)["peak_players"], 1)
            client.finish(1, timeout=2)
            self.assertIn("shut down", client.output)
        self.assertEqual((self.home / "dedicated.cfg").read_text(), '// shrapnel settings 1\nset sv_frag_limit "7"\n')

    def test_the_console_pauses_the_game(self):
        server = self.server("--bots", 1)
        self.assertIn("the game is not paused", server.answer("unpause"))
        self.assertIn("The game is paused", server.answer("pause"))
        self.assertIn("The game goes on", server.answer("unpause"))

    def test_failures_name_their_cause(self):
        port = self.server().port
        for arguments, status, cause in [(("--dedicated", "--port", port), 1, f"port {port} is already in use"),
                                         (("--dedicated", "--map", "moon"), 1, 'no map "moon"'),
                                         (("--dedicated", "--port", 65536), 2, "from 0 to 65535"),
                                         (("--dedicated", "+set", "sv_nmae", "x"), 2, "sv_name"),
                                         (("--dedicated", "--config", "none.cfg"), 1, "none.cfg"),
                                         (("--connect", "host:abc"), 2, "not a number"),
                                         (("--host",), 1, "--dedicated")]:
            with self.subTest(arguments):
                game = self.start(*arguments)
                game.finish(status)
                self.assertIn(cause, game.lines[-1])

    def test_settings_then_config_then_flags_then_plus_commands(self):
        self.home.mkdir()
        (self.home / "dedicated.cfg").write_text('// shrapnel settings 1\nset color "5"\nset sv_frag_limit "3"\n')
        server = self.server("+sv_bots", 1, "+color", "+sv_frag_limit", "+sv_bots", "+sv_max_players", "--bots", 2,
                             "--config", ROOT / "config/server.cfg", "--max-players", 9, "--duration", 0, cwd="/")
        server.finish()
        self.assertEqual([line.split('"')[1] for line in server.lines[:4]], ["5", "25", "1", "9"])
        self.assertNotIn("sv_bots", (self.home / "dedicated.cfg").read_text())
        self.server("--config", ROOT / "config/player.cfg", "--duration", 0).finish()

    def test_a_damaged_key_is_refused_by_name_and_left_alone(self):
        self.home.mkdir()
        (self.home / "server.key").write_text("shrapnel key 1\nabc")
        server = self.server()
        server.finish(1)
        self.assertIn("server.key is damaged", server.output)
        self.assertEqual((self.home / "server.key").read_text(), "shrapnel key 1\nabc")

    def test_the_reference_page_is_current(self):
        printed = subprocess.run([PROGRAM, "--reference"], capture_output=True, text=True, check=True).stdout
        self.assertIn("sv_frag_limit", printed)
        self.assertTrue((ROOT / "docs/reference.md").read_text().endswith(printed))


if __name__ == "__main__":
    unittest.main()
