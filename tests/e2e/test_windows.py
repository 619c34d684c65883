"""Real windows under Xvfb, driven with the keyboard and the mouse."""
import time
import unittest

from driving import GameTest, wait_until

NAME, PASSWORD, HOST, ADDRESS, FIRST_RECENT = (1000, 43), (840, 376), (880, 421), (400, 616), (800, 578)
START, READY, PLAY, OPTIONS, MOVE_UP = (880, 365), (880, 331), (730, 237), (245, 659), (850, 165)
PLAYERS_AND_BANS, BAN_SECOND, AGREE = (870, 667), (955, 210), (750, 392)
SHOW_BANS, LIFT_FIRST = (910, 132), (930, 172)
CAMPAIGN, DEATHMATCH, HARD, SEED = (315, 200), (640, 200), (560, 555), (325, 591)


def on_screen(player):
    """The map `pit` fits the window, so it is centred, at twice its size."""
    return 2 * player["x"], 2 * player["y"] + 8


class TwoWindows(GameTest):
    def test_host_join_chat_move_and_shoot(self):
        host = self.window("--port", 0, "--map", "pit", "--name", "Ann", "--seed", 1)
        host.click(*DEATHMATCH)
        host.click(*PASSWORD)
        host.enter("sesame")
        host.click(*HOST)

        guest = self.window("--name", "B")
        guest.click(*NAME)
        guest.enter("ob")
        guest.click(*ADDRESS)
        guest.enter(f" {host.address} ")
        guest.expect("needs a password")
        guest.do("sleep", 0.2)
        guest.enter("wrong")
        guest.expect("Wrong password")
        guest.do("sleep", 0.2)
        guest.enter("sesame")
        guest.expect("joined Ann's game")
        guest.click(*READY)
        wait_until(lambda: host.player("Bob")["ready"], "the ready mark")
        host.click(*START)
        start = wait_until(lambda: "x" in (bob := host.player("Bob")) and bob, "Bob to spawn")

        # Typing neither moves nor fires.
        guest.do("key", "Return")
        guest.enter("wasd 100%s ##x")
        host.expect("chat: Bob: wasd 100%s ##x$")
        host.do("key", "Return")
        host.enter("good luck")
        guest.expect("chat: Ann: good luck")
        self.assertEqual(on_screen(host.player("Bob")), on_screen(start))

        # Both run into a corner at the bottom, where no pillar is between them.
        for window, side in ((host, "a"), (guest, "d")):
            window.do("keydown", "s", "keydown", side)
        time.sleep(5)
        for window, side in ((host, "a"), (guest, "d")):
            window.do("keyup", "s", "keyup", side)
        self.assertEqual((host.player("Bob")["x"], host.player("Bob")["y"]), (598, 310))
        guest.do("mousemove", *on_screen(host.player("Ann")), "mousedown", 1)
        wait_until(lambda: host.player("Ann")["deaths"], "Ann to be fragged")
        guest.do("mouseup", 1)
        self.assertGreater(host.player("Bob")["frags"], 0)

        host.command("kick Bob")
        guest.expect("You were kicked")
        lines_before = len(guest.lines)
        guest.do("key", "Escape")
        guest.do("mousemove", *FIRST_RECENT, "sleep", 0.5, "click", "--repeat", 2, "--delay", 250, 1)
        guest.expect("Bob is back", lines_before)
        host.stop()
        guest.expect("The host left")
        guest.stop()
        self.assertIn('set name "Bob"', (self.home / "settings.cfg").read_text())
        self.assertNotIn("sesame", (self.home / "settings.cfg").read_text())

    def test_a_host_is_asked_before_a_ban_and_can_lift_it_in_the_panel(self):
        host = self.window("--port", 0, "--name", "Ann")
        host.click(*DEATHMATCH)
        host.click(*HOST)
        guest = self.start("--connect", host.address, "--swarm", 1, "--name", "Bob")
        host.expect("Bob1 joined")
        host.click(*PLAYERS_AND_BANS)
        host.click(*BAN_SECOND)
        self.assertIsNone(guest.process.poll())
        host.click(*AGREE)
        guest.expect("banned")
        host.click(*SHOW_BANS)
        host.click(*LIFT_FIRST)
        host.command("bans")
        host.expect("there are no bans")

    def test_two_clicks_play_against_bots_with_a_key_rebound_in_the_options(self):
        window = self.window("--port", 0, "--map", "pit", "+sv_bot_skill", "easy")
        window.click(*OPTIONS)
        window.click(*MOVE_UP)
        window.do("key", "i")
        window.do("key", "Escape")
        window.click(*DEATHMATCH)
        window.click(*PLAY)
        self.assertEqual(len(window.status()["players"]), 4)
        window.command("host; start")  # Without the bots, who could frag the player on the way.
        self.assertEqual(len(window.status()["players"]), 1)
        window.do("keydown", "i", "keydown", "a", "sleep", 5, "keyup", "i", "keyup", "a")
        self.assertEqual(window.player("Player")["y"], 42)
        window.stop()
        self.assertIn('set key_up "i"', (self.home / "settings.cfg").read_text())

    def test_the_campaign_starts_with_the_chosen_difficulty_and_seed(self):
        window = self.window("--port", 0)
        window.click(*CAMPAIGN)
        window.click(*HARD)
        window.click(*SEED)
        window.enter("4711")
        window.click(*PLAY)
        window.expect("campaign begins on scrapyard 4711-1")
        window.stop()
        self.assertIn('set sv_difficulty "hard"', (self.home / "settings.cfg").read_text())


if __name__ == "__main__":
    unittest.main()
