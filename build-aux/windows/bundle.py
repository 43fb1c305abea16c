"""Gathers what Frameglass needs from a MinGW prefix into a folder that runs from anywhere."""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

# GLib starts these itself. Without gdbus each file opens a window of its own; the others start editors and browsers.
HELPERS = ["gdbus.exe", "gspawn-win64-helper.exe", "gspawn-win64-helper-console.exe"]
TEXT_DOMAINS = ["glib20", "gtk40", "libadwaita", "gtksourceview-5"]
LOADERS = "lib/gdk-pixbuf-2.0/2.10.0/loaders"


class BundleError(Exception):
    """The prefix lacks something that the bundle needs."""


@dataclass
class Package:
    """An entry of pacman's database. Its files are relative to the prefix."""

    fields: dict[str, list[str]]
    files: set[Path]

    def get(self, field: str) -> str:
        return ", ".join(self.fields.get(field, []))


def list_imports(program: Path) -> list[str]:
    headers = subprocess.run(["objdump", "-p", program], check=True, capture_output=True).stdout
    return [name.decode().lower() for name in re.findall(rb"DLL Name: (\S+)", headers)]


def read_pacman_fields(path: Path) -> dict[str, list[str]]:
    blocks = (block.splitlines() for block in path.read_text(encoding="utf-8").split("\n\n"))
    return {lines[0].strip("%"): lines[1:] for lines in blocks if lines}


def list_packages(prefix: Path) -> list[Package]:
    """Returns what pacman has installed in the prefix, which is nothing unless the prefix is MSYS2's."""
    packages = []
    for entry in sorted(prefix.parent.glob("var/lib/pacman/local/*/desc")):
        paths = map(Path, read_pacman_fields(entry.with_name("files")).get("FILES", []))
        files = {path.relative_to(prefix.name) for path in paths if path.is_relative_to(prefix.name)}
        packages.append(Package(read_pacman_fields(entry), files))
    return packages


class Bundle:
    def __init__(self, prefix: Path, folder: Path) -> None:
        """The folder already holds Frameglass as Meson installs it."""
        self.prefix = prefix
        self.folder = folder
        self.taken: set[Path] = set()

    def take(self, pattern: str) -> list[Path]:
        """Copies the prefix's files that match to the same places in the bundle, and returns those."""
        names = [path.relative_to(self.prefix) for path in sorted(self.prefix.glob(pattern)) if path.is_file()]
        for name in names:
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(self.prefix / name, self.folder / name)
        self.taken.update(names)
        return [self.folder / name for name in names]

    def require(self, pattern: str) -> list[Path]:
        if copies := self.take(pattern):
            return copies
        raise BundleError(f"{self.prefix} has no {pattern}")

    def add_libraries(self) -> None:
        """Follows the imports of all that is in the bundle. A DLL that is not in the prefix is Windows's own."""
        available = {path.name.lower(): path.name for path in self.prefix.glob("bin/*.dll")}
        waiting = [path for path in self.folder.rglob("*") if path.suffix in (".exe", ".dll")]
        seen = set()
        while waiting:
            program = waiting.pop()
            for name in list_imports(program):
                if name in available and name not in seen:
                    seen.add(name)
                    waiting += self.require(f"bin/{available[name]}")
                elif name not in available and name.startswith(("lib", "zlib")):
                    raise BundleError(f"{program.name} needs {name}, which is not in {self.prefix / 'bin'}")

    def add_svg_loader(self) -> None:
        """The logo and icons are SVG. GdkPixbuf takes a relative path in its list from the bundle's top."""
        loader = self.require(f"{LOADERS}/*svg.dll")[0]
        cache = self.require(f"{LOADERS}.cache")[0]
        entry = re.search(rf'{re.escape(loader.name)}"\n(.+?\n)\n', cache.read_text(encoding="utf-8") + "\n", re.DOTALL)
        if entry is None:
            raise BundleError(f"{self.prefix / LOADERS}.cache does not list {loader.name}")
        cache.write_bytes(f'"{LOADERS}/{loader.name}"\n{entry[1]}\n'.encode())

    def add_schemas(self) -> None:
        """GTK's file dialog aborts without its schema."""
        folder = self.require("share/glib-2.0/schemas/org.gtk.gtk4.Settings.*.xml")[0].parent
        subprocess.run(["glib-compile-schemas", "--strict", folder], check=True)
        for source in folder.glob("*.xml"):
            source.unlink()

    def add_data(self) -> None:
        for pattern in ["hicolor/index.theme", "Adwaita/index.theme", "Adwaita/**/*-symbolic.svg"]:
            self.require(f"share/icons/{pattern}")
        self.require("share/gtksourceview-5/**/*")
        for language in sorted(self.folder.glob("share/locale/*")):
            for domain in TEXT_DOMAINS:
                self.take(f"share/locale/{language.name}/LC_MESSAGES/{domain}.mo")

    def add_licences(self) -> None:
        """With pacman's database these are the licences of what was taken, and without it all in the prefix."""
        packages = [package for package in list_packages(self.prefix) if package.files & self.taken]
        if not packages:
            self.require("share/licenses/**/*")
            return
        lines = ["Frameglass comes with these packages of MSYS2, unchanged. Their sources are at",
                 "https://repo.msys2.org/mingw/sources/, and their licence texts are in the folders here.", ""]
        for package in packages:
            texts = [copy for name in package.files if name.is_relative_to("share/licenses")
                     for copy in self.take(name.as_posix())]
            if not texts:
                print(f"Warning: {package.get('NAME')} has no licence text, so its licence is only named")
            lines.append("  ".join(map(package.get, ["NAME", "VERSION", "LICENSE", "URL"])))
        (self.folder / "share/licenses").mkdir(exist_ok=True)
        (self.folder / "share/licenses/README.txt").write_bytes("\r\n".join([*lines, ""]).encode())

    def fill(self) -> None:
        for name in HELPERS:
            self.require(f"bin/{name}")
        self.add_svg_loader()
        self.add_libraries()
        self.add_schemas()
        self.add_data()
        self.add_licences()
