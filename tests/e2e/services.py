"""Helpers for a server's TCP ports on loopback."""
import gzip
import shutil
import subprocess
import sys
import unittest
import urllib.request
from collections.abc import Sequence
from pathlib import Path
from unittest import mock

from driving import PROGRAM, ROOT, TIMEOUT, GameTest


def fetch(port: int, path: str) -> str:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{port}{path}", timeout=TIMEOUT) as page:
        return str(page.read().decode())


def install_with_page(test: GameTest, files: dict[str, bytes]) -> Path:
    """From now on the program runs from a folder of its own, with these files as its browser client."""
    folder = test.folder / "installed"
    (folder / "web").mkdir(parents=True)
    (folder / "assets").symlink_to(ROOT / "assets")
    for name, content in files.items():
        (folder / "web" / f"{name}.gz").write_bytes(gzip.compress(content))
    test.enterContext(mock.patch("driving.PROGRAM", shutil.copy(PROGRAM, folder)))
    return folder / "web"


def start_relay(test: unittest.TestCase, url: str, *headers: str, inside: Sequence[str] = ()) -> str:
    """Returns the address at which the game's own clients reach `url` through WebSockets."""
    command = [*inside, sys.executable, "-B", str(Path(__file__).with_name("websocket_relay.py")), url, *headers]
    relay = test.enterContext(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
    assert relay.stdout
    return f"127.0.0.1:{int(relay.stdout.readline())}"
