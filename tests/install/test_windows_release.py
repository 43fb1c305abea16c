"""What the Windows installer is told to register, install and remove. Building it needs real DLLs, so no test does."""
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / "tests" / "support"), str(ROOT / "build-aux" / "windows")]
import bundle  # noqa: E402
import release  # noqa: E402
import tap  # noqa: E402


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def test_everyday_extensions_are_never_claimed(_):
    own, shared = release.list_extensions(release.MIME_TYPES)
    assert {".cprh", ".cpuprofile", ".folded", ".tracy"} <= set(own), own
    assert {".csv", ".dump", ".gz", ".json"} <= set(shared) - set(own), shared


def test_files_are_removed_by_name_before_their_folders(folder):
    write(Path(folder, "bin", "a$b.dll"))
    removal = release.describe_contents(Path(folder)).split("!macro RemoveFiles\n")[1].split("\n!macroend")[0]
    assert removal.splitlines() == ['Delete "$INSTDIR\\bin\\a$$b.dll"', 'RMDir "$INSTDIR\\bin"'], removal


def test_only_the_bundled_packages_bring_their_licences(folder):
    prefix, target = Path(folder, "ucrt64"), Path(folder, "bundle")
    for name in ("used", "unused"):
        files = [f"bin/lib{name}.dll", f"share/licenses/{name}/COPYING"]
        entry = Path(folder, "var/lib/pacman/local", f"{name}-1.0-1")
        write(entry / "desc", f"%NAME%\n{name}\n\n%VERSION%\n1.0-1\n\n%LICENSE%\nspdx:MIT\n\n")
        write(entry / "files", "%FILES%\nucrt64/\nucrt64/bin/\n" + "".join(f"ucrt64/{file}\n" for file in files) + "\n")
        for file in files:
            write(prefix / file)
    contents = bundle.Bundle(prefix, target)
    contents.require("bin/libused.dll")
    contents.add_licences()
    assert [path.parent.name for path in target.rglob("COPYING")] == ["used"]
    assert "\nused  1.0-1  spdx:MIT" in (target / "share/licenses/README.txt").read_text(encoding="utf-8")


tap.main(globals(), tempfile.TemporaryDirectory)
