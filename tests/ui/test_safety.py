"""In the window too, text from a profile stays text, and an export loses nothing."""
import os
import re
import resource
import shutil
import signal
import sys

from driver import DATA, DEMO, ROOT, main, wait_for

sys.path.append(str(ROOT / "tests" / "cli"))
from odd_names import STEERING, WORST, WORST_SHOWN, write_odd_trace

SMALL = DATA / "hashlink" / "one-slow-frame.dump"


def copy(app, action, start):
    app.activate(action)
    text = wait_for(lambda: (text := app.clipboard()).startswith(start) and text, "the clipboard")
    assert not STEERING.search(text.replace("\t", "")), ascii(text)
    return text


def test_odd_names_are_shown_and_copied_as_text(desktop):
    path = write_odd_trace(desktop.home / WORST)
    app = desktop.open(path)
    app.expect("select-range", "21")
    app.expect_cell(WORST_SHOWN)
    app.find(re.escape(f"{WORST_SHOWN} ran long."))
    assert app.xdotool("getwindowname", app.window).startswith(WORST_SHOWN)

    row = copy(app, "copy-rows", "name\t").split("\n")[1].split("\t")
    assert row[0] == row[3] == f"\"'{WORST_SHOWN}\"", row
    assert f"\nframeglass-cli functions '{WORST_SHOWN}' --frames 21" in copy(app, "copy-summary", WORST_SHOWN)

    # A toast and an error page take markup, and GTK warns of an unclosed <b>.
    app.activate("frame-by", ascii(WORST + "?").replace(r"\x", r"\u00"))
    app.activate("open-uri", repr(path.as_uri() + "-missing"))
    app.find(re.escape(f"{WORST_SHOWN}-missing: There is no such file"))


def test_an_empty_table_names_its_function_as_text(desktop):
    app = desktop.open(write_odd_trace(desktop.home / "odd"), "--calls", WORST, "--time", "0-1")
    app.activate("page", "'calls'")
    app.find(re.escape(f"No call of {WORST_SHOWN} starts"))


def export_in_vain(app, target, kind="csv"):
    before = target.read_bytes()
    app.activate("export", repr(kind))
    chooser = app.submit_path("Export Selection", target)
    question = app.focus_dialog(chooser)  # whether to replace the file
    app.key("Return")
    app.focus_dialog(chooser, question)  # the failure
    assert target.read_bytes() == before
    app.key("Escape")
    app.focus()


def test_an_export_replaces_nothing_that_is_open(desktop):
    piped, baseline = (shutil.copy(SMALL, desktop.home / name) for name in ("piped", "baseline"))
    capture = shutil.copytree(DATA / "redprofiler" / "capture-b", desktop.home / "capture")
    os.link(capture / "mods.csv", desktop.home / "linked.csv")
    with open(piped, "rb") as standard_input:
        app = desktop.open("-", capture, DEMO, stdin=standard_input)
    app.activate("compare-files")
    app.answer_file_dialog("Open Baseline Runs", baseline)
    app.expect("page", "compare")
    for target in piped, desktop.home / "linked.csv", baseline:
        export_in_vain(app, target)


def test_a_full_disk_leaves_the_old_file(desktop):
    old = desktop.home / "old.json"
    old.write_text("old")
    app = desktop.open(DEMO, "--frames", "1-600", preexec_fn=lambda: signal.signal(signal.SIGXFSZ, signal.SIG_IGN))
    resource.prlimit(app.process.pid, resource.RLIMIT_FSIZE, (100_000, 100_000))
    export_in_vain(app, old, "trace")
    assert list(desktop.home.glob("old*")) == [old]


main(globals())
