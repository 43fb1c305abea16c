"""Flow events and thread CPU time as evidence for the cause of a hitch. The traces are synthetic."""
from command import main, table, write_trace

MS = 1000
HITCH = 200 * MS


def call(name, start, length, thread=1, cpu=None):
    event = {"ph": "X", "name": name, "pid": 1, "tid": thread, "ts": start, "dur": length}
    return event if cpu is None else {**event, "tts": start, "tdur": cpu}


def flow(thread, leaves, arrives):
    common = {"name": "wake", "cat": "sync", "id": 1, "pid": 1}
    return [{**common, "ph": "s", "tid": thread, "ts": leaves},
            {**common, "ph": "f", "bp": "e", "tid": 1, "ts": arrives}]


def cause_of(name, others, cpu=None, routine=True):
    """Twenty frames of 10 ms, then one in which `name` takes 32 ms instead of 2, and `cpu` on the CPU."""
    def on_cpu(length):
        return None if cpu is None else length

    events = []
    for start in range(0, HITCH, 10 * MS):
        events += [call("Frame", start, 10 * MS), call(name if routine else "other", start, 2 * MS, cpu=on_cpu(2 * MS)),
                   call("draw", start + 2 * MS, 8 * MS, cpu=on_cpu(7 * MS))]
    events += [call("Frame", HITCH, 40 * MS), call(name, HITCH, 32 * MS, cpu=cpu),
               call("draw", HITCH + 32 * MS, 8 * MS, cpu=on_cpu(7 * MS))]
    write_trace("trace.json", events + others)
    (row,) = table("hitches", "trace.json", "--frame-by", "Frame")["rows"]
    return row["cause"], row["via"] or None


# The bystander ends nearer to the end of the wait than the job does.
JOB = call("job", HITCH, 29 * MS, thread=2)
BYSTANDER = call("music", HITCH, 31.9 * MS, thread=3)


def test_a_flow_names_the_waker():
    assert cause_of("wait", [JOB, BYSTANDER]) == ("music", "wait")
    assert cause_of("wait", [JOB, BYSTANDER, *flow(2, HITCH + 28.9 * MS, HITCH + 31.9 * MS)]) == ("job", "wait")


def test_a_waker_with_no_long_call_clears_the_bystander():
    waker = call("post", HITCH + 31 * MS, 200, thread=2)
    assert cause_of("wait", [waker, BYSTANDER, *flow(2, HITCH + 31.1 * MS, HITCH + 31.9 * MS)]) == ("wait", None)


def test_a_call_on_the_cpu_waited_for_nobody():
    assert cause_of("solve", [BYSTANDER], cpu=32 * MS) == ("solve", None)
    assert cause_of("solve", [BYSTANDER], cpu=2 * MS) == ("music", "solve")
    assert cause_of("spin_wait", [BYSTANDER], cpu=32 * MS) == ("music", "spin_wait")


def test_everyday_work_off_the_cpu_was_preempted():
    assert cause_of("solve", [], cpu=2 * MS) == ("preempted", "solve")
    assert cause_of("solve", [], cpu=20 * MS) == ("solve", None)
    assert cause_of("solve", [], cpu=8 * MS) == ("solve", None), "its own work grew fourfold"


def test_a_call_that_blocks_is_still_to_blame():
    assert cause_of("read_chunk", [], cpu=2 * MS) == ("read_chunk", None)
    assert cause_of("solve", [], cpu=2 * MS, routine=False) == ("solve", None)
    assert cause_of("solve", [call("pread", HITCH + MS, 30 * MS, cpu=100)], cpu=2 * MS) == ("solve", None)


def test_a_recorder_says_preempted():
    assert cause_of("solve", [call("linux:schedule (pre-empted)", HITCH + MS, 30 * MS)]) == ("preempted", "solve")


main(globals())
