"""Slow work, long tables, long names and many ranges."""
import json
import subprocess

from driver import APP_ID, COMPLAINT, DEMO, PROGRAMS, main, wait_for


def write_frames(path, n_frames, cause="load"):
    """Frame 76 is a hitch."""
    events = []
    for frame in range(n_frames):
        start = frame * 16_000 + 30_000 * (frame > 75)
        events.append({"name": "Frame", "ts": start, "dur": 15_990 + 30_000 * (frame == 75)})
        if frame == 75:
            events.append({"name": cause, "ts": start + 15_000, "dur": 30_000})
    path.write_text(json.dumps([{**event, "ph": "X", "pid": 1, "tid": 1} for event in events]))
    return path


def test_stale_figures_never_pass_for_current_ones(desktop):
    env = {"FG_TEST_FILE": str(DEMO), "GSETTINGS_SCHEMA_DIR": str(PROGRAMS.parent / "data")}
    program = desktop.spawn(PROGRAMS.parent / "tests" / "ui" / "frameglass-stale", env=env, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    output, complaints = program.communicate()
    assert program.returncode == 0 and output == "done\n" and not COMPLAINT.search(complaints), output + complaints


def test_a_long_name_is_cut_on_screen_and_a_long_table_is_copied_whole(desktop):
    name = "long" * 50_000
    app = desktop.open(write_frames(desktop.home / "long.json", 3000, name))
    app.expect_cell("longlong…")
    assert max(map(len, app.first_cells())) <= 1001
    app.activate("copy-rows")
    wait_for(lambda: name in app.clipboard(), "the whole name")

    app.key("Escape")
    app.activate("page", "'frames'")
    app.click(*app.point("^Table$", 0.1, 0.5))
    app.key("ctrl+a", "ctrl+c")
    wait_for(lambda: len(app.clipboard().splitlines()) == 3001, "every row")


def test_a_tab_that_loaded_unseen_shows_its_hitch(desktop):
    causes = ["read", "parse", "link", "unzip", "compile"]
    app = desktop.open(*(write_frames(desktop.home / f"{name}.json", 200, name) for name in causes))
    app.expect("focus", "compile")
    app.key("ctrl+Page_Up")
    app.expect("focus", "unzip")
    app.expect_cell("unzip")
    app.find("^1 hitch.*: unzip$")


def test_a_range_is_found_among_many(desktop):
    trace = write_frames(desktop.home / "game.json", 200)
    app = desktop.open(trace)
    app.activate("ask-save-range")
    app.focus_dialog()
    app.key("Return")
    store = wait_for(lambda: next(desktop.home.glob(".local/share/frameglass/ranges/*.ini"), None), "the store")
    app.quit()
    with store.open("a") as out:
        out.writelines(f"\n[Range {i}]\nName=Fight {i}\nRange={i}-{i + 1}\n" for i in range(100, 150))

    app = desktop.open(trace)
    app.activate("find-range")
    app.focus_dialog()
    app.find("^Type to find 31 more ranges$")
    app.type("fight 104")
    app.key("Return")
    app.expect("select-range", "104-105")


def test_a_stored_size_out_of_range_gives_the_default(desktop):
    settings = desktop.home / ".config/glib-2.0/settings/keyfile"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(f"[{APP_ID.replace('.', '/')}]\nwindow-width=-5\nwindow-height=700\n")
    desktop.open(loads=False).quit()
    assert "window-width=1280" in settings.read_text() and "window-height=700" in settings.read_text()


main(globals())
