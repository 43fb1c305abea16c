"""The real window on awkward shapes and in awkward use. The figures are from the program's trace of itself."""

import re
import shutil
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from window import FRAME, Desktop, end_of_first, now_us, on_main, read_slices, wait_for

# Importing window has put the driver on the path.
import driver

driver.PATIENCE_S = 300  # the largest shapes take long on a busy machine

N_TABS = 50
N_RANGES = 2000
PAGES = ["tree", "frames", "hitches", "stats", "tracks", "markers", "functions"]


class TracedWindow:
    def __init__(self, desktop: Desktop, *files: Path):
        self.trace = desktop.home / f"own-{len(desktop.apps)}.json"
        self.launched_us = now_us()
        self.app = desktop.open(*files, loads=bool(files), env={"FRAMEGLASS_TRACE": str(self.trace)})
        self.app.settle(0.3)
        self.stalls_ms: dict[str, float] = {}

    def slices(self, since_us: float = 0) -> list[dict]:
        self.app.settle(0.3)
        return [event for event in read_slices(self.trace) if event["ts"] >= since_us]

    @contextmanager
    def watching(self, name: str) -> Iterator[None]:
        """Notes the most CPU time that one turn of the main loop takes."""
        start_us = now_us()
        yield
        self.stalls_ms[name] = max(event["tdur"] for event in on_main(self.slices(), start_us, now_us())) / 1000
        print(f"{name}: {self.stalls_ms[name]:.0f} ms", file=sys.stderr)

    def show_each_table(self) -> None:
        for page in PAGES:
            with self.watching(page):
                self.app.activate("page", f"'{page}'")

    def get_peak_mib(self) -> float:
        status = Path(f"/proc/{self.app.process.pid}/status").read_text(encoding="utf-8")
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


@contextmanager
def traced_window(*files: Path) -> Iterator[TracedWindow]:
    with Desktop() as desktop:
        yield TracedWindow(desktop, *files)


def measure_launch(trace: Path) -> tuple[float, float]:
    """Returns the seconds from the empty window's first frame to the first with the cause, and those of the load."""
    with Desktop() as desktop:
        starts_us = []
        for _ in range(2):  # the first fills the caches of fonts and icons
            empty = TracedWindow(desktop)
            starts_us.append(end_of_first(empty.slices(), FRAME) - empty.launched_us)
            empty.app.quit()
        window = TracedWindow(desktop, trace)
        assert window.app.state("select-range"), f"no hitch of {trace.name} was selected"
        slices = window.slices()
    computed_us = max(event["ts"] + event["dur"] for event in slices if event["name"] == "Results")
    shown_us = min(event["ts"] for event in slices if event["name"] == "Update views" and event["ts"] >= computed_us)
    drawn_us = end_of_first([event for event in slices if event["ts"] >= shown_us], FRAME)
    load_us = next(event["dur"] for event in slices if event["name"] == "Load")
    return (drawn_us - window.launched_us - min(starts_us)) / 1e6, load_us / 1e6


def drag_over_100_frames(window: TracedWindow) -> float:
    """Returns the median milliseconds that the worker and the main thread take for a step."""
    steps_ms = []
    for last in range(110, 120):
        start_us = now_us()
        window.app.activate("select-range", f"'{last - 99}-{last}'")
        steps_ms.append(sum(event["tdur"] for event in window.slices(start_us)
                            if event["name"] in ("Results", "Main loop")) / 1000)
    return statistics.median(steps_ms)


def measure_drag(trace: Path) -> float:
    with traced_window(trace) as window:
        return drag_over_100_frames(window)


def measure_paths(trace: Path) -> tuple[float, float, dict[str, float]]:
    """Returns a drag's step in ms, the peak memory in MiB, and the stall on each change of table."""
    with traced_window(trace) as window:
        drag_ms = drag_over_100_frames(window)
        window.app.key("Escape", "ctrl+f")
        window.app.type("fn12")
        window.app.activate("direction", "'bottom-up'")
        window.app.settle(0.3)
        peak_mib = window.get_peak_mib()
        print(f"Drag: {drag_ms:.1f} ms; peak: {peak_mib:.0f} MiB", file=sys.stderr)
        window.app.activate("direction", "'top-down'")
        window.show_each_table()
        return drag_ms, peak_mib, window.stalls_ms


def measure_tables(trace: Path) -> dict[str, float]:
    with traced_window(trace) as window:
        window.app.key("Escape")
        window.show_each_table()
        return window.stalls_ms


def measure_copy(trace: Path, n_frames: int) -> float:
    with traced_window(trace) as window:
        window.app.key("Escape")
        window.app.activate("page", "'frames'")
        window.app.click(*window.app.point("^Table$", 0.1))
        with window.watching("copy"):
            window.app.key("ctrl+a", "ctrl+c")
            n_rows = len(window.app.clipboard().splitlines()) - 1
        assert n_rows == n_frames, f"{n_rows} rows were copied"
        return window.stalls_ms["copy"]


def measure_tabs(trace: Path) -> float:
    """The tabs are opened together, and each is seen as the one before it closes."""
    with traced_window(trace) as window:
        desktop = window.app.desktop
        uris = [Path(shutil.copy(trace, desktop.home / f"{i}.json")).as_uri() for i in range(N_TABS)]
        with window.watching("opening tabs"):
            desktop.session_bus.call("org.frameglass.Frameglass", "/org/frameglass/Frameglass",
                                     "org.freedesktop.Application.Open", f"({uris}, @a{{sv}} {{}})")
            wait_for(lambda: sum(event["name"] == "Show profile" for event in window.slices()) > N_TABS, "the tabs")
        with window.watching("closing tabs"):
            for _ in range(N_TABS):
                window.app.activate("close-tab")
        return max(window.stalls_ms.values())


def measure_long_name(trace: Path) -> float:
    with traced_window(trace) as window:
        with window.watching("long name"):
            window.app.activate("reload")
            window.app.key("ctrl+i")
            window.app.move(*window.app.point("^Timeline$", 0.7, 0.2))
            window.app.activate("direction", "'callers'")
            window.app.activate("page", "'hitches'")
        return window.stalls_ms["long name"]


def measure_ranges(trace: Path) -> float:
    with traced_window(trace) as first:
        desktop = first.app.desktop
        first.app.activate("ask-save-range")
        first.app.focus_dialog()
        first.app.key("Return")
        store = wait_for(lambda: next(desktop.home.glob(".local/share/frameglass/ranges/*.ini"), None), "the store")
        first.app.quit()
        with store.open("a", encoding="utf-8") as out:
            out.writelines(f"\n[Range {i}]\nName=Fight {i}\nRange=1-{i % 100 + 2}\n" for i in range(2, N_RANGES + 1))

        window = TracedWindow(desktop, trace)
        left, top, width, height = window.app.box(window.app.find("^Ranges$"))
        with window.watching("menu of ranges"):
            window.app.click(left + width / 2, top + height / 2)
            window.app.key("Escape")
        with window.watching("finding a range"):
            window.app.activate("find-range")
            window.app.focus_dialog()
            window.app.type("fight 150")
            window.app.key("Return")
        assert window.app.state("select-range") == "1-11"
        return max(window.stalls_ms.values())
