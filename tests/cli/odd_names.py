"""Names that a spreadsheet, a markup parser, printf, a shell or a terminal would act on."""
import json
import re

# Each name, and how people are shown it.
SHOWN = {
    "=cmd()": "=cmd()",
    "+1": "+1",
    "-1": "-1",
    "@x": "@x",
    "<b>bold</b> &amp; <i": "<b>bold</b> &amp; <i",
    "%s%n_a": "%s%n_a",
    "$(touch ran)`touch ran`'\"": "$(touch ran)`touch ran`'\"",
    "c0\x1b[2J\x07\x7f": r"c0\x1b[2J\x07\x7f",
    "c1\x9b2J\x85": r"c1\x9b2J\x85",
    "bidi\u202eabc\u2066\u2028": r"bidi\u202eabc\u2066\u2028",
    "two\r\n=lines\t=cells": r"two\x0d\n=lines\t=cells",
}
NAMES = list(SHOWN)
# One name with every kind in it, for a place that has room for only one.
WORST = "=<b>&amp;%s_\x1b[2J\x9b\u202e\t\nz"
WORST_SHOWN = r"=<b>&amp;%s_\x1b[2J\x9b\u202e\t\nz"
STEERING = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def write_odd_trace(path):
    """Forty frames that call each of NAMES. WORST names all else, and is the cause of a hitch in frame 21."""
    events = [{"ph": "M", "name": kind, "args": {"name": WORST}} for kind in ("process_name", "thread_name")]
    start = 0
    for frame in range(41):
        events.append({"ph": "i", "name": "DrawFrame", "ts": start})
        if frame == 40:
            break
        extra = 60000 if frame == 20 else 0
        events += [{"ph": "X", "name": name, "cat": name, "ts": start + 1000 * i, "dur": 900 - 10 * i}
                   for i, name in enumerate(NAMES)]
        events += [{"ph": "X", "name": WORST, "cat": WORST, "ts": start + 12000, "dur": 3000 + extra,
                    "args": {WORST: WORST}},
                   {"ph": "C", "name": WORST, "ts": start, "args": {WORST: -2.5 - frame}}]
        if frame % 10 == 5:
            events.append({"ph": "R", "name": WORST, "cat": "blink.user_timing", "ts": start + 500})
        start += 16000 + extra
    # As it is, wherever JSON allows that: an escaped character would be harmless even if it were copied.
    text = json.dumps([{"pid": 1, "tid": 1, **event} for event in events], ensure_ascii=False, indent="\t")
    with open(path, "w", encoding="utf-8") as file:
        file.write(text)
    return path
