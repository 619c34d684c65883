"""Helpers for a server's TCP ports on loopback."""
import socket
import urllib.request

from driving import TIMEOUT


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def fetch(port: int, path: str) -> str:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{port}{path}", timeout=TIMEOUT) as page:
        return str(page.read().decode())
