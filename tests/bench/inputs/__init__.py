"""Synthetic inputs of any size for every loader but Chrome's slices, which make-trace writes.

Every name and figure is invented. The same count always gives the same content.
"""

import dataclasses
from collections.abc import Callable
from pathlib import Path

from . import (
    capframex, core_profiler, cprh, cpuprofile, etl, folded, hashlink, mangohud, perfetto, presentmon, redprofiler,
    tracy, xperf,
)


@dataclasses.dataclass(frozen=True)
class Format:
    write: Callable[[Path, int], Path]  # puts that many records in an existing folder, and returns the input
    unit: str  # what a record is
    base_count: int  # a release build takes 0.05 to 0.1 s over this many
    table: str  # the one that shows most of the input


FORMATS: dict[str, Format] = {
    "hashlink": Format(hashlink.write, "samples", 200_000, "functions"),
    "cpuprofile": Format(cpuprofile.write, "samples", 400_000, "functions"),
    "perfetto": Format(perfetto.write, "slices", 250_000, "functions"),
    "cprh": Format(cprh.write, "intervals", 2_000, "functions"),
    "tracy": Format(tracy.write, "slices", 500_000, "functions"),
    "redprofiler": Format(redprofiler.write, "frames", 20_000, "functions"),
    "capframex": Format(capframex.write, "frames", 70_000, "stats"),
    "presentmon": Format(presentmon.write, "frames", 30_000, "stats"),
    "mangohud": Format(mangohud.write, "frames", 40_000, "stats"),
    "etl": Format(etl.write, "samples", 100_000, "functions"),
    "xperf": Format(xperf.write, "samples", 8_000, "functions"),
    "core-profiler": Format(core_profiler.write, "prints", 1_000, "functions"),
    "folded": Format(folded.write, "stacks", 15_000, "functions"),
}
