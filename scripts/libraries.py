"""Which libraries and fonts are in each download, and the notices that their licences ask for.

Usage: libraries.py sources DOWNLOAD       prints the source packages that scripts/fetch-sources must unpack
       libraries.py notices PACKAGE FILE   writes the notices of the Debian package shrapnel or shrapnel-server
"""
import re
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

COMMON_LICENCES = Path("/usr/share/common-licenses")
FONT_FILES = ["DejaVuSans.ttf", "DejaVuSans-Bold.ttf", "DejaVuSansMono.ttf", "wqy-microhei.ttc"]


@dataclass(frozen=True)
class Libraries:
    sources: list[str]  # Source packages, as PACKAGE or PACKAGE/RELEASE.
    installed: list[str]  # Installed packages whose headers, static libraries or fonts are used.


FONTS = ["fonts-dejavu-core", "fonts-wqy-microhei"]
CLIENT_HEADERS = ["libexpected-dev", "libfast-float-dev", "libtomlplusplus-dev", "libutfcpp-dev", "nlohmann-json3-dev"]
SERVER_HEADERS = ["libboost*-dev", "libcli11-dev"]
CLIENT_SOURCES = ["imgui", "libsdl2", "libsdl2-image", "libsdl2-mixer", "libsodium", "libzstd", "pugixml", "utf8proc",
                  "zlib"]
IN_SERVER_PROGRAM = [*CLIENT_HEADERS, *SERVER_HEADERS, "libfmt-dev", "libspdlog-dev"]
IN_LINUX_PROGRAM = [*IN_SERVER_PROGRAM, "libimgui-dev"]
DOWNLOADS = {
    "web": Libraries(CLIENT_SOURCES, [*CLIENT_HEADERS, *FONTS, "libfmt-dev"]),
    "windows": Libraries(
        [*CLIENT_SOURCES, "fmtlib", "libjpeg-turbo", "libnatpmp/trixie", "libpng1.6", "libsdl2-net/trixie",
         "miniupnpc", "qr-code-generator/trixie", "spdlog", "sqlite3"],
        [*CLIENT_HEADERS, *SERVER_HEADERS, *FONTS, "gcc-mingw-w64-base", "mingw-w64-common"]),
    "linux": Libraries(
        ["fmtlib", "spdlog"],
        [*IN_LINUX_PROGRAM, *FONTS, "libminiupnpc-dev", "libnatpmp-dev", "libpugixml-dev", "libqrcodegencpp-dev",
         "libsdl2-net-dev", "libsodium-dev", "libsqlite3-dev", "libstb-dev", "libutf8proc-dev", "libzstd-dev",
         "zlib1g-dev"]),
    "shrapnel": Libraries([], IN_LINUX_PROGRAM),
    "shrapnel-server": Libraries([], IN_SERVER_PROGRAM),
}


def font_path(name: str) -> Path:
    return next(Path("/usr/share/fonts").rglob(name))


def installed_notice(package: str) -> Path:
    if found := sorted(Path("/usr/share/doc").glob(f"{package}/copyright")):
        return found[-1]
    raise SystemExit(f"/usr/share/doc/{package}/copyright is missing, and the download must carry it. Install that "
                     "package again, with its documentation.")


def owner_notice(library: Path) -> tuple[str, Path]:
    """The name and version of the package that installed a shared library, and that package's notice."""
    def query(*arguments: str) -> str:
        return subprocess.run(["dpkg-query", *arguments], check=True, stdout=subprocess.PIPE, text=True).stdout

    # dpkg may know the file under /lib or under /usr/lib, so only the end of the path is matched.
    file = library.resolve()
    package = query("--search", f"*/{file.parent.name}/{file.name}").partition(": ")[0]
    name, version = query("--show", "--showformat=${Package} ${Version}", package).split()
    return f"{name} {version}", installed_notice(name)


def notices(download: str, sources: Path, more: Sequence[tuple[str, Path]] = ()) -> bytes:
    """Each package's copyright file, and then the full text of the licences that those files only point to."""
    libraries = DOWNLOADS[download]
    names = [package.partition("/")[0] for package in libraries.sources]
    files = [(name, sources / name / "debian/copyright") for name in names]
    files += [(path.parent.name, path) for path in map(installed_notice, libraries.installed)]
    texts = {name: path.read_text(encoding="utf-8") for name, path in [*sorted(files), *more]}
    pointed_to = {COMMON_LICENCES / name for text in texts.values()
                  for name in re.findall(r"common-licenses/([\w.-]*\w)", text)}
    texts |= {str(path): path.read_text(encoding="utf-8") for path in sorted(pointed_to) if path.exists()}

    opening = ("Shrapnel contains the libraries and fonts below. Each notice covers a whole package, so it may also\n"
               "name files that are not used here.\n")
    if download != "web":
        opening += "The browser client has notices of its own, which a server shows at /licences.txt.\n"
    if "libjpeg-turbo" in names:
        opening += "This software is based in part on the work of the Independent JPEG Group.\n"
    return "\n".join([opening, *(f"==== {name} ====\n\n{text}" for name, text in texts.items())]).encode()


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["sources", download] if download in DOWNLOADS:
            print(*DOWNLOADS[download].sources)
        case ["notices", "shrapnel" | "shrapnel-server" as package, output]:
            Path(output).write_bytes(notices(package, Path()))
        case _:
            sys.exit(__doc__)
