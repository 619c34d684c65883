"""Config, tuning and settings files as people really save them, and what a running server makes of changes."""
import os
import resource
import signal
import socket
import unittest

from driving import NO_WINDOW, ROOT, GameTest, wait_until

CLEAN = 'set sv_password "pässe word"\nset sv_name "Zoë\'s yard" // a comment\n\nset sv_max_players 5\nmap pit tdm\n'

ARENA = f"""<map orientation="orthogonal" width="20" height="20" tilewidth="32" tileheight="32">
<tileset firstgid="1" tilewidth="32" tileheight="32" columns="1" tilecount="1">
<image source="{ROOT}/assets/maps/caverns.png" width="32" height="32"/></tileset>
<layer name="floor" width="20" height="20"><data encoding="csv">{",".join("1" * 400)}</data></layer></map>"""


def as_people_save(text):
    windows = text.replace("\n", "\r\n")
    return [text.encode(), text.rstrip().encode(), windows.encode(), windows.encode("utf-8-sig"),
            windows.encode("utf-16"), b"\xfe\xff" + text.encode("utf-16-be"), text.replace("\n", "\r").encode(),
            text.replace("\n", " \t\n").encode()]


class ConfigTest(GameTest):
    def write(self, content, name="server.cfg"):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def save_settings(self, lines, name="dedicated.cfg"):
        self.home.mkdir(exist_ok=True)
        (self.home / name).write_text("// shrapnel settings 1\n" + lines)

    def files(self):
        """All but the reports, which the harness asks for."""
        return {path: path.is_file() and path.read_bytes() for path in self.folder.rglob("*")
                if not path.name.startswith("tmp")}


class Config(ConfigTest):
    def check(self, content, status):
        game = self.start("--check-config", self.write(content), "--port", 0)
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
        self.assertIn("server.cfg:1: the length", self.check("ban 10.0.0.1 1y", 1))
        self.assertIn("runs itself", self.check("exec server.cfg", 1))
        self.assertIn("larger than the limit", self.check("// " + "x" * 2 ** 20, 1))

    def test_check_config_neither_deletes_nor_renames_a_demo(self):
        demos = self.home / "demos"
        demos.mkdir(parents=True)
        for name in ("first.demo", "second.demo"):
            (demos / name).write_bytes((ROOT / "tests/app/format1/coop.demo").read_bytes())
        self.assertIn("is valid", self.check("demo_delete first\ndemo_rename second third\n", 0))
        self.assertEqual(sorted(path.name for path in demos.iterdir()), ["first.demo", "second.demo"])
        self.assertIn("there is no demo", self.check("demo_delete fourth", 1))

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

    def test_a_rotation_whose_maps_are_all_gone_repeats_the_round_without_waiting(self):
        path = self.write(ARENA, "mine.tmx")
        server = self.server("--map", "pit", "--bots", 8, "+sv_rotation", path, "+sv_frag_limit", 0,
                             "+sv_results_time", 1)
        server.expect("listening on")
        path.unlink()
        server.command("sv_frag_limit 1")
        server.expect("(?s)wins the round.*begins on pit")
        server.expect("skipping it")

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


