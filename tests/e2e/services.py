"""Helpers for a server's TCP ports on loopback."""
import subprocess
import sys
import unittest
import urllib.request
from collections.abc import Sequence
from pathlib import Path

from driving import TIMEOUT


def fetch(port: int, path: str) -> str:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{port}{path}", timeout=TIMEOUT) as page:
        return str(page.read().decode())


def start_relay(test: unittest.TestCase, url: str, *headers: str, inside: Sequence[str] = ()) -> str:
    """Returns the address at which the game's own clients reach `url` through WebSockets."""
    command = [*inside, sys.executable, "-B", str(Path(__file__).with_name("websocket_relay.py")), url, *headers]
    relay = test.enterContext(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True))
    assert relay.stdout
    return f"127.0.0.1:{int(relay.stdout.readline())}"
