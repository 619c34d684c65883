"""Config, tuning and settings files as people really save them, and what a running server makes of changes."""
import signal
import unittest

from driving import NO_WINDOW, ROOT, GameTest, wait_until

CLEAN = 'set sv_password "pässe word"\nset sv_name "Zoë\'s yard" // a comment\n\nset sv_max_players 5\nmap pit tdm\n'


def as_people_save(text):
    windows = text.replace("\n", "\r\n")
    return [text.encode(), text.rstrip().encode(), windows.encode(), windows.encode("utf-8-sig"),
            windows.encode("utf-16"), b"\xfe\xff" + text.encode("utf-16-be"), text.replace("\n", "\r").encode(),
            text.replace("\n", " \t\n").encode()]


class Config(GameTest):
    def write(self, content, name="server.cfg"):
        path = self.folder / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def check(self, content, status):
        game = self.start("--check-config", self.write(content))
        game.finish(status)
        return game.output

    def test_every_form_reads_alike_and_a_password_on_line_one_is_enforced(self):
        tunings = as_people_save((ROOT / "assets/tuning.toml").read_text().replace("health = 100", "health = 77", 1))
        configs = [*as_people_save(CLEAN), CLEAN.replace("set sv_", "\tSET\tSV_").replace("pit tdm", "Pit TDM")]
        for config, tuning in zip(configs, tunings * 2):
            server = self.server("--config", self.write(config), "+sv_tuning", self.write(tuning, "t.toml"),
                                 "--bots", 1, env={"SHRAPNEL_SV_PASSWORD": ""})
            self.start("--connect", server.address, "--swarm", 1).finish(1)
            status = server.status()
            self.assertEqual([status[key] for key in ("name", "map", "mode", "max_players")],
                             ["Zoë's yard", "pit", "tdm", 5])
            self.assertEqual(status["players"][0]["health"], 77)
            self.start("--connect", server.address, "--swarm", 1, "--password", "pässe word", "--duration", 0).finish()
            server.stop()

    def test_check_config_starts_nothing_and_names_file_line_and_cause(self):
        self.assertIn("is valid", self.check(CLEAN, 0))
        self.assertIn("is valid", self.check((ROOT / "config/server.cfg").read_bytes(), 0))
        self.assertFalse(self.home.exists())
        self.assertRegex(self.check("\nset sv_nmae x", 1), r'server.cfg:2: .*did you mean "sv_name"')
        self.assertRegex(self.check("sv_port 70000", 1), r"server.cfg:1: sv_port must be")
        self.assertIn("sv_rotation: there is no map", self.check('sv_rotation "yard, nowhere"', 1))
        self.assertIn("rcon_bind: cannot bind", self.check("rcon_bind everywhere", 1))
        self.assertNotIn("hunter2", self.check("sv_password=hunter2", 1))
        self.assertIn("server.cfg:1: the minutes", self.check("ban 10.0.0.1 1h", 1))
        self.assertIn("runs itself", self.check("exec server.cfg", 1))
        self.assertIn("larger than the limit", self.check("// " + "x" * 2 ** 20, 1))

    def test_a_reload_is_all_or_nothing_and_drops_nobody(self):
        path = self.write("sv_name One\nsv_motd Hello\nmap pit\n")
        server = self.server("--config", path, "--max-players", 9)
        swarm = self.start("--connect", server.address, "--swarm", 2)
        swarm.expect("2 of 2 joined")
        self.write("sv_name Two\nsv_bots many\n")
        server.command("reload")
        server.expect("nothing was changed: .*server.cfg:2")
        self.assertEqual(server.status()["name"], "One")
        self.write("sv_name Two\nsv_max_players 3\nmap pit\n")
        server.process.send_signal(signal.SIGHUP)
        server.expect("reloaded the config")
        server.command("sv_motd")
        server.expect('sv_motd is ""')
        status = server.status()
        self.assertEqual((status["name"], status["max_players"], len(status["players"])), ("Two", 9, 2))
        self.assertEqual(server.output.count("begins on"), 1)
        self.assertEqual(swarm.stop()["dropped"], 0)

    def test_the_rotation_turns_and_a_vote_changes_the_mode(self):
        server = self.server("--bots", 8, "+sv_rotation", "pit, pitch tdm", "+sv_frag_limit", 1,
                             "+sv_results_time", 1)
        server.expect("tdm begins on pitch")
        server.expect("of dm begins on pit$", len(server.lines))
        server.command("sv_frag_limit 0; start")
        self.start("--connect", server.address, "+vote", "mode", "ball", env=NO_WINDOW)
        server.expect("The vote to play ball passed")
        wait_until(lambda: server.status()["mode"] == "ball", "ball")

    def test_damaged_settings_are_set_aside_and_what_was_good_is_kept(self):
        self.home.mkdir()
        settings = self.home / "dedicated.cfg"
        for damaged, name in ((b'set sv_name "Kept"\n{"half', "Kept"), (b"\xff\x01\x80 junk", "Shrapnel server")):
            settings.write_bytes(damaged)
            server = self.server()
            aside = server.expect("set aside as (.*)")[1]
            self.assertEqual(server.status()["name"], name)
            self.assertEqual((self.home / aside).read_bytes(), damaged)
            server.stop()
        self.assertEqual((self.home / "server.key").stat().st_mode & 0o077, 0)


if __name__ == "__main__":
    unittest.main()
