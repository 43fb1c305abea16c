"""A RedProfiler capture folder of 40 script mods and 10 Lua mods. A longer capture meets more functions.

The functions' times add up to the frames'. Spikes and the timeline are drawn apart from them.
"""

import collections
import itertools
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from . import program

MODS = ["Vanilla"] + [f"{thing}{role}Mod" for role in program.ROLES for thing in program.THINGS][:39]
LUA_MODS = [f"lua_{area}" for area in program.AREAS[:10]]
TIMES = "exclusive_ms,share_pct,inclusive_ms,max_ms,avg_us,main_ms,worker_ms"
WORKER_SHARE = 0.2
ENGINE_MS = 14.5
SPIKE_MS = 5
FRAMES_A_FUNCTION = 20


def write_sheet(path: Path, header: str, rows: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as out:
        out.write(f"{header}\n")
        out.writelines(f"{row}\n" for row in rows)


def write_times(path: Path, header: str, costs: Iterable[tuple[str, float]], total_ms: float, n_frames: int) -> None:
    """`costs` pairs the cells under `header` with milliseconds, which are added up where the cells are the same."""
    sums: dict[str, float] = collections.defaultdict(float)
    for cells, ms in costs:
        sums[cells] += ms

    is_lua = path.name.startswith("cet_")

    def row(cells: str, ms: float) -> str:
        calls = 1 + int(ms * 40)
        times = (f"{ms:.3f},{100 * ms / total_ms:.2f},{ms * 1.4:.3f},{min(ms, 0.4):.3f},{1000 * ms / calls:.1f},"
                 f"{ms * (1 - WORKER_SHARE):.3f},{ms * WORKER_SHARE:.3f}")
        return f"{cells},{calls},{times},0.000" if is_lua else f"{cells},{calls},{calls / n_frames:.2f},{times}"

    figures = f"calls,{TIMES},gc_ms" if is_lua else f"calls,calls_per_frame,{TIMES}"
    write_sheet(path, f"{header},{figures}", itertools.starmap(row, sums.items()))


def describe(number: int) -> tuple[str, str, int, str]:
    """A function's mod, file, line, and the cells of its class and name. Half are the game's own."""
    area, owner, verb, line = program.function(number)
    mod = MODS[0 if number % 2 == 0 else number // 2 % len(MODS)]
    name = f"wrapper${200000 + number}" if number % 6 == 1 else f"{verb};Float"
    return mod, f"r6/scripts/{mod}/{area}/{owner}.reds", line, f"{owner},{name}"


def write_functions(capture: Path, n_functions: int, total_ms: float, n_frames: int) -> None:
    scale = 0.9 * total_ms / sum(1 / (number + 1) for number in range(n_functions))
    scripts = [(*describe(number), scale / (number + 1)) for number in range(n_functions)]
    hooks = [(mod, line, 0.1 * total_ms / (4 * len(LUA_MODS))) for mod in LUA_MODS for line in (12, 80, 150, 310)]

    write_times(capture / "functions.csv", "mod,file,line,class,function",
                ((f"{mod},{file},{line},{name}", ms) for mod, file, line, name, ms in scripts), total_ms, n_frames)
    write_times(capture / "files.csv", "mod,file", ((f"{mod},{file}", ms) for mod, file, _, _, ms in scripts), total_ms, n_frames)
    write_times(capture / "mods.csv", "mod", ((mod, ms) for mod, *_, ms in scripts), total_ms, n_frames)
    write_times(capture / "cet_functions.csv", "cet_mod,source,line",
                ((f"{mod},init.lua,{line}", ms) for mod, line, ms in hooks), total_ms, n_frames)
    write_times(capture / "cet_mods.csv", "cet_mod", ((mod, ms) for mod, _, ms in hooks), total_ms, n_frames)
    write_sheet(capture / "memory.csv", "mod,file,class,function,objects_created,net_objects,churn_bytes",
                (f"{mod},{file},{name},{int(ms * 9)},0,{int(ms * 9) * 96}" for mod, file, _, name, ms in scripts[::5]))
    write_sheet(capture / "memory_classes.csv", "class,created,destroyed,net,churn_bytes",
                (f"{thing},9000,8990,10,864000" for thing in program.THINGS))


def spike_rows(rng: random.Random, script_ms: list[float], starts_s: list[float], n_functions: int) -> Iterator[str]:
    for frame, (ms, start_s) in enumerate(zip(script_ms, starts_s)):
        if ms > SPIKE_MS:
            for rank, number in enumerate(rng.sample(range(n_functions), 6), 1):
                mod, _, _, name = describe(number)
                yield f"{frame},{start_s:.3f},{ms:.3f},{rank},{mod},{name},{ms / 2**rank:.3f},{rank}"


def timeline_rows(rng: random.Random, length_s: float) -> Iterator[str]:
    for second in range(1, int(length_s) + 1):
        alive = [int(100 + 50 * rng.random()) for _ in MODS]
        made = 200 * second
        yield f"{second}.000,ALL,{made * len(MODS)},{made * len(MODS) - sum(alive)},{sum(alive)},{49000 + second % 17 * 900}"
        yield from (f"{second}.000,{mod},{made},{made - objects},{objects}," for mod, objects in zip(MODS, alive))


def write(folder: Path, count: int) -> Path:
    rng = random.Random(9)
    times_ms = program.frame_times_ms(rng, 2)
    cells = [f"{ms * (1 - WORKER_SHARE):.3f},{ms * WORKER_SHARE:.3f},{int(ms * 40)}" for ms in times_ms]
    script_ms = list(itertools.islice(itertools.cycle(times_ms), count))
    starts_s = list(itertools.accumulate(((ENGINE_MS + ms) / 1000 for ms in script_ms[:-1]), initial=0.0))
    n_functions = 20 + count // FRAMES_A_FUNCTION
    capture = folder / "capture"

    capture.mkdir(exist_ok=True)
    write_functions(capture, n_functions, sum(script_ms), count)
    write_sheet(capture / "frames.csv", "frame,time_s,main_ms,worker_ms,calls",
                (f"{frame},{start_s:.3f},{rest}" for frame, (start_s, rest) in enumerate(zip(starts_s, itertools.cycle(cells)))))
    write_sheet(capture / "spikes.csv", "frame,time_s,frame_script_ms,rank,mod,class,function,exclusive_ms,calls",
                spike_rows(rng, script_ms, starts_s, n_functions))
    write_sheet(capture / "timeline.csv", "time_s,mod,created,destroyed,alive,lua_heap_kb", timeline_rows(rng, starts_s[-1]))
    (capture / "summary.txt").write_bytes(f"Synthetic capture\nFrames: {count}\n".encode())
    return capture
