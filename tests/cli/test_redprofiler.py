"""RedProfiler's tables as mod authors share them. All rows are synthetic."""
import csv
from pathlib import Path

from command import DATA, column, main, run, table

HEADER = "mod,file,line,class,function,calls,exclusive_ms,inclusive_ms,max_ms"


def write(path, *rows):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
    return path


def test_wrappers_match_across_captures():
    before = write("before.csv", HEADER, "A,a.reds,4,Door,wrapper$10,1,12,20,12", "A,a.reds,9,Door,wrapper$11,1,2,2,2")
    after = write("after.csv", HEADER, "A,a.reds,4,Door,wrapper$11,1,9,20,9", "A,a.reds,9,Door,wrapper$12,1,3,3,3")
    changes = {row["name"]: row["change_pct"] for row in table("compare", before, "--to", after)["rows"]}
    assert changes == {"Door::wrapper:4": -25, "Door::wrapper:9": 50}


def test_no_mean_is_above_its_maximum():
    shared = write("shared.csv", HEADER, "A,a.reds,4,Door,wrapper$1,1200,12,960,0.05",
                   "A,a.reds,9,,f,30,0.007,0.007,0.000",
                   "B,b.reds,2,,g,10,1,50,0.2", "B,b.reds,2,,g,10,3,50,0.4", "C,c.reds,1,,h,2,8,9,1")
    means = {row["name"]: row["mean_ms"] for row in table("functions", shared)["rows"]}
    assert (means["Door::wrapper:4"], means["g"]) == (0.01, 0.2)
    assert b"shorter than the mean" in run("functions", shared).stderr

    capture = DATA / "redprofiler" / "capture-a"
    mods = write("per-mod.csv", *(capture / "mods.csv").read_text(encoding="utf-8").splitlines())
    for path in shared, capture, mods:
        rows = [row for view in ("functions", "groups", "files", "tree") if (path, view) != (mods, "files")
                for options in ((), ("--collapse", "RedScript")) for row in table(view, path, *options)["rows"]]
        pairs = [(row["mean_ms"], row["max_ms"]) for row in rows if row.get("mean_ms") is not None]
        assert pairs and all(mean <= longest for mean, longest in pairs), (path, pairs)


def test_each_table_opens_under_any_name_with_added_columns():
    originals = sorted((DATA / "redprofiler").glob("capture-*/*.csv"))
    assert len(originals) == 19
    for original in originals:
        header, *rows = csv.reader(original.read_text(encoding="utf-8-sig").splitlines())
        with open("Tuesday's run.txt", "w", encoding="utf-8", newline="") as out:
            csv.writer(out).writerows([["capture", *header, "note"], *(["evening", *row, "ok"] for row in rows)])
        assert len(table("extra", out.name, "--name", original.name)["rows"]) == len(rows), original


def test_added_columns_do_not_change_a_table_s_kind():
    shared = write("shared.csv", f"rank,time,type,target,{HEADER}", "1,0.5,slow,60,A,a.reds,4,,f,1,2,3,2")
    assert column("name", "functions", shared) == ["f"]


def test_a_table_may_have_the_name_of_another():
    assert column("name", "functions", write("frames.csv", HEADER, "A,a.reds,4,,f,1,2,3,2")) == ["f"]


def test_another_profiler_s_table_is_refused():
    other = write("other.csv", "Function,Module,Self,Total", "main,game.exe,1,2")
    assert b"not a profile" in run("functions", other, status=1).stderr


def test_a_collection_is_not_blamed_on_the_mod_that_it_interrupted():
    capture = DATA / "redprofiler" / "capture-a"
    rows = {row["frame"]: row for row in table("hitches", capture)["rows"]}
    collections = {frame: row["via"] for frame, row in rows.items() if row["cause"] == "Lua collection"}
    assert collections == {832: "cet:PocketRadio", 1669: "cet:PocketRadio", 2511: "cet:PocketRadio",
                           3329: "cet:auto_valet"}
    assert abs(sum(rows[frame]["cause_ms"] for frame in (832, 1669, 2511)) - 96.128) < 0.1
    assert rows[3050]["cause"] == "init.lua:301"
    assert "Lua collection" not in column("name", "tree", capture, "--frames", "832-832")
    assert "Garbage collection" not in column("name", "counters", capture)


def explain_one_spike(gc_ms, heap_after_kb):
    write("spike/frames.csv", "frame,time_s,main_ms,worker_ms",
          *(f"{i},{(i + 1) / 10},{50 if i == 50 else 2},0" for i in range(100)))
    write("spike/spikes.csv", "frame,rank,mod,function,exclusive_ms,calls",
          "50,1,cet:A,init.lua:1,30,1", "50,2,B,f,19,1", "50,3,C,g,1,1")
    write("spike/cet_functions.csv", "cet_mod,source,line,calls,exclusive_ms,gc_ms", f"A,init.lua,1,100,129,{gc_ms}")
    write("spike/timeline.csv", "time_s,mod,alive,lua_heap_kb", "4,ALL,1,900", f"6,ALL,1,{heap_after_kb}")
    write("spike/functions.csv", HEADER, "B,b.reds,1,,f,100,60,60,19")
    write("spike/mods.csv", "mod,calls,exclusive_ms", "B,100,60")
    [row] = table("hitches", "spike")["rows"]
    return row["cause"], row["cause_ms"], row["also"]


def test_a_collection_needs_evidence():
    assert explain_one_spike(gc_ms=29, heap_after_kb=500) == ("Lua collection", 29, "f (38%)")
    assert explain_one_spike(gc_ms=29, heap_after_kb=950) == ("init.lua:1", 30, "f (38%)")
    assert explain_one_spike(gc_ms=3, heap_after_kb=500) == ("init.lua:1", 30, "f (38%)")
    assert explain_one_spike(gc_ms=100, heap_after_kb=500) == ("init.lua:1", 30, "f (38%)")


def test_only_the_leaking_mod_has_a_rate():
    rows = table("leaks", DATA / "redprofiler" / "capture-a")["rows"]
    assert {row["name"]: row["verdict"] for row in rows if row["growth_per_min"] is not None} == {
        "All live objects": "likely leak", "TrophyLedger: live objects": "likely leak"}


main(globals())
