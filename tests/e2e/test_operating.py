"""Restarts, backups, an upgrade of the database, and servers that share one."""
import json
import os
import random
import re
import shutil
import sqlite3
import time
import unittest
from contextlib import closing
from pathlib import Path

from driving import NO_WINDOW, PROGRAM, ROOT, Game, GameTest, wait_until
from rcon_clients import LikePythonValve

RELEASED_DATABASE = Path(__file__).parent / "release_home/shrapnel.db"


def query(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def all_rows(path):
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {table: query(path, f"SELECT * FROM {table}") for table, in tables}


def people_on(server):
    return [player for player in server.status()["players"] if "health" in player and not player["bot"]]


def banned_on(server):
    return set(re.findall(r"(?m)^([0-9a-f./]+) .*?for (?:ever|another)", server.answer("bans")))


class Restart(GameTest):
    def test_sixteen_players_are_back_within_five_seconds_and_the_config_is_read_again(self):
        config = self.folder / "server.cfg"
        config.write_text("sv_max_per_ip 0\nrcon_password sesame\n")
        server = self.server("--map", "pit", "--config", config)
        swarm = self.start("--connect", server.address, "--swarm", 15)
        window = self.start("--connect", server.address, "--duration", 60, env=NO_WINDOW)
        wait_until(lambda: len(people_on(server)) == 16, "16 players")
        keys = {player["key"] for player in people_on(server)}
        time.sleep(1)
        config.write_text(config.read_text() + "sv_name Afterwards\nban 10.0.0.1 0\n")

        with closing(LikePythonValve(server.port)) as rcon:
            self.assertEqual(rcon.run("restart now new maps").strip(), "the server restarts now")
        wait_until(lambda: server.output.count("listening on") == 2, "the second start")
        wait_until(lambda: len(people_on(server)) == 16, "16 players again")
        time.sleep(1)
        self.assertEqual({player["key"] for player in people_on(server)}, keys)
        self.assertEqual(server.status()["name"], "Afterwards")
        self.assertEqual(banned_on(server), {"10.0.0.1"})
        window.expect(r"\d The server is restarting: new maps.$")
        for game, count in ((swarm, 15), (window, 1)):
            report = game.stop()
            self.assertEqual([report[name] for name in ("joined", "dropped", "reconnects")], [count, 0, count])
            print(f"{count} back after {report['snapshot_gap_ms_max']:.0f} ms")
            self.assertTrue(100 < report["snapshot_gap_ms_max"] < 5000, report)

    def test_a_broken_config_does_not_keep_the_server_down_and_a_config_cannot_restart(self):
        config = self.folder / "server.cfg"
        config.write_text("sv_name Before\n")
        server = self.server("--config", config)
        server.expect("listening")
        config.write_text("sv_nmae After\n")
        self.assertIn("usage", server.answer("restart rund"))
        server.command("restart empty")
        wait_until(lambda: server.output.count("listening on") == 2, "the second start")
        self.assertIn("the config is not read again", server.output)
        self.assertEqual(server.status()["name"], "Before")

        config.write_text("sv_name After\nsv_bind 192.0.2.1\n")
        self.assertIn("it is set, but sv_vote_list", server.answer('sv_vote_list "yard, forst"'))
        server.command("restart")
        wait_until(lambda: server.output.count("listening on") == 3, "the third start")
        server.command('sv_vote_list ""; restart')
        wait_until(lambda: server.output.count("listening on") == 4, "the fourth start")
        self.assertIn("the old settings are used", server.output)
        self.assertEqual(server.status()["name"], "Before")
        server.stop()
        self.server("+restart").finish(1)

    def test_an_upgraded_program_takes_over_the_process_and_its_port(self):
        installed = self.folder / "shrapnel"
        (self.folder / "assets").symlink_to(ROOT / "assets")
        shutil.copy(PROGRAM, installed)
        server = self.server(program=[installed])
        swarm = self.start("--connect", server.address, "--swarm", 2)
        swarm.expect("2 of 2 joined")
        os.replace(shutil.copy(PROGRAM, self.folder / "new"), installed)
        server.command('rcon_password "a; b"\nsv_address_days 0; restart')
        wait_until(lambda: server.output.count("listening on") == 2, "the second start")
        with closing(LikePythonValve(server.port, "a; b")) as rcon:
            self.assertEqual(rcon.run("sv_address_days").strip(), 'sv_address_days is "0"')
        self.assertEqual(os.stat(f"/proc/{server.process.pid}/exe").st_ino, installed.stat().st_ino)
        wait_until(lambda: len(people_on(server)) == 2, "both players")
        self.assertEqual(swarm.stop()["reconnects"], 2)
        server.stop()


class Backups(GameTest):
    def test_a_backup_restored_after_a_kill_holds_exactly_the_backups_rows(self):
        path, backup = self.home / "shrapnel.db", self.folder / "night ?.db"
        server = self.server()
        self.start("--connect", server.address, "--swarm", 3).expect("3 of 3 joined")
        server.answer(f"ban 10.0.0.1 0; role {'ab' * 32} admin; mute 0")
        self.assertIn("wrote", server.answer(f'backup "{backup}"'))
        saved = all_rows(backup)
        self.assertEqual([len(saved[table]) for table in ("bans", "roles", "mutes", "players")], [1, 1, 1, 3])
        refused = self.start("--restore", backup)
        refused.finish(1)
        self.assertIn("is in use", refused.output)

        # A reader keeps these changes in the write-ahead log, where the kill leaves them.
        with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True, isolation_level=None)) as reader:
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM bans").fetchall()
            server.answer("unban 10.0.0.1; " + "; ".join(f"ban 10.1.0.{number} 0" for number in range(100)))
            server.discard()
        self.assertGreater(Path(f"{path}-wal").stat().st_size, 0)

        self.start("--restore", backup).finish()
        self.assertEqual(all_rows(path), saved)
        self.assertEqual(query(f"{path}.before-restore", "SELECT count(*) FROM bans"), [(100,)])
        server = self.server()
        server.expect("listening")
        self.assertRegex(server.answer("bans"), r"(?m)^10.0.0.1 for ever\Z")
        self.assertNotIn("10.1.0.", server.output)

    def test_the_releases_database_is_restored_and_then_served(self):
        server = self.server("--restore", shutil.copy(RELEASED_DATABASE, self.folder), "+matches")
        server.expect(r"UTC  \w+ on ")

    def test_the_releases_database_migrates_whole_when_killed_halfway(self):
        path = self.home / "shrapnel.db"
        self.home.mkdir()
        shutil.copy(RELEASED_DATABASE, path)
        # With so many players, the new indexes reach the write-ahead log long before the commit.
        query(path, "WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 400000) "
                    "INSERT INTO players SELECT n, 'p', 0, 0, 0, 0, 0, 0, n * 7919 % 400009 FROM numbers")
        query(path, "INSERT INTO results SELECT 1 + last_seen % 2, NULL, 'p', 'none', 0, 0 FROM players")
        before, large, log = all_rows(path), shutil.copy(path, self.folder / "large.db"), Path(f"{path}-wal")
        for _ in range(5):
            shutil.copy(large, path)
            server = self.server()
            while not (log.exists() and log.stat().st_size > 100_000) and "listening" not in server.output:
                time.sleep(0.001)
            server.discard()
            with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as database:
                if database.execute("PRAGMA user_version").fetchall() == [(1,)]:
                    break
            query(path, "PRAGMA wal_checkpoint(TRUNCATE)")
        else:
            self.fail("no kill came before the commit")
        self.assertGreater(log.stat().st_size, 100_000)

        self.server("--duration", 0).finish()
        self.assertEqual(query(path, "PRAGMA user_version") + query(path, "PRAGMA integrity_check"), [(3,), ("ok",)])
        after = all_rows(path)
        for table, rows in before.items():
            self.assertTrue([row[:len(rows[0])] for row in after[table]] == rows, table)


