"""Makes the portable zip and the installer. build-aux/package-windows runs it."""

import argparse
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

from bundle import Bundle, BundleError

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
MIME_TYPES = ROOT / "data" / "org.frameglass.Frameglass.mime.xml.in"


def read_version() -> str:
    return str(re.findall(r"^  version: '(.*)',", (ROOT / "meson.build").read_text(encoding="utf-8"), re.MULTILINE)[0])


def list_extensions(mime_types: Path) -> tuple[list[str], list[str]]:
    """Returns the extensions that are ours, and those that we share with other kinds of file.

    Windows goes by the last extension alone, so one is ours only if a type claims every name that has it.
    """
    patterns = [glob.attrib["pattern"].lower() for glob in ElementTree.parse(mime_types).iterfind(".//{*}glob")]
    own = {pattern[1:] for pattern in patterns if re.fullmatch(r"\*\.[\w-]+", pattern)}
    named = {Path(pattern).suffix for pattern in patterns if re.search(r"\.[\w-]+$", pattern)}
    return sorted(own), sorted(named - own)


def escape(text: object) -> str:
    return str(text).replace("$", "$$")


def describe_contents(folder: Path) -> str:
    """Returns the macros that setup.nsi needs. Files are named one by one, so that no others are ever removed."""
    def name_installed(path: Path) -> str:
        return '"' + "\\".join(["$INSTDIR", *map(escape, path.relative_to(folder).parts)]) + '"'

    paths = sorted(folder.rglob("*"))
    install = []
    for parent in [folder, *filter(Path.is_dir, paths)]:
        install.append(f"SetOutPath {name_installed(parent)}")
        install += [f'File "{path}"' for path in sorted(parent.iterdir()) if path.is_file()]
    own, shared = list_extensions(MIME_TYPES)
    macros = {
        "InstallFiles": install,
        "RemoveFiles": [f"{'RMDir' if path.is_dir() else 'Delete'} {name_installed(path)}" for path in reversed(paths)],
        "ForOwnExtensions ACTION": [f"!insertmacro ${{ACTION}} {extension}" for extension in own],
        "ForSharedExtensions ACTION": [f"!insertmacro ${{ACTION}} {extension}" for extension in shared],
    }
    lines = [f"!define SIZE_KB {sum(path.stat().st_size for path in paths) // 1024}"]
    for name, body in macros.items():
        lines += [f"!macro {name}", *body, "!macroend"]
    return "\n".join(lines) + "\n"


def make_installer(folder: Path, installer: Path) -> None:
    contents = folder.with_name("contents.nsh")
    contents.write_text(describe_contents(folder), encoding="utf-8-sig")
    defines = {"VERSION": read_version(), "CONTENTS": contents, "OUTPUT": installer,
               "ICON": ROOT / "data" / "icons" / "frameglass.ico"}
    subprocess.run(["makensis", "-V2", "-WX", "-INPUTCHARSET", "UTF8",
                    *(f"-D{name}={value}" for name, value in defines.items()), HERE / "setup.nsi"], check=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefix", type=Path, help="the MinGW prefix that has the libraries")
    parser.add_argument("installed", type=Path, help="where Meson installed Frameglass")
    parser.add_argument("output", type=Path, help="the folder for the packages")
    arguments = parser.parse_args()
    name = f"Frameglass-{read_version()}"
    folder = arguments.output.resolve() / name

    if folder.exists():
        shutil.rmtree(folder)
    shutil.copytree(arguments.installed, folder)
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")
    try:
        Bundle(arguments.prefix.resolve(), folder).fill()
    except BundleError as error:
        sys.exit(str(error))
    print(shutil.make_archive(f"{folder}-windows-x64", "zip", folder.parent, name))
    installer = folder.with_name(f"{name}-windows-x64-setup.exe")
    make_installer(folder, installer)
    print(installer)


if __name__ == "__main__":
    main()
