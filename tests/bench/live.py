"""Follows a growing frame-time log in the real window, and takes the CPU time of an update."""

import math
import os
import time
from pathlib import Path

from window import Desktop, read_slices, wait_for

N_UPDATES = 12
ROWS_PER_UPDATE = 36  # a quarter of a second at 144 FPS
QUIET_S = 0.3


def read_cpu_ms(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text(encoding="utf-8").rpartition(")")[2].split()
    user, system = map(int, fields[11:13])
    return 1000 * (user + system) / os.sysconf("SC_CLK_TCK")


def wait_until_idle(pid: int) -> None:
    """Reading a long log can outlast the driver's patience. Watching it takes next to no time."""
    before_ms = -math.inf
    while (now_ms := read_cpu_ms(pid)) - before_ms > 10:
        before_ms = now_ms
        time.sleep(3)


def measure_update(whole: Path) -> float:
    """Returns the mean milliseconds of all threads, GTK's drawing included, as the last rows of the log arrive."""
    head, *rows = whole.read_bytes().removesuffix(b"\n").rsplit(b"\n", (1 + N_UPDATES) * ROWS_PER_UPDATE)
    with Desktop() as desktop:
        log, own_trace = desktop.home / whole.name, desktop.home / "own.json"
        log.write_bytes(head + b"\n")
        app = desktop.open("--follow", log, loads=False, env={"FRAMEGLASS_TRACE": str(own_trace)})
        wait_until_idle(app.process.pid)

        def count_results() -> int:
            return sum(event["name"] == "Results" for event in read_slices(own_trace))

        spent_ms = []
        for first in range(0, len(rows), ROWS_PER_UPDATE):
            app.settle(QUIET_S)
            n_before = count_results()
            with log.open("ab") as file:
                file.write(b"\n".join(rows[first:first + ROWS_PER_UPDATE]) + b"\n")
            wait_for(lambda: count_results() > n_before, "the update")
            app.settle(QUIET_S)
            spent_ms.append(read_cpu_ms(app.process.pid))
    return (spent_ms[-1] - spent_ms[0]) / N_UPDATES
