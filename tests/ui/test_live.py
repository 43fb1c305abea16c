"""Pipes, growing files, files written again, and xperf's marks."""
import subprocess

from driver import DATA, cli, main, rows, wait_for

HEADER = b"Application,ProcessID,SwapChainAddress,TimeInSeconds,MsBetweenPresents,Dropped\n"
XPERF = DATA / "xperf" / "synthetic"


def presents(first, count):
    return b"".join(b"game.exe,7,0x1,%.2f,10.0,0\n" % (0.01 * frame) for frame in range(first, first + count))


def test_a_pipe_grows_the_tables_and_a_selection_holds_still(desktop):
    app = desktop.open("-", loads=False, stdin=subprocess.PIPE)

    def send(data):
        app.process.stdin.write(data)
        app.process.stdin.flush()

    send(HEADER + presents(1, 100))
    app.wait_until_loaded()
    app.expect_cell("100", n_rows=1)
    send(presents(101, 100))
    app.expect_cell("200", n_rows=1)

    x, y = app.point("^Frame bars$", 0.25)
    app.drag(x, app.point("^Frame bars$", 0.5)[0], y)
    before = app.export("before.csv")
    selected = app.state("select-range")
    send(presents(201, 300))
    app.find("^Live · .* 500 frames$")
    app.find("^Paused, 300 new$")
    assert app.state("select-range") == selected != ""
    assert app.export("after.csv") == before
    app.click(x, y)
    assert abs(int(wait_for(lambda: app.state("select-range").isdigit() and app.state("select-range"), "a frame")) - 50) < 4

    app.press("^Follow$", lambda: app.state("select-range") == "")
    app.find("^Live$")

    app.process.stdin.close()
    app.find("^The input has ended$")
    assert not any("this is what was read" in name for name, _ in app.walk())


def test_a_followed_log_that_is_cut_stays_on_screen(desktop):
    log = desktop.home / "run.txt"
    whole = (DATA / "core-profiler" / "online-mixed.txt").read_bytes()
    log.write_bytes(whole[:len(whole) // 2])
    app = desktop.open("--follow", log)
    with log.open("ab") as file:
        file.write(whole[len(whole) // 2:])
    app.expect_cell("1.50 s")
    log.write_bytes(b"")
    app.find("^The input has ended; this is what was read")
    app.expect_cell("1.50 s")


def test_two_clicked_marks_select_the_window_between(desktop):
    marks = {row["name"]: float(row["time_ms"]) for row in rows(cli("markers", XPERF, "--format", "csv"))}
    info = {row["key"]: row["value"] for row in rows(cli("info", XPERF, "--format", "csv"))}
    app = desktop.open(XPERF)
    app.key("alt+3")
    for name in ("WINDOW_START", "WINDOW_END"):
        app.click(*app.point("^Marker strip$", marks[name] / float(info["duration_ms"])))
    app.expect_cell("300", n_rows=3)
    assert app.export("window.csv") == cli("stats", XPERF, "--between", "WINDOW_START", "WINDOW_END", "--format", "csv")


main(globals())