class CheckAndStart(ConfigTest):
    def agree(self, config, cause=None):
        """`cause` is what both must say as they exit with 1. Without one, both must exit with 0."""
        path = self.write(f"sv_port {self.reserve_port()}\n{config}\n")
        before = self.files()
        check = self.start("--check-config", path, cwd=self.folder)
        check.finish(1 if cause else 0)
        self.assertEqual(self.files(), before)
        self.assertIn(cause or "is valid", check.lines[-1])
        server = self.start("--dedicated", "--config", path, "--duration", 0, cwd=self.folder)
        server.finish(1 if cause else 0)
        self.assertIn(cause or "listening on", server.output)
        return check.output, server.output

    def test_they_agree_on_good_and_bad_configs_with_and_without_saved_settings(self):
        port = self.reserve_port()
        os.mkfifo(self.folder / "fifo")
        other_udp = self.enterContext(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        other_udp.bind(("127.0.0.1", 0))
        other_tcp = self.enterContext(socket.create_server(("127.0.0.1", 0))).getsockname()[1]
        table = [("", None),
                 ('sv_rotation "yard, frost"', None),
                 ("map frost", None),
                 ("map pitch ball", None),
                 (f"rcon_password x; metrics_port {port}; sv_bind 127.0.0.1; log_file new/folder/a.log", None),
                 (f"sv_port {port}; metrics_port {port}", None),
                 (f"sv_port {port}; metrics_port {port}; rcon_password x; metrics_bind 127.0.0.2", None),
                 ("rcon_bind 192.0.2.1", None),
                 ("ban 10.0.0.1 5; unban 10.0.0.1; status; top; perf trace trace.json; say hello", None),
                 ("sv_bind 192.0.2.1", "not an address of this machine"),
                 ("sv_bind 127.0.0.1; net_transport sdl", "SDL_net cannot bind"),
                 ("rcon_password x; rcon_bind 192.0.2.1", "rcon: cannot listen"),
                 (f"metrics_port {port}; metrics_bind 192.0.2.1", "metrics: cannot listen"),
                 (f"sv_port {port}; metrics_port {port}; rcon_password x", "which rcon uses"),
                 (f"sv_port {other_udp.getsockname()[1]}", "already in use"),
                 (f"metrics_port {other_tcp}", "already in use"),
                 ("log_file server.cfg/a.log", "log_file: cannot write"),
                 ("log_file .", "log_file: cannot write"),
                 ("log_file fifo", "nothing reads from it"),
                 ("sv_tuning fifo", "not a plain file"),
                 ("sv_map nowhere", "there is no map"),
                 ('sv_rotation "yard, frost ball"', "sv_rotation"),
                 ("set sv_password #1secret", "quote it"),
                 ('set sv_password ""#1secret', "quote it"),
                 ("kick Nobody", "Nobody"),
                 ("unban 10.9.9.9", "no ban"),
                 ("play", "hosting already")]
        for saved in ("", 'set sv_map "pitch"\nset sv_mode "ball"\n', 'set sv_map "deleted"\nset sv_bots "-1"\n'):
            self.save_settings(saved)
            for config, cause in table:
                with self.subTest(config, saved=saved):
                    self.agree(config, cause)

    def test_they_agree_on_what_is_in_the_home(self):
        self.agree("ban 10.0.0.1 0")
        self.agree("unban 10.0.0.1")
        for name, cause in (("shrapnel.db", "is damaged"), ("server.key", "server.key is damaged")):
            (self.home / name).write_text("junk " * 2000)
            self.agree("", cause)

    def test_a_saved_value_that_does_not_work_gives_a_warning_and_the_default(self):
        for saved, config in (('set sv_map "pitch"\nset sv_mode "ball"\n', 'sv_rotation "yard, frost"'),
                              ('set sv_map "deleted"\n', ""), ('set sv_mode "ball"\n', "map yard")):
            self.save_settings(saved)
            for output in self.agree(config):
                self.assertRegex(output, "warning: .*dedicated.cfg: the saved sv_m.* using the default")
            status = self.server("--config", self.folder / "server.cfg").status()
            self.assertEqual((status["map"], status["mode"]), ("yard", "dm"))

    def test_a_saved_map_or_mode_that_alters_the_rotation_is_named(self):
        self.save_settings('set sv_map "pit"\nset sv_mode "tdm"\n')
        for output in self.agree('sv_rotation "yard, frost"'):
            self.assertRegex(output, '(?s)dedicated.cfg: the saved sv_map "pit".*saved sv_mode "tdm".*sv_mode "dm"')

    def test_the_answers_to_a_configs_commands_are_json_in_a_json_log(self):
        server = self.server("--config", self.write("log_json 1\nban 10.1.1.1 0\necho done"))
        server.expect('"done"')
        self.assertEqual([line for line in server.lines if not line.startswith("{")], [])

    def test_the_ports_of_the_running_server_are_only_a_warning(self):
        path = self.write(f"sv_port {self.reserve_port()}\nrcon_password x\nmetrics_port {self.reserve_port()}\n")
        self.start("--dedicated", "--config", path).expect("metrics on TCP")
        check = self.start("--check-config", path)
        check.finish()
        self.assertRegex(check.output, r"(?s)UDP port \d+ is in use.*TCP port \d+ is in use.*is valid")
        self.start("--check-config", path, "+metrics_bind", "192.0.2.1").finish(1)


class SavedSettings(ConfigTest):
    def test_map_is_for_one_round_and_saves_nothing(self):
        path = self.write('sv_rotation "yard, pit"\nsv_results_time 1\nsv_frag_limit 0\n')
        server = self.server("--config", path, "--bots", 8)
        wait_until(lambda: server.status()["players"], "the bots")
        server.command("map pitch ball")
        self.assertIn("reloaded", server.answer("reload"))
        server.command("map pit tdm; map_reload; sv_frag_limit 1")
        server.expect("(?s)of tdm begins on pit.*of tdm begins on pit.*of dm begins on pit")
        server.stop()
        self.assertNotRegex((self.home / "dedicated.cfg").read_text(), "sv_map|sv_mode")

    def test_a_reload_drops_a_saved_mode_that_the_new_config_cannot_use(self):
        server = self.server("--config", self.write(""))
        server.answer("sv_mode ball")
        self.write('sv_rotation "yard, frost"')
        self.assertRegex(server.answer("reload; sv_mode"), '(?s)dedicated.cfg: the saved sv_mode.*sv_mode is "dm"')

    def test_a_refused_command_changes_nothing(self):
        server = self.server("+sv_password", "old")
        names = server.answer("help").rsplit("one): ", 1)[1].split(", ")
        before = server.answer("\n".join(names)), server.status()["players"]
        for line in ("play", "host", "room", "connect localhost", "reconnect", "disconnect", "trust", "team red",
                     "map nowhere tdm", "map yard ball", "map pit golf", "demo x", "vote map pit", "favourite a:b",
                     "rcon_bind everywhere", "metrics_bind x", "sv_bind x", "log_file /dev/null/x", "sv_bots -1",
                     "secret sv_password /dev/null", "sv_password new;word"):
            self.assertNotEqual(server.answer(line), "", line)
        self.assertEqual((server.answer("\n".join(names)), server.status()["players"]), before)
        self.start("--connect", server.address, "--swarm", 1, "--password", "old", "--duration", 0).finish()
        server.stop()
        self.assertFalse((self.home / "dedicated.cfg").exists())

    def test_play_against_bots_needs_no_port_and_changes_no_setting(self):
        taken = self.server().port
        game = self.start("--port", taken, "--map", "pit", "--duration", 2, "+rcon_password", "x", "+play",
                          "+sv_bot_fill", env=NO_WINDOW)
        self.assertAlmostEqual(game.finish()["visible_players_mean"], 3, delta=0.5)
        self.assertIn('sv_bot_fill is "0"', game.output)
        self.assertNotRegex(game.output, "listening|on TCP")
        self.assertFalse((self.home / "settings.cfg").exists())

    def test_the_bots_of_a_private_game_can_be_sent_away(self):
        game = self.start("--map", "pit", "--duration", 3, "+rcon_password", "x", "+play",
                          "+rcon", "sv_bot_fill", 0, env=NO_WINDOW)
        self.assertLess(game.finish()["visible_players_mean"], 1.5)

    def test_a_disk_that_takes_no_byte_stops_nothing_and_loses_nothing(self):
        self.save_settings('set sv_name "Kept"\n{"half')
        settings = (self.home / "dedicated.cfg").read_bytes()
        full = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))}
        server = self.server("--report", os.devnull, "+log_file", self.folder / "log", "+sv_record", 1, **full)
        self.start("--connect", server.address, "--report", os.devnull, "--duration", 1, env=NO_WINDOW, **full).finish()
        server.command("sv_motd Hello")
        server.expect("changes last only for this run")
        self.assertEqual(server.status()["name"], "Kept")
        server.stop()
        self.assertEqual(server.output.count("lines are missing"), 1)
        self.assertEqual((self.home / "dedicated.cfg").read_bytes(), settings)


