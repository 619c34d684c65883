"""The package shrapnel-server in dist/, and the server-only program in it beside the full one."""
import re
from contextlib import closing

from debian_package import check_package, extract, field, run, unpacked
from driving import NO_WINDOW, PROGRAM, ROOT, GameTest
from machines import Machine, run_tests_with_namespaces
from rcon_clients import LikePythonValve
from services import fetch

DESKTOP_PACKAGES = r"sdl|libx11|libxcb|wayland|libgl[0-9xev]|libegl|libdrm|mesa|libasound|pulse|pipewire|^fonts-"


def installed_with(dependencies):
    """The packages that a Depends field names, and all that those need or recommend in turn."""
    names = [alternative.split()[0] for alternative in re.split(r"[,|]", dependencies)]
    tree = run("apt-cache", "depends", "--recurse", "--installed", "--no-suggests", "--no-conflicts", "--no-breaks",
               "--no-replaces", "--no-enhances", *names)
    return set(re.findall(r"^\w\S*", tree, re.MULTILINE))


def for_a_desktop(packages):
    return sorted(name for name in packages if re.search(DESKTOP_PACKAGES, name))


class ServerPackageTest(GameTest):
    def setUp(self):
        super().setUp()
        self.package = max((ROOT / "dist").glob("shrapnel-server_*.deb"), key=lambda path: path.stat().st_mtime)
        self.root = extract(self, self.package)
        self.server_only = [str(self.root / "usr/bin/shrapnel")]


class Package(ServerPackageTest):
    def test_it_is_whole(self):
        check_package(self, self.package, self.root, other_package="shrapnel")
        notices = unpacked(self.root / "usr/share/doc/shrapnel-server/licences.txt.gz")
        self.assertIn("==== libboost", notices)
        self.assertNotIn("==== libimgui-dev", notices)

    def test_it_pulls_in_no_library_for_a_display_or_for_sound(self):
        self.assertEqual(field(self.package, "Recommends"), "")
        needed = installed_with(field(self.package, "Depends"))
        self.assertLessEqual({"libsodium23", "libsqlite3-0", "libc6"}, needed)
        self.assertEqual(for_a_desktop(needed), [])
        # The same search does find what SDL pulls in.
        self.assertIn("libxcb1", for_a_desktop(installed_with("libsdl2-2.0-0")))


class Program(ServerPackageTest):
    def test_it_has_every_command_and_variable_of_the_full_program(self):
        self.assertEqual(run(*self.server_only, "--reference"), run(PROGRAM, "--reference"))

    def test_it_serves_and_records_a_match_with_a_config_that_names_sdl_and_a_window(self):
        config = self.folder / "server.cfg"
        config.write_text((self.root / "etc/shrapnel/server.cfg").read_text() +
                          "set net_transport sdl; set vid_fullscreen 1; set key_ping g\n"
                          "set sv_record 1; set rcon_password sesame\n")
        self.assertIn("is valid", run(*self.server_only, "--home", self.home, "--check-config", config, "--port", 0))
        server = self.server("--config", config, program=self.server_only, cwd="/")
        guest = self.start("--connect", server.address, "--name", "Ann", env=NO_WINDOW)
        server.expect("Ann joined")
        swarm = self.start("--connect", server.address, "--swarm", 2, "--duration", 2, program=self.server_only)
        self.assertEqual(swarm.finish()["joined"], 2)

        with closing(LikePythonValve(server.port)) as rcon:
            rcon.run("say good evening")
        guest.expect("good evening")
        self.assertIn("<title>Shrapnel</title>", fetch(server.port, "/"))
        self.assertGreater(guest.stop()["snapshots"], 0)
        report = server.stop()
        self.assertEqual((report["peak_players"], report["transport"]), (3, "asio"))
        player = self.start("--duration", 0.5, "+demo", server.expect(r"saved (.*\.demo)")[1], env=NO_WINDOW)
        player.finish()
        self.assertRegex(player.output, r"playing .*: \d+ s")

    def test_it_answers_for_statistics_as_the_full_program_does(self):
        servers = [self.server(program=self.server_only), self.server("--home", self.folder / "full")]
        for server in servers:
            server.expect("browsers can join")
        for command in ("top", "stats Nobody", "matches"):
            self.assertEqual(*(server.answer(command) for server in servers))

    def test_a_lobby_finds_it_on_the_lan(self):
        host, player = Machine(self), Machine(self)
        host.wire("lan", "10.1.0.2", player, "10.1.0.3")
        self.server("--name", "Cellar", "--port", 28000, program=self.server_only, inside=host.enter)
        self.start(env=NO_WINDOW, inside=player.enter).expect("found Cellar at 10.1.0.2:28000")

    def test_it_checks_a_map_as_the_full_program_does(self):
        check = ("--home", self.home, "--check-map", ROOT / "tests/e2e/release_map/cellar.tmx", "--json")
        self.assertEqual(run(*self.server_only, *check), run(PROGRAM, *check))

    def test_what_needs_a_window_or_images_names_the_cause(self):
        picture = self.folder / "yard.png"
        for arguments, status, cause in (([], 2, "no window"), (["--host"], 2, "no window"),
                                         (["--connect", "127.0.0.1"], 2, "no window"),
                                         (["--render-map", "yard", picture], 1, "cannot decode or encode images")):
            with self.subTest(arguments):
                refused = self.start(*arguments, program=self.server_only)
                refused.finish(status)
                self.assertRegex(refused.output, f"server-only build.*{cause}")
        self.assertFalse(picture.exists())


if __name__ == "__main__":
    run_tests_with_namespaces("the server's package is", skip_status=1)
