"""Options whose effect takes several runs or threads to see."""
from pathlib import Path

from command import DATA, column, main, run, table, write_trace


def slice_of(name, thread=1):
    return {"ph": "X", "name": name, "tid": thread, "ts": 0, "dur": 1000}


def test_a_name_to_hide_need_only_be_in_one_run():
    write_trace("base", [slice_of("kept"), slice_of("removed", 2)])
    write_trace("new", [slice_of("kept"), slice_of("added", 2)])
    assert column("name", "compare", "base", "--to", "new", "--hide", "removed", "--hide", "added") == ["kept"]
    assert column("file", "runs", "base", "new", "--hide", "added") == ["base", "new"]
    for command in ("compare", "base", "--to", "new"), ("runs", "base", "new"), ("functions", "base"):
        assert "“neither”" in run(*command, "--hide", "neither", status=2).stderr.decode()


def test_markers_follow_the_named_tracks():
    events = [slice_of("f", 1), slice_of("g", 2)]
    for thread, name in enumerate(("one", "two", "trackless"), 1):
        events += [{"ph": "M", "name": "thread_name", "tid": thread, "args": {"name": name}},
                   {"ph": "R", "name": "on " + name, "tid": thread, "ts": 100 * thread}]
    write_trace("trace", events)
    assert column("name", "markers", "trace") == ["on one", "on two", "on trackless"]
    assert column("name", "markers", "trace", "--track", "two") == ["on two"]
    assert column("name", "markers", "trace", "--track", "one", "--track", "two") == ["on one", "on two"]
    run("export", "trace", "trace", "--track", "two", "-o", "part")
    assert column("name", "markers", "part") == ["on two"]

    # These are on no thread.
    xperf = DATA / "xperf" / "synthetic"
    marks = column("name", "markers", xperf)
    assert marks and column("name", "markers", xperf, "--track", column("name", "tracks", xperf)[0]) == marks


def test_info_counts_the_samples_of_folded_stacks():
    with open("run.folded", "w") as file:
        file.write("main;draw 20\nmain;step 30\nmain 2\n")
    assert {"key": "samples", "value": 52} in table("info", "run.folded")["rows"]
    assert {"key": "samples", "value": 0} in table("info", DATA / "redprofiler" / "capture-a")["rows"]


def write_frames(path, loading_us=0, work_us=5000, period_us=16000):
    starts = [loading_us + i * period_us for i in range(201)]
    events = [{"ph": "X", "name": "work", "ts": 0, "dur": loading_us}] if loading_us else []
    events += [{"ph": "i", "name": "DrawFrame", "ts": start} for start in starts]
    events += [{"ph": "X", "name": "work", "ts": start, "dur": work_us + i % 5} for i, start in enumerate(starts[:-1])]
    return write_trace(path, events)


def test_a_compared_time_range_leaves_out_the_work_before_the_first_frame():
    sides = write_frames("base"), "--to", write_frames("new", loading_us=1_000_000, work_us=4500)
    row = table("compare", *sides, "--time", "0-10s", "--fail-over", "20")["rows"][0]
    assert (round(row["new"], 3), row["verdict"]) == (4.502, "faster")


def test_the_gate_sees_slower_frames_when_it_shows_them():
    sides = write_frames("base"), "--to", write_frames("new", period_us=32000)
    run("compare", *sides, "--fail-over", "20")
    run("compare", *sides, "--fail-over", "20", "--table", "stats", status=3)


def test_part_of_an_interval_has_the_averages_of_all_of_it():
    gig = DATA / "cprh" / "gig.cprh"
    for name in "self_per_frame_ms", "calls_per_frame", "extra_ms":
        assert column(name, "functions", gig, "--time", "100-200") == column(name, "functions", gig, "--frames", "1")
    for path, within in (gig, "100-200"), (DATA / "core-profiler" / "online-mixed.txt", "100-101"):
        part, whole = (column("base", "compare", path, "--to", path, *options)
                       for options in (("--time", within), ("--frames", "1")))
        assert part == whole and any(part)


def test_the_groups_of_an_audio_rig_are_its_racks():
    gig = DATA / "cprh" / "gig.cprh"
    changes = table("compare", gig, "--to", gig, "--base-range", "1-150", "--frames", "151-300", "--table", "groups")
    for side, frames in ("base", "1-150"), ("new", "151-300"):
        racks = table("racks", gig, "--frames", frames)["rows"]
        assert racks and ({row["name"]: round(row[side], 6) for row in changes["rows"]}
                          == {row["name"]: round(row["total_per_frame_ms"], 6) for row in racks})


def test_runs_with_no_time_axis_are_compared_by_their_totals():
    Path("a.folded").write_text("main;a 10\n", encoding="ascii")
    Path("b.folded").write_text("main;a 30\n", encoding="ascii")
    result = table("compare", "a.folded", "--to", "b.folded")
    row = result["rows"][0]
    assert (row["base"], row["new"], row["change_pct"], row["verdict"]) == (10, 30, 200, None)
    assert any("totals are compared" in warning for warning in result["warnings"])


def test_every_output_of_a_spike_list_says_what_it_covers():
    capture = DATA / "redprofiler" / "capture-a"
    for command in ("functions",), ("tracks",), ("export", "folded"), ("render", "flame", "-o", "flame.svg"):
        assert b"Spikes only" in run(*command, capture, "--time", "0-5s").stderr, command
    assert sorted(column("aggregated", "tracks", capture)) == [0, 1]


def test_a_direction_that_changes_nothing_is_pointed_out():
    write_trace("trace", [slice_of("f")])
    for command, is_unused in (("functions",), True), (("export", "folded"), True), (("tree",), False):
        assert (b"--inverted" in run(*command, "trace", "--inverted").stderr) == is_unused


main(globals())
