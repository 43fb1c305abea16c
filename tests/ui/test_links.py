"""The timeline shows a hitch's cause on another thread, and follows flows. The trace is synthetic."""
import json
import re

from driver import cli, main, wait_for

TIMELINE = "^Timeline$"
HITCH = 30
N_BYSTANDERS = 20


def write_trace(desktop):
    """In one frame the main thread waits for the last of many threads, which would be far out of view."""
    events = []

    def add(name, tid, start, length):
        events.append({"ph": "X", "name": name, "pid": 1, "tid": tid, "ts": start, "dur": length})

    start = 0
    for frame in range(1, 61):
        work = 44000 if frame == HITCH else 4000
        add("Frame", "main", start, work + 12000)
        add("simulate", "main", start + 100, 1800)
        add("wait_for_job", "main", start + 2000, work + 200)
        add("draw", "main", start + work + 2300, 9600)
        for bystander in range(N_BYSTANDERS):
            add("mix", f"audio{bystander}", start, 500)
        add("unpack", "worker", start + 2100, work)
        for name, tail, tip in (("kick", ("main", 1000), ("worker", 2100)),
                                ("done", ("worker", work + 2000), ("main", work + 2150))):
            for phase, (tid, offset) in ("s", tail), ("f", tip):
                events.append({"ph": phase, "bp": "e", "name": name, "id": 1, "pid": 1, "tid": tid,
                               "ts": start + offset})
        start += work + 12000
    path = desktop.home / "jobs.json"
    path.write_text(json.dumps(events))
    return path


def expect_cursor(app, text):
    wait_for(lambda: text in app.description(app.find(TIMELINE)), f"the timeline to say {text}")


def test_the_cause_is_next_to_the_wait_and_flows_can_be_followed(desktop):
    app = desktop.open(write_trace(desktop))
    app.expect("select-range", str(HITCH))
    x, y, width, height = app.box(app.find(TIMELINE))
    seen = []
    for down in range(70, min(height, 200), 12):
        # Clicks in one place would count as a double click.
        app.click(x + width * (0.45 + down % 36 / 600), y + down)
        app.settle()
        seen.append(app.description(app.find(TIMELINE)))
        if "unpack" in seen[-1]:
            break
    assert any("wait_for_job" in text for text in seen) and "unpack" in seen[-1], seen
    app.key("n")
    expect_cursor(app, "Flow from worker to main")
    app.key("g")
    expect_cursor(app, "wait_for_job")
    app.key("g")
    expect_cursor(app, "unpack")
    app.key("g")
    expect_cursor(app, "simulate")


def test_a_picture_marks_the_cause_only_when_the_hitch_alone_is_selected(desktop):
    trace, picture = write_trace(desktop), desktop.home / "timeline.svg"

    def count_red_shapes(frames):
        cli("render", "timeline", trace, "--frames", frames, "-o", picture)
        return len(re.findall(r"rgb\(64\.70", picture.read_text()))

    # The four sides of the outline, and the arrow.
    assert count_red_shapes(HITCH) == count_red_shapes(f"{HITCH}-{HITCH + 1}") + 5


main(globals())
