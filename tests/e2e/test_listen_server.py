"""All of a listen server's threads at work at once. CI runs this under ThreadSanitizer too."""
import unittest

from driving import NO_WINDOW, GameTest


class ListenServer(GameTest):
    def test_a_host_a_guest_and_a_swarm_play_together(self):
        host = self.start("--host", "--port", 0, "--map", "yard", "--bots", 2, "--name", "Ann", "+map", "pit",
                          "+say", "welcome", "+status", "+start", env=NO_WINDOW)
        guest = self.start("--connect", f"localhost:{host.port}", "--name", "Bob", "+say", "hello", env=NO_WINDOW)
        host.expect("chat: Bob: hello")
        self.assertEqual(self.start("--connect", host.address, "--swarm", 4, "--duration", 3).finish()["joined"], 4)
        report = host.stop()
        guest.expect("The host left")
        self.assertEqual(guest.stop()["dropped"], 1)
        self.assertIn("chat: Ann: welcome", host.output)
        self.assertEqual((report["peak_players"], report["joined"], report["dropped"]), (6, 1, 0))
        self.assertGreater(report["snapshots"], 50)
        self.assertGreater(report["shots"], 20)

    def test_one_process_hosts_leaves_joins_and_hosts_again(self):
        other = self.server()
        game = self.start("--port", 0, "--duration", 1, "+host", "+disconnect", "+connect", other.address, "+host",
                          "+start", env=NO_WINDOW)
        self.assertGreater(game.finish()["snapshots"], 0)
        self.assertEqual(game.output.count("listening on"), 2)

    def test_a_failed_join_by_command_exits_1_like_one_by_flag(self):
        server = self.server("--password", "sesame")
        self.start("--duration", 0, "+connect", server.address, env=NO_WINDOW).finish(1)


if __name__ == "__main__":
    unittest.main()
