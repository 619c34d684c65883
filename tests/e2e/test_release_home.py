"""A home that the first release filled opens whole.

release_home/ is as that release left it after a window and a swarm had played two rounds on a dedicated server, less
the secret keys. Its cached map came from release_map/. Never write these files again with a newer program: add another
home when a format changes.
"""
import hashlib
import os
import re
import shutil
import sqlite3
import unittest
from contextlib import closing
from pathlib import Path

from dissononce.dh.x25519.private import PrivateKey
from dissononce.dh.x25519.x25519 import X25519DH

from driving import NO_WINDOW, GameTest, wait_until

HERE = Path(__file__).parent
FORMAT_1_COLUMNS = {"bans": "target, name, reason, made, ends",
                    "players": "key, name, frags, deaths, goals, matches, wins, seconds, last_seen",
                    "matches": "id, ended, map, mode, seconds, winner",
                    "results": "match, key, name, team, score, deaths"}


def fingerprint(public_key):
    return hashlib.sha256(public_key).digest()[:12].hex("-", 2)


class ReleaseHome(GameTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(HERE / "release_home", self.home)
        self.server_key, self.player_key = self.make_key("server.key"), self.make_key("player.key")

    def make_key(self, name):
        """Writes a key file of format 1, and returns its public key."""
        secret = os.urandom(32)
        (self.home / name).touch(0o600)
        (self.home / name).write_text(f"shrapnel key 1\n{secret.hex()}\n")
        return X25519DH().generate_keypair(PrivateKey(secret)).public.data

    def query(self, statement):
        with closing(sqlite3.connect(self.home / "shrapnel.db")) as database:
            return database.execute(statement).fetchall()

    def all_rows(self):
        return {table: self.query(f"SELECT {columns} FROM {table}") for table, columns in FORMAT_1_COLUMNS.items()}

    def assert_settings_are_read(self, file, *arguments, **options):
        saved = re.findall(r'^set (\w+) "(.*)"$', (self.home / file).read_text(), re.MULTILINE)
        self.assertGreater(len(saved), 6)
        game = self.start(*arguments, "--duration", 0, *(f"+{name}" for name, _ in saved), **options)
        game.finish()
        for name, value in saved:
            self.assertRegex(game.output, f'(?m)^{name} is "{re.escape(value)}"')
        self.assertNotRegex(game.output, "damaged|" + re.escape(file))
        self.assertEqual((self.home / file).read_bytes(), (HERE / "release_home" / file).read_bytes())

    def test_the_players_and_the_servers_settings_keep_their_values(self):
        self.assert_settings_are_read("settings.cfg", env=NO_WINDOW)
        self.assert_settings_are_read("dedicated.cfg", "--dedicated", "--bind", "127.0.0.1", "--port", 0)

    def test_the_database_is_migrated_with_every_row(self):
        before = self.all_rows()
        self.assertEqual(self.query("PRAGMA user_version"), [(1,)])
        self.assertEqual([len(rows) for rows in before.values()], [3, 4, 2, 8])
        server = self.server("+bans", "+top", "+matches")
        for line in ("203.0.113.9 for ever: spam", r"2001:db8:1:2::/64 for another \d+ days: Zoë said so",
                     r"7a5a7b00\w{56} \(Zoë2\) for ever: spawn camping", " +5 +3 +0 +1 +2 +0  6769058e  Zoë3",
                     ".* UTC  tdm on cellar, 6 s: red won", ".* UTC  dm on cellar, 9 s: Zoë1 won"):
            server.expect(f"^{line}$")
        server.stop()
        self.assertEqual(self.query("PRAGMA user_version"), [(3,)])
        self.assertEqual(self.all_rows(), before)

    def test_the_keys_the_tuning_the_known_server_and_the_cached_map_are_used(self):
        server = self.server("--map", HERE / "release_map/cellar.tmx", "+sv_tuning", self.home / "tuning.toml")
        server.expect(f"the server's key is {fingerprint(self.server_key)}")
        # The known server had another key, and the usual port, which may be taken here.
        known = self.home / "servers.txt"
        known.write_text(known.read_text().replace("127.0.0.1:27777", server.address))
        old_key = bytes.fromhex(known.read_text().splitlines()[1].split()[1])

        guest = self.start("--connect", server.address, "--duration", 60, env=NO_WINDOW)
        guest.expect(f"has changed from {fingerprint(old_key)} to {fingerprint(self.server_key)}")
        guest.expect("Be kind; have fun")
        wait_until(lambda: "health" in server.player("Ann Lee"), "Ann Lee to spawn")
        player = server.player("Ann Lee")
        self.assertEqual((player["key"], player["health"]), (self.player_key.hex(), 77))
        guest.stop()
        self.assertNotIn("got the map", guest.output)
        self.assertEqual(os.listdir(self.home / "map-cache"), os.listdir(HERE / "release_home/map-cache"))


if __name__ == "__main__":
    unittest.main()
