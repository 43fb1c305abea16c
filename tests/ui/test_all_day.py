"""Search, focus, other ways of looking, zoom, tabs, keeping and sharing, and the keyboard alone."""
import json
import re

from driver import DATA, DEMO, cli, main, rows, wait_for

ENGINE = DATA / "chrome" / "uftrace-engine.json.gz"
INFLATE = "world.PngDecoder.inflate"


def open_demo(desktop):
    app = desktop.open(DEMO)
    app.expect("select-range", "137")
    return app


def click_on(app, name, **options):
    x, y, width, height = app.box(app.find(name))
    app.click(x + width / 2, y + height / 2, **options)


def frame_under(app, share):
    """Which frame a click on the bars selects: this tells how they are zoomed."""
    app.activate("select-range", "''")
    app.click(*app.point("^Frame bars$", share))
    return int(wait_for(lambda: app.state("select-range"), "a frame"))


def test_search_gives_a_share_and_steps_through_matches(desktop):
    app = open_demo(desktop)
    app.key("ctrl+f")
    app.type("pngdecoder")
    app.find(r"^3 functions, 53\.\d% of the selection$")
    app.key("Return")
    app.expect("focus", "world.PngDecoder.decode")
    assert app.description(app.find("^Timeline$")).startswith("world.PngDecoder.decode")
    click_on(app, "^Regular Expression$")
    app.key("ctrl+f")
    app.type("(inflate|unfilter)$")
    app.find("^2 functions")
    app.type("(")
    app.find("^Not a valid regular expression$")
    app.key("Escape")
    app.expect("select-range", "137")


def test_choosing_a_row_focuses_it_and_paints_the_bars(desktop):
    app = open_demo(desktop)
    app.expect_cell(INFLATE, n_rows=2)
    x, y, width, height = app.box(app.find("^Frame bars$"))

    def bars():
        app.screenshot(desktop.home / "shot.png")
        return desktop.run("convert", "shot.png", "-crop", f"{width}x{height}+{x}+{y}", "-format", "%c", "histogram:info:")

    app.activate("focus", "''")
    wait_for(lambda: "#D0B0FF" not in bars(), "the cause's share to leave the bars")
    left, top, _, _ = app.box(app.find("^Table$"))
    app.click(left + 100, top + 65)
    app.expect("focus", INFLATE)
    wait_for(lambda: "#D0B0FF" in bars(), "the function's share on the bars")
    app.key("ctrl+c")
    header, row = wait_for(app.clipboard, "the clipboard").split("\n")
    assert dict(zip(header.split("\t"), row.split("\t")))["self_samples"] == "135"


def test_bottom_up_and_callers_match_the_command_line(desktop):
    app = open_demo(desktop)
    app.key("ctrl+2")
    app.expect_cell(INFLATE, n_rows=1)
    assert app.export("up.csv") == cli("tree", DEMO, "--frames", "137", "--inverted", "--sort", "extra_ms", "--format", "csv")
    app.activate("focus", f"'{INFLATE}'")
    app.key("ctrl+3")
    app.expect_cell("world.PngDecoder.decode")
    assert app.export("callers.csv") == cli("tree", DEMO, "--frames", "137", "--callers", INFLATE, "--sort", "total_extra_ms", "--format", "csv")


def test_the_context_menu_hides_a_function(desktop):
    app = open_demo(desktop)
    app.expect_cell(INFLATE, n_rows=2)
    left, top, _, _ = app.box(app.find("^Table$"))
    app.click(left + 100, top + 65, button=3)
    app.expect("focus", INFLATE)
    app.settle()
    app.key("h")
    app.find(f"^Hidden: {INFLATE}$")
    app.expect_cell("unfilter", n_rows=2)


def test_the_histogram_of_calls_jumps_to_the_slowest(desktop):
    app = desktop.open(ENGINE, "--frames", "1-100")
    app.activate("focus", "'Frame'")
    app.key("ctrl+5")
    app.expect("page", "calls")
    app.expect_cell("57.0", n_rows=1)
    click_on(app, "^Histogram and percentiles$")
    timeline = app.find("^Timeline$")
    wait_for(lambda: app.description(timeline).startswith("Frame\nLength: 57.0 ms"), lambda: app.description(timeline))


def test_wheel_and_keys_zoom_about_the_pointer(desktop):
    app = open_demo(desktop)
    left, middle = frame_under(app, 0.1), frame_under(app, 0.7)
    app.click(*app.point("^Frame bars$", 0.7), button=4, times=6)
    assert abs(frame_under(app, 0.7) - middle) <= 2
    zoomed = frame_under(app, 0.1)
    assert zoomed > left + 200
    app.key("d")
    assert frame_under(app, 0.1) > zoomed + 10
    app.key("0")
    assert frame_under(app, 0.1) == left