class Paths(ConfigTest):
    def test_files_are_found_beside_the_config_or_in_the_working_directory(self):
        for folder in ("etc, old", "."):
            self.write("sesame\n", f"{folder}/join")
            self.write((ROOT / "assets/tuning.toml").read_text().replace("health = 100", "health = 77", 1),
                       f"{folder}/fast.toml")
            self.write(ARENA, f"{folder}/mine.tmx")
            for maps in ("map mine.tmx", "sv_map mine.tmx", 'sv_rotation "mine.tmx tdm, yard"'):
                path = self.write(f"secret sv_password join\nsv_tuning fast.toml\nlog_file a.log\n{maps}",
                                  "etc, old/server.cfg")
                server = self.server("--config", path, "--bots", 1, cwd=self.folder)
                server.expect("joining needs the password")
                self.assertIn("reloaded", server.answer("reload; map_reload"))
                wait_until(lambda: [player.get("health") for player in server.status()["players"]] == [77], "the bot")
                self.assertEqual(server.status()["map"], "mine")
                server.stop()
            for name in ("join", "fast.toml", "mine.tmx"):
                (self.folder / folder / name).unlink()
        self.assertIn("listening on", (self.folder / "a.log").read_text())

    def test_no_command_waits_for_a_pipe_or_a_device(self):
        fifo = self.folder / "fifo.tmx"
        os.mkfifo(fifo)
        server = self.server()
        server.expect("key is")
        for path in (fifo, "/dev/zero", "/dev/stdin"):
            for command in ("exec", "map", "secret sv_password"):
                self.assertIn("not a plain file", server.answer(f"{command} {path}"))
        self.assertIn("cannot write", server.answer(f"perf trace {fifo}"))
        self.server("--config", fifo).finish(1)
        (self.home / "server.key").unlink()
        os.mkfifo(self.home / "server.key")
        self.server().finish(1)

    def test_a_pipe_that_the_program_is_started_with_is_read_once_and_kept(self):
        reading, writing = os.pipe()
        os.write(writing, b"sv_name Piped\n")
        os.close(writing)
        server = self.server("--config", f"/dev/fd/{reading}", "--config", os.devnull, pass_fds=[reading])
        os.close(reading)
        self.assertIn('sv_name is "Piped"', server.answer("reload; sv_name"))


