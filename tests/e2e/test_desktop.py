"""What desktops do to a window: other layouts, resizing, minimising, and blocking it."""
import signal
import time
import unittest

from driving import GameTest, wait_until

# X key codes name places on the keyboard.
PLACE_OF_W, PLACE_OF_A = 25, 38


class Desktop(GameTest):
    def test_wasd_stays_in_place_and_the_labels_follow_the_layout(self):
        server = self.server("--map", "pit")
        for layout, labels in (("fr", "Z Q S D"), ("de", "W A S D"), ("ru", "[цЦ] [фФ] [ыЫ] [вВ]")):
            screen = self.screen()
            # The first key press sets up the keyboard that xdotool types on, and with it the layout.
            screen.run("xdotool", "key", "Shift_L")
            screen.run("setxkbmap", layout)
            window = self.window("--connect", server.address, "--name", layout, screen=screen)
            window.expect(f"keys: {labels} move")
            wait_until(lambda: any(player["name"] == layout and "x" in player
                                   for player in server.status()["players"]), "the spawn")
            window.do("keydown", PLACE_OF_W, "keydown", PLACE_OF_A)
            wait_until(lambda: (server.player(layout)["x"], server.player(layout)["y"]) == (42, 42), "the corner")
            window.do("keyup", PLACE_OF_W, "keyup", PLACE_OF_A)
            window.command("1")
            window.expect('unknown command or variable "1"')
            window.stop()

    def test_a_resize_is_remembered_and_a_window_is_never_larger_than_its_screen(self):
        def size_of(window):
            return window.screen.run("xdotool", "getwindowgeometry", window.id).split()[-1]

        window = self.window()
        window.do("windowsize", window.id, 900, 640)
        settings = self.home / "settings.cfg"
        wait_until(lambda: settings.exists() and 'vid_height "640"' in settings.read_text(), "the size to be saved")
        window.stop()
        self.assertEqual(size_of(self.window()), "900x640")
        self.assertEqual(size_of(self.window("+vid_width", 3000, "+vid_height", 2000)), "1280x720")

    def test_the_pointer_stays_in_the_window_during_play_and_the_menu_frees_it(self):
        def leaves_window():
            window.do("mousemove", 640, 360, "mousemove", 5, 360)
            return window.screen.run("xdotool", "getmouselocation").startswith("x:5 ")

        window = self.window("--host", "--port", 0, "+vid_width", 800, "+vid_height", 600)
        wait_until(lambda: not leaves_window(), "the pointer to be held")
        window.do("key", "Escape")
        wait_until(leaves_window, "the pointer to be freed")

    def test_what_is_typed_right_after_the_chat_key_arrives_though_text_input_was_off(self):
        window = self.window("--host", "--port", 0, "--name", "Ann")
        wait_until(lambda: "x" in window.player("Ann"), "the spawn")
        window.do("sleep", 1)
        # SDL takes a key that comes again within 2 ms for an automatic repeat.
        window.do("key", "--delay", 2, "Return", "g", "o", "o", "d", "Return")
        window.expect("chat: Ann: good$")

    def test_a_minimised_window_does_not_spin(self):
        window = self.window("--host", "--port", 0)
        window.do("windowunmap", window.id)
        before = window.cpu_seconds()
        time.sleep(2)
        self.assertLess(window.cpu_seconds() - before, 0.4)
        self.assertGreater(window.stop()["snapshots"], 30)

    def test_nobody_drops_while_both_windows_are_blocked_for_30_seconds(self):
        screen = self.screen()
        host = self.window("--host", "--port", 0, screen=screen)
        guest = self.window("--connect", host.address, screen=screen)
        guest.expect("joined")
        screen.server.send_signal(signal.SIGSTOP)
        self.addCleanup(screen.server.send_signal, signal.SIGCONT)
        watched = self.start("--connect", host.address, "--swarm", 1, "--name", "Cyd", "--duration", 30).finish()
        # The window's thread logs what the guest hears, so this shows that it really was blocked.
        self.assertNotIn("Cyd1 left", guest.output)
        screen.server.send_signal(signal.SIGCONT)
        guest.expect("Cyd1 left")
        self.assertAlmostEqual(watched["snapshots"] / 30, 20, delta=0.5, msg=f"{watched}\n{host.output}")
        self.assertEqual((guest.stop()["dropped"], host.stop()["dropped"]), (0, 0))


if __name__ == "__main__":
    unittest.main()
