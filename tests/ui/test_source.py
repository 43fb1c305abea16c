"""From a hitch to the line that caused it, and a slice's details."""
import json
import os
import shutil

from driver import DEMO, ROOT, main, wait_for

LINE_42 = "finder.findPath(6 * Script.jitter());"


def click(app, name):
    x, y, width, height = app.box(app.find(name))
    app.click(x + width / 2, y + height / 2)


def expect_line_42(app):
    app.find(r"^ai/Director\.hx:42$")
    assert "Total" in app.description(app.find("^Source code$"))
    app.key("shift+End")
    selected = wait_for(lambda: app.desktop.run("xclip", "-o", "-selection", "primary", check=False), "the line")
    assert selected == LINE_42, selected


def test_two_keys_reach_the_calling_line(desktop):
    app = desktop.open("--demo")
    app.expect("select-range", "303")
    app.key("ctrl+u")
    app.find(r"^ai/PathFinder\.hx:14$")
    app.key("2")
    expect_line_42(app)


def test_two_clicks_reach_the_calling_line(desktop):
    app = desktop.open("--demo")
    app.expect("select-range", "303")
    click(app, "^Source$")
    click(app, "^chasePlayer:42$")
    expect_line_42(app)
    app.press("^Copy Location$", lambda: app.clipboard() == "ai/Director.hx:42")


def test_the_folder_is_asked_for_once_and_only_an_editor_gets_the_file(desktop):
    folder = desktop.home / "src"
    shutil.copytree(ROOT / "data" / "demo-sources", folder)
    source = folder / "ai" / "PathFinder.hx"
    source.write_text(f"#!/bin/sh\ntouch {desktop.home}/ran\n" + "\n" * 30)
    source.chmod(0o755)
    os.utime(source, (DEMO.stat().st_mtime + 60,) * 2)
    editor = desktop.home / ".local" / "share" / "applications" / "editor.desktop"
    editor.parent.mkdir(parents=True)
    editor.write_text(f"[Desktop Entry]\nType=Application\nName=Editor\nExec=cp %f {desktop.home}/edited\n")
    (desktop.home / ".config" / "mimeapps.list").write_text("[Default Applications]\ntext/plain=editor.desktop\n")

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


def test_details_keep_arguments_as_written(desktop):
    trace = desktop.home / "trace.json"
    events = [dict(name="load", ph="X", pid=1, tid=1, ts=0, dur=9000, args={"id": 2**64 + 1, "path": "<b>" + "x" * 300}),
              dict(name="parse", ph="X", pid=1, tid=1, ts=0, dur=2000)]
    trace.write_text(json.dumps(events))
    app = desktop.open(trace)
    x, y, width, _ = app.box(app.find("^Timeline"))
    app.click(x + width / 2, y + 48)
    app.key("ctrl+i")
    app.find(r"^id: 18446744073709551617\npath: <b>x{300}$")
    app.find(r"Self: 7(\.0+)?\sms")
    app.press("^parse$", lambda: app.state("focus") == "parse")


main(globals())
