"""All of a listen server's threads at work at once. CI runs this under ThreadSanitizer too."""
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from driving import NO_WINDOW, ROOT, GameTest, wait_until
from rcon_clients import LikePythonValve
from services import fetch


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

    def test_rcon_metrics_recording_and_a_map_download_run_side_by_side(self):
        maps = shutil.copytree(ROOT / "assets", self.folder / "assets") / "maps"
        (maps / "den.tmx").write_text((maps / "yard.tmx").read_text().replace('type="health"', 'type="ammo"'))
        port, metrics_port = self.reserve_port(), self.reserve_port()
        host = self.start("--host", "--port", port, "--bots", 2, "+rcon_password", "sesame", "+sv_record", 1,
                          "+metrics_port", metrics_port, env=NO_WINDOW)
        host.expect("recording to")
        rcon = self.enterContext(closing(LikePythonValve(port)))
        # A home of its own, so that the guest shares no key and no map with the host.
        self.home = self.folder / "guest"
        guest = self.start("--connect", host.address, "--name", "Bob", "+cl_record", 1, "+rcon_password", "sesame",
                           "+rcon", "echo from inside", env=NO_WINDOW)
        guest.expect("^from inside")

        def scrape_until_the_new_map_is_recorded():
            def probe():
                page = fetch(metrics_port, "/metrics")
                return 'map="den"' in page and "_den" in guest.output.rpartition("recording to")[2] and page
            return wait_until(probe, lambda: f"the new map in:\n{guest.output}")

        with ThreadPoolExecutor(1) as pool:
            scraping = pool.submit(scrape_until_the_new_map_is_recorded)
            rcon.run(f'map "{maps}/den.tmx"')
            while not scraping.done():
                answer = rcon.run("status; ban 10.0.0.1 0; bans; unban 10.0.0.1; top; rcon_packet_bytes 512")
                self.assertRegex(answer, "(?s)Bob.*banned 10.0.0.1.*unbanned 10.0.0.1.*frags")
            self.assertIn("shrapnel_players 2", scraping.result())
        self.assertIn("got the map den", guest.output)
        self.assertEqual(guest.stop()["dropped"], 0)
        host.stop()
        for game in (host, guest):
            self.assertRegex(game.output, r"saved .*_den\S*\.demo")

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
