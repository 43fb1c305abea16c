"""Hitches spent off the processor, in a Windows trace that has presents and context switches and no stacks."""
import sys
from pathlib import Path

from command import ROOT, main, run, table

sys.path.append(str(ROOT / "tests" / "bench"))
from inputs import etl_records as etl  # noqa: E402

GAME, MAIN, LOADER = 1200, 1204, 1208
SCANNER, SCAN = 900, 904
READY_FRAME, BLOCKED_FRAME = 30, 70


def write_trace():
    """The game works for 6 ms of each 16 ms frame on processor 0. Its loader has processor 1."""
    names = [etl.process(etl.AT_START, 0, GAME, "game.exe"), etl.process(etl.AT_START, 0, SCANNER, "scanner.exe"),
             etl.thread(etl.AT_START, 0, GAME, MAIN), etl.thread(etl.AT_START, 0, GAME, LOADER),
             etl.thread(etl.AT_START, 0, SCANNER, SCAN)]
    first, second, ms = [], [], 1
    for frame in range(1, 102):
        first += [etl.ready(ms, MAIN, is_in_dpc=True), etl.switch(ms, 0, MAIN), etl.present(ms, GAME, MAIN)]
        if frame == READY_FRAME:
            first += [etl.switch(ms + 2, MAIN, SCAN, etl.READY), etl.switch(ms + 42, SCAN, MAIN)]
            ms += 40
        if frame == BLOCKED_FRAME:
            first += [etl.switch(ms + 2, MAIN, 0), etl.switch(ms + 27, 0, MAIN)]
            second += [etl.switch(ms + 2, 0, LOADER), etl.ready(ms + 27, MAIN), etl.switch(ms + 28, LOADER, 0)]
            ms += 25
        first.append(etl.switch(ms + 6, MAIN, 0))
        ms += 16
    Path("game.etl").write_bytes(etl.trace([etl.buffer(names), etl.buffer(first), etl.buffer(second, 1)], ms))
    return "game.etl"


def cells(ids, *arguments):
    return [tuple(row[id] for id in ids.split()) for row in table(*arguments)["rows"]]


def test_a_hitch_spent_ready_and_one_spent_blocked_are_explained():
    trace = write_trace()
    assert cells("frame cause off_cpu_ms ran_instead woken_by", "hitches", trace) == [
        (READY_FRAME, "preempted", 40, "scanner.exe 904", None), (BLOCKED_FRAME, "blocked", 25, None, "game.exe 1208")]
    for frame, sentence in [(READY_FRAME, "game.exe 1204 was ready, but scanner.exe 904 ran in its place."),
                            (BLOCKED_FRAME, "game.exe 1204 was blocked until game.exe 1208 woke it.")]:
        run("report", trace, "--frames", str(frame), "-o", f"{frame}.md")
        assert sentence in Path(f"{frame}.md").read_text().replace("\\", "")


def test_a_selection_gives_the_three_times():
    times = cells("name running_ms ready_ms blocked_ms", "tracks", write_trace(), "--frames", str(READY_FRAME))
    assert ("game.exe 1204", 6, 40, 10) in times and ("scanner.exe 904", 40, 0, 14) in times


main(globals())
