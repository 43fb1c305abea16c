"""Very deep stacks, times at the ends of 64 bits, and memory that runs out."""
import json
import resource
import struct
import sys
from pathlib import Path

from command import CLI, DEMO, ROOT, Skip, column, main, run, table, write_trace

sys.path.append(str(ROOT / "tests" / "bench"))
from inputs import etl_records as etl  # noqa: E402

DEPTH = 100_000


def write_deep_stacks():
    """In each file "main" calls "f", which calls itself. Only the innermost call has time of its own."""
    names = ["main"] + ["f"] * (DEPTH - 1)
    write_trace("complete", [{"ph": "X", "name": name, "ts": 0, "dur": 1000} for name in names])
    write_trace("edges", [{"ph": "B", "name": name, "ts": 0} for name in names] + [{"ph": "E", "ts": 1000}] * DEPTH)
    nodes = [{"id": i, "callFrame": {"functionName": name}, "children": [i + 1] if i <= DEPTH else []}
             for i, name in enumerate(["(root)"] + names, 1)]
    Path("cpuprofile").write_text(json.dumps(
        {"nodes": nodes, "startTime": 0, "samples": [DEPTH + 1] * 2, "timeDeltas": [0, 1000]}))
    Path("folded").write_text(";".join(names) + " 1\n")

    def define(line, text):
        return struct.pack("<III", 1, line, len(text)) + text.encode("utf-16-le")

    Path("hashlink").write_bytes(
        b"PROF" + struct.pack("<iidII", 0x010c00, 1000, 1.7e9, 1, 1 << 31 | DEPTH) + define(2, "f(A.hx:2)")
        + struct.pack("<II", 1 << 31 | 1, 2) * (DEPTH - 2) + define(1, "main(A.hx:1)"))


def test_deep_stacks():
    write_deep_stacks()
    for file in "complete", "edges", "cpuprofile", "folded", "hashlink":
        rows = table("functions", file)["rows"]
        assert [(row["name"], row["self_pct"], row["total_pct"]) for row in rows] == [("f", 100, 100), ("main", 0, 100)]
        assert run("export", "folded", file).stdout.count(b";") == DEPTH - 1, file
    for file in "complete", "cpuprofile":
        for picture in "flame", "timeline":
            run("render", picture, file, "-o", "out.png")
            assert Path("out.png").read_bytes().startswith(b"\x89PNG")
        run("export", "trace", file, "-o", "again")
        assert column("total_ms", "functions", "again") == [1, 1]


def test_folded_stacks_that_would_fill_the_memory_are_refused():
    write_trace("trace", [{"ph": "X", "name": "f" * 30, "ts": i, "dur": 20_000 - 2 * i} for i in range(10_000)])
    assert b"limit of 1000 MiB" in run("export", "folded", "trace", status=2).stderr
    assert run("export", "folded", "trace", "--fold-recursion").stdout == b"f" * 30 + b" 20000\n"


def test_bottom_up_goes_less_far_when_it_has_too_many_rows():
    write_trace("trace", [{"ph": "X", "name": f"f{i}", "ts": i, "dur": 14_000 - 2 * i} for i in range(7000)])
    result = table("tree", "trace", "--inverted", "--filter", "f6999")
    assert result["warnings"] == ["Only the nearest 85 callers are shown"], result["warnings"]
    assert result["rows"][0]["self_ms"] == 0.002


def test_impossible_times_are_skipped_with_a_warning():
    times = ["9223372036854775807", "-9223372036854775808", "18446744073709551616", "9223372036854776", "1e308", "NaN"]
    events = [("0", "1000"), ("0", "-5"), ("3999999999999999", "3999999999999999")] + [(ts, "1") for ts in times]
    Path("trace").write_text("[" + ",".join(f'{{"ph":"X","name":"f","ts":{ts},"dur":{dur}}}' for ts, dur in events) + "]")
    result = table("functions", "trace")
    assert [(row["calls"], row["total_ms"]) for row in result["rows"]] == [(1, 1)]
    assert len(result["warnings"]) == 2, result["warnings"]

    Path("log").write_text("MsBetweenPresents\n16\n" + "\n".join(times + ["-5"]) + "\n")
    result = table("frames", "log")
    assert [row["cost_ms"] for row in result["rows"]] == [16] and "first on line 3" in str(result["warnings"])


