"""A musician's and a modder's job, and one selection from every view."""
import itertools

from driver import DATA, DEMO, cli, main, rows, wait_for

GIG = DATA / "cprh" / "gig.cprh"
GIG_SECONDS = 314
CAPTURE = DATA / "redprofiler" / "capture-a"
CHART = "^CPU and memory chart$"


def drag(app, widget, start, end, down=0.5):
    app.key("Escape")
    app.expect("select-range", "")
    x0, y = app.point(widget, start, down)
    app.drag(x0, app.point(widget, end)[0], y)
    return wait_for(lambda: app.state("select-range"), "a selection")


def double_click_first_row(app):
    """The table's children are its header and its rows."""
    header = next(node for _, node in itertools.islice(app.walk(app.find("^Table$")), 1, None))
    x, y, _, height = app.box(header)
    app.click(x + 150, y + height + 10, times=2)


def test_dragging_over_overloads_finds_the_plugin_by_its_worst_time(desktop):
    app = desktop.open(GIG)
    first, last = map(int, drag(app, "^Frame bars$", 129 / GIG_SECONDS, 143 / GIG_SECONDS).split("-"))
    assert first <= 132 and 139 <= last < 150
    app.activate("page", "'plugins'")
    app.expect_cell("Cathedral Convolver")
    over = [row for row in rows(app.export("gig.csv")) if float(row["max_load_pct"] or 0) > 100]
    assert [row["name"] for row in over] == ["Cathedral Convolver"]


def test_a_click_on_a_song_selects_all_of_it(desktop):
    app = desktop.open(GIG)
    app.click(*app.point("^Marker strip$", 0.05, down=0.25))
    app.expect("select-range", "1-80")
    app.click(*app.point("^Marker strip$", 0.05, down=0.75))
    app.expect("select-range", "1-30")
    app.key("Right")
    app.expect("select-range", "31")


def test_the_tick_can_be_overruled_and_is_remembered(desktop):
    short = DATA / "cprh" / "short.cprh"
    app = desktop.open(short, "--frames", "1-3")
    app.activate("ask-tick")
    app.focus_dialog()
    app.type("200")
    app.key("Return")
    app.find("peak load 240%")
    app.quit()
    desktop.open(short).find("peak load 240%")


def test_the_costliest_mod_and_its_worst_function_show(desktop):
    desktop.allow_slow_clicks()
    app = desktop.open(CAPTURE)
    app.expect_cell("NeonCompass", 1)
    app.expect_cell("Vanilla", 2)
    double_click_first_row(app)
    app.expect_cell("NeonCompass/Markers.reds", 2)
    app.key("Down", "Return")
    app.expect_cell("NeonCompass.Pins::Project", 3)
    app.activate("hide", "'Vanilla'")
    assert app.export("mods.csv") == cli("tree", CAPTURE, "--hide", "Vanilla", "--format", "csv")
    app.key("alt+6")
    growth = {row["name"]: float(row["change"]) for row in rows(app.export("counters.csv")) if row["unit"] == "objects"}
    assert "TrophyLedger" in max((name for name in growth if not name.startswith("All ")), key=growth.get)
    assert app.box(app.find(CHART))[3] > 60


def test_a_leak_in_the_mods_demo_leads_to_its_function(desktop):
    desktop.allow_slow_clicks()
    app = desktop.open(loads=False)
    app.activate("open-demo-of", "'mods'")
    app.wait_until_loaded()
    app.activate("page", "'leaks'")
    app.expect_cell("Ledger::OnHit", 1)
    double_click_first_row(app)
    app.expect("page", "tree")
    app.expect("focus", "Ledger::OnHit;HitEvent")


def test_the_other_demos_open_on_their_pages(desktop):
    app = desktop.open(loads=False)
    app.activate("open-demo-of", "'audio'")
    app.wait_until_loaded()
    app.expect("page", "extra:songs")
    app.expect_cell("Solo", 6)
    app.activate("open-demo-of", "'frame-times'")
    app.find("^GPU load$")


def test_chart_timeline_and_command_line_select_alike(desktop):
    app = desktop.open(DEMO)
    app.activate("sort", "'self_ms'")
    x, y, width, height = app.box(app.find("^Series$"))
    app.click(x + width / 2, y + height / 2)
    app.find("^Show the Chart$")
    app.key("space", "Escape")
    for widget, down in ((CHART, 0.8), ("^Timeline$", 0.6)):
        frames = drag(app, widget, 0.3, 0.55, down)
        expected = cli("functions", DEMO, "--frames", frames, "--format", "csv")
        assert app.export(f"{down}.csv") == expected
        for view in (CHART, "^Timeline$", "^Frame bars$"):
            assert app.description(app.find(view)) == "Frames " + frames.replace("-", "–")


main(globals())
