"""Moderators, players who have left, the event log, the environment and help, on the real program."""
import http.server
import json
import re
import sqlite3
import subprocess
import sys
import threading
import unittest
from contextlib import closing

from driving import NO_WINDOW, ROOT, TIMEOUT, Game, GameTest, wait_until


class Community(GameTest):
    def player(self, server, name, *arguments, home=None):
        """A client with a home, and so a key, of its own."""
        game = Game(self.folder / (home or name), "--connect", server.address, "--name", name, "--duration", 60,
                    *arguments, env=NO_WINDOW)
        self.addCleanup(game.discard)
        return game

    def visit(self, server, name, home=None):
        """Joins and leaves, and returns the key."""
        game = self.player(server, name, home=home)
        game.expect("joined")
        key = server.player(name)["key"]
        game.stop()
        wait_until(lambda: name not in [player["name"] for player in server.status()["players"]], "the leave")
        return key

    def query(self, statement):
        with closing(sqlite3.connect(self.home / "shrapnel.db")) as database:
            return database.execute(statement).fetchall()

    def test_a_moderator_moderates_with_no_password_and_gains_nothing_more(self):
        (self.folder / "more.cfg").write_text("set sv_motd gained\n")
        server = self.server("--mode", "tdm", "+sv_motd", "ours")
        key = self.visit(server, "Mo")
        self.assertEqual(server.answer("role Mo moderator").splitlines()[-1],
                         f"Mo (key {key[:8]}) now has the role moderator")
        ada, pest = self.player(server, "Ada"), self.player(server, "Pest")
        for game in (ada, pest):
            game.expect("joined")
        server.answer("role Ada admin")
        reason = "'); DELETE FROM roles; set sv_motd gained"
        lines = ["mute Pest; role Mo admin", f"exec {self.folder}/more.cfg", "sv_motd gained", "kick Ada",
                 f"map {ROOT}/assets/maps/pit.tmx", "ban 127.0.0.1 0", "map frost", f'ban_both Pest 7d "{reason}"']
        mo = self.player(server, "Mo", *(word for line in lines for word in ("+rcon", line)))
        mo.expect("^removed Pest")
        self.assertEqual(mo.output.count("a moderator can use only"), 3)
        for refusal in ("only an admin can do that", "a moderator can choose from", "only an admin's ban"):
            self.assertIn(refusal, mo.output)
        pest.finish(1)
        self.assertIn(f"for another 7 days: {reason}", pest.output)

        status = server.status()
        self.assertEqual(status["map"], "frost")
        self.assertEqual({player["name"]: player["role"] for player in status["players"]},
                         {"Ada": "admin", "Mo": "moderator"})
        self.assertEqual(server.answer("sv_motd; sv_map"), 'sv_motd is "ours"\nsv_map is ""')
        self.assertRegex(server.answer("actions Mo"),
                         rf"Mo \(key {key[:8]}\) on Shrapnel server: ban_both Pest .* until ")
        self.assertEqual(self.query("SELECT issuer, issuer_key, command, name FROM actions"),
                         [("console", None, "role", "Mo"), ("console", None, "role", "Ada"),
                          ("Mo", key, "map", ""), ("Mo", key, "ban_both", "Pest")])
        ada.stop()
        self.player(server, "Ada", "+rcon", "sv_motd").expect('^sv_motd is "ours"')

    def test_somebody_who_has_left_is_listed_muted_banned_and_forgotten_across_restarts(self):
        server = self.server()
        keys = [self.visit(server, "Pest", home) for home in ("first", "second")]
        server.stop()
        server = self.server()
        server.expect("listening")
        listed = re.findall(r"UTC  ([0-9a-f]{8})  127.0.0.1 +Pest, on Shrapnel", server.answer("recent pest"))
        self.assertCountEqual(listed, [key[:8] for key in keys])
        self.assertIn('"Pest" is ambiguous', server.answer("ban Pest 1d"))
        self.assertIn(keys[0][:8], server.answer(f"stats {keys[0][:8]}"))
        self.assertIn(f"muted Pest (key {keys[0][:8]})", server.answer(f"mute {keys[0][:8]} 30m"))
        self.assertIn("forgot Pest", server.answer(f"forget {keys[1][:8]}"))
        server.discard()
        (self.folder / "roles.cfg").write_text(f"role {keys[0][:8]} member\n")
        self.start("--check-config", self.folder / "roles.cfg", "--port", 0).finish()

        server = self.server()
        muted = self.player(server, "Pest", "+say", "hello", home="first")
        muted.expect("You are muted")
        muted.stop()
        server.expect("Pest left")
        self.assertIn("with their address", server.answer("ban_both Pest 1d"))
        newcomer = self.player(server, "Other")
        newcomer.finish(1)
        self.assertIn("banned", newcomer.output)
        self.assertIn("and 127.0.0.1", server.answer("unban Pest"))
        self.player(server, "Other").expect("joined")
        server.stop()
        self.assertNotIn(keys[1].encode(), (self.home / "shrapnel.db").read_bytes())

    def test_the_example_posts_the_events_of_a_round_and_results_has_the_same_round(self):
        posted = []

        class Webhook(http.server.BaseHTTPRequestHandler):
            def do_POST(self):
                posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
                self.send_response(204)
                self.end_headers()

            def log_message(self, *_):
                pass

        hook = self.enterContext(http.server.HTTPServer(("127.0.0.1", 0), Webhook))
        threading.Thread(target=hook.serve_forever).start()
        self.addCleanup(hook.shutdown)

        server = self.server("--map", "pit", "+log_json", 1, "+sv_frag_limit", 1, "+sv_results_time", 60)
        port = server.expect(r"listening on \S+?:(\d+)")[1]
        forgery = '","event":"x"} @everyone **'
        swarm = self.start("--connect", f"127.0.0.1:{port}", "--swarm", 4, "--name", '"}{', "+say", forgery)
        server.expect('"event":"round_end"')
        server.expect('"event":"chat"')
        swarm.stop()
        server.expect('"event":"leave"')
        events = [event for event in map(json.loads, list(server.lines)) if "event" in event]
        self.assertEqual({event["event"] for event in events}, {"join", "round_start", "chat", "round_end", "leave"})
        self.assertEqual({event["text"] for event in events if event["event"] == "chat"}, {forgery})
        end = next(event for event in events if event["event"] == "round_end")
        result = json.loads(server.answer("results").splitlines()[-1])
        self.assertEqual(result, {name: end[name] for name in ("map", "mode", "seconds", "winner", "players")})

        subprocess.run([sys.executable, "-B", ROOT / "config/webhook.py"], input=server.output + "\nnot JSON\n",
                       env={"WEBHOOK_URL": f"http://127.0.0.1:{hook.server_port}/"}, text=True, check=True,
                       timeout=TIMEOUT)
        texts = [body["content"] for body in posted]
        self.assertIn('**"}{1** joined', texts)
        self.assertIn('**"}{1**: ","event":"x"} @everyone \\*\\*', texts)
        self.assertIn(f"pit (dm): {end['message']}", texts)
        self.assertEqual(posted[0]["allowed_mentions"], {"parse": []})

    def test_the_environment_comes_between_the_config_and_the_flags(self):
        config = self.folder / "server.cfg"
        config.write_text("sv_name config\nsv_bots 1\nsv_motd config\n")
        server = self.server("--config", config, "--bots", 0, env={
            "SHRAPNEL_SV_NAME": "a; quit", "SHRAPNEL_SV_BOTS": "2", "SHRAPNEL_SV_MOTD": "",
            "SHRAPNEL_SV_PASWORD": "sesame", "SHRAPNEL_SERVICE_HOST": "x"})
        server.expect("listening")
        self.assertRegex(server.answer("reload; sv_name; sv_bots; sv_motd"),
                         'sv_name is "a; quit"\nsv_bots is "0"\nsv_motd is "config"')
        self.assertRegex(server.output, 'SHRAPNEL_SV_PASWORD in the environment is ignored.*did you mean "sv_password"')
        self.assertNotRegex(server.output, "sesame|SERVICE_HOST")
        refused = self.server(env={"SHRAPNEL_SV_BOTS": "many"})
        refused.finish(1)
        self.assertIn("SHRAPNEL_SV_BOTS: sv_bots must be", refused.output)

    def test_help_lists_and_suggests_only_what_a_server_has(self):
        server = self.server()
        server.expect("listening")
        listed = set(re.findall(r"^\w+|(?<=, )\w+", server.answer("help"), re.MULTILINE))
        self.assertLessEqual({"ban", "restart", "say", "top", "timeleft", "sv_port", "metrics_port"}, listed)
        self.assertFalse(listed & {"connect", "vote", "demo_seek", "take_over", "key_fire", "cl_rate", "name"})
        self.assertIn('did you mean "sv_frag_limit"', server.answer("frag_limit 3"))
        for far in ("conect", "changelevel pit", "help xyzzy"):
            self.assertNotIn("did you mean", server.answer(far))

    def test_an_entrys_tuning_is_found_beside_the_config_and_old_demos_are_pruned(self):
        (self.folder / "tough one.toml").write_text("[player]\nhealth = 150\n")
        config = self.folder / "server.cfg"
        config.write_text('set sv_rotation "pit sv_tuning=\\"tough one.toml\\", yard"\nsv_demos_mib 1\n')
        demos = self.home / "demos"
        demos.mkdir(parents=True)
        names = ["2020-01-01_20-00-00_dm_yard.demo", "2020-01-02_20-00-00_dm_yard.demo", "final.demo"]
        for name in names:
            (demos / name).write_bytes(bytes(700_000))
        server = self.server("--config", config)
        self.player(server, "Ann").expect("joined")
        self.assertEqual(wait_until(lambda: server.player("Ann").get("health"), "Ann's body"), 150)
        self.assertIn("The next map is yard (dm)", server.answer("nextmap"))
        server.expect("deleted the old demo")
        self.assertEqual(sorted(path.name for path in demos.iterdir()), names[1:])


if __name__ == "__main__":
    unittest.main()
