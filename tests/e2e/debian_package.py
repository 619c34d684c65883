"""The checks that both Debian packages must pass."""
import gzip
import hashlib
import re
import subprocess
from pathlib import Path

from driving import GameTest


def run(*command):
    done = subprocess.run(list(map(str, command)), text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    assert done.returncode == 0, done.stdout
    return done.stdout


def unpacked(path):
    return gzip.decompress(path.read_bytes()).decode()


def field(package, name):
    return run("dpkg-deb", "--field", package, name).strip()


def extract(test: GameTest, package):
    root = test.folder / "röot of it"
    run("dpkg-deb", "--extract", package, root)
    return root


def check_package(test: GameTest, package, root, other_package):
    """`root` has the package's files."""
    test.assertEqual(Path(f"{package}.sha256").read_text().split(),
                     [hashlib.sha256(package.read_bytes()).hexdigest(), package.name])
    # The project has no licence of its own yet.
    run("lintian", "--fail-on", "error,warning", "--suppress-tags", "no-copyright-file", package)
    test.assertEqual([field(package, "Conflicts"), field(package, "Replaces")], [other_package] * 2)
    test.assertFalse(list(root.rglob("*.wants")))
    test.assertEqual([path.name for path in root.rglob("*.py")], ["webhook.py"])

    program = root / "usr/bin/shrapnel"
    manual = unpacked(root / "usr/share/man/man6/shrapnel.6.gz").replace("\\-", "-")
    for flag in re.findall(r"--[a-z-]+", run(program, "--help")):
        test.assertIn(flag, manual)
    for file, name in (("shrapnel.service", "shrapnel.service"), ("shrapnel@.service", "shrapnel@duel.service")):
        unit = (root / "usr/lib/systemd/system" / file).read_text()
        (test.folder / file).write_text(unit.replace("ExecStart=shrapnel", f'ExecStart="{program}"'))
        test.assertNotRegex(run("systemd-analyze", "verify", "--man=no", test.folder / name), r"shrapnel\S*\.service")
