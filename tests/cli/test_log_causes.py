"""Causes, what was seen, and the choice of cost, on synthetic frame-time logs."""
from pathlib import Path

from command import column, main, run, table

NAMES = {"presented": "MsBetweenPresents", "displayed": "MsBetweenDisplayChange", "cpu": "MsCPUBusy",
         "gpu": "MsGPUBusy", "present": "MsInPresentAPI", "shaders": "MsPSOCompileTime", "latency": "MsUntilDisplayed"}
USUAL = {"presented": 10, "displayed": 10, "cpu": 9, "gpu": 4, "present": 1, "shaders": 0, "latency": 15}


def write_log(changes, names=None):
    """`changes` maps a frame's number to the times in which it differs from the usual ones."""
    names = names or NAMES
    lines = ["Application,SwapChainAddress," + ",".join(names.values())]
    for frame in range(1, 201):
        times = {**USUAL, **changes.get(frame, {})}
        lines.append("game.exe,0x1," + ",".join(str(times[key]) for key in names))
    Path("log.csv").write_text("\n".join(lines) + "\n", encoding="ascii")
    return "log.csv"


def hitches(log, *options):
    return [(row["frame"], row["cause_kind"], row["seen"]) for row in table("hitches", log, *options)["rows"]]


def test_each_side_is_named():
    log = write_log({
        20: {"presented": 53, "cpu": 52, "displayed": 53},
        58: {"gpu": 57, "displayed": 53}, 59: {"present": 44}, 60: {"presented": 53},
        99: {"present": 44}, 100: {"presented": 53},
        140: {"presented": 53, "cpu": 52, "shaders": 40, "displayed": 53},
    })
    assert hitches(log) == [(20, "cpu", "yes"), (60, "gpu", "yes"), (100, "present", "no"),
                            (140, "shader compilation", "yes")]


def test_a_wait_for_the_gpu_outside_present_is_not_the_cpu():
    log = write_log({58: {"gpu": 57, "displayed": 53}, 60: {"presented": 53, "cpu": 52}})
    assert hitches(log) == [(60, "gpu", "yes")]
    assert column("also", "hitches", log) == [None]


def test_two_causes_share_a_hitch():
    log = write_log({59: {"present": 16}, 60: {"presented": 55, "cpu": 39}})
    assert hitches(log) == [(60, "cpu", "no")]
    assert column("also", "hitches", log) == ["present (33%)"]


def test_with_no_gpu_times_the_cpu_is_blamed_only_if_the_screen_ran_dry():
    names = {key: NAMES[key] for key in ("presented", "displayed", "present", "latency")}
    log = write_log({20: {"presented": 53, "displayed": 53}, 60: {"presented": 53},
                     98: {"latency": 58, "displayed": 53}, 100: {"presented": 53}}, names)
    assert hitches(log) == [(20, "cpu", "yes"), (60, None, "no"), (100, None, "yes")]
    queued = {frame: {"latency": 50} for frame in range(1, 201)}
    queued[20].update(presented=53, displayed=53)
    assert hitches(write_log(queued, names)) == [(20, None, "yes")]


def test_columns_that_begin_at_the_row():
    names = {"presented": "FrameTime", "cpu": "CPUBusy", "present": "CPUWait", "displayed": "DisplayedTime"}
    log = write_log({60: {"presented": 53, "present": 44, "displayed": 53}}, names)
    assert hitches(log) == [(60, "present", "yes")]
    assert column("frame", "hitches", log, "--cost", "displayed") == [61]


def test_bursts_that_are_shown_evenly_were_not_seen():
    log = write_log({i: {"presented": 19, "cpu": 18} if i % 2 else {"presented": 1, "cpu": 0.5} for i in range(1, 201)})
    assert {hitch[1:] for hitch in hitches(log)} == {(None, "no")}
    assert b"did not show on screen" in run("hitches", log).stderr


def test_the_screen_stutters_while_presents_are_even():
    log = write_log({60: {"displayed": 20}})
    assert hitches(log) == []
    assert b"--cost displayed" in run("causes", log).stderr
    assert hitches(log, "--cost", "displayed") == [(60, None, "yes")]


def test_only_intervals_give_a_rate():
    log = write_log({})
    for cost, mean, rate in ("presented", 10, 100), ("displayed", 10, 100), ("cpu", 9, None), ("gpu", 4, None):
        stats = {row["key"]: row["value"] for row in table("stats", log, "--cost", cost)["rows"]}
        assert (stats["frames"], stats["mean_ms"], stats["avg_fps"]) == (200, mean, rate)


def test_a_cost_that_the_log_lacks_is_wrong_usage():
    log = write_log({}, {key: NAMES[key] for key in ("presented", "displayed")})
    assert b"it has: presented, displayed" in run("stats", log, "--cost", "gpu", status=2).stderr
    assert b"--cost takes" in run("stats", log, "--cost", "fast", status=2).stderr


main(globals())
