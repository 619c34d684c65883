"""The server image in dist/, unpacked and run by chroot as a container engine would run it."""
import hashlib
import json
import os
import signal
import subprocess
import threading
from pathlib import Path

from browser_fixture import HOST, BrowserTest
from debian_package import run
from driving import NO_WINDOW, ROOT, Game, wait_until
from machines import run_tests_with_namespaces

IMAGE = ROOT / "dist/shrapnel-server.oci.tar"
MAX_BYTES = 30_000_000
NOBODY = 65534


class Container(Game):
    """A server whose command line is taken as it is. `unshare` starts it, and exits with its status."""

    def __init__(self, command, report):
        self.report_path = report
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                        stderr=subprocess.STDOUT, encoding="utf-8")
        self.lines = []
        self.reader = threading.Thread(target=self.read)
        self.reader.start()

    def signal_server(self, number):
        if self.process.poll() is None:
            for child in Path(f"/proc/{self.process.pid}/task/{self.process.pid}/children").read_text().split():
                os.kill(int(child), number)

    def stop(self):
        self.signal_server(signal.SIGTERM)
        return self.finish()

    def discard(self):
        self.signal_server(signal.SIGKILL)
        super().discard()


class Image(BrowserTest):
    def setUp(self):
        super().setUp()
        layout = self.folder / "layout"
        run("skopeo", "copy", f"oci-archive:{IMAGE}", f"oci:{layout}:copy")
        run("umoci", "unpack", "--image", f"{layout}:copy", self.folder / "bundle")
        self.root = self.folder / "bundle/rootfs"
        self.config = json.loads(run("skopeo", "inspect", "--config", f"oci:{layout}:copy"))["config"]

    def start_container(self, *arguments):
        """The server is process 1 of its namespace, and has only the image's environment, user and files."""
        user, group = self.config["User"].split(":")
        command = [*self.host.enter, "env", "--ignore-environment", *self.config["Env"],
                   "unshare", "--pid", "--fork", "--mount-proc", f"--root={self.root}",
                   f"--wd={self.config['WorkingDir']}", f"--setuid={user}", f"--setgid={group}",
                   *self.config["Entrypoint"], *arguments]
        container = Container(command, report=self.root / "data/report.json")
        self.addCleanup(container.discard)
        return container

    def test_a_browser_and_a_native_client_play_on_it_and_sigterm_ends_it_cleanly(self):
        server = self.start_container("--map", "pit", "--report", "report.json", "+sv_countdown", "0")
        server.expect("browsers can join")
        tab = self.join("Bob")
        start = server.player("Bob")
        self.assertEqual(start["transport"], "websocket")
        for key in "ds":
            tab.key(key, down=True)
        wait_until(lambda: any(server.player("Bob")[axis] != start[axis] for axis in "xy"), "Bob to move")
        native = self.start("--connect", HOST, "--duration", 1, env=NO_WINDOW, inside=self.friend.enter)
        self.assertGreater(native.finish()["snapshots"], 0)

        self.assertEqual(server.stop()["peak_players"], 2)
        self.assertNotIn("cannot", server.output)
        for name in ("server.key", "shrapnel.db"):
            self.assertEqual((self.root / "data" / name).stat().st_uid, NOBODY)

    def test_it_is_small_and_has_its_settings_notices_and_checksum(self):
        self.assertLess(IMAGE.stat().st_size, MAX_BYTES)
        self.assertEqual(self.config["User"], f"{NOBODY}:{NOBODY}")
        self.assertEqual(self.config["Entrypoint"], ["shrapnel", "--dedicated", "--home", "/data"])
        self.assertEqual(set(self.config["ExposedPorts"]), {"27777/udp", "27777/tcp"})
        self.assertEqual(list(self.config["Volumes"]), ["/data"])
        notices = (self.root / "usr/share/doc/shrapnel-server/licences.txt").read_text()
        for words in ("==== libc6 ", "==== libsodium23 ", "==== libboost", "GNU LESSER GENERAL PUBLIC LICENSE"):
            self.assertIn(words, notices)
        self.assertEqual(IMAGE.with_suffix(".tar.sha256").read_text().split(),
                         [hashlib.sha256(IMAGE.read_bytes()).hexdigest(), IMAGE.name])

    def test_it_also_reads_as_an_archive_of_docker(self):
        name = "localhost/shrapnel-server:latest"
        run("skopeo", "copy", f"docker-archive:{IMAGE}:{name}", f"dir:{self.folder / 'for docker'}")


if __name__ == "__main__":
    run_tests_with_namespaces("the server image is", skip_status=1)
