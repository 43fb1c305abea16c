"""Runs whole programs, and takes their time and memory."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    wall_s: float
    cpu_s: float
    peak_mib: float
    output: str


def warm(path: Path) -> None:
    """Brings a file, or a folder's files, into the page cache."""
    for member in path.iterdir() if path.is_dir() else [path]:
        with member.open("rb", buffering=0) as file:
            while file.read(1 << 20):
                pass


def run_once(command: list, limit_s: int = 600, keeps_output: bool = True) -> Cost:
    """Bash counts in milliseconds. GNU time gives the memory, to which a child of Python would add Python's."""
    script = 'TIMEFORMAT="%3R %3U %3S"; time "$@" 2> /dev/null'
    with tempfile.NamedTemporaryFile("r") as memory:
        done = subprocess.run(["timeout", str(limit_s), "time", "-f", "%M", "-o", memory.name,
                               "bash", "-c", script, "bash", *map(str, command)],
                              stdout=subprocess.PIPE if keeps_output else subprocess.DEVNULL, stderr=subprocess.PIPE,
                              text=True, check=False, env={**os.environ, "LC_ALL": "C.UTF-8"})
        if done.returncode == 124:
            raise TimeoutError(f"over {limit_s} s")
        if done.returncode != 0:
            raise RuntimeError(f"{' '.join(map(str, command))} ended with status {done.returncode}")
        wall, user, system = map(float, done.stderr.split())
        return Cost(wall, user + system, int(memory.read()) / 1024, done.stdout or "")


def run_best(command: list, runs: int, limit_s: int = 600, keeps_output: bool = True) -> Cost:
    """The least of each figure. The last argument is the input."""
    costs = []
    for _ in range(runs):
        warm(Path(command[-1]))
        costs.append(run_once(command, limit_s, keeps_output))
    return Cost(*(min(figures) for figures in zip(*costs)))
