"""Why it stuttered, and whether the fix helped."""
import gzip

from driver import DATA, DEMO, cli, main, rows, wait_for

SMALL = DATA / "hashlink" / "game-small.dump.gz"
SMOOTH = DATA / "hashlink" / "game-smooth.dump.gz"  # the demo's game without its hitches


def test_the_demo_opens_on_its_worst_hitch(desktop):
    app = desktop.open("--demo")
    app.expect("select-range", "137")
    app.expect("sort", "extra_ms")
    app.find(r"^world\.LevelStreamer\.loadLevel ran long\. Frame 137 lost 68\.8 ms")
    app.expect_cell("world.PngDecoder.inflate", n_rows=2)


def test_keys_and_the_list_go_from_hitch_to_hitch(desktop):
    app = desktop.open("--demo")
    app.expect("select-range", "137")
    app.key("period", "period")
    app.expect("select-range", "302")
    app.key("comma")
    app.expect("select-range", "301")
    app.key("exclam")
    app.expect("select-range", "137")
    x, y, width, height = app.box(app.find(r"^6 hitches, 141 ms lost: ai\.PathFinder"))
    app.click(x + width / 2, y + height / 2)
    app.expect("select-range", "303")


def test_a_dump_written_again_shows_that_the_hitches_are_gone(desktop):
    dump = desktop.home / "hlprofile.dump"
    dump.write_bytes(gzip.decompress(DEMO.read_bytes()))
    app = desktop.open(dump)
    dump.write_bytes(gzip.decompress(SMOOTH.read_bytes()))
    app.find("has been written again$")
    app.activate_widget("^Compare with Previous$")
    app.find(r"^previous hlprofile\.dump \(whole\)$")
    app.find("^The 8 hitches are gone")
    app.activate("page", "'compare-causes'")
    app.expect_cell("GC Major")
    assert [row["verdict"] for row in rows(app.export("causes.csv"))] == ["gone"] * 3
    app.activate_widget("Swap$")
    app.find("^There are 8 new hitches")
    app.activate_widget("^Close the Comparison$")
    app.expect("page", "functions")


def test_two_opened_files_offer_a_comparison_over_one_range(desktop):
    app = desktop.open(DEMO, SMOOTH)
    app.find("Compare These")
    app.key("alt+c")
    app.find("^The 8 hitches are gone")
    app.activate("select-range", "'101-240'")
    app.find(r"^demo\.dump\.gz \(Frames 101–240\)$")
    assert app.export("range.csv") == cli("compare", DEMO, "--to", SMOOTH, "--frames", "101-240", "--format", "csv")
    app.activate("share-range")
    app.activate("select-range", "''")
    app.find(r"^game-smooth\.dump\.gz \(whole\)$")
    app.find(r"^demo\.dump\.gz \(Frames 101–240\)$")


def test_two_ranges_of_one_file_compare(desktop):
    app = desktop.open(DEMO, "--frames", "1-120")
    app.key("ctrl+b")
    app.expect("page", "compare")
    app.activate("select-range", "'370-480'")
    changes = rows(app.export("ranges.csv"))
    assert changes[0]["name"] == "fx.Emitter.simulate" and float(changes[0]["change"]) > 0, changes[0]


def test_two_files_compare_as_on_the_command_line(desktop):
    app = desktop.open(DEMO)
    app.activate("compare-files")
    app.answer_file_dialog("Open Baseline Runs", SMALL)
    app.expect("page", "compare")
    app.expect("select-range", "")
    app.focus()
    assert app.export("files.csv") == cli("compare", SMALL, "--to", DEMO, "--format", "csv")
    app.activate("clear-baseline")
    app.expect("page", "functions")


def assert_no_change(app):
    changes = rows(app.export("same.csv"))
    assert changes and all(float(row["change"] or 0) == 0 for row in changes), changes[:3]


def test_a_run_compared_with_its_own_previous_reading_has_not_changed(desktop):
    app = desktop.open(DATA / "frametimes" / "two-runs-bom.json")
    app.activate("run", "uint32 2")
    app.activate("compare-previous")
    app.expect("page", "compare-stats")
    app.expect("run", 2)
    assert_no_change(app)


def test_both_sides_count_the_same_threads_and_frames(desktop):
    threads = DATA / "hashlink" / "threads.dump.gz"
    app = desktop.open(threads, "--track", "Audio mixer")
    app.activate("compare-files")
    app.answer_file_dialog("Open Baseline Runs", threads)
    app.expect("page", "compare")
    app.focus()
    assert_no_change(app)
    app.activate("frame-by", "''")
    app.expect("page", "functions")


def test_one_click_takes_the_loop_as_frames(desktop):
    app = desktop.open(DATA / "chrome" / "loop-without-mark.json")
    app.press(r"^Use “void Layer::OnUpdate.* as Frames", lambda: app.state("frame-by") != "")
    app.expect("frame-by", "void Layer::OnUpdate(Timestep)")
    app.find(r"median 16\.7 ms")


def test_a_comparison_opens_at_its_top_rows(desktop):
    app = desktop.open("--demo")
    app.expect("focus", "world.LevelStreamer.loadLevel")
    app.key("ctrl+b")
    app.activate("select-range", "'301-306'")
    app.find("^world.PngDecoder.inflate is gone")
    table = app.find("^Table$")
    row = wait_for(lambda: next((node for text, node in app.walk(table) if "PngDecoder.inflate" in text), None), "a row")
    _, top, _, height = app.box(table)
    assert top < app.box(row)[1] < top + height


main(globals())
