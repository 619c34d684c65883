"""A stand-in for the Agones SDK server, on loopback. It gives the answers of version 1.57, and can fail or hang."""
import contextlib
import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

LIST = "/v1beta1/lists/players"
METHODS = {"/ready": "POST", "/allocate": "POST", "/shutdown": "POST", "/health": "POST", "/gameserver": "GET",
           "/metadata/label": "PUT", "/metadata/annotation": "PUT", LIST: "PATCH"}
STATES = {"/ready": "Ready", "/allocate": "Allocated", "/shutdown": "Shutdown"}
LABEL_VALUE = r"([A-Za-z0-9]([-A-Za-z0-9_.]{0,61}[A-Za-z0-9])?)?"
PREFIX = "agones.dev/sdk-"


class Sdk:
    """It has its port at once, but refuses connections until `start`."""

    def __init__(self) -> None:
        self.state = "Scheduled"
        self.address = "192.0.2.7"
        self.ports = [{"name": "metrics", "port": 7000}, {"name": "game-tcp", "port": 7001},
                      {"name": "game-udp", "port": 7001}]
        self.labels: dict[str, str] = {}
        self.annotations: dict[str, str] = {}
        self.players: Any = {"capacity": "100", "values": []}  # None if the Fleet has no such list.
        self.failing: set[str] = set()
        self.hanging: set[str] = set()
        self.calls: list[tuple[float, str]] = []
        self.mistakes: list[str] = []  # Requests that the real SDK or Kubernetes would refuse.
        self.lock = threading.Lock()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), self.handler(), bind_and_activate=False)
        self.server.request_queue_size = 64
        self.server.server_bind()
        self.port = self.server.server_port
        self.thread = threading.Thread(target=self.server.serve_forever, args=(0.05,))

    def start(self) -> None:
        self.server.server_activate()
        self.thread.start()

    def discard(self) -> None:
        if self.thread.is_alive():
            self.server.shutdown()
        self.server.server_close()

    def times(self, path: str) -> list[float]:
        return [at for at, called in self.calls if called == path]

    def life_cycle(self) -> list[str]:
        return [path for _, path in self.calls if path in STATES]

    def game_server(self) -> Any:
        return {"object_meta": {"name": "test",
                                "labels": {PREFIX + key: value for key, value in self.labels.items()},
                                "annotations": {PREFIX + key: value for key, value in self.annotations.items()}},
                "status": {"state": self.state, "address": self.address, "ports": self.ports,
                           "lists": {"players": self.players} if self.players else {}}}

    def refuse(self, status: int, code: int, message: str) -> tuple[int, Any]:
        self.mistakes.append(message)
        return status, {"code": code, "message": message}

    def update_list(self, fields: Any) -> tuple[int, Any]:
        if not self.players:
            return 500, {"code": 2, "message": "not found. players List not found"}
        capacity, values = fields["capacity"], fields["values"]
        if not isinstance(capacity, str) or len(set(values)) != len(values):
            return self.refuse(400, 3, f"a bad list: {fields}")
        if not len(values) <= int(capacity) <= 1000:
            return self.refuse(500, 2, "out of range. Capacity must be within range [0,1000]")
        self.players = {"capacity": capacity, "values": values}
        return 200, {"name": "players"} | self.players

    def answer(self, method: str, path: str, body: bytes) -> tuple[int, Any]:
        if path not in METHODS:
            return self.refuse(404, 5, f"there is no {path}")
        if method != METHODS[path]:
            return self.refuse(501, 12, f"{method} is not allowed for {path}")
        if path in self.failing:
            return 500, {"code": 2, "message": "could not retrieve GameServer"}
        if path == "/gameserver":
            return 200, self.game_server()
        try:
            fields = json.loads(body)
        except ValueError:
            return self.refuse(400, 3, f"the body of {path} is no JSON")
        if path == LIST:
            return self.update_list(fields)
        if path == "/metadata/label" and not re.fullmatch(LABEL_VALUE, fields["value"]):
            self.mistakes.append(f"a bad label: {fields}")  # The SDK accepts it, and Kubernetes then does not.
        elif path.startswith("/metadata/"):
            (self.labels if path.endswith("label") else self.annotations)[fields["key"]] = fields["value"]
        self.state = STATES.get(path, self.state)
        return 200, {}

    def handler(self) -> type[BaseHTTPRequestHandler]:
        sdk = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def serve(self) -> None:
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                with sdk.lock:
                    hangs = self.path in sdk.hanging
                    status, answer = (0, None) if hangs else sdk.answer(self.command, self.path, body)
                    sdk.calls.append((time.monotonic(), self.path))
                with contextlib.suppress(ConnectionError):
                    if hangs:
                        self.rfile.read()  # Until the game gives up.
                    else:
                        self.respond(status, json.dumps(answer).encode())

            def respond(self, status: int, body: bytes) -> None:
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Transfer-Encoding", "chunked")
                self.end_headers()
                self.wfile.write(b"%x\r\n%s\r\n0\r\n\r\n" % (len(body), body))

            do_GET = do_POST = do_PUT = do_PATCH = serve

            def log_message(self, *_: Any) -> None:
                pass

        return Handler
