"""The browser client in real browsers, beside the native one."""
import json
import os
import signal
import subprocess
import time

from browser_fixture import HOST, LINK, PHONE, WEB, BrowserTest, run_browser_tests
from chromium import CONTROL, Tab
from driving import ROOT, TIMEOUT, wait_until

# Notes the loudest sample that the game hands to the browser.
LISTEN = """
const create = AudioContext.prototype.createScriptProcessor;
AudioContext.prototype.createScriptProcessor = function (...sizes) {
    const node = create.apply(this, sizes);
    queueMicrotask(() => node.addEventListener("audioprocess", ({ outputBuffer }) => {
        window.loudest = Math.max(window.loudest ?? 0, ...outputBuffer.getChannelData(0));
    }));
    return node;
};"""
# Chromium has no virtual gamepad, so this stands in for the browser's list of them. Its left stick is pushed right.
PLUG_IN_GAMEPAD = """
const gamepad = { id: "pad", index: 0, connected: true, mapping: "standard", timestamp: 1, axes: [0, 0, 0, 0],
                  buttons: Array(17).fill({ pressed: false, value: 0 }) };
navigator.getGamepads = () => [gamepad];
dispatchEvent(Object.assign(new Event("gamepadconnected"), { gamepad }));
setInterval(() => Object.assign(gamepad, { timestamp: performance.now(), axes: [0.9 + Math.random() / 10, 0, 0, 0] }),
            200);
"""
DROP_EVERYTHING = "table inet cut { chain in { type filter hook input priority 0; policy drop; }; }"
RIGHT_WALL_OF_PIT = 598
CHAT_BUTTON = (644, 28)
# A page that unloads cannot always send its goodbye. Its next join then takes the old connection's place.
BOB_JOINS_AGAIN = "(?s)Bob joined from.*Bob joined from"


