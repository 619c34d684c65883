"""Maps that are each past one limit. Run it to see how long each refusal takes, and how much memory."""
import base64
import json
import os
import struct
import subprocess
import tempfile
import time
import zlib
from pathlib import Path

from driving import PROGRAM

SHEET = '<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="image"/></tileset>'
ONE_TILE = '<layer><data encoding="csv">1</data></layer>'


def png_head(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height) + bytes(8)


def tmx(inside, side=1, more=""):
    return (f'<map orientation="orthogonal" width="{side}" height="{side}" tilewidth="32" tileheight="32" {more}>'
            f"{inside}</map>")


def tmj(layers, side=1):
    return (f'{{"layers": [{layers}], "orientation": "orthogonal", "tilewidth": 32, "tileheight": 32, '
            f'"width": {side}, "height": {side}}}')


def packed_layer(data):
    return f'<layer><data encoding="base64" compression="zlib">{base64.b64encode(data).decode()}</data></layer>'


def zeros(mebibytes):
    packer = zlib.compressobj(1)
    return b"".join(packer.compress(bytes(1 << 20)) for _ in range(mebibytes)) + packer.flush()


def chunk(x):
    return f'<chunk x="{x}" y="0" width="1" height="1">1</chunk>'


# What the refusal must say, and what makes the map and its image.
CASES = {
    "side": ("from 1 to 2048", lambda: (tmx(ONE_TILE, 2049), b"")),
    "side, after 30 MiB of JSON": (
        "from 1 to 2048", lambda: (tmj('{"type": "tilelayer", "data": [' + "0," * 15_000_000 + "0]}", 3873), b"")),
    "chunks far apart": (
        "2048 a side",
        lambda: (tmx(f'<layer><data encoding="csv">{chunk(-9999)}{chunk(0)}</data></layer>', 1, 'infinite="1"'), b"")),
    "cells": ("cells allowed", lambda: (tmx(packed_layer(zeros(16)) * 5, 2048), b"")),
    "inflated size": ("more cells than", lambda: (tmx(packed_layer(zeros(512)), 2048), b"")),
    "text": ("limit of 32 MiB", lambda: (tmx(" " * (33 << 20)), b"")),
    "XML elements": ("elements and attributes", lambda: (tmx("<a/>x" * 6_000_000), b"")),
    "JSON values": ("elements and attributes", lambda: (tmj("{},0," * 6_000_000 + "{}"), b"")),
    "JSON gap": ("gap is too long", lambda: (tmj("\n" * 33_000_000 + "x"), b"")),
    "JSON string": ("string is too long", lambda: (tmj('"' + "x" * 33_000_000), b"")),
    "JSON error in a long string": (
        "broken JSON", lambda: (tmj('"' + "x" * 23_000_000 + '\\q"' + ",0" * 5_000_000), b"")),
    "XML nesting": ("nested more than", lambda: (tmx("<group>" * 1_900_000 + "</group>" * 1_900_000), b"")),
    "JSON nesting": ("nested more than", lambda: (tmj("[0," * 5_000_000), b"")),
    "layers": ("1024 layers", lambda: (tmx("<layer/>" * 1025), b"")),
    "objects": ("200000 objects", lambda: (
        tmx("<objectgroup>" + '<object type="spawn"/>' * 200_001 + "</objectgroup>"), b"")),
    "shapes": ("too many or too large", lambda: (
        tmx('<objectgroup name="walls">' + '<object width="65536" height="65536"/>' * 999 + "</objectgroup>", 2048),
        b"")),
    "different tiles": ("different tiles", lambda: (
        tmx(SHEET + packed_layer(zlib.compress(struct.pack("<360000I", *range(1, 360_001)))), 600),
        png_head(600, 600))),
    "image side": ("16384 a side", lambda: (tmx(SHEET + ONE_TILE), png_head(60_000, 60_000))),
    "image pixels": ("33554432 pixels", lambda: (tmx(SHEET + ONE_TILE), png_head(8192, 8192))),
    "image bytes": ("limit of 32 MiB", lambda: (tmx(SHEET + ONE_TILE), png_head(8, 8) + bytes(32 << 20))),
    "bundle": ("32 MiB for a bundle", lambda: (tmx(SHEET + ONE_TILE), png_head(8, 8) + os.urandom((32 << 20) - 32))),
}


def refuse(name):
    """The exit status, the message, the seconds and the most MiB in use."""
    text, image = CASES[name][1]()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "map.tmx").write_text(text)
        Path(folder, "image").write_bytes(image)
        # A child's peak counts what it had before exec, so a small program starts it.
        start = time.monotonic()
        run = subprocess.run(["/usr/bin/time", "-q", "-f", "%M", "-o", f"{folder}/peak", PROGRAM, "--check-map",
                              f"{folder}/map.tmx"], capture_output=True, text=True)
        return run.returncode, run.stderr, time.monotonic() - start, json.loads(Path(folder, "peak").read_text()) / 1024


if __name__ == "__main__":
    for case in CASES:
        status, message, seconds, mebibytes = refuse(case)
        print(f"{case:28} exit {status} {seconds:5.2f} s {mebibytes:4.0f} MiB  {message.strip().split(': ')[-1]}")
