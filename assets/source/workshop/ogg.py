"""Ogg Vorbis output, through oggenc from vorbis-tools."""

import subprocess
from pathlib import Path


def encode(samples: bytes, path: Path, *, rate: int, channels: int, quality: float) -> None:
    """Write 16-bit little-endian samples. The stream's serial number is fixed, so every run gives the same file."""
    subprocess.run(["oggenc", "--quiet", "--raw", f"--raw-rate={rate}", f"--raw-chan={channels}", "--serial=1",
                    f"--quality={quality}", f"--output={path}", "-"], input=samples, check=True)
