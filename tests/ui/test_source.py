"""From a hitch to the line that caused it, and a slice's details."""
import json
import os
import shutil

from driver import DEMO, ROOT, main, wait_for

LINE_42 = "finder.findPath(6 * Script.jitter());"


def click(app, name):
    x, y, width, height = app.box(app.find(name))
    app.click(x + min(width / 2, 30), y + height / 2)


def set_editor(desktop, command):
    editor = desktop.home / ".local" / "share" / "applications" / "editor.desktop"
    editor.parent.mkdir(parents=True)
    editor.write_text(f"[Desktop Entry]\nType=Application\nName=Editor\nExec={command}\n")
    (desktop.home / ".config" / "mimeapps.list").write_text("[Default Applications]\ntext/plain=editor.desktop\n")


def expect_line_42(app):
    app.find(r"^ai/Director\.hx:42$")
    assert "Total" in app.description(app.find("^Source code$"))
    app.key("shift+End")
    selected = wait_for(lambda: app.desktop.run("xclip", "-o", "-selection", "primary", check=False), "the line")
    assert selected == LINE_42, selected


def test_three_keys_reach_the_calling_line(desktop):
    app = desktop.open("--demo")
    app.expect("select-range", "137")
    app.key("Escape")
    app.find(r"^ai\.PathFinder\.expandNodes ran long")
    app.key("ctrl+u")
    app.find("^chasePlayer:42$")
    app.key("2")
    expect_line_42(app)


def test_three_clicks_reach_the_calling_line(desktop):
    app = desktop.open("--demo")
    app.find(r"^world/LevelStreamer\.hx:25$")
    app.press(r"^6 hitches.*expandNodes$", lambda: app.state("select-range") == "303")
    click(app, r"^ai/PathFinder\.hx:14$")
    click(app, "^chasePlayer:42$")
    expect_line_42(app)
    app.press("^Copy Location$", lambda: app.clipboard() == "ai/Director.hx:42")


def test_details_name_the_line_that_the_source_opens_at(desktop):
    app = desktop.open("--demo")
    app.expect("select-range", "137")
    app.activate("focus", "'engine.App.mainLoop'")
    app.key("ctrl+i")
    click(app, r"^engine/App\.hx:31")
    app.find("^mainLoop:31$")


def test_the_folder_is_asked_for_once_and_only_an_editor_gets_the_file(desktop):
    folder = desktop.home / "src"
    shutil.copytree(ROOT / "data" / "demo-sources", folder)
    source = folder / "ai" / "PathFinder.hx"
    source.write_text(f"#!/bin/sh\ntouch {desktop.home}/ran\n" + "\n" * 30)
    source.chmod(0o755)
    os.utime(source, (DEMO.stat().st_mtime + 60,) * 2)
    set_editor(desktop, f"cp %f {desktop.home}/edited")

    app = desktop.open(DEMO, "--frames", "303")
    app.key("ctrl+u")
    app.find("^Choose the folder that holds")
    app.activate("choose-source-folder")
    app.answer_file_dialog("Open Source Folder", folder)
    app.find("^This file was changed after the recording")
    app.focus()
    app.press("^Open in Editor$", (desktop.home / "edited").exists)
    assert not (desktop.home / "ran").exists()
    app.quit()

    source.unlink()
    app = desktop.open(DEMO, "--frames", "303")
    app.key("ctrl+u")
    app.find(r"^ai/PathFinder\.hx is not in the chosen source folders")
    app.key("2")
    expect_line_42(app)


def test_a_row_by_line_shows_its_line_and_a_known_editor_goes_there(desktop):
    shutil.copytree(ROOT / "data" / "demo-sources", desktop.home / "my src")
    program = desktop.home / "code"
    program.write_text(f"#!/bin/sh\ncd {desktop.home}\nprintf '%s\\n' \"$@\" > partial && mv partial arguments\n")
    program.chmod(0o755)
    set_editor(desktop, f"{program} %F")

    app = desktop.open(DEMO, "--frames", "303")
    app.activate("choose-source-folder")
    app.answer_file_dialog("Open Source Folder", desktop.home / "my src")
    app.focus()
    app.activate("page", "'lines'")
    click(app, "^Filter rows")
    app.type("chasePlayer")
    wait_for(lambda: "chasePlayer" in "".join(app.first_cells(1)), "the filtered table")
    x, y, _, _ = app.box(app.find("^Table$"))
    app.click(x + 60, y + 36)
    app.key("Return")
    expect_line_42(app)
    app.press("^Open in Editor$", (desktop.home / "arguments").exists)
    assert (desktop.home / "arguments").read_text() == f"--goto\n{desktop.home}/my src/ai/Director.hx:42\n"


def test_the_timeline_filters_its_threads(desktop):
    trace = desktop.home / "trace.json"
    events = []
    for tid, name in enumerate(["Main", "Audio", "Worker 1", "Worker 2"]):
        events.append(dict(name="thread_name", ph="M", pid=1, tid=tid, args=dict(name=name)))
        events.append(dict(name=f"job{tid}", ph="X", pid=1, tid=tid, ts=0, dur=9000))
    trace.write_text(json.dumps(events))
    app = desktop.open(trace)

    def click_first_slice():
        x, y, width, _ = app.box(app.find("^Timeline"))
        app.click(x + width / 2, y + 56)

    click_first_slice()
    app.expect("focus", "job0")
    app.key("t")
    app.type("worker")
    app.find("^Matching: 2 of 4$")
    click_first_slice()
    app.expect("focus", "job2")
    app.key("t", "Escape")
    click_first_slice()
    app.expect("focus", "job0")


def test_details_keep_arguments_as_written(desktop):
    trace = desktop.home / "trace.json"
    arguments = {"id": 2**64 + 1, "path": "<b>" + "x" * 300}
    events = [dict(name="load", ph="X", pid=1, tid=1, ts=0, dur=9000, args=arguments),
              dict(name="parse", ph="X", pid=1, tid=1, ts=0, dur=2000)]
    trace.write_text(json.dumps(events))
    app = desktop.open(trace)
    x, y, width, _ = app.box(app.find("^Timeline"))
    app.click(x + width / 2, y + 56)
    app.key("ctrl+i")
    app.find(r"^id: 18446744073709551617\npath: <b>x{300}$")
    app.find(r"Self: 7(\.0+)?\sms")
    app.press("^parse$", lambda: app.state("focus") == "parse")


main(globals())