class Playing(BrowserTest):
    def test_a_browser_and_a_window_move_chat_and_kill_and_a_reload_keeps_the_score(self):
        host = self.window("--host", "--map", "pit", "--name", "Ann", "--seed", 1, inside=self.host.enter)
        host.expect("browsers can join")
        tab = self.tab((640, 360))  # The pit then has the world's own size.
        tab.call("Page.addScriptToEvaluateOnNewDocument", source=LISTEN)
        tab.open(LINK)
        tab.expect_panel("Your name")
        self.assertFalse(tab.evaluate("isSecureContext"))
        tab.enter("Bob")
        tab.wait_for_snapshots()
        self.assertEqual([host.player(name)["transport"] for name in ("Ann", "Bob")], ["local", "websocket"])

        tab.press("Enter")
        tab.enter("hello <b>there</b>")
        host.expect("chat: Bob: hello <b>there</b>$")
        host.do("key", "Return")
        host.enter("good luck")
        tab.expect("chat: Ann: good luck")

        # Both run into a corner at the bottom, where no pillar is between them.
        host.do("keydown", "s", "keydown", "a")
        for key in "sd":
            tab.key(key, down=True)
        time.sleep(5)
        host.do("keyup", "s", "keyup", "a")
        wait_until(lambda: host.player("Bob")["x"] == RIGHT_WALL_OF_PIT,
                   lambda: f"Bob to reach the wall: {host.player('Bob')}\n{tab.report()}\n{tab.output}")
        for key in "sd":
            tab.key(key, down=False)
        ann, bob = host.player("Ann"), host.player("Bob")
        tab.mouse("Moved", ann["x"], ann["y"] + 4)
        tab.mouse("Pressed", ann["x"], ann["y"] + 4)
        wait_until(lambda: host.player("Ann")["deaths"], "Ann to be fragged")
        tab.mouse("Released", ann["x"], ann["y"] + 4)
        self.assertGreater(tab.report()["confirmed_hits"], 0)
        wait_until(lambda: tab.evaluate("window.loudest > 0.01"), "a sound")

        frags = host.player("Bob")["frags"]
        self.assertGreater(frags, 0)
        tab.call("Page.reload")
        host.expect(BOB_JOINS_AGAIN)
        tab.wait_for_snapshots()
        self.assertEqual([host.player("Bob")[field] for field in ("key", "frags")], [bob["key"], frags])
        self.assertGreater(host.stop()["visible_players_mean"], 0)
        tab.expect_panel("The host left")

    def test_a_custom_map_arrives_and_then_ball_ends_with_no_desync(self):
        server = self.host_server("--map", ROOT / "tests/e2e/release_map/cellar.tmx")
        tab = self.join("Bob", Tab(self.chromium(flags=["--enable-unsafe-swiftshader"]), (640, 360)))
        self.assertTrue(tab.evaluate("document.querySelector('canvas').getContext('webgl') !== null"))
        tab.expect("got the map cellar from the server")
        tab.evaluate("document.querySelector('canvas').getContext('webgl').getExtension('WEBGL_lose_context')"
                     ".loseContext()")
        server.expect(BOB_JOINS_AGAIN)
        tab.wait_for_snapshots()
        native = self.start("--connect", f"{HOST}:27777", "--swarm", 1, inside=self.friend.enter)
        server.answer("sv_time_limit 1; sv_bots 2; map pitch ball")
        deadline = time.monotonic() + 240
        while server.status()["phase"] != "results":
            self.assertLess(time.monotonic(), deadline)
            for key in "dw as":
                tab.press(key)
        report = tab.report()
        self.assertGreater(report["rollbacks"], 0)
        self.assertEqual((report["desyncs"], report["dropped"], native.stop()["desyncs"], tab.errors), (0, 0, 0, []))

    def test_a_browser_plays_the_campaign_and_fetches_only_the_music_of_its_area(self):
        self.host_server("--mode", "campaign", "--bots", 1)
        tab = self.join("Bob")
        tab.click(600, 270)

        def fetched():
            return tab.evaluate("JSON.stringify(performance.getEntries())")

        wait_until(lambda: "music/scrapyard.ogg" in fetched(), "the area's music")
        time.sleep(1)
        self.assertNotRegex(fetched(), "music/(hollow|vault|arena)")
        self.assertEqual(tab.report()["dropped"], 0)

    def test_the_console_votes_paste_fullscreen_and_a_gamepad(self):
        server = self.host_server("--map", "pit")
        tab = self.join("Bob")
        tab.command("cl_shake 25")
        tab.command("host")
        tab.expect('"host"')

        tab.evaluate("addEventListener('copy', (event) => { event.clipboardData.setData('text', 'Zoë 你好');"
                     "event.preventDefault(); })")
        tab.call("Runtime.evaluate", expression="document.execCommand('copy')", userGesture=True)
        tab.press("Enter")
        tab.key("Control", True, CONTROL)
        tab.press("V", CONTROL)  # As with Caps Lock.
        tab.key("Control", False)
        time.sleep(tab.PAUSE)
        tab.call("Input.imeSetComposition", text="に", selectionStart=1, selectionEnd=1)
        tab.call("Input.insertText", text="日本")
        tab.press("Enter")
        server.expect("chat: Bob: Zoë 你好日本$")
        wait_until(lambda: "wqy" in tab.evaluate("JSON.stringify(performance.getEntries())"), "the CJK font")

        for wanted in (True, False):
            tab.press("F11")
            wait_until(lambda: tab.evaluate("Boolean(document.fullscreenElement)") == wanted, "fullscreen to change")
        start = server.player("Bob")["x"]
        tab.evaluate(PLUG_IN_GAMEPAD)
        wait_until(lambda: server.player("Bob")["x"] > start + 10, "the gamepad to move Bob")

        tab.command("vote map frost")
        wait_until(lambda: server.status()["map"] == "frost", "the vote to pass")
        tab.call("Page.reload")
        server.expect(BOB_JOINS_AGAIN)
        tab.wait_for_snapshots()
        tab.command("cl_shake")
        tab.expect(r"cl_shake\D*25")

    def test_a_phone_moves_fires_and_chats_by_touch(self):
        server = self.host_server("--map", "pit", "--seed", 1)
        tab = self.tab(PHONE, phone=True)
        tab.open(LINK)
        tab.expect_panel("Your name")
        tab.tap(*tab.centre_of("#play"))
        tab.wait_for_snapshots()
        tab.touch("Start", (150, 200))
        tab.touch("Start", (150, 200), (600, 200))
        tab.touch("Move", (200, 250), (600, 140))
        wait_until(lambda: server.player("Player")["x"] == RIGHT_WALL_OF_PIT, "the player to reach the wall")
        tab.touch("End")
        tab.tap(*CHAT_BUTTON)
        wait_until(lambda: tab.evaluate("document.activeElement.id === 'line-text'"), "the screen keyboard")
        tab.call("Input.insertText", text="from a phone")
        tab.tap(*tab.centre_of("#line button"))
        server.expect("chat: Player: from a phone$")
        self.assertGreater(server.stop()["shots"], 0)

    def test_firefox_joins(self):
        server = self.host_server()
        command = [*self.friend.enter, "firefox-esr", "--headless", "--no-remote", "--profile", self.folder,
                   f"{LINK}?name=Fox"]
        firefox = self.enterContext(subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                                                     start_new_session=True, env=os.environ | {"HOME": self.folder}))
        self.addCleanup(os.killpg, firefox.pid, signal.SIGKILL)
        server.expect("Fox joined")
        wait_until(lambda: "x" in server.player("Fox"), "Fox to have the map and spawn")


