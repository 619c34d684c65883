"""What is kept in the database outlives kills, stalls and full disks, and a bad one is left alone."""
import ctypes
import random
import re
import resource
import shutil
import sqlite3
import subprocess
import time
import unittest
from contextlib import closing
from pathlib import Path

from driving import NO_WINDOW, GameTest, wait_until
from rcon_clients import LikePythonValve
from services import fetch


def obey_permissions():
    """Runs in the child. Root gives up its right to ignore a file's mode; anybody else has none to give up."""
    drop_from_bounding_set, override_file_modes = 24, 1
    ctypes.CDLL(None).prctl(drop_from_bounding_set, override_file_modes, 0, 0, 0)


class Database(GameTest):
    @property
    def path(self):
        return self.home / "shrapnel.db"

    def query(self, statement):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
            return database.execute(statement).fetchall()

    def assert_banned(self, server):
        guest = self.start("--connect", server.address, "--swarm", 1, "--duration", 0)
        guest.finish(1)
        self.assertIn("You are banned", guest.output)

    def test_fifty_kills_at_random_moments_lose_no_confirmed_ban(self):
        chance = random.Random(1)
        confirmed = set()
        for turn in range(50):
            server = self.server()
            if turn % 10 != 0:
                server.expect("listening")
            for number in range(250):
                server.command(f"ban 10.{turn}.0.{number} 0 turn {turn}")
            time.sleep(chance.uniform(0, 0.08))
            server.discard()
            confirmed |= set(re.findall(r"^banned (\S+) for ever", server.output, re.MULTILINE))
            self.assertNotIn("damaged", server.output)
        server = self.server()
        server.command("bans; echo that is all")
        server.expect("that is all")
        server.stop()
        self.assertEqual(self.query("PRAGMA integrity_check"), [("ok",)])
        self.assertGreater(len(confirmed), 50)
        self.assertLessEqual(confirmed, {target for target, in self.query("SELECT target FROM bans")})

    def test_a_ban_outlives_a_kill_with_its_reason_and_ends_by_the_calendar(self):
        name, reason = "%s ##x;quit'\"", "'); DROP TABLE bans; %n"
        server = self.server()
        guest = self.start("--connect", server.address, "--name", name, "--duration", 30, env=NO_WINDOW)
        guest.expect("joined")
        server.command(f'ban 0 60 "{reason}"')
        server.expect("^banned [0-9a-f]{64} ")
        server.discard()
        guest.finish(1)

        server = self.server()
        guest = self.start("--connect", server.address, "--duration", 0, env=NO_WINDOW)
        guest.finish(1)
        self.assertIn(f"banned from this server for another 60 minutes: {reason}", guest.output)
        server.command("top")
        server.expect(re.escape(name) + "$")
        server.stop()
        self.assertEqual(self.query("SELECT name FROM bans UNION ALL SELECT name FROM players"), [(name,), (name,)])
        self.query("UPDATE bans SET ends = ends - 3601")
        self.start("--connect", self.server().address, "--duration", 0, env=NO_WINDOW).finish()

    def test_play_goes_on_while_the_writer_is_stalled_for_ten_seconds(self):
        server = self.server("--map", "pit", "+sv_frag_limit", 1, "+sv_results_time", 1)
        swarm = self.start("--connect", server.address, "--swarm", 4)
        swarm.expect("4 of 4 joined")
        with closing(sqlite3.connect(self.path, isolation_level=None, timeout=30)) as rival:
            rival.execute("BEGIN EXCLUSIVE")
            server.command("perf reset; ban 10.0.0.1 0")
            time.sleep(10)
            server.command("perf")
            self.assertGreater(int(server.expect(r"^(\d+) frames")[1]), 190)
            self.assertNotIn("banned 10.0.0.1", server.output)
            self.assertIn("cannot write to the database", server.output)
        server.expect("saved: banned 10.0.0.1")
        wait_until(lambda: self.query("SELECT * FROM results"), "the results of a round")
        self.assertEqual(swarm.stop()["dropped"], 0)
        server.command("matches")
        server.expect(r"UTC  dm on pit, \d+ s: ")

    def test_a_full_disk_is_logged_and_its_records_are_written_later(self):
        server = self.server("--bots", 2)
        server.expect("listening")
        most = resource.RLIM_INFINITY
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, most))
        server.command("ban 10.0.0.1 0")
        server.expect("not on the disk yet")
        self.assertIn("cannot write to the database: the disk is full", server.output)
        self.assertEqual(len(server.status()["players"]), 2)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
        server.expect("saved: banned 10.0.0.1")

    def test_a_ban_that_is_only_in_the_log_holds_in_a_read_only_folder(self):
        server = self.server()
        server.expect("listening")
        # A reader keeps the server from moving the ban out of the write-ahead log.
        with closing(sqlite3.connect(self.path, isolation_level=None)) as reader:
            reader.executescript("BEGIN; SELECT * FROM bans")
            server.command("ban 127.0.0.1 0")
            server.expect("^banned")
            server.discard()
            shutil.copytree(self.home, self.folder / "killed")
        self.assertNotIn(b"127.0.0.1", (self.folder / "killed/shrapnel.db").read_bytes())

        for number, missing in enumerate(("nothing", "*-shm")):
            self.home = self.folder / f"read-only {number}"
            shutil.copytree(self.folder / "killed", self.home, ignore=shutil.ignore_patterns(missing))
            subprocess.run(["chmod", "-R", "a-w", self.home], check=True)
            server = self.server(preexec_fn=obey_permissions)
            server.expect("read-only folder; its bans hold")
            self.assert_banned(server)

    def test_a_read_only_database_queues_nothing_and_still_answers(self):
        server = self.server()
        self.start("--connect", server.address, "--swarm", 1, "--name", "Ann", "--duration", 0).finish()
        server.stop()
        for read_only in (self.home, self.path):
            read_only.chmod(0o555)
            port = self.reserve_port()
            server = self.server("+metrics_port", port, preexec_fn=obey_permissions)
            self.start("--connect", server.address, "--swarm", 2, "--duration", 0).finish()
            server.command("ban 10.0.0.1 0; top")
            server.expect("^the ban on 10.0.0.1 holds only until the server stops")
            server.expect(" Ann1$")
            self.assertRegex(fetch(port, "/metrics"), "(?s)save_queue_length 0\n.*saves_lost_total 0\n")
            server.stop()
            self.assertNotIn("error", server.output)
            read_only.chmod(0o755)

    def test_it_starts_on_a_full_disk_and_saves_once_there_is_space(self):
        namespace = ["unshare", "--map-root-user", "--mount"]
        if subprocess.run([*namespace, "true"], capture_output=True).returncode != 0:
            self.skipTest("making a small disk needs a mount namespace")
        self.server("--duration", 0, "+ban", "127.0.0.1", 0).finish()
        saved = self.home.rename(self.folder / "saved")
        self.home.mkdir()
        fill = ('mount -t tmpfs -o size=1m none "$0" && cp "$1"/* "$0" && shift && '
                '! cat /dev/zero >"$0/filler" && exec "$@"')
        server = self.server("+net_lan_discovery", 0, inside=[*namespace, "sh", "-c", fill, self.home, saved])
        server.expect("warning: cannot write to the database .*: the disk is full")
        self.assert_banned(server)
        server.command("top; unban 127.0.0.1")
        server.expect("^  frags  deaths")
        server.expect("not on the disk yet")
        self.start("--connect", server.address, "--swarm", 1, "--duration", 0).finish()
        Path(f"/proc/{server.process.pid}/root{self.home}/filler").unlink()
        server.expect("saved: unbanned 127.0.0.1")

    def test_a_host_plays_with_a_database_that_cannot_grow(self):
        self.server("--duration", 0).finish()
        host = self.start("--host", "--port", 0, "--name", "Ann", env=NO_WINDOW, restore_signals=False,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)))
        host.expect("the disk is full")
        host.expect("Ann joined")

    def test_bans_outlive_the_deletion_of_the_file(self):
        server = self.server("+ban", "10.0.0.1", 0)
        server.expect("^banned")
        for file in self.home.glob("shrapnel.db*"):
            file.unlink()
        server.command("ban 10.0.0.2 0")
        server.expect("^banned 10.0.0.2")
        server.discard()
        self.assertIn("was deleted or moved away, and has been written again", server.output)
        self.assertEqual(self.query("SELECT target FROM bans ORDER BY target"), [("10.0.0.1",), ("10.0.0.2",)])

    def test_the_log_is_emptied_after_a_burst_of_writes(self):
        server = self.server()
        for number in range(200):
            server.command(f"ban 10.0.0.{number} 0")
        server.expect("^banned 10.0.0.199")
        wait_until(lambda: (self.home / "shrapnel.db-wal").stat().st_size == 0, "an empty log")
        self.assertIn(b"10.0.0.199", self.path.read_bytes())

    def test_forty_thousand_bans_are_all_listed_and_the_expired_ones_are_deleted(self):
        self.server("--duration", 0).finish()
        rows = [(f"10.0.{number >> 8}.{number & 255}", 1 if number >= 40_000 else None) for number in range(41_000)]
        with closing(sqlite3.connect(self.path)) as database, database:
            database.executemany("INSERT INTO bans VALUES (?, '', 'a reason of some length', 0, ?)", rows)
        listed = [f"{target} for ever: a reason of some length" for target, ends in rows if not ends]
        server = self.start("--dedicated", "--port", self.reserve_port(), "+rcon_password", "sesame")
        server.expect("rcon on TCP")
        with closing(LikePythonValve(server.port)) as rcon:
            self.assertTrue(rcon.run("bans").splitlines() == listed)
            self.assertEqual(rcon.run("bans 10.0.7.255").splitlines(), [listed[7 * 256 + 255]])
        server.command("bans; echo that is all")
        server.expect("that is all")
        self.assertTrue([line for line in server.lines if line.startswith("10.")] == listed)
        server.stop()
        self.assertEqual(self.query("SELECT count(*) FROM bans"), [(40_000,)])

    def test_a_damaged_newer_or_foreign_database_is_refused_by_name_and_left_untouched(self):
        self.server("--duration", 0, "+ban", "10.0.0.1", 0).finish()
        whole = self.path.read_bytes()
        cases = [(b"not a database at all" * 99, "damaged"), (whole[:9000], "damaged"),
                 (whole[:4096] + b"\xff" * 4096 + whole[8192:], "damaged"),
                 (whole[:63] + b"\x09" + whole[64:], "from a newer version"),
                 (whole[:68] + b"ELSE" + whole[72:], "not Shrapnel's")]
        for content, verdict in cases:
            self.path.write_bytes(content)
            server = self.server()
            server.finish(1)
            self.assertIn(f"the database {self.path} is {verdict}", server.output)
            self.assertEqual(self.path.read_bytes(), content)

    def test_with_a_home_that_cannot_be_written_it_runs_and_confirms_no_ban(self):
        self.home.write_text("a file where the folder should be")
        server = self.server("+echo", "started")
        server.command("ban 10.0.0.1 0")
        server.expect("holds only until the server stops")
        self.start("--connect", server.address, "--swarm", 1, "--duration", 0).finish()
        self.assertNotIn("banned 10", server.output)


if __name__ == "__main__":
    unittest.main()
