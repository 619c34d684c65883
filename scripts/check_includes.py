"""Fails on an include, a name or a definition that goes against the layout in docs/architecture.md."""
import re
import sys
from collections import defaultdict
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
OUTSIDE_WORLD = (r"SDL|boost/|emscripten/|sqlite|miniupnpc|natpmp|sys/|net/|netinet/|"
                 r"(unistd|fcntl|poll|ifaddrs|windows|winsock2|ws2tcpip)\.h$|(filesystem|fstream|thread)$")
ONLY_IN = {OUTSIDE_WORLD: {"platform", "app"}, r"imgui": {"platform", "app", "ui"}}

# The files that a rule applies to, the text that they must not have, and the reason.
FORBIDDEN_TEXT = [
    (r"app/(client|common|web|window)/",
     r'#include ("(server|app/(server|run)|platform/(native|network|tcp))/|<thread>)',
     "the client part links with no server, database, socket or thread"),
    (r"app/(?!desktop/|web/|window/)", r'#include ("(app/window/|ui/(?!settings|share_address))|<(SDL|imgui))',
     "the server-only build has no window, SDL or ImGui"),
    (r"(?!platform/)", r"^\s*#\s*(if|ifdef|ifndef)\b", "only platform may differ between systems"),
    (r"(?!platform/(posix/|system_path))", r"(filesystem|fs)::path ?[{(]|\.string\(\)",
     "on Windows this garbles text outside ASCII; use system_path and path_text"),
    (r"", r"std::(jthread|stop_\w+|latch|barrier|\w+_semaphore|atomic_wait)\b",
     "with g++ 12 for Windows this can miss its wake-up and wait for ever; use a future or a WakeEvent"),
    (r"ui/", r"\b(protocol|net)::", "ui draws the client's views, and names no type of the wire"),
    (r"(server|client|app)/(?!(.*/)?rollback/)", r"(?i)ball(?!ot)",
     "only the rollback folders may name ball; read the mode's row in game/modes/mode_table.hpp"),
]


def include_faults(name: str, lines: list[str]) -> Iterator[str]:
    folder = name.split("/")[0]
    for number, line in enumerate(lines, 1):
        if include := re.match(r'\s*#\s*include\s*([<"])(.*)[>"]', line):
            bracket, included = include.groups()
            if bracket == '"':
                allowed = included.split("/")[0] in MAY_INCLUDE[folder] | {folder} and ".." not in included
            else:
                allowed = all(folder in places for kind, places in ONLY_IN.items() if re.match(kind, included))
            if not allowed:
                yield f"src/{name}:{number}: {folder} must not include {included}"


def text_faults(name: str, lines: list[str]) -> Iterator[str]:
    for files, text, reason in FORBIDDEN_TEXT:
        if re.match(files, name):
            yield from (f"src/{name}:{number}: {reason}" for number, line in enumerate(lines, 1)
                        if re.search(text, line))


def split_classes(sources: dict[str, list[str]]) -> Iterator[str]:
    """Finds each class whose member functions are defined in more than one .cpp file of one system."""
    files: dict[tuple[str, str], set[str]] = defaultdict(set)
    for name, lines in sources.items():
        namespace = ""
        for line in lines if name.endswith(".cpp") else []:
            if opened := re.match(r"namespace ([\w:]+) \{", line):
                namespace = opened[1]
            elif member := re.match(r"(?:\w[^(=]*[ *&])?([A-Z]\w*)::~?\w+\(", line):
                files[namespace, member[1]].add(re.sub(r"^platform/(posix|windows)/", "platform/SYSTEM/", name))
    for (namespace, owner), names in files.items():
        if len(names) > 1:
            yield f"{namespace}::{owner} is defined in {' and '.join(sorted(names))}; split it into parts"


def faults(root: Path) -> Iterator[str]:
    sources = {path.relative_to(root).as_posix(): path.read_text(encoding="utf-8").splitlines()
               for path in sorted(root.rglob("*.[ch]pp"))}
    for name, lines in sources.items():
        yield from include_faults(name, lines)
        yield from text_faults(name, lines)
    yield from split_classes(sources)


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(__file__).resolve().parent.parent / "src")) or None)