class Trouble(BrowserTest):
    def test_a_wrong_password_and_a_ban_are_shown_as_such(self):
        server = self.host_server("--password", "sesame")
        tab = self.tab()
        tab.open(f"{LINK}?name=Bob")
        tab.expect_panel("needs a password")
        tab.enter("guess")
        tab.expect_panel("Wrong password")
        tab.enter("sesame")
        tab.wait_for_snapshots()
        server.command('ban Bob 5 "<i>camping</i>"')
        tab.expect_panel("You are banned.*<i>camping</i>")
        tab.open(f"{LINK}?name=Other")
        tab.expect_panel("needs a password")
        tab.enter("sesame")
        tab.expect_panel("You are banned")

    def test_it_reconnects_after_a_broken_socket_an_outage_and_a_crash(self):
        server = self.host_server()
        tab = self.join("Bob")
        server.answer("sv_web 0")
        server.answer("sv_web 1")
        wait_until(lambda: tab.report()["reconnects"] == 1, "a new socket")
        self.host.run("nft -f -", input=DROP_EVERYTHING)
        time.sleep(5)
        self.host.run("nft delete table inet cut")
        wait_until(lambda: tab.report()["reconnects"] == 2, "another socket")
        tab.wait_for_snapshots()
        self.assertEqual((tab.report()["joined"], server.output.count("Bob joined")), (1, 1))

        server.discard()
        tab.expect_panel("connection to the server was lost")
        self.host_server().expect("Bob joined")
        tab.wait_for_snapshots()
        self.assertEqual(tab.report()["reconnects"], 3)

    def test_a_moderator_moderates_from_the_console_and_is_back_after_a_restart(self):
        server = self.host_server("--bots", 1)
        tab = self.join("Bob")
        server.answer("role Bob moderator")
        tab.expect("Your role on this server is now: moderator")
        server.command("restart now Cleaning up")
        tab.expect("The server is restarting: Cleaning up")
        wait_until(lambda: server.output.count("Bob joined") == 2, "the second join")
        tab.wait_for_snapshots()
        tab.command("rcon map pit")
        server.expect(r"action by Bob \(key \w+\): map: pit")

    def test_two_tabs_keep_their_own_names_and_share_one_key(self):
        server = self.host_server()
        ann = self.tab()
        ann.open(LINK)
        wait_until(ann.report, "the game to load")
        bob = self.join("Bob", Tab(ann.browser))
        wait_until(lambda: bob.evaluate("localStorage['shrapnel/1/player.key']"), "the key to be stored")
        ann.call("Page.bringToFront")
        ann.enter("Ann")
        ann.wait_for_snapshots()
        self.assertEqual(server.player("Ann")["key"], server.player("Bob")["key"])
        bob.call("Page.bringToFront")
        bob.call("Page.reload")
        server.expect(BOB_JOINS_AGAIN)

    def test_a_damaged_key_is_named(self):
        self.host_server()
        tab = self.tab()
        tab.call("Page.addScriptToEvaluateOnNewDocument", source="localStorage['shrapnel/1/player.key'] = 'junk'")
        tab.open(LINK)
        wait_until(tab.report, "the game to load")
        tab.enter("Bob")
        tab.expect_panel("player.key")

    def test_a_server_that_is_gone_and_a_browser_that_cannot_run_it_are_explained(self):
        server = self.host_server()
        tab = self.tab()
        script = tab.call("Page.addScriptToEvaluateOnNewDocument", source="delete WebAssembly.Exception")
        tab.open(LINK)
        tab.expect_panel("This browser cannot run the game")
        tab.call("Page.removeScriptToEvaluateOnNewDocument", **script)
        tab.open(LINK)
        wait_until(tab.report, "the game to load")
        server.stop()
        tab.enter("Bob")
        tab.expect_panel(f"No answer from {HOST}:27777")

    def test_rcon_from_another_machine_is_refused_on_the_shared_port(self):
        self.host_server("+rcon_password", "secret")
        for machine, address, allowed in ((self.host, "127.0.0.1", True), (self.friend, HOST, False)):
            command = [*machine.enter, "rconclt", f"secret@{address}:27777", "status"]
            answer = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT).stdout
            self.assertEqual("of 32 players" in answer, allowed)

    def test_at_most_2_5_megabytes_are_needed_for_the_first_picture(self):
        manifest = json.loads((WEB / "files.json").read_text())
        groups = ("sounds", "later", "music", "cjk")
        later = {entry["url"] for group in groups for entry in manifest[group]} | {"licences.txt"}
        first = [path for path in WEB.rglob("*.gz") if str(path.relative_to(WEB).with_suffix("")) not in later]
        map_and_headers = 150_000
        self.assertLess(sum(path.stat().st_size for path in first) + map_and_headers, 2_500_000)


if __name__ == "__main__":
    run_browser_tests()
