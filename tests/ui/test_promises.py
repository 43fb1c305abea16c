"""The window keeps every released action, and opens what an earlier release stored."""
import configparser
import re
import shutil
import sys

from driver import APP_ID, DATA, PROGRAMS, ROOT, WINDOW_PATH, main, wait_for

sys.path.append(str(ROOT / "tests" / "cli"))
from promises import assert_kept

CAPTURE = DATA / "redprofiler" / "capture-a"
CAPTURE_FINGERPRINT = "bc2753f2a6053813"


def plant(sample, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(DATA / "store" / sample, path)


def test_actions_with_their_parameters(desktop):
    desktop.open(loads=False)
    for group, path in ("app", "/org/frameglass/Frameglass"), ("win", WINDOW_PATH):
        listing = desktop.run("gdbus", "call", "--session", "-d", APP_ID, "-o", path, "-m",
                              "org.gtk.Actions.DescribeAll")
        found = re.findall(r"'([\w-]+)': \(\w+, (?:signature )?'(\w*)'", listing)
        assert_kept("actions", group, {f"{name}({parameter})" for name, parameter in found})


def test_stored_settings_and_ranges_open(desktop):
    plant("settings-1.ini", desktop.home / ".config" / "glib-2.0" / "settings" / "keyfile")
    plant("version-1.ini", desktop.home / ".local" / "share" / "frameglass" / "ranges" / f"{CAPTURE_FINGERPRINT}.ini")
    stored = configparser.ConfigParser(interpolation=None)
    stored.read(DATA / "store" / "settings-1.ini")
    for key, value in stored["org/frameglass/Frameglass"].items():
        assert desktop.run("gsettings", "--schemadir", PROGRAMS.parent / "data", "get", APP_ID, key) == value, key

    app = desktop.open(loads=False)
    app.find("^boss fight.dump$")
    assert "1111x777" in app.xdotool("getwindowgeometry", app.window)
    app.activate("open-uri", repr(CAPTURE.as_uri()))
    app.wait_until_loaded()

    def opens_range():
        app.activate("open-range", "'Boss fight'")
        return app.state("select-range") == "120-480"

    wait_for(opens_range, "the stored range")


main(globals())
