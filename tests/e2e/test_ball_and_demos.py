"""Ball on real servers, and demos through real files and a real window."""
import time
import unittest

from driving import NO_WINDOW, GameTest, wait_until

DEMOS, FIRST_DEMO = (396, 659), (500, 215)


class BallAndDemos(GameTest):
    def test_a_swarm_plays_ball_on_a_dedicated_server_that_records_it(self):
        server = self.server("--mode", "ball", "+sv_record", 1)
        report = self.start("--connect", server.address, "--swarm", 5, "--duration", 6, "+net_fake_lag", 100).finish()
        self.assertEqual((report["joined"], report["dropped"], report["desyncs"]), (5, 0, 0))
        self.assertGreater(report["rollbacks"], 10)
        self.assertEqual(server.status()["map"], "pitch")
        path = server.expect(r"saved (.*_ball_pitch.*\.demo)")[1]
        server.stop()
        player = self.start("--duration", 0.5, "+demo", path, env=NO_WINDOW)
        player.finish()
        self.assertRegex(player.output, r"playing .*: \d+ s\n")

    def test_a_map_without_goals_is_refused_for_ball(self):
        server = self.server("--mode", "ball", "--map", "yard")
        server.finish(1)
        self.assertIn("which the map yard does not have", server.output)

    def test_a_demo_outlives_a_killed_server_and_damage_is_named(self):
        server = self.server("--bots", 4, "+record", "crash")
        path = self.home / "demos/crash.demo"
        server.expect("recording to")
        time.sleep(1)
        header = path.stat().st_size
        wait_until(lambda: path.stat().st_size > header + 100, "a chunk")
        server.discard()
        player = self.start("--duration", 0.5, "+demo", "crash", env=NO_WINDOW)
        player.finish()
        self.assertIn("up to where it was cut short", player.output)

        content = bytearray(path.read_bytes())
        content[100] ^= 1
        path.write_bytes(content)
        player = self.start("--duration", 0.5, "+demo", "crash", env=NO_WINDOW)
        player.finish(1)
        self.assertIn("crash.demo: the demo is damaged", player.output)

    def test_a_host_plays_ball_records_it_and_finds_it_in_the_lobby(self):
        window = self.window("--host", "--port", 0, "--mode", "ball", "+cl_record", 1)
        window.expect("recording to")
        window.do("sleep", 0.5, "keydown", "s", "sleep", 2.5, "keyup", "s")
        self.assertEqual(window.player("Player")["y"], 310)
        window.command("disconnect")
        window.expect("saved ")
        window.click(*DEMOS)
        window.do("sleep", 1)
        window.click(*FIRST_DEMO)
        window.expect(r"playing .*_ball_pitch\.demo")
        window.do("key", "Escape")
        window.command("demo_pause")
        window.expect("no demo is playing")
        window.stop()


if __name__ == "__main__":
    unittest.main()
