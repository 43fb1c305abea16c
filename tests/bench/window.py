"""Drags and zooms in the real window, and reads what that cost from the program's trace of itself."""

import ctypes
import json
import statistics
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "ui"))
from driver import Desktop, wait_for

FRAME = "Frameglass frame"
WHOLE_TURNS = ("Start", "Main loop", FRAME)  # these hold GTK's work as well
WHEEL_UP, WHEEL_DOWN = 4, 5
Z_PIXMAP = 2


def now_us() -> float:
    return time.monotonic() * 1e6  # the clock of GLib's monotonic time


def read_slices(path: Path) -> list[dict]:
    """It may still be being written."""
    lines = (line.rstrip(",") for line in path.read_text(encoding="utf-8").splitlines()[1:])
    return [event for event in map(json.loads, (line for line in lines if line.endswith("}"))) if event["ph"] == "X"]


def on_main(slices: list[dict], start_us: float, end_us: float) -> list[dict]:
    return [event for event in slices if event["tid"] == 1 and start_us <= event["ts"] < end_us]


def longest_ms(slices) -> float:
    return max(event["dur"] for event in slices) / 1000


def end_of_first(slices: list[dict], name: str) -> float:
    return min(event["ts"] + event["dur"] for event in slices if event["name"] == name)


def sweep(app, start, end, steps=40) -> None:
    app.move(*start)
    app.xdotool("mousedown", 1)
    for step in range(1, steps + 1):
        # At a steady pace: app.move() would wait for the window to catch up.
        x = start[0] + (end[0] - start[0]) * step / steps
        app.xdotool("mousemove", "--window", app.window, round(x), round(start[1]), "sleep", 0.05)
    app.xdotool("mouseup", 1, "sleep", 0.5)


def zoom(app, point) -> None:
    app.move(*point)
    app.xdotool("keydown", "ctrl", "click", "--repeat", 40, "--delay", 50, WHEEL_UP,
                "click", "--repeat", 50, "--delay", 50, WHEEL_DOWN, "keyup", "ctrl", "sleep", 0.5)


def count_repaints(slices: list[dict], widgets: tuple[str, ...]) -> int:
    drawn = [event for event in slices if event["name"] in widgets]
    assert drawn, f"{widgets} were never drawn"
    return sum(event["name"] == "Paint" and any(0 <= event["ts"] - plot["ts"] < plot["dur"] for plot in drawn)
               for event in slices)


def measure_use(trace: Path) -> dict[str, float]:
    with Desktop("1700x1000") as desktop:
        own_trace = desktop.home / "own.json"
        launched = now_us()
        app = desktop.open(trace, env={"FRAMEGLASS_TRACE": str(own_trace)})
        app.resize(1600, 900)
        wait_for(lambda: any(event["name"] == "Overview" for event in read_slices(own_trace)), "the overview")
        left, right = app.point("^Frame bars$", 0.02), app.point("^Frame bars$", 0.98)
        middle = app.point("^Timeline$", 0.5)
        app.key("Escape")
        app.click(*left)
        time.sleep(1)

        dragged = now_us()
        sweep(app, (left[0] + 20, left[1]), right)
        zoomed = now_us()
        zoom(app, middle)
        zoom(app, ((left[0] + right[0]) / 2, left[1]))
        ended = now_us()
        app.quit()
        slices = read_slices(own_trace)

    used, drag = on_main(slices, dragged, ended), on_main(slices, dragged, zoomed)
    # The button's release shows the selection in the timeline, which is no move of it.
    moving = [event for event in drag if event["ts"] < zoomed - 600_000]
    time_plots = ("FgFrameBars", "FgChart", "FgTimeline")
    assert count_repaints(on_main(slices, zoomed, ended), ("FgTimeline",)) > 10, "nothing zoomed"
    assert sum(event["name"] == "Results" and dragged < event["ts"] < zoomed for event in slices) > 10
    return {
        "first_frame_ms": (end_of_first(slices, FRAME) - launched) / 1000,
        "bars_before_overview_ms": (end_of_first(slices, "Overview") - end_of_first(slices, "FgFrameBars")) / 1000,
        "own_stall_ms": longest_ms(event for event in used if event["name"] not in WHOLE_TURNS),
        "turn_stall_ms": longest_ms(used),
        "repaints": count_repaints(moving, time_plots),
        "drag_frame_ms": statistics.median(event["dur"] for event in moving if event["name"] == FRAME) / 1000,
    }


def measure_cancel(trace: Path) -> float:
    """Returns the milliseconds from the key's press to the end of the first frame after the load was let go."""
    with Desktop() as desktop:
        own_trace = desktop.home / "own.json"
        app = desktop.open(trace, loads=False, env={"FRAMEGLASS_TRACE": str(own_trace)})
        time.sleep(0.3)
        pressed = now_us()
        app.xdotool("key", "--delay", 0, "Escape", "sleep", 5)
        app.quit()
        slices = read_slices(own_trace)
    assert not any(event["name"] == "Show profile" for event in slices), "the load was not cancelled"
    cancelled = end_of_first(slices, "Cancel")
    shown = end_of_first([event for event in slices if event["ts"] >= cancelled], FRAME)
    return (max(shown, end_of_first(slices, "Load")) - pressed) / 1000


class Image(ctypes.Structure):
    """As much of Xlib's XImage as is read here."""
    _fields_ = [("head", ctypes.c_int * 4), ("data", ctypes.c_void_p), ("middle", ctypes.c_int * 5),
                ("bytes_per_line", ctypes.c_int)]


def measure_following(trace: Path) -> float:
    """Returns the median milliseconds from a move of the pointer to new pixels in the table."""
    x11, xtest = ctypes.CDLL("libX11.so.6"), ctypes.CDLL("libXtst.so.6")
    x11.XOpenDisplay.restype = ctypes.c_void_p
    x11.XGetImage.restype = ctypes.POINTER(Image)
    with Desktop() as desktop:
        app = desktop.open(trace)
        app.key("Escape")
        app.activate("sort", "'self_ms'")  # so that the rows being watched change with every step
        display = ctypes.c_void_p(x11.XOpenDisplay(desktop.env["DISPLAY"].encode()))
        left, top, width, _ = app.box(app.find("^Table$"))

        def read_table():
            image = x11.XGetImage(display, ctypes.c_ulong(int(app.window)), left + 20, top + 34, width - 40, 40,
                                  ctypes.c_ulong(-1), Z_PIXMAP)
            pixels = ctypes.string_at(image.contents.data, image.contents.bytes_per_line * 40)
            x11.XDestroyImage(image)
            return pixels

        start, y = app.point("^Frame bars$", 0.02)
        app.drag(start, start + 500, y, release=False)
        delays_ms = []
        for _ in range(30):
            time.sleep(0.3)
            old, moved = read_table(), time.monotonic()
            xtest.XTestFakeRelativeMotionEvent(display, 20, 0, ctypes.c_ulong(0))
            while read_table() == old and time.monotonic() - moved < 1:
                time.sleep(0.002)
            delays_ms.append(1000 * (time.monotonic() - moved))
        app.xdotool("mouseup", 1)
        x11.XCloseDisplay(display)
    return statistics.median(delays_ms)
