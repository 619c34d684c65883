"""What is kept in the database outlives kills, stalls and full disks, and a bad one is left alone."""
import random
import re
import resource
import sqlite3
import time
import unittest
from contextlib import closing

from driving import NO_WINDOW, GameTest, wait_until


class Database(GameTest):
    @property
    def path(self):
        return self.home / "shrapnel.db"

    def query(self, statement):
        with closing(sqlite3.connect(self.path, isolation_level=None)) as database:
            return database.execute(statement).fetchall()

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
        self.assertIn("cannot write to the database", server.output)
        self.assertEqual(len(server.status()["players"]), 2)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (most, most))
        server.expect("saved: banned 10.0.0.1")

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