class Secrets(ConfigTest):
    def test_no_way_in_echoes_a_password_or_leaves_the_server_open(self):
        log = self.folder / "log"
        server = self.server("+log_file", log, "+log_level", "debug", "+rcon_password", "sesame")
        for name in ("sv_password", "rcon_password", "cl_password"):
            for line in (f"set {name} #1hidden", f"{name} //hidden", f"set {name} abc;hidden9part",
                         f"secret {name} hidden", f"sv_bots 1 {name} hidden"):
                path = self.write(line)
                refused = self.server("--config", path)
                refused.finish(1)
                self.assertRegex(refused.output, r"\Ashrapnel: .*server.cfg:1: (?!.*hidden).*\Z")
                self.assertRegex(server.answer(f"{line}\nexec {path}"), "(?s).+server.cfg:1")
            for words in ((f"+{name}",), ("+set", name, "+hidden"), (f"+set {name} hidden",)):
                refused = self.server(*words)
                refused.finish(2)
                self.assertNotIn("hidden", refused.output)
        guest = self.start("--connect", server.address, "+rcon_password", "sesame",
                           "+rcon", "sv_password abc;hidden9part", env=NO_WINDOW)
        guest.expect("quote a password")
        self.assertIn("ends with a space", server.answer(f"secret sv_password {self.write('hidden ', 'join')}"))
        server.stop()
        self.assertNotIn("hidden", server.output + guest.output + log.read_text())


if __name__ == "__main__":
    unittest.main()
