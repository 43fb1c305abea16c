"""The ways a profile gets into the window, and out again."""
import json
import shutil
import subprocess

from driver import DATA, DEMO, PROGRAMS, main, wait_for


def test_a_load_shows_its_progress_and_can_be_cancelled(desktop):
    app = desktop.open("-", loads=False, stdin=subprocess.PIPE)
    app.process.stdin.write(b'[{"name": "a", "ph": "X", "ts": 0, "dur": 1},')
    app.process.stdin.flush()
    desktop.find_window("^standard input – Frameglass$")
    app.press("^_?Cancel$", lambda: app.xdotool("getwindowname", app.window) == "Frameglass")


def test_a_relative_name_with_a_colon_is_no_uri(desktop):
    shutil.copy(DEMO, desktop.home / "run-2026-01-01T12:30:00.dump.gz")
    app = desktop.open("run-2026-01-01T12:30:00.dump.gz", "--frames", "2-3")
    app.expect("select-range", "2-3")


def test_an_options_file_may_have_a_colon_in_its_name(desktop):
    """The second start hands its files to the first, which runs in another folder."""
    (desktop.home / "mods").mkdir()
    (desktop.home / "mods" / "keys:own.ini").write_text("")
    app = desktop.open(loads=False)
    desktop.run("env", "-C", "mods", PROGRAMS / "frameglass", DATA / "redprofiler" / "capture-a",
                "--columns", "keys:own.ini")
    app.wait_until_loaded()
    app.key("ctrl+shift+c")
    wait_for(lambda: "frameglass-cli " in app.clipboard(), "the summary")
    assert "mods/keys:own.ini" in app.clipboard(), app.clipboard()


def test_a_uri_opens(desktop):
    trace = desktop.home / "run 12:30.json"
    trace.write_text(json.dumps([{"name": "Frame", "ph": "X", "ts": ts, "dur": 5} for ts in (0, 10, 20)]))
    app = desktop.open(trace.as_uri(), "--frames", "2")
    app.expect("select-range", "2")


def test_the_shortcuts_window_opens(desktop):
    app = desktop.open(loads=False)
    app.key("ctrl+question")
    app.focus_dialog()
    app.key("Escape")


def test_a_tab_survives_being_dragged_off_and_back(desktop):
    app = desktop.open(DEMO, DATA / "cprh" / "short.cprh")
    app.find("^Cantabile")
    app.move(900, 70)
    app.xdotool("mousedown", 1)
    for y in (80, 140, 260, 400, 260, 140, 70, 70):
        app.move(900, y)
        app.xdotool("sleep", 0.2)
    app.xdotool("mouseup", 1)
    app.settle()
    app.activate("select-range", "'2'")
    app.expect("select-range", "2")


def test_centuries_between_frames_overflow_nothing(desktop):
    trace = desktop.home / "far.json"
    trace.write_text(json.dumps([{"name": "Frame", "ph": "X", "ts": ts, "dur": 5, "pid": 1}
                                 for ts in (-3.9e15, 0, 10, 20, 3.9e15)]))
    app = desktop.open(trace, "--frames", "1-5")
    app.key("w", "d", "f", "0", "End")
    app.expect("select-range", "5")


main(globals())
