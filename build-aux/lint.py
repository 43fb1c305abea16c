"""Runs flake8 and shellcheck on the project's scripts, and mypy --strict on the Python ones outside tests/.

The scripts named in lint-exempt.txt are left out. No git history is needed, so this works on a source archive too.
"""

import os
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
EXEMPT_LIST = ROOT / "build-aux" / "lint-exempt.txt"


def is_source_folder(folder: Path) -> bool:
    is_build_output = folder.parent == ROOT and folder.name.split("-")[0] == "build" and folder.name != "build-aux"
    return not (is_build_output or folder.name == ".git" or (folder / "meson-private").is_dir())


def list_files() -> Iterator[Path]:
    """Yields paths relative to the project's root."""
    for parent, folders, names in os.walk(ROOT):
        folders[:] = [name for name in folders if is_source_folder(Path(parent, name))]
        yield from (Path(parent, name).relative_to(ROOT) for name in names if Path(parent, name).is_file())


def is_script(path: Path, suffixes: tuple[str, ...], interpreter: bytes) -> bool:
    """The interpreter is a regular expression for its name in the first line."""
    with (ROOT / path).open("rb") as file:
        first_line = file.readline(200)
    return path.suffix in suffixes or re.match(rb"#!.*\b" + interpreter + rb"\b", first_line) is not None


def passes(command: list[str], paths: list[Path]) -> bool:
    return not paths or subprocess.run([*command, *paths], cwd=ROOT, check=False).returncode == 0


def main() -> int:
    lines = EXEMPT_LIST.read_text(encoding="utf-8").splitlines()
    exempt = {Path(line) for line in lines if line and not line.startswith("#")}
    files = set(list_files())
    missing = sorted(exempt - files)
    for path in missing:
        print(f"{EXEMPT_LIST.name} names {path}, which does not exist")

    checked = sorted(files - exempt)
    python = [path for path in checked if is_script(path, (".py",), rb"python[\d.]*")]
    shell = [path for path in checked if is_script(path, (".sh", ".bash"), rb"(ba|da|k)?sh")]
    typed = [path for path in python if path.parts[0] != "tests"]
    # Errors inside the exempt modules that a script imports are not reported.
    mypy = ["mypy", "--strict", "--scripts-are-modules", "--follow-imports=silent", "--no-error-summary",
            f"--cache-dir={os.devnull}"]
    results = [passes(["flake8"], python), passes(["shellcheck", "--external-sources"], shell), passes(mypy, typed)]
    print(f"{len(python)} Python and {len(shell)} shell files linted, {len(typed)} type-checked")
    return 0 if all(results) and not missing else 1


if __name__ == "__main__":
    sys.exit(main())
