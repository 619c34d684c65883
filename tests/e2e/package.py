"""The Debian package of the build that holds the program under test."""
import unittest
from pathlib import Path

import driving
from debian_package import check_package, extract, field, run, unpacked
from driving import NO_WINDOW, ROOT, GameTest
from services import fetch


def read_unit(name):
    lines = (ROOT / "packaging" / name).read_text().splitlines()
    return dict(line.split("=", 1) for line in lines if "=" in line and not line.startswith("#"))


class Units(unittest.TestCase):
    def test_an_instance_is_confined_as_the_single_server_is(self):
        single, instance = read_unit("shrapnel.service"), read_unit("shrapnel@.service")
        self.assertEqual({key for key, _ in single.items() ^ instance.items()},
                         {"Description", "ExecStart", "Environment", "EnvironmentFile", "User", "StateDirectory",
                          "WorkingDirectory"})

    def test_instances_have_a_home_each_and_share_one_user_and_one_writable_database(self):
        unit = read_unit("shrapnel@.service")
        own, shared = unit["StateDirectory"].split()
        self.assertIn("%i", own)
        self.assertIn(f"--home %S/{own} ", unit["ExecStart"])
        self.assertNotIn("%", shared + unit["User"])
        self.assertEqual(unit["Environment"], f"SHRAPNEL_SV_DATABASE=%S/{shared}/shrapnel.db")


class Package(GameTest):
    def test_it_is_whole_and_runs_from_anywhere(self):
        run("cpack", "--config", Path(driving.PROGRAM).parent / "CPackConfig.cmake", "-B", self.folder)
        package = next(self.folder.glob("shrapnel_*.deb"))
        for needed in ("libsdl2-net", "libsodium", "libsqlite3", "libzstd", "fonts-dejavu-core"):
            self.assertIn(needed, field(package, "Depends"))
        root = extract(self, package)
        check_package(self, package, root, other_package="shrapnel-server")
        run("desktop-file-validate", root / "usr/share/applications/shrapnel.desktop")
        self.assertTrue((root / "usr/share/icons/hicolor/64x64/apps/shrapnel.png").is_file())
        self.assertIn("==== libimgui-dev", unpacked(root / "usr/share/doc/shrapnel/licences.txt.gz"))

        has_page = (Path(driving.PROGRAM).parent / "web").exists()
        driving.PROGRAM = str(root / "usr/bin/shrapnel")
        server = self.server("--config", root / "etc/shrapnel/server.cfg", cwd="/")
        guest = self.start("--connect", server.address, "--duration", 1, cwd="/", env=NO_WINDOW)
        self.assertGreater(guest.finish()["snapshots"], 0)
        self.assertNotIn("cannot", guest.output)
        if has_page:
            self.assertIn("<title>Shrapnel</title>", fetch(server.port, "/"))
            self.assertIn("DejaVu", fetch(server.port, "/licences.txt"))


if __name__ == "__main__":
    unittest.main()
