"""A slow or lossy line between two network namespaces. It handles whole IP packets, so TCP meets real loss."""
import fcntl
import os
import random
import select
import struct
import subprocess
import threading
import time
import unittest
from collections import deque
from dataclasses import dataclass

from machines import Machine

TUNSETIFF, IFF_TUN, IFF_NO_PI = 0x400454CA, 0x1, 0x1000


@dataclass
class Profile:
    """It holds for each direction, and may be changed while the line is in use."""
    round_trip: float = 0  # In seconds.
    loss: float = 0
    bits_per_second: float = 1e9
    queue: float = 0.2  # A packet that would wait longer than this for its turn is dropped.


def open_device(test: unittest.TestCase, machine: Machine, address: str) -> int:
    device = os.open("/dev/net/tun", os.O_RDWR)
    test.addCleanup(os.close, device)
    answer = fcntl.ioctl(device, TUNSETIFF, struct.pack("16sH", b"line%d", IFF_TUN | IFF_NO_PI))
    name = answer[:16].strip(b"\0").decode()
    subprocess.run(["ip", "link", "set", name, "netns", str(machine.holder.pid)], check=True)
    machine.run(f"ip address add {address}/24 dev {name}")
    machine.run(f"ip link set {name} up")
    return device


def carry(source: int, sink: int, profile: Profile, chance: random.Random, done: threading.Event) -> None:
    on_the_way: deque[tuple[float, bytes]] = deque()
    free_at = 0.0
    while not done.is_set():
        wait = on_the_way[0][0] - time.monotonic() if on_the_way else 0.1
        if wait <= 0:
            os.write(sink, on_the_way.popleft()[1])
        elif select.select([source], [], [], wait)[0]:
            packet, now = os.read(source, 2048), time.monotonic()
            if chance.random() >= profile.loss and free_at - now < profile.queue:
                free_at = max(free_at, now) + 8 * len(packet) / profile.bits_per_second
                on_the_way.append((free_at + profile.round_trip / 2, packet))


def connect(test: unittest.TestCase, ends: dict[str, Machine], profile: Profile) -> None:
    """`ends` has the two machines by their addresses. The line lasts until `test` cleans up."""
    devices = [open_device(test, machine, address) for address, machine in ends.items()]
    done = threading.Event()
    for seed, (source, sink) in enumerate((devices, devices[::-1])):
        thread = threading.Thread(target=carry, args=(source, sink, profile, random.Random(seed), done))
        thread.start()
        test.addCleanup(thread.join)
    test.addCleanup(done.set)
