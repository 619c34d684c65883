"""Packs a built program and all that it needs into an archive in dist/, with its checksum beside it.

Usage: pack_download.py windows|linux PROGRAM SOURCES_FOLDER
"""
import hashlib
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from libraries import FONT_FILES, font_path, notices

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
STRIP = {"windows": "x86_64-w64-mingw32-strip", "linux": "strip"}


def gather(system: str, program: Path, sources: Path, folder: Path) -> None:
    shutil.copytree(ROOT / "assets", folder / "assets", ignore=shutil.ignore_patterns("source"))
    # A server reads only the gzipped copies of the browser client's files.
    shutil.copytree(ROOT / "build/web", folder / "web",
                    ignore=lambda _, names: [name for name in names if Path(name).suffix not in ("", ".gz")])
    for name in ("config", "docs"):
        shutil.copytree(ROOT / name, folder / name)
    shutil.copy(ROOT / "README.md", folder)
    (folder / "fonts").mkdir()
    for name in FONT_FILES:
        shutil.copy(font_path(name), folder / "fonts")
    (folder / "licences.txt").write_bytes(notices(system, sources))
    subprocess.run([STRIP[system], "--preserve-dates", "-o", folder / program.name, program], check=True)
    if system == "windows":
        shutil.copy(ROOT / "packaging/windows/dedicated-server.cmd", folder)


def for_any_user(entry: tarfile.TarInfo) -> tarfile.TarInfo:
    entry.uid = entry.gid = 0
    entry.uname = entry.gname = ""
    entry.mode = 0o755 if entry.isdir() or entry.name == "shrapnel/shrapnel" else 0o644
    return entry


def pack(system: str, folder: Path) -> Path:
    DIST.mkdir(exist_ok=True)
    if system == "windows":
        return Path(shutil.make_archive(str(DIST / "shrapnel-windows-x64"), "zip", folder.parent, folder.name))
    archive = DIST / "shrapnel-linux-x64.tar.gz"
    with tarfile.open(archive, "w:gz") as tar:
        tar.add(folder, folder.name, filter=for_any_user)
    return archive


def announce(archive: Path) -> None:
    """Writes the archive's checksum beside it, and says where it is."""
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_text(f"{digest}  {archive.name}\n", encoding="utf-8")
    print(f"The download is {archive.relative_to(ROOT)} ({archive.stat().st_size / 1e6:.1f} MB).")


def main(system: str, program: Path, sources: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        gather(system, program, sources, Path(scratch, "shrapnel"))
        announce(pack(system, Path(scratch, "shrapnel")))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
