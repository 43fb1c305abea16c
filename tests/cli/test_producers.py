"""Odd but honest things that producers write, each with the figure that it must give."""
import json
from pathlib import Path

from command import column, main, run, table, write_trace

PRESENTS = "Application,ProcessID,SwapChainAddress,MsBetweenPresents"


def write(path, text):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text, encoding="utf-8")
    return path


def figures(name, *arguments):
    return {row["name"]: row[name] for row in table(*arguments)["rows"]}


def test_a_frame_log_may_have_the_name_of_a_redprofiler_table():
    log = write("frames.csv", "fps,frametime,elapsed\n100,10,10000000\n50,20,30000000\n")
    assert column("cost_ms", "frames", log) == [10, 20]


def test_a_program_may_have_commas_in_its_name():
    rows = "Space 40,000, Two.exe,7,0x1,10\ndwm.exe,8,0x2,16\nSpace 40,000, Two.exe,7,0x1,20\n"
    # OCAT's rows are shorter than its header, so the surplus cells would pass unseen.
    for more in "", ",Motherboard,OS,Processor":
        log = write("log.csv", f"{PRESENTS}{more}\n{rows}")
        assert column("cost_ms", "frames", log) == [10, 20]
        assert any(str(value).startswith("Space 40,000,") for value in column("value", "info", log))


def test_a_later_cell_that_names_a_program_stays_where_it_is():
    log = write("log.csv", f"{PRESENTS},Motherboard,Comment,OS\n<unknown>,7,0x1,10,Board,game.exe,Windows\n")
    assert column("cost_ms", "frames", log) == [10]


def test_a_name_like_a_version_does_not_make_decimal_commas_thousands():
    sheet = write("mods.csv", "mod;calls;exclusive_ms\nA;1;12,345\n2.0;1;3,250\n")
    assert column("self_ms", "groups", sheet) == [12.345, 3.25]
    assert b"not certain" in run("groups", sheet).stderr


def test_lua_time_comes_from_the_mods_when_no_finer_table_has_it():
    write("capture/functions.csv", "mod,file,function,calls,exclusive_ms\nA,a.reds,f,1,1.0\n")
    write("capture/mods.csv", "mod,calls,exclusive_ms\nA,1,1.0\nCET,5,50.0\n")
    assert column("self_ms", "groups", "capture") == [50, 1]


def test_a_page_counter_in_kilobytes_says_so():
    data = {"jsHeapSizeUsed": 4096, "gpuMemoryLimitKB": 512}
    trace = write_trace("t.json", [{"ph": "I", "name": "UpdateCounters", "ts": 1, "args": {"data": data}}])
    assert figures("unit", "counters", trace) == {"jsHeapSizeUsed": "bytes", "gpuMemoryLimitKB": "KiB"}


def test_async_ids_belong_to_their_scope():
    edges = [("b", 0, {}), ("b", 1000, {"scope": "s"}), ("e", 2000, {}), ("e", 10000, {"scope": "s"})]
    trace = write_trace("t.json", [{"ph": ph, "ts": ts, "name": "n", "id": 1, **more} for ph, ts, more in edges])
    row = table("functions", trace, "--layer", "async")["rows"][0]
    assert (row["min_ms"], row["max_ms"]) == (2, 9)


def test_v8_samples_without_times_give_their_hit_counts():
    head = {"functionName": "(root)", "id": 1, "children": [{"functionName": "f", "id": 2, "hitCount": 3}]}
    profile = write("old.cpuprofile", json.dumps({"head": head, "startTime": 1, "endTime": 2, "samples": [2, 2, 2]}))
    assert figures("self_ms", "functions", profile) == {"f": 1000}


def test_old_sensors_count_only_without_new_ones():
    for new, n_counters in (None, 1), ({"MeasureTime": {"Values": [0]}}, 0):
        capture = {"CaptureData": {"TimeInSeconds": [0, 0.01], "MsBetweenPresents": [10, 10]}, "SensorData2": new,
                   "SensorData": {"MeasureTime": [0], "CpuUsage": [5]}}
        path = write("capture.json", json.dumps({"Info": {}, "Runs": [capture]}))
        assert len(table("counters", path)["rows"]) == n_counters


def test_benchmarks_of_one_name_stay_apart():
    box = ("┌──────┬──────────┐\n│ Name │ Time/Run │\n├──────┼──────────┤\n"
           "│ a    │  10.00ms │\n│ a    │  30.00ms │\n└──────┴──────────┘\n")
    assert figures("mean_ms", "functions", write("bench.txt", box)) == {"a": 10, "a (2)": 30}


main(globals())
