"""A Windows trace of 8 CPUs sampled at 1,000 Hz, each with buffers of its own, and a quarter idle.

A busy sample has a stack about 20 deep. Context switches, wakeups, DPCs and interrupts come between the samples.
"""

import random
from pathlib import Path

from . import etl_records as etl

MILLION_COUNT = 235_300  # makes a million events, at 4.25 for each sample
N_CPUS = 8
N_MODULES = 60
N_STACKS = 1000
BUFFER_BYTES = 64 << 10
PID = 1200
DRIVER = etl.KERNEL + 0x100000


def make_stack(chance: random.Random) -> list[int]:
    return [(module << 20) + chance.randrange(0x10000)
            for module in chance.choices(range(1, N_MODULES + 1), k=5) for _ in range(chance.randrange(1, 8))]


def write(folder: Path, count: int) -> Path:
    chance = random.Random(1)
    stacks = [make_stack(chance) for _ in range(N_STACKS)]
    names = [etl.interval(0, 1), etl.process(etl.AT_START, 0, PID, "game.exe"),
             etl.image(etl.AT_START, 0, 0, DRIVER, "gpu.sys"),
             *(etl.thread(etl.AT_START, 0, PID, 100 + cpu) for cpu in range(N_CPUS)),
             *(etl.image(etl.AT_START, 0, PID, module << 20, f"module{module}.dll")
               for module in range(1, N_MODULES + 1))]
    buffers = [etl.buffer(names)]
    pending = [bytearray() for _ in range(N_CPUS)]
    for number in range(count):
        cpu, ms = number % N_CPUS, number // N_CPUS + 0.5 + number % N_CPUS / 100
        tid, addresses = 100 + cpu, chance.choice(stacks)
        if chance.random() < 0.25:
            records = [etl.switch(ms - 0.4, tid, 0), etl.sample(ms, 0, DRIVER), etl.ready(ms + 0.1, tid, True),
                       etl.switch(ms + 0.2, 0, tid), etl.driver_call(etl.DPC, ms + 0.3, 0.02, DRIVER)]
        else:
            records = [etl.sample(ms, tid, addresses[0]), etl.stack(ms, tid, addresses),
                       etl.driver_call(etl.INTERRUPT, ms + 0.1, 0.01, DRIVER),
                       etl.driver_call(etl.DPC, ms + 0.2, 0.02, DRIVER)]
        pending[cpu] += b"".join(records)
        if len(pending[cpu]) > BUFFER_BYTES:
            buffers.append(etl.buffer([bytes(pending[cpu])], cpu))
            pending[cpu].clear()
    buffers += [etl.buffer([bytes(rest)], cpu) for cpu, rest in enumerate(pending)]
    path = folder / "trace.etl"
    path.write_bytes(etl.trace(buffers, count // N_CPUS + 2, N_CPUS))
    return path
