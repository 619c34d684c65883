"""Packs the server-only build into dist/shrapnel-server.oci.tar, with its checksum beside it.

Usage: pack_image.py BUILD_FOLDER

The image has one layer: the program, its assets, the browser client and the shared libraries that the program loads
on this machine. The layer is left in BUILD_FOLDER/image-files.tar, where packaging/Containerfile takes it from.
"""
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from libraries import notices, owner_notice
from pack_download import DIST, ROOT, announce

TAG = "latest"
NAME = f"localhost/shrapnel-server:{TAG}"
CONTAINERFILE = ROOT / "packaging/Containerfile"


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True).stdout


def read_settings() -> dict[str, list[str]]:
    """The instructions of the Containerfile's last stage, each with its arguments."""
    last_stage = CONTAINERFILE.read_text(encoding="utf-8").partition("\nFROM scratch\n")[2]
    return {instruction: json.loads(arguments) if arguments.startswith("[") else arguments.split()
            for instruction, arguments in re.findall(r"^(?!COPY)([A-Z]+) (.*)", last_stage, re.MULTILINE)}


def gather(build: Path, root: Path) -> None:
    output_of("cmake", "--install", build, "--component", "game", "--strip", "--prefix", root / "usr")
    libraries = [Path(path) for path in re.findall(r"(/\S+) \(0x", output_of("ldd", root / "usr/bin/shrapnel"))]
    for library in libraries:
        copy = root / library.relative_to("/")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(library, copy)
    for folder in ("data", "dev", "etc", "proc", "sys", "tmp", "usr/share/doc/shrapnel-server"):
        (root / folder).mkdir(parents=True)
    (root / "usr/share/doc/shrapnel-server/licences.txt").write_bytes(
        notices("shrapnel-server", Path(), sorted(set(map(owner_notice, libraries)))))


def write_layer(root: Path, user: str, layer: Path) -> None:
    """`user` is UID:GID. It owns /data, and root owns the rest."""
    def with_owner_and_mode(entry: tarfile.TarInfo) -> tarfile.TarInfo:
        entry.uid, entry.gid = map(int, user.split(":")) if entry.name == "data" else (0, 0)
        entry.uname = entry.gname = ""
        entry.mode = 0o1777 if entry.name == "tmp" else 0o755 if entry.mode & 0o100 else 0o644
        return entry

    with tarfile.open(layer, "w") as tar:
        for path in sorted(root.iterdir()):
            tar.add(path, path.name, filter=with_owner_and_mode)


def write_layout(layer: Path, settings: dict[str, list[str]], layout: Path) -> None:
    flags = {"ENTRYPOINT": "entrypoint", "ENV": "env", "EXPOSE": "exposedports", "USER": "user", "VOLUME": "volume",
             "WORKDIR": "workingdir"}
    image = f"--image={layout}:{TAG}"
    output_of("umoci", "init", "--layout", layout)
    output_of("umoci", "new", image)
    output_of("umoci", "raw", "add-layer", image, layer)
    output_of("umoci", "config", image,
              *(f"--config.{flags[name]}={value}" for name, values in settings.items() for value in values))
    output_of("umoci", "gc", "--layout", layout)


def name_image(layout: Path) -> None:
    """Podman and containerd read the name from the index. Docker with its older image store needs manifest.json."""
    def blob(descriptor: dict[str, str]) -> str:
        return "blobs/" + descriptor["digest"].replace(":", "/")

    index = json.loads((layout / "index.json").read_bytes())
    index["manifests"][0]["annotations"]["io.containerd.image.name"] = NAME
    (layout / "index.json").write_text(json.dumps(index), encoding="utf-8")
    manifest = json.loads((layout / blob(index["manifests"][0])).read_bytes())
    for_docker = {"Config": blob(manifest["config"]), "RepoTags": [NAME], "Layers": list(map(blob, manifest["layers"]))}
    (layout / "manifest.json").write_text(json.dumps([for_docker]), encoding="utf-8")


def main(build: Path) -> None:
    settings = read_settings()
    layer, archive = build / "image-files.tar", DIST / "shrapnel-server.oci.tar"
    DIST.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        root, layout = Path(scratch, "root"), Path(scratch, "layout")
        gather(build, root)
        write_layer(root, settings["USER"][0], layer)
        write_layout(layer, settings, layout)
        name_image(layout)
        output_of("tar", "--create", "--file", archive, "--owner=0", "--group=0", "--mode=a+rX", "--directory", layout,
                  *sorted(path.name for path in layout.iterdir()))
    announce(archive)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
