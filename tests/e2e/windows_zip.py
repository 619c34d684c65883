"""The Windows download under wine, used as people would. Screenshots go to build/shots/."""
import fcntl
import hashlib
import json
import os
import pty
import select
import shutil
import struct
import subprocess
import termios
import time
from concurrent.futures import ThreadPoolExecutor

from PIL import Image, ImageGrab

from chromium import Chromium, Tab
from driving import NO_WINDOW, PROGRAM, ROOT, TIMEOUT, environment, wait_until
from machines import Machine, run_tests_with_namespaces
from upnp_router import PUBLIC, UpnpRouter
from wine import WINDOWS_ADDRESS, ZIP, ZipTest, find_window, windows_path

ACCENT = (255, 162, 62)
JOIN_BUTTON = (545, 598)
LINK_KEY = r"HKCU\Software\Classes\shrapnel"


class Zip(ZipTest):
    def screenshot(self, name):
        picture = ImageGrab.grab(xdisplay=self.display.env["DISPLAY"]).convert("RGB")
        (ROOT / "build/shots").mkdir(exist_ok=True)
        picture.save(ROOT / f"build/shots/windows-{name}.png")
        return picture

    def xdotool(self, *words):
        return self.display.run("xdotool", *words)

    def launch(self, *command):
        """Starts a program as Explorer would, and does not wait for it. It ends with wine."""
        subprocess.run([*self.in_folder(), "wine", *command], env=environment(self.env), check=True, timeout=TIMEOUT,
                       stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def windows_server(self, *arguments):
        server = self.start_on_windows("--dedicated", *arguments)
        server.expect("browsers can join")
        return server

    def linux_guest(self, *arguments, address=WINDOWS_ADDRESS):
        return self.start_on_linux("--connect", address, *arguments, env=NO_WINDOW)

    def test_it_is_one_static_program_with_its_notices_and_a_checksum(self):
        self.assertEqual(ZIP.with_suffix(".zip.sha256").read_text().split(),
                         [hashlib.sha256(ZIP.read_bytes()).hexdigest(), ZIP.name])
        self.assertEqual([path.name for path in self.exe.parent.rglob("*") if path.suffix in (".exe", ".dll")],
                         ["shrapnel.exe"])
        notices = (self.exe.parent / "licences.txt").read_text()
        for words in ("==== libsodium", "==== libsdl2-net", "Bitstream", "Independent JPEG Group", "winpthreads",
                      "TERMS AND CONDITIONS FOR USE, REPRODUCTION, AND DISTRIBUTION"):
            self.assertIn(words, notices)
        headers = subprocess.run(["x86_64-w64-mingw32-objdump", "-p", self.exe], stdout=subprocess.PIPE,
                                 text=True).stdout
        self.assertRegex(headers, r"Subsystem\s+00000002")  # It is given no console window.
        self.assertNotRegex(headers, "DLL Name: lib")
        version = self.wine(self.exe, "--version").split()[1]
        self.assertIn(f"ProductVersion\0{version}\0".encode("utf-16-le"), self.exe.read_bytes())
        self.assertRegex(headers, r"Entry: ID: 0x00000e")  # An icon.

    def test_the_lobby_lists_the_lan_and_keeps_its_files_under_appdata(self):
        self.start_on_linux("--dedicated", "--name", "Линукс 服务器")
        lobby = self.start_on_windows(env={"SDL_RENDER_DRIVER": "direct3d"})
        lobby.expect("found Линукс 服务器 at 192.168.1.30:27777")
        wait_until(lambda: self.screenshot("lobby").getpixel(JOIN_BUTTON) == ACCENT, "the lobby")
        self.assertNotIn("font", lobby.output)
        time.sleep(1)
        self.screenshot("lobby")

        self.wine(self.exe, "--dedicated", "--duration", 0)
        self.assertEqual(len(list(self.prefix.glob("drive_c/users/*/AppData/Roaming/Shrapnel/server.key"))), 1)

    def test_either_system_hosts_the_other_with_no_desync(self):
        for mode in ("dm", "ball"):
            for on_windows in ("host", "guest"):
                with self.subTest(mode=mode, on_windows=on_windows):
                    start_host, start_guest, address = (
                        (self.start_on_windows, self.start_on_linux, WINDOWS_ADDRESS) if on_windows == "host" else
                        (self.start_on_linux, self.start_on_windows, "192.168.1.30"))
                    host = start_host("--dedicated", "--mode", mode, "--bots", 2, "--seed", 1)
                    host.expect("listening on")
                    guests = start_guest("--connect", address, "--swarm", 2, "--duration", 8, "+net_transport", "sdl",
                                         "+net_fake_lag", 80).finish()
                    host.command("quit")
                    served = host.finish()
                    print(f"{mode}, Windows as the {on_windows}: {guests} {served}")
                    self.assertEqual([guests[key] for key in ("joined", "dropped", "desyncs")], [2, 0, 0])
                    self.assertGreater(guests["snapshots"], 2 * 140)
                    self.assertEqual((served["transport"], guests["transport"]), ("sdl", "sdl"))
                    if mode == "ball":
                        self.assertGreater(guests["rollbacks"], 10)
                        self.assertEqual(guests["player_update_share"], 1)
                    else:
                        self.assertGreater(served["shots"], 0)
                        # In real time, a late input causes one now and then. Other rules would cause one in most.
                        self.assertLess(guests["unexplained_corrections"], 0.03 * guests["snapshots"])

    def test_a_browser_joins_a_hosted_match_with_a_map_from_a_windows_path(self):
        maps = self.folder / "карты"
        maps.mkdir()
        for source in (self.exe.parent / "assets/maps").glob("starter.*"):
            shutil.copy(source, maps)
        (maps / "starter.tmx").rename(maps / "арена.tmx")
        host = self.start_on_windows("--host", "--name", "Хозяин", "--bots", 2, "--map",
                                     windows_path(maps / "арена.tmx"), "+record", "вечер")
        host.expect("firewall")
        browser = Chromium(self.folder / "profile", self.linux.enter)
        self.addCleanup(browser.discard)
        tab = Tab(browser)
        tab.open(f"http://{WINDOWS_ADDRESS}:27777/?name=Friend")
        tab.wait_for_snapshots(40)
        host.expect("Friend joined")
        self.screenshot("match")
        self.assertEqual(tab.errors, [])
        host.discard()

        player = self.start_on_windows("--duration", 0.5, "+demo", "вечер")
        player.finish()
        self.assertRegex(player.output, "playing .*вечер.demo")

    def test_maps_with_each_kind_of_image_are_drawn_as_on_linux(self):
        maps = self.exe.parent / "assets/maps"
        tileset = (maps / "starter.tsx").read_text()
        for kind in ("png", "jpg", "gif", "bmp"):
            with self.subTest(kind), Image.open(maps / "starter.png") as sheet:
                sheet.convert("RGB").save(maps / f"sheet.{kind}")
                (maps / "starter.tsx").write_text(tileset.replace("starter.png", f"sheet.{kind}"))
                self.assertEqual(self.wine(self.exe, "--render-map", r"Мои игры 游戏\shrapnel\assets\maps\starter.tmx",
                                           "вид.png").count("warning"), 0)
                subprocess.run([PROGRAM, "--render-map", maps / "starter.tmx", self.folder / "linux.png"], check=True,
                               stdout=subprocess.DEVNULL)
                with Image.open(self.folder / "вид.png") as drawn, Image.open(self.folder / "linux.png") as expected:
                    self.assertTrue(drawn.tobytes() == expected.tobytes())

    def test_a_ban_survives_a_kill_and_a_restart(self):
        server = self.windows_server()
        pest = self.linux_guest("--name", "Pest", "--duration", 30)
        server.expect("Pest joined")
        server.command("ban Pest 0 спам")
        pest.finish(1)
        server.expect("saved")
        server.discard()
        wait_until(lambda: ":27777" not in self.windows.run("ss --listening --numeric --tcp --udp"), "the kill")

        self.windows_server()
        again = self.linux_guest("--name", "Pest", "--duration", 1)
        again.finish(1)
        self.assertRegex(again.output, "banned.*спам")

    def test_a_server_restarts_and_its_backup_is_restored(self):
        server = self.windows_server()
        swarm = self.linux_guest("--swarm", 2)
        swarm.expect("2 of 2 joined")
        backup = windows_path(self.folder / "копия.db").replace("\\", "/")
        for _ in range(2):
            self.assertIn("wrote", server.answer(f'backup "{backup}"'))
        server.answer("ban 10.0.0.1 0")
        server.command("restart")
        wait_until(lambda: server.output.count("joined from") == 4, "both players again")
        self.assertIn("10.0.0.1 for ever", server.answer("bans"))
        swarm.stop()
        server.command("quit")
        server.finish()
        self.assertIn("there are no bans", self.windows_server("--restore", backup).answer("bans"))

    def test_a_guest_who_vanishes_does_not_disturb_the_others(self):
        for transport in ("sdl", "asio"):
            with self.subTest(transport):
                server = self.windows_server("+net_transport", transport)
                leaver = self.linux_guest("--swarm", 4, "--name", "Leaver", "+net_transport", "sdl")
                leaver.expect("4 of 4 joined")
                stayer = self.linux_guest("--swarm", 1, "--name", "Stayer", "--duration", 5)
                stayer.expect("1 of 1 joined")
                leaver.discard()  # From now on, each snapshot to these four is answered by an ICMP error.
                report = stayer.finish()
                print(f"{transport}, after four guests vanished: {report}")
                self.assertEqual(report["dropped"], 0)
                self.assertLess(report["unexplained_corrections"], 0.05 * report["snapshots"])
                self.assertGreater(report["snapshots"], 95)
                server.command("quit")
                server.finish()

    def test_guests_get_their_snapshots_while_the_hosts_window_is_dragged(self):
        # Wine then draws the title bar, and moves the window in a loop of its own, as Windows does.
        settings = r"HKCU\Software\Wine\AppDefaults\shrapnel.exe\X11 Driver"
        self.wine("reg", "add", settings, "/v", "Managed", "/d", "N", "/f")
        self.addCleanup(self.wine, "reg", "delete", settings, "/f")
        host = self.start_on_windows("--host", "+vid_width", 800, "+vid_height", 500, "+vid_hold_pointer", 0)
        host.expect("keys: ")
        window = find_window(self.display, "Shrapnel")
        guest = self.linux_guest("--swarm", 1, "--duration", 7)
        guest.expect("1 of 1 joined")
        before = self.xdotool("getwindowgeometry", window)
        self.xdotool("mousemove", "--window", window, 300, 12, "sleep", 0.3, "mousedown", 1, "sleep", 0.3,
                     "mousemove_relative", 20, 10, "sleep", 0.3, "mousemove_relative", 40, 20, "sleep", 4, "mouseup", 1)
        self.assertNotEqual(self.xdotool("getwindowgeometry", window), before)
        report = guest.finish()
        print(f"during a drag: {report}")
        self.assertGreater(report["snapshots"], 133)
        self.assertNotIn("timed out", host.output)

    def test_the_services_answer_and_a_second_server_is_refused(self):
        self.windows.run("ip address add fd00::20/64 dev lan nodad")
        self.linux.run("ip address add fd00::30/64 dev lan nodad")
        config = self.folder / "настройки/server.cfg"
        config.parent.mkdir()
        config.write_text("set metrics_port 9777\nsecret rcon_password пароль.txt\nset log_file журнал/server.log\n",
                          encoding="utf-16", newline="\r\n")
        (config.parent / "пароль.txt").write_text("sesame\r\n")
        server = self.windows_server("--config", windows_path(config))
        self.assertEqual(self.linux_guest("--swarm", 1, "--duration", 0.5, address="fd00::20").finish()["joined"], 1)
        self.assertIn("[fd00::20]:27777", server.answer("addresses"))
        self.assertEqual(json.loads(self.windows.run("rconclt sesame@127.0.0.1:27777 -- status --json"))["map"], "yard")
        fetch = "import urllib.request as web; print(web.urlopen('http://127.0.0.1:9777/metrics').read().decode())"
        self.assertIn("shrapnel_frames_late_total", self.windows.run("/usr/bin/python3 -", input=fetch))
        self.assertIn("listening on", (self.folder / "журнал/server.log").read_text())

        self.assertIn("UDP port 27777 is already in use", self.wine(self.exe, "--dedicated", status=1))
        self.assertRegex(self.wine(self.exe, "--check-config", windows_path(config)), "(?s)is in use.*is valid")

    def test_the_routers_port_is_opened_and_closed(self):
        router = UpnpRouter(self, self.windows, "wifi", "192.168.2")
        friend = Machine(self)
        router.start(friend, PUBLIC)
        server = self.windows_server("--bind", "192.168.2.20", "+net_upnp", 1)
        address = server.expect(r"friends can join (\S+)")[1]
        guest = self.start("--connect", address, "--swarm", 1, "--duration", 0.5, inside=friend.enter)
        self.assertEqual(guest.finish()["joined"], 1)
        server.command("quit")
        server.finish()
        self.assertFalse(router.forwarded())

    def test_a_server_in_a_terminal_edits_lines_and_stops_on_ctrl_c(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        fcntl.ioctl(ours, termios.TIOCSWINSZ, struct.pack("4H", 30, 120, 0, 0))
        server = self.enterContext(subprocess.Popen(
            [*self.in_folder(), "wine", self.exe, "--dedicated", "--home", "home"], stdin=theirs, stdout=theirs,
            stderr=theirs, env=environment(self.env), start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0)))
        self.addCleanup(server.kill)
        shown = bytearray()

        def sees(text):
            def probe():
                while select.select([ours], [], [], 0)[0]:
                    shown.extend(os.read(ours, 4096))
                return text.encode() in shown
            wait_until(probe, lambda: f"{text} in {shown}")

        sees(">")
        os.write(ours, "sv_name мр\x1b[Dи\rsv_nam\t\r".encode())
        sees('sv_name is "мир"')
        guest = self.linux_guest("--duration", 30)
        sees("joined")
        os.write(ours, b"\x03")
        sees("the server has stopped")
        self.assertEqual(server.wait(), 0)
        guest.finish(1)
        self.assertNotRegex(guest.output, "(?i)timed out|no answer")

    def test_a_double_clicked_server_gets_a_console_of_its_own(self):
        self.launch("cmd", "/c", windows_path(self.exe.with_name("dedicated-server.cmd")))
        console = find_window(self.display, "Shrapnel server")
        wait_until(lambda: ":27777" in self.windows.run("ss --listening --numeric --tcp"), "the server")
        guest = self.linux_guest("--duration", 30)
        guest.expect("joined")
        self.xdotool("windowfocus", console, "sleep", 0.5, "type", "--delay", 50, "say typed here\n")
        guest.expect("typed here")
        self.screenshot("console")
        self.xdotool("key", "ctrl+c")
        guest.finish(1)
        self.assertIn("shut down", guest.output)

    def test_what_a_batch_file_redirects_stays_redirected(self):
        (self.exe.parent / "commands.txt").write_text("echo from the file\r\nquit\r\n")
        (self.exe.parent / "run.cmd").write_text("shrapnel.exe --dedicated <commands.txt >log.txt\r\n"
                                                 "shrapnel.exe --nonsense 2>errors.txt\r\nexit 0\r\n")
        self.wine("wineconsole", "cmd", "/c", "run.cmd", folder=self.exe.parent)
        errors = self.exe.parent / "errors.txt"
        wait_until(lambda: errors.exists() and "--nonsense" in errors.read_text(), "the error")
        self.assertRegex((self.exe.parent / "log.txt").read_text(), "(?s)from the file.*the server has stopped")

    def test_a_program_that_was_not_unpacked_says_so_in_a_dialog(self):
        shutil.rmtree(self.exe.with_name("assets"))
        self.assertIn("unpack all of it first", self.wine(self.exe, status=1))
        self.launch("start", windows_path(self.exe))
        find_window(self.display, "Shrapnel")
        time.sleep(0.5)
        self.screenshot("dialog")

    def test_a_link_opens_the_game_once_that_is_asked_for(self):
        server = self.start_on_linux("--dedicated")
        server.expect("listening on")
        self.wine("reg", "query", LINK_KEY, status=1)
        self.start_on_windows("--duration", 0, "+register_links").finish()
        # Windows merges the user's classes with the machine's. Wine reads only the machine's.
        self.wine("reg", "copy", LINK_KEY, LINK_KEY.replace("HKCU", "HKLM"), "/s", "/f")
        self.launch("start", "shrapnel://192.168.1.30:27777/")
        server.expect("Player joined")
        self.start_on_windows("--duration", 0, "+register_links", 0).finish()
        self.wine("reg", "query", LINK_KEY, status=1)

    def test_servers_that_stop_at_once_always_exit(self):
        # A race between threads at exit may show in only one run of a hundred, and only on a busy machine.
        def start_and_stop(number):
            for _ in range(75):
                self.start_on_windows("--dedicated", "--port", 0, "+sv_web", 0, "--duration", 0.02,
                                      "--home", f"home{number}").finish()

        with ThreadPoolExecutor(4) as pool:
            list(pool.map(start_and_stop, range(4)))

    def test_a_server_whose_output_is_not_read_still_serves_and_exits(self):
        unread, output = os.pipe()
        self.addCleanup(os.close, unread)
        server = self.start_on_windows("--dedicated", stdout=output)
        os.close(output)
        for _ in range(200):
            server.command("echo " + "x" * 1000)
        time.sleep(1)
        self.assertEqual(self.linux_guest("--swarm", 1, "--duration", 0.5).finish()["joined"], 1)
        server.command("quit")
        server.finish()


if __name__ == "__main__":
    run_tests_with_namespaces("the Windows download is", skip_status=1)
