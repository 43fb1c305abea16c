"""Synthetic Chrome traces of shapes that are hard in one way each. make-trace writes the friendly one."""

import random
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

MAIN_THREAD = 1


class Event(NamedTuple):
    name: str
    start_us: int
    length_us: int | None  # None for a marker
    thread: int = MAIN_THREAD


Delay = Callable[[int], tuple[str, int] | None]  # what makes a frame late and by how many µs, if anything does
Work = Callable[[int, int], Iterable[Event]]  # the events of a frame, from its index and start


def update(frame: int, start_us: int) -> Iterator[Event]:
    yield Event("update", start_us + 1, 6000)


def play(n_frames: int, delay: Delay, work: Work = update) -> Iterator[Event]:
    rng = random.Random(1)
    start_us = 0
    for frame in range(n_frames):
        cause, delay_us = delay(frame) or ("", 0)
        length_us = 16000 + rng.randrange(600) + delay_us
        yield Event("Frame", start_us, length_us - 10)
        yield from work(frame, start_us)
        if delay_us:
            yield Event(cause, start_us + 15100, delay_us)
        start_us += length_us


def load_every(period: int) -> Delay:
    return lambda frame: (f"load{frame % 7}", 30000) if frame % period == period // 2 else None


def paths(n_functions: int) -> Iterator[Event]:
    """Functions call each other at random, which gives eight call paths for each."""
    rng = random.Random(2)

    def work(frame: int, start_us: int) -> Iterator[Event]:
        for call in range(25):
            for depth in range(8):
                function = rng.randrange(n_functions)
                yield Event(f"ns{function % 300}::Class::fn{function}", start_us + 1 + call * 600 + depth * 10,
                            580 - depth * 20)

    return play(n_functions // 25, load_every(97), work)


def jobs(n_frames: int, hitch_period: int, n_threads: int) -> Iterator[Event]:
    def work(frame: int, start_us: int) -> Iterator[Event]:
        yield from update(frame, start_us)
        for depth in range(5):
            yield Event(f"job{depth}", start_us + 5 + depth, 3000 - 2 * depth, MAIN_THREAD + 1 + frame % n_threads)

    return play(n_frames, load_every(hitch_period), work)


def thread_hitches(n_frames: int) -> Iterator[Event]:
    """Every tenth frame is a hitch, and there is a thread for every 50 frames."""
    return jobs(n_frames, 10, n_frames // 50)


def short_threads(n_frames: int) -> Iterator[Event]:
    """Each frame starts a thread."""
    return jobs(n_frames, 97, n_frames)


def long_name(length: int) -> Iterator[Event]:
    name = ("std::pair<int,Foo>," * length)[:length]
    return play(200, lambda frame: (name, 30000) if frame == 75 else None)


def storm(n_frames: int) -> Iterator[Event]:
    """A tenth of the frames, all in a row, compile shaders."""
    first = n_frames // 3
    return play(n_frames, lambda frame: ("CompileShader", 84000) if 0 <= frame - first < n_frames // 10 else None)


def every_fifth(n_frames: int) -> Iterator[Event]:
    return play(n_frames, lambda frame: ("Flush", 84000) if frame % 5 == 4 else None)


def markers(n_markers: int) -> Iterator[Event]:
    return play(n_markers // 50, load_every(97),
                lambda frame, start_us: (Event(f"spawn {i}", start_us + 100 * i, None) for i in range(50)))


class Shape(NamedTuple):
    make: Callable[[int], Iterator[Event]]
    size: int  # the benchmark's


SHAPES = {
    "paths": Shape(paths, 200_000),
    "thread-hitches": Shape(thread_hitches, 100_000),
    "short-threads": Shape(short_threads, 90_000),
    "long-name": Shape(long_name, 200_000),
    "storm": Shape(storm, 200_000),
    "every-fifth": Shape(every_fifth, 200_000),
    "markers": Shape(markers, 500_000),
}


def write(path: Path, name: str, size: int) -> None:
    with path.open("w", encoding="utf-8") as out:
        out.write(f'[{{"name":"thread_name","ph":"M","pid":1,"tid":{MAIN_THREAD},"args":{{"name":"Main"}}}}')
        for event in SHAPES[name].make(size):
            kind = '"ph":"i"' if event.length_us is None else f'"ph":"X","dur":{event.length_us}'
            out.write(f',\n{{"name":"{event.name}",{kind},"ts":{event.start_us},"pid":1,"tid":{event.thread}}}')
        out.write("]\n")