def test_details_with_many_arguments_fit_the_window(desktop):
    trace = desktop.home / "trace.json"
    arguments = {f"key{i}": i for i in range(200)}
    trace.write_text(json.dumps([dict(name="load", ph="X", pid=1, tid=1, ts=0, dur=9000, args=arguments)]))
    app = desktop.open(trace)
    x, y, width, _ = app.box(app.find("^Timeline"))
    app.click(x + width / 2, y + 56)
    geometry = app.xdotool("getwindowgeometry", app.window)
    app.key("ctrl+i")
    app.find("key199: 199")
    assert app.xdotool("getwindowgeometry", app.window) == geometry


def test_each_tab_keeps_its_own_selection(desktop):
    app = open_demo(desktop)
    desktop.run(app.process.args[0], ENGINE, "--frames", "3-5")
    app.expect("select-range", "3-5")
    app.focus()
    app.key("ctrl+Tab")
    app.expect("select-range", "137")
    app.key("ctrl+w")
    app.expect("select-range", "3-5")


def test_named_ranges_recent_files_and_size_are_there_again(desktop):
    app = desktop.open(DEMO, "--frames", "301-306")
    app.resize(1000, 700)
    app.key("ctrl+d")
    app.focus_dialog()
    app.type("guards")
    app.key("Return")
    wait_for(lambda: list(desktop.home.glob(".local/share/frameglass/ranges/*.ini")), "the stored range")
    app.quit()

    app = desktop.open(loads=False)
    assert "Geometry: 1000x700" in app.xdotool("getwindowgeometry", app.window)
    click_on(app, r"^demo\.dump\.gz$")
    app.wait_until_loaded()
    app.expect("select-range", "137")
    wait_for(lambda: app.activate("open-range", "'guards'") or app.state("select-range") == "301-306", "the range")


def test_from_opening_to_export_by_keyboard_alone(desktop):
    app = desktop.open(loads=False)
    app.key("ctrl+o")
    app.answer_file_dialog("Open Profile", DEMO)
    app.wait_until_loaded()
    app.expect("select-range", "137")
    app.focus()
    app.key("period", *["shift+Right"] * 5)
    app.expect("select-range", "301-306")
    bars = app.find("^Frame bars$")
    assert (app.role(bars), app.description(bars)) == ("image", "Frames 301–306")
    assert app.export("keys.csv") == cli("functions", DEMO, "--frames", "301-306", "--sort", "extra_ms", "--format", "csv")
    app.key("ctrl+l")
    app.type("2s-3s")
    app.key("Return")
    app.expect("select-range", "2000ms-3000ms")
    app.key("ctrl+shift+c")
    summary = wait_for(app.clipboard, "the clipboard")
    assert "loadLevel" in summary and summary.endswith("demo.dump.gz --time 2000ms-3000ms"), summary


def test_slow_frames_export_as_a_trace_and_a_picture(desktop):
    app = open_demo(desktop)
    app.activate("select-over", "30.0")
    app.expect("select-range", "137,301-306,488")
    for kind, title, name in (("trace", "Export Selection", "slow.json"), ("flame", "Export as SVG, PNG or PDF", "slow.pdf")):
        app.activate("export", f"'{kind}'")
        app.answer_file_dialog(title, desktop.home / name)
        wait_for((desktop.home / name).exists, name)

    def times(*arguments):
        return {row["name"]: (row["self_ms"], row["total_ms"]) for row in rows(cli("functions", *arguments, "--format", "csv"))}

    assert times(desktop.home / "slow.json") == times(DEMO, "--frames", "137,301-306,488")
    assert (desktop.home / "slow.pdf").read_bytes().startswith(b"%PDF")


def test_threads_leave_the_aggregate_and_hide_among_500(desktop):
    trace = desktop.home / "threads.json"
    trace.write_text(json.dumps([{"name": f"job{tid}", "ph": "X", "ts": 0, "dur": 9000 - tid, "pid": 1, "tid": tid, "args": {"n": tid}}
                                 for tid in range(1, 501)]))
    app = desktop.open(trace)
    app.expect_cell("job1", n_rows=1)
    timeline = app.find("^Timeline$")
    x, y, _, _ = app.box(timeline)
    app.click(x + 300, y + 18)
    app.key("Down", "space")
    app.expect_cell("job2", n_rows=1)
    app.key("h", "Down", "Down")
    wait_for(lambda: re.fullmatch(r"job2\n.*\nn: 2", app.description(timeline), re.S), lambda: app.description(timeline))


main(globals())
