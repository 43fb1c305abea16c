"""What the user has set up survives reloads, other runs, failures and live updates."""
import shutil
import subprocess
import time

from driver import DATA, DEMO, cli, main, rows, wait_for

TWO_RUNS = DATA / "frametimes" / "two-runs-bom.json"


def compare_with(app, path):
    app.activate("compare-files")
    app.answer_file_dialog("Open Baseline Runs", path)


def copy_rows(app, n_lines):
    app.key("ctrl+c")
    wait_for(lambda: len(app.clipboard().splitlines()) == n_lines, lambda: f"{n_lines} lines: {app.clipboard()}")


def test_a_reload_keeps_the_table_and_what_is_hidden(desktop):
    dump = shutil.copy(DEMO, desktop.home / "run.gz")
    app = desktop.open(dump, "--hide", "ai")
    app.expect("select-range", "137")
    app.activate("unhide", "'ai'")
    app.activate("hide", "'physics'")
    app.activate("direction", "'bottom-up'")
    app.activate("select-range", "'5'")
    app.key("ctrl+r")
    app.expect("select-range", "137")
    assert app.export("tree.csv") == cli("tree", dump, "--frames", "137", "--inverted", "--hide", "physics",
                                         "--sort", "extra_ms", "--format", "csv")


def test_a_baseline_is_read_like_the_file_and_outlives_a_failure(desktop):
    gig = DATA / "cprh" / "gig.cprh"
    app = desktop.open(gig, "--tick-ns", "50")
    compare_with(app, gig)
    app.expect("page", "compare")
    compare_with(app, DATA / "chrome" / "not-a-trace.json")
    app.find("^Could Not Compare$")
    app.key("Escape")
    app.focus()
    assert app.export("same.csv") == cli("compare", gig, "--to", gig, "--tick-ns", "50", "--format", "csv")


def test_every_run_of_a_baseline_counts(desktop):
    new = DATA / "frametimes" / "old-sensors.json"
    app = desktop.open(new)
    compare_with(app, TWO_RUNS)
    app.find("Runs compared: 2 before, 1 after")
    app.focus()
    assert app.export("change.csv") == cli("compare", TWO_RUNS, "--to", new, "--format", "csv")


def test_one_run_is_compared_with_the_next(desktop):
    app = desktop.open(TWO_RUNS)
    app.key("ctrl+b")
    app.expect("page", "compare-stats")
    app.activate("run", "uint32 2")
    app.expect("run", 2)
    change = next(row for row in rows(app.export("change.csv")) if row["name"] == "mean_ms")
    means = [next(row["value"] for row in rows(cli("stats", TWO_RUNS, "--profile", run, "--format", "csv"))
                  if row["key"] == "mean_ms") for run in (1, 2)]
    assert [change["base"], change["new"]] == means


def test_a_wrong_key_file_is_set_aside(desktop):
    capture = DATA / "redprofiler" / "capture-b"
    (desktop.home / "notes.txt").write_text("no keys here\n")
    app = desktop.open(capture)
    app.activate("ask-columns")
    app.answer_file_dialog("Open Column Key File", desktop.home / "notes.txt")
    app.find("set aside$")
    app.quit()
    desktop.open(capture).find("notes.txt.*set aside$")


def test_the_menu_hides_the_chosen_group(desktop):
    app = desktop.open("--demo", "--frames", "1-600")
    app.activate("focus", "'ai.PathFinder.expandNodes'")
    app.key("alt+4")
    first = rows(cli("groups", DEMO, "--format", "csv"))[0]["name"]
    assert first != "ai"
    app.expect_cell(first, n_rows=1)
    x, y, _, _ = app.box(app.find("^Table$"))
    app.click(x + 60, y + 45)
    app.expect("focus", "")
    app.activate("hide-focused", "'group'")
    app.find(f"^Hidden: {first}$")


def test_a_double_click_zooms_to_the_selection_around_it(desktop):
    desktop.allow_slow_clicks()
    app = desktop.open("--demo", "--frames", "400-500")
    x, y = app.point("^Frame bars$", 0.75)
    left, _ = app.point("^Frame bars$", 0.25)
    app.click(x, y, times=2)
    app.expect("select-range", "400-500")
    app.click(left, y)
    assert 400 < int(wait_for(lambda: app.state("select-range").isdigit() and app.state("select-range"), "a frame")) < 450


def test_rows_are_copied_from_anywhere(desktop):
    app = desktop.open("--demo", "--frames", "137")
    app.expect_cell("world.PngDecoder.inflate", n_rows=1)
    copy_rows(app, len(cli("functions", DEMO, "--frames", "137", "--format", "csv").splitlines()))


def test_a_live_update_undoes_no_click(desktop):
    desktop.allow_slow_clicks()
    app = desktop.open("-", loads=False, stdin=subprocess.PIPE)
    sent = 0

    def send_frames():
        nonlocal sent
        app.process.stdin.write(b"".join(b"game.exe,7,0x1,%d\n" % (90 if i == 49 and sent == 0 else 10)
                                         for i in range(100)))
        app.process.stdin.flush()
        sent += 100
        app.find(f"^Live · .* {sent} frames$")
        time.sleep(1)

    app.process.stdin.write(b"Application,ProcessID,SwapChainAddress,MsBetweenPresents\n")
    send_frames()
    x, y, _, _ = app.box(app.find("^Table$"))
    app.click(x + 60, y + 45)
    app.key("shift+Down", "shift+Down")
    send_frames()
    copy_rows(app, 4)

    app.activate("toggle-hitch-list")
    x, y, width, height = app.box(app.find("^1 hitch, [^·]*: "))
    app.move(x + width / 2, y + height / 2)
    app.xdotool("mousedown", 1)
    send_frames()
    app.xdotool("mouseup", 1)
    app.expect("select-range", "50")


main(globals())