class SharedDatabase(GameTest):
    def sharing(self, number, *arguments):
        server = Game(self.folder / f"server {number}", "--dedicated", "--port", 0, "--name", f"Server {number}",
                      *arguments, env={"SHRAPNEL_SV_DATABASE": str(self.folder / "shared.db")})
        self.addCleanup(server.discard)
        return server

    def test_three_servers_enforce_each_others_bans_and_roles_and_keep_their_own_settings(self):
        first, second, third = servers = [self.sharing(number) for number in range(3)]
        pests = [self.start("--connect", server.address, "--name", "Pest", "--duration", 60, env=NO_WINDOW)
                 for server in (second, third)]
        for pest in pests:
            pest.expect("joined")
        wait_until(lambda: "Pest, on Server" in first.answer("recent"), "the visit")

        began = time.monotonic()
        first.answer("role Pest member; sv_frag_limit 7")
        for pest in pests:
            pest.expect("Your role on this server is now: member")
        shared_role = time.monotonic()
        first.answer("ban Pest 1h rude")
        for server in (second, third):
            server.expect("Pest was banned")
        delays = [shared_role - began, time.monotonic() - shared_role]
        print("a role and a ban took", json.dumps([round(delay, 2) for delay in delays]), "s")
        self.assertLess(max(delays), 5)
        self.assertEqual(second.answer("sv_frag_limit").splitlines()[-1], 'sv_frag_limit is "20"')

        third.answer("unban Pest")
        query(self.folder / "shared.db", "INSERT INTO bans VALUES ('10.0.0.0/8', '', '', 0, NULL)")
        for server in servers:
            wait_until(lambda: banned_on(server) == {"10.0.0.0/8"}, "the unban and the ban")
            server.stop()
            self.assertNotRegex(server.output, "warning|error")

    def test_a_named_database_that_cannot_be_made_fails_the_check_and_the_start(self):
        config = self.folder / "server.cfg"
        config.write_text(f'sv_database "{config}/shared.db"\n')
        for game in (self.start("--check-config", config, "--port", 0), self.server("--config", config)):
            game.finish(1)
            self.assertIn("cannot be created", game.output)

    def test_fifty_kills_among_three_servers_lose_no_confirmed_ban(self):
        chance = random.Random(1)
        servers = [self.sharing(number) for number in range(3)]
        outputs = []
        for turn in range(50):
            for number, server in enumerate(servers):
                server.expect("listening")
                for ban in range(10):
                    server.command(f"ban 10.{turn}.{number}.{ban} 0")
            time.sleep(chance.uniform(0, 0.06))
            victim = chance.randrange(3)
            servers[victim].discard()
            outputs.append(servers[victim].output)
            servers[victim] = self.sharing(victim)
        for server in servers:
            server.answer("status")
            outputs.append(server.output)
        confirmed = set(re.findall(r"^banned (\S+) for ever", "\n".join(outputs), re.MULTILINE))
        print(len(confirmed), "bans were confirmed")
        self.assertGreater(len(confirmed), 500)
        self.assertNotRegex("\n".join(outputs), "damaged|replaced|only for this run|only until")
        for server in servers:
            wait_until(lambda: confirmed <= banned_on(server), "every ban")
            server.stop()
        self.assertEqual(query(self.folder / "shared.db", "PRAGMA integrity_check"), [("ok",)])
        recorded = {address for address, in query(self.folder / "shared.db", "SELECT address FROM actions")}
        self.assertLessEqual(confirmed, recorded)


if __name__ == "__main__":
    unittest.main()