def test_the_widest_profile_does_not_wrap():
    """Its threads' times add up to more than 64 bits hold, and a point a second would take 190 GB."""
    most = 3_999_999_999_999_000
    events = [{"ph": phase, "name": "f", "tid": thread, "ts": ts}
              for thread in range(4) for phase, ts in (("B", -most), ("E", most))]
    write_trace("trace", events + [{"ph": "C", "name": "c", "ts": ts, "args": {"v": 1}} for ts in (-most, most)])
    assert column("total_ms", "functions", "trace") == [8 * most / 1000]
    assert column("busy_ms", "tracks", "trace") == [2 * most / 1000] * 4
    run("render", "chart", "trace", "-o", "out.svg")


def test_a_far_off_event_leaves_the_chart_small():
    Path("dump").write_text("CSwitch, TimeStamp\nCSwitch, 0\nCSwitch, 1\nCSwitch, 1900000000000000\n")
    assert column("max", "counters", "dump", "--max-memory", "100") == [2]


def write_samples(count):
    Path("samples").write_text('{"nodes":[{"id":1}],"startTime":0,"samples":[%s1],"timeDeltas":[%s1]}' % (("1," * count,) * 2))


def test_max_memory():
    if sys.platform != "linux":
        raise Skip("memory is measured on Linux only")
    write_samples(500_000)
    assert b"limit of 4 MiB; --max-memory" in run("info", "samples", "--max-memory", "4", status=1).stderr
    assert {"key": "samples", "value": 500_001} in table("info", "samples", "--max-memory", "1000")["rows"]
    run("info", DEMO, "--max-memory", "much", status=2)


def confine():
    resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))


def require_confinement():
    if sys.platform != "linux" or b"__asan_init" in CLI.read_bytes():
        raise Skip("this needs Linux, and a build without AddressSanitizer")


def test_a_small_address_space_gives_a_message():
    require_confinement()
    write_samples(10_000_000)
    assert b"--max-memory raises" in run("info", "samples", status=1, preexec_fn=confine).stderr
    done = run("info", "samples", "--max-memory", "9000", status=1, preexec_fn=confine)
    assert done.stderr == b"frameglass-cli: There is not enough memory to go on\n", done.stderr


def varint(number):
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def field(number, value):
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def test_small_records_that_ask_for_much_meet_the_limit_in_time():
    require_confinement()
    start = field(1, field(60, field(4, field(1, 7) + field(2, 7))))

    def begin(fields):
        return field(1, field(8, 1) + field(11, field(9, 1) + fields))

    samples = [etl.sample(1 + tid, tid, 0) + etl.stack_by_key(1 + tid, tid, 7) for tid in range(1, 4000)]
    deep_stack = etl.stack_key(5000, 7, [0x400000, 0x500000] * 4000)
    files = {
        "flows": start + begin(field(11, 5) + field(36, b"\1" * 4_000_000)),
        "list": start + begin(field(36, b"\1" * 30_000_000)),
        "switches": start + field(1, field(1, field(4, field(1, b"\1" * 4_000_000) + field(3, b"\1" * 4_000_000)))),
        "stacks": etl.trace([etl.buffer([etl.image(etl.AT_START, 0, 0, 0x400000, "a.sys"), deep_stack, *samples])], 6000),
    }
    for name, data in files.items():
        Path(name).write_bytes(data)
        assert b"--max-memory raises" in run("info", name, status=1, preexec_fn=confine).stderr, name


main(globals())
