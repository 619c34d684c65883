"""Gathers the browser client into the folder that a server serves: each file, and a gzipped copy beside it.

Usage: pack_web.py BUILD_FOLDER SOURCES_FOLDER EMSCRIPTEN_FOLDER OUTPUT_FOLDER
"""
import gzip
import json
import struct
import sys
from pathlib import Path

from libraries import font_path, notices

ROOT = Path(__file__).resolve().parent.parent
# The parts of Emscripten that are linked into the module.
RUNTIME_NOTICES = [("emscripten", "LICENSE"), ("musl", "system/lib/libc/musl/COPYRIGHT"),
                   ("libc++", "system/lib/libcxx/LICENSE.TXT")]
# ImGui neither kerns nor shapes text, and needs no glyph names. These tables are an eighth of DejaVu Sans, gzipped.
UNUSED_FONT_TABLES = {b"GDEF", b"GPOS", b"GSUB", b"MATH", b"kern", b"post"}

Entry = dict[str, str | int]


def without_unused_tables(font: bytes) -> bytes:
    """Takes a TrueType file: a header of 12 bytes, a record of 16 for each table, and then the tables."""
    version, count = struct.unpack_from(">IH", font)
    kept = [record for record in struct.iter_unpack(">4sIII", font[12:12 + 16 * count])
            if record[0] not in UNUSED_FONT_TABLES]
    levels = len(kept).bit_length() - 1
    directory = struct.pack(">IHHHH", version, len(kept), 16 << levels, levels, 16 * len(kept) - (16 << levels))
    tables = b""
    for tag, checksum, offset, length in kept:
        directory += struct.pack(">4sIII", tag, checksum, 12 + 16 * len(kept) + len(tables), length)
        tables += font[offset:offset + length] + bytes(-length % 4)
    return directory + tables


class Site:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}

    def add(self, url: str, source: Path, path: str = "") -> Entry:
        """`path` is where the page puts the file in the game's file system."""
        content = source.read_bytes()
        self.files[url] = without_unused_tables(content) if source.suffix == ".ttf" else content
        return {"url": url, "path": path, "bytes": len(self.files[url])}

    def add_assets(self, folder: str) -> list[Entry]:
        return [self.add(f"{folder}/{source.name}", source, f"/assets/{folder}/{source.name}")
                for source in sorted((ROOT / "assets" / folder).iterdir())]

    def add_fonts(self, *names: str) -> list[Entry]:
        return [self.add(f"fonts/{name}", font_path(name), f"/fonts/{name}") for name in names]

    def write(self, folder: Path) -> None:
        wanted = {folder / (url + suffix) for url in self.files for suffix in ("", ".gz")}
        for stale in set(folder.rglob("*.*")) - wanted:
            stale.unlink()
        for url, content in self.files.items():
            plain, packed = folder / url, folder / f"{url}.gz"
            if plain.exists() and packed.exists() and plain.read_bytes() == content:
                continue
            plain.parent.mkdir(parents=True, exist_ok=True)
            packed.write_bytes(gzip.compress(content, mtime=0))
            plain.write_bytes(content)


def main(build: Path, sources: Path, emscripten: Path, output: Path) -> None:
    site = Site()
    for source in (ROOT / "web").iterdir():
        if source.suffix in (".html", ".css", ".js") and ".config" not in source.suffixes:
            site.add(source.name, source)
    site.add("game.js", build / "game.js")
    site.files["files.json"] = json.dumps({
        "wasm": site.add("game.wasm", build / "game.wasm"),
        "first": site.add_assets("sprites") + site.add_fonts("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"),
        "sounds": site.add_assets("sounds"),
        "later": site.add_fonts("DejaVuSansMono.ttf") + site.add_assets("maps"),
        "music": site.add_assets("music"),
        "cjk": site.add_fonts("wqy-microhei.ttc"),
    }).encode()
    site.files["licences.txt"] = notices("web", sources,
                                         [(name, emscripten / path) for name, path in RUNTIME_NOTICES])
    site.write(output)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
