"""Frames from more producers' marks, from numbered series and from samples, and what is offered with no mark."""
import json
import random
import shlex
from pathlib import Path

from command import DATA, column, main, run, table, write_trace

CHROME = DATA / "chrome"


def call(name, ts, dur, **more):
    return {"ph": "X", "name": name, "ts": ts, "dur": dur, **more}


def loop(name, count=30, period=16000, **more):
    return [call(name.format(120 + i), i * period, period // 2, **more) for i in range(count)]


def advised(*arguments, status=0):
    """Returns the name that the command advises, as a shell would read it, or None."""
    for line in run(*arguments, status=status).stderr.decode().splitlines():
        if "add --frame-by" in line:
            (name,) = shlex.split(line.split("add --frame-by")[1])
            return name
    return None


def write_samples(stacks):
    """A .cpuprofile with a sample each millisecond. A stack is written "outer;inner"."""
    ids = {"": 1}
    nodes = [{"id": 1, "callFrame": {"functionName": "(root)"}}]
    for stack in stacks:
        names = stack.split(";")
        for depth, name in enumerate(names):
            path = ";".join(names[:depth + 1])
            if path not in ids:
                ids[path] = len(ids) + 1
                nodes.append({"id": ids[path], "parent": ids[";".join(names[:depth])],
                              "callFrame": {"functionName": name}})
    profile = {"nodes": nodes, "startTime": 0, "endTime": 1000 * len(stacks),
               "samples": [ids[stack] for stack in stacks], "timeDeltas": [1000] * len(stacks)}
    Path("samples").write_text(json.dumps(profile), encoding="ascii")
    return "samples"


def test_known_marks():
    assert column("duration_ms", "frames", CHROME / "bevy-update.json") == [10] * 5 + [4]
    for name in "FEngineLoop::Tick", "PlayerLoop", "CPU Frame", "Runloop":
        assert len(column("frame", "frames", write_trace("trace", loop(name)))) == 30, name


def test_a_marks_name_gives_no_frames_in_what_is_no_game():
    buffers = [call(f"frame {i % 3}", i * 16000, 100) for i in range(30)]
    for events in (loop("update: ", cat="database"), loop("update"), loop("PlayerLoop", period=2000000),
                   loop("Frame {}", count=2), loop("iframe {}"), buffers):
        assert column("frame", "frames", write_trace("trace", events)) == [], events[0]


def test_earlier_marks_rank_first():
    events = loop("PlayerLoop") + loop("Frame #{}", tid=2) + loop("RunLoop", count=4, tid=3)
    assert len(column("frame", "frames", write_trace("trace", events))) == 4


def test_numbered_frames_keep_their_numbers():
    assert column("duration_ms", "frames", CHROME / "numbered-frames.json") == [8] * 5 + [7]
    for name in "Frame #{}", "Frame {}", "frame_{}", "ProfilerStep#{}":
        events = [{"ph": phase, "name": name.format(120 + i), "ts": i * 8000 + at}
                  for i in range(6) for phase, at in (("B", 0), ("E", 7000))]
        assert column("own_number", "frames", write_trace("trace", events)) == list(range(120, 126)), name


def test_any_numbered_series_has_one_name():
    write_trace("trace", loop("tick #{}"))
    assert advised("frames", "trace") == "tick #N"
    for name in "tick #N", "tick #", "tick":
        assert column("own_number", "frames", "trace", "--frame-by", name) == list(range(120, 150))
    assert len(column("frame", "frames", "trace", "--frame-by", "tick #125")) == 1


def test_the_cause_is_on_the_thread_that_works():
    (hitch,) = table("hitches", CHROME / "marks-on-empty-thread.json")["rows"]
    assert (hitch["cost_ms"], hitch["cause"]) == (76, "tick (garage)")


def test_a_busy_thread_that_is_out_of_step_is_not_taken():
    for mark in {"ph": "i"}, {"ph": "X"}:
        events, now = [call("stream", 0, 700000, tid=2)], 0
        for i in range(40):
            work = 60000 if i == 20 else 4000
            events += [{"name": "Frame", "ts": now, "dur": work + 12000, **mark}, call("mix", now, 300, tid=3),
                       call("physics", now + 100, work, tid=4), call("draw", now + 100 + work, 4000, tid=4)]
            now += work + 12000
        assert column("cause", "hitches", write_trace("trace", events)) == ["physics"]


def test_every_command_that_misses_frames_names_the_loop():
    trace = CHROME / "loop-without-mark.json"
    name = "void Layer::OnUpdate(Timestep)"
    for command in "hitches", "causes", "frames", "stats":
        assert advised(command, trace) == name
    assert advised("functions", trace, "--frames", "2-3", status=2) == name
    assert advised("functions", trace) is None and advised("frames", trace, "--frame-by", name) is None


def test_the_outermost_is_advised_and_quoted():
    name = "it's $(a) loop"
    events = [call("main", 0, 480000), *loop(name), *loop("inner")]
    assert advised("frames", write_trace("trace", events)) == name


def test_a_marker_is_advised():
    assert advised("frames", write_trace("trace", loop("vsync", ph="i"))) == "vsync"


def test_nothing_is_advised_where_nothing_repeats_like_a_frame():
    chance = random.Random(1)
    compiler, now = [], 0
    for _ in range(300):
        compiler.append(call("parse", now, int(chance.lognormvariate(8, 1))))
        now += compiler[-1]["dur"] + 1
    for events in (compiler, loop("poll", period=1000000), loop("spin", period=20),
                   [call("link", 0, 9000000), *loop("a")]):
        assert advised("hitches", write_trace("trace", events)) is None, events[0]


def test_frames_from_a_sampled_function():
    usual = ["tick;move"] * 3 + ["(garbage collector)"] + ["tick;draw"] * 3 + ["(idle)"] * 9
    write_samples(usual * 20 + ["tick;load"] * 50 + usual * 20)
    assert advised("hitches", "samples") == "tick"
    assert len(column("frame", "frames", "samples", "--frame-by", "tick")) == 40
    result = table("hitches", "samples", "--frame-by", "tick")
    assert [(row["cost_ms"], row["cause"]) for row in result["rows"]] == [(66, "load")]
    assert "come from samples" in str(result["warnings"])


def test_calls_that_sampling_cannot_separate():
    write_samples((["tick;move"] * 6 + ["tick;draw"] * 10) * 30)
    assert b"no break between its calls" in run("frames", "samples", "--frame-by", "tick", status=2).stderr
    assert advised("frames", "samples") == "draw"


main(globals())
