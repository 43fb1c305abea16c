"""The benchmark's rows for what window_shapes.py measures. Each function takes build-aux/bench's Bench."""

import sys

import shapes
import window_shapes

LONGEST_STALL_MS = 100
N_COPIED = 300_000


def add_shapes(bench) -> None:
    paths, friendly = bench.shape("paths"), bench.trace(1_600_000 // bench.divisor)
    drag_ms, peak_mib, stalls_ms = window_shapes.measure_paths(paths)
    bench.at_most("The window on 1.6M call paths, after a drag, a search and bottom-up", peak_mib, "`info`",
                  bench.ask("info", paths, 1).peak_mib, "MiB", 3)
    bench.at_most("A step of its drag over 100 frames", drag_ms, "the friendly trace",
                  window_shapes.measure_drag(friendly), "ms", 3)
    bench.under("Its longest stall in a change of table", max(stalls_ms.values()), "ms", LONGEST_STALL_MS)

    # The long name's file is read in milliseconds, which leaves nothing to compare with; add_stalls() has it.
    launches = {name: window_shapes.measure_launch(bench.shape(name)) for name in bench.shape_names
                if name in shapes.SHAPES and name != "long-name"}
    print(f"Seconds to the cause, and of the load: {launches}", file=sys.stderr)
    if launches:
        worst = max(launches, key=lambda name: launches[name][0] / launches[name][1])
        bench.at_most(f"Launch to the cause on screen, beyond an empty window; worst shape: {worst}",
                      launches[worst][0], "the load", launches[worst][1], "s", 1.5)


def add_stalls(bench) -> None:
    small, long = bench.trace(100_000), bench.cache / f"every-fifth-{N_COPIED}.json"
    if not long.exists():
        shapes.write(long.with_suffix(".part"), "every-fifth", N_COPIED)
        long.with_suffix(".part").rename(long)
    for work, stall_ms in (
        ("a change of table", max(window_shapes.measure_tables(bench.trace(1_000_000)).values())),
        ("copying 300,000 rows", window_shapes.measure_copy(long, N_COPIED)),
        ("opening and closing 50 tabs", window_shapes.measure_tabs(small)),
        ("a name of 200,000 characters", window_shapes.measure_long_name(bench.shape("long-name"))),
        ("the menu and search of 2,000 stored ranges", window_shapes.measure_ranges(small)),
    ):
        bench.under(f"Longest stall with GTK's share: {work}", stall_ms, "ms", LONGEST_STALL_MS)
