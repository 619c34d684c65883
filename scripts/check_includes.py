"""Fails on an include that goes against the layout in docs/architecture.md."""
import re
import sys
from collections.abc import Iterator
from pathlib import Path

MAY_INCLUDE: dict[str, set[str]] = {
    "engine": set(),
    "net": {"engine"},
    "game": {"engine"},
    "content": {"engine", "game"},
    "protocol": {"engine", "net", "game"},
    "server": {"engine", "net", "game", "content", "protocol"},
    "client": {"engine", "net", "game", "content", "protocol"},
    "ui": {"engine", "game", "content", "client"},
    "platform": {"engine", "net"},
    "app": {"engine", "net", "game", "content", "protocol", "server", "client", "ui", "platform"},
}
OUTSIDE_WORLD = (r"SDL|asio|sqlite|miniupnpc|sys/|net/|netinet/|(unistd|fcntl|poll|ifaddrs)\.h$|"
                 r"(filesystem|fstream|thread)$")
ONLY_IN = {OUTSIDE_WORLD: {"platform", "app"}, r"imgui": {"platform", "app", "ui"}}


def faults(source: Path) -> Iterator[str]:
    for path in sorted(source.rglob("*.[ch]pp")):
        folder = path.relative_to(source).parts[0]
        for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
            if include := re.match(r'\s*#\s*include\s*([<"])(.*)[>"]', line):
                bracket, name = include.groups()
                if bracket == '"':
                    allowed = name.split("/")[0] in MAY_INCLUDE[folder] | {folder} and ".." not in name
                else:
                    allowed = all(folder in places for kind, places in ONLY_IN.items() if re.match(kind, name))
                if not allowed:
                    yield f"{path}:{number}: {folder} must not include {name}"


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(__file__).resolve().parent.parent / "src")) or None)
