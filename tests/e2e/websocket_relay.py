"""Carries the datagrams of the game's own clients over WebSockets, with a library that the server shares no code with.

Usage: websocket_relay.py URL [HEADER: VALUE]...
It prints the UDP port on loopback that clients should join. Each client gets a WebSocket of its own.
"""
import asyncio
import contextlib
import sys
from typing import Any

import websockets


class Relay(asyncio.DatagramProtocol):
    def __init__(self, url: str, headers: list[tuple[str, ...]]):
        self.url, self.headers = url, headers
        self.queues: dict[Any, asyncio.Queue[bytes]] = {}
        self.tasks: list[asyncio.Task[None]] = []

    def connection_made(self, transport: Any) -> None:
        self.udp = transport
        print(transport.get_extra_info("sockname")[1], flush=True)

    def datagram_received(self, data: bytes, client: Any) -> None:
        if client not in self.queues:
            self.queues[client] = asyncio.Queue()
            self.tasks.append(asyncio.create_task(self.carry(client)))
        self.queues[client].put_nowait(data)

    async def carry(self, client: Any) -> None:
        # The library renamed this argument in its version 14.
        headers = "additional_headers" if int(websockets.version.version.split(".")[0]) >= 14 else "extra_headers"
        with contextlib.suppress(websockets.ConnectionClosed):
            async with websockets.connect(self.url, ping_interval=None, **{headers: self.headers}) as socket:
                self.tasks.append(asyncio.create_task(self.send_up(self.queues[client], socket)))
                async for message in socket:
                    self.udp.sendto(message, client)

    async def send_up(self, datagrams: asyncio.Queue[bytes], socket: Any) -> None:
        with contextlib.suppress(websockets.ConnectionClosed):
            while True:
                await socket.send(await datagrams.get())


async def main(url: str, *headers: str) -> None:
    relay = Relay(url, [tuple(header.split(": ", 1)) for header in headers])
    await asyncio.get_running_loop().create_datagram_endpoint(lambda: relay, local_addr=("127.0.0.1", 0))
    await asyncio.to_thread(sys.stdin.read)  # It ends when its input does.


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
