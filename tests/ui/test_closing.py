"""Closing a tab, at any moment, frees all that it held. closing-script.c does the opening and closing."""
import re
import subprocess
from collections import Counter

from driver import COMPLAINT, DATA, PROGRAMS, ROOT, main

FILES = [
    "hashlink/one-slow-frame.dump", "chrome/other-phases.json", "cprh/local-time.cprh", "redprofiler/capture-b",
    "frametimes/two-runs-bom.json", "frametimes/mixed-processes.csv", "frametimes/frame-generation.csv",
    "xperf/synthetic", "core-profiler/online-mixed.txt", "folded/game.folded",
]
# GLib abandons its first table of 2,048 quarks when it needs a larger one. No frame of that has a name to suppress.
QUARK_TABLE_LEAK = re.compile(r"==\d+==ERROR: LeakSanitizer.*: 16384 byte\(s\) leaked in 1 allocation\(s\)\.", re.S)


def count_lasting(rounds):
    """For each type, nearly its lowest count: GTK's cache of styles dips now and then."""
    counts = [Counter(names) for names in rounds]
    return Counter({kind: sorted(count[kind] for count in counts)[3] for kind in set().union(*counts)})


def test_a_hundred_tabs_leave_nothing_behind(desktop):
    env = {
        "FG_TEST_FILES": "\n".join(str(DATA / name) for name in FILES),
        "GSETTINGS_SCHEMA_DIR": str(PROGRAMS.parent / "data"),
        "G_SLICE": "always-malloc",
        "ASAN_OPTIONS": "detect_leaks=1",
        "LSAN_OPTIONS": f"suppressions={ROOT / 'tests' / 'cli' / 'leaks.supp'}:print_suppressions=0:exitcode=0",
    }
    program = desktop.spawn(PROGRAMS.parent / "tests" / "ui" / "frameglass-closing", env=env, text=True,
                            stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    output, complaints = program.communicate()
    complaints = QUARK_TABLE_LEAK.sub("", complaints)
    assert program.returncode == 0 and not COMPLAINT.search(complaints), complaints[:6000]

    rounds = [line.split() for line in output.splitlines()]
    assert len(rounds) == 100
    # Thirty rounds try each file at each moment. What GTK has yet to let go of comes and goes; a leak stays.
    growth = count_lasting(rounds[70:]) - count_lasting(rounds[40:70])
    assert max(growth.values(), default=0) < 10, growth


main(globals())
