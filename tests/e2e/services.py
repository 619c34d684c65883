"""Helpers for a server's TCP ports on loopback."""
import urllib.request

from driving import TIMEOUT


def fetch(port: int, path: str) -> str:
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with opener.open(f"http://127.0.0.1:{port}{path}", timeout=TIMEOUT) as page:
        return str(page.read().decode())
