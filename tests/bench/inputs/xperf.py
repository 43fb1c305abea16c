"""The text of `xperf -a dumper` for 8 CPUs sampled at 1,000 Hz, a quarter idle, with stacks about 20 deep.

Context switches, wakeups, DPCs, interrupts, disk transfers and hard faults come between the samples.
Lines are built once, with NOW where the time goes.
"""

import itertools
import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from . import program

GIGABYTE_COUNT = 480_000  # makes at least 1e9 bytes
N_CPUS = 8
N_FUNCTIONS = 8000
N_STACKS = 1000  # of each CPU's threads
N_BURSTS = 499
NOW = b"@"

PROCESS = "Process Name ( PID)"
PROCESS_COLUMNS = f"{PROCESS}, ParentPID, SessionID, UniqueKey, UserSid, Command Line"
THREAD_COLUMNS = f"{PROCESS}, ThreadID, StackBase, StackLimit, BasePri, Image!Function"
DISK_COLUMNS = f"{PROCESS}, ThreadID, CPU, IrpPtr, ByteOffset, IOSize, ElapsedTime, DiskNum, FileObject, FileName"
COLUMNS = {
    "P-Start": PROCESS_COLUMNS,
    "P-DCStart": PROCESS_COLUMNS,
    "T-Start": THREAD_COLUMNS,
    "T-End": THREAD_COLUMNS,
    "T-DCStart": THREAD_COLUMNS,
    "ProcessPerfCtrRundown": f"{PROCESS}, Peak WS, Peak VM, Peak PF, End WS, End VM, End PF, # Handles",
    "HardFault": f"{PROCESS}, ThreadID, VirtualAddr, ByteOffset, IOSize, ElapsedTime, FileObject, FileName",
    "DiskRead": DISK_COLUMNS,
    "DiskWrite": DISK_COLUMNS,
    "CSwitch": f"New {PROCESS}, New TID, NPri, NQnt, TmSinceLast, WaitTime, Old {PROCESS}, Old TID, OPri, OQnt, "
    "OldState, Wait Reason, Swapable, InSwitchTime, CPU, IdealProc, OldRemQnt, NewPriDecr, PrevCState",
    "ReadyThread": f"{PROCESS}, ThreadID, Rdy {PROCESS}, Rdy TID, AdjustReason, AdjustIncrement, InDPC",
    "Interrupt": "ElapsedTime, CPU, Vector, MessageIndex, Status, ServiceAddr, Image!Function",
    "DPC": "ElapsedTime, CPU, ServiceAddr, Image!Function",
    "DPCTmr": "ElapsedTime, CPU, ServiceAddr, Image!Function",
    "Mark": "Mark",
    "ProfileFreq-DCStart": "Source, New Interval, Old Interval",
    "SampledProfile": f"{PROCESS}, ThreadID, PrgrmCtr, CPU, ThreadStartImage!Function, Image!Function, Count, "
    "SampledProfile type",
    "Stack": "ThreadID, No., Address, Image!Function",
}


class Thread(NamedTuple):
    process: str
    tid: int

    def __str__(self) -> str:
        return f"{self.process}, {self.tid:10}"


def name_process(name: str, pid: int) -> str:
    return f"{name:>16} ({pid:4})"


IDLE = Thread(name_process("Idle", 0), 0)
PROCESSES = [name_process("game.exe", 7040)] + [name_process(f"service{i}.exe", 900 + 4 * i) for i in range(16)]
# Each keeps to the CPU of its place in this list, so that none runs in two places at once.
THREADS = [Thread(process, 1000 + 4 * i) for i, process in enumerate(PROCESSES[:1] * 32 + PROCESSES[1:] * 2)]


def address(number: int) -> str:
    return f"0x{0x7FF600000000 + 416 * number:016x}"


def symbol(number: int) -> str:
    area, owner, verb, _ = program.function(number)
    if number % 10 == 9:
        return f"{area}.dll!{address(number)}"
    return f"{area}.dll!{owner}{'<int,float>' if number % 7 == 6 else ''}::{verb}"


def line(kind: str, fields: str) -> bytes:
    return b"%23s, %s, %s\r\n" % (kind.encode(), NOW, fields.encode())


def stamp(lines: bytes, time_us: int) -> bytes:
    return lines.replace(NOW, b"%10d" % time_us)


def thread_line(kind: str, thread: Thread) -> bytes:
    return line(kind, f"{thread}, {address(thread.tid)}, {address(thread.tid - 64)},   8, ntdll.dll!RtlUserThreadStart")


def opening(length_s: int) -> bytes:
    header = "".join(f"{kind:>23},  TimeStamp, {columns}\r\n" for kind, columns in COLUMNS.items())
    summary = (f"OS Version: 10.0.26100, Events Lost: 0, Buffers lost: 0, Trace Start: 134168000000000000, "
               f"Trace Length: {length_s} sec, PointerSize: 8, Trace Name: synthetic.etl\r\n")
    events = [line("ProfileFreq-DCStart", "Timer, 10000, 10000"), line("Mark", "START")]
    events += [line("P-DCStart", f'{process}, 4, 1, {address(0)}, S-1-5-18, "program" --level 1,2') for process in PROCESSES]
    events += [thread_line("T-DCStart", thread) for thread in THREADS]
    return f"BeginHeader\r\n{header}EndHeader\r\n{summary}".encode() + stamp(b"".join(events), 0)


def closing() -> bytes:
    figures = ", ".join([str(300 << 20)] * 3 + [str(200 << 20)] * 3 + ["400"])
    return line("Mark", "END") + b"".join(line("ProcessPerfCtrRundown", f"{process}, {figures}") for process in PROCESSES)


def draw_samples(rng: random.Random, cpu: int, places: list[tuple[str, str]]) -> Iterator[tuple[bytes, bytes]]:
    """One CPU's samples, each with its stack's lines. `places` has each function's address and symbol."""
    def sample(thread: Thread, at: str, function: str) -> bytes:
        return line("SampledProfile", f"{thread}, {at}, {cpu:3}, ntdll.dll!RtlUserThreadStart, {function},     1, Unbatched")

    threads, busy = THREADS[cpu::N_CPUS], []
    for i, stack in enumerate(itertools.islice(program.stacks(rng, N_FUNCTIONS, 20), N_STACKS)):
        thread = threads[i * len(threads) // N_STACKS]
        frames = (line("Stack", f"{thread.tid:10}, {depth:3}, {places[number][0]}, {places[number][1]:>25}")
                  for depth, number in enumerate(reversed(stack), 1))
        busy.append((sample(thread, *places[stack[-1]]), b"".join(frames)))
    idle = sample(IDLE, address(0), "ntoskrnl.exe!KiIdleLoop"), b""
    return (idle if rng.random() < 0.25 else drawn for drawn in program.skewed(rng, busy))


def burst(rng: random.Random) -> bytes:
    """What happens on one CPU between two of its samples."""
    cpu, lines = rng.randrange(N_CPUS), []
    # The CPU's first thread has it before and after, so that bursts fit together in any order.
    first, *rest = THREADS[cpu::N_CPUS]
    guests = rng.sample(rest, rng.choice([0, 0, 1, 1, 1, 2]))
    for old, new in zip([first, *guests], [*guests, first]) if guests else []:
        if rng.random() < 0.6:
            lines.append(line("ReadyThread", f"{old}, {new},          Unwait,   1,      "))
        lines.append(line("CSwitch", f"{new},    9,   -1, {rng.randrange(9000):11}, {rng.randrange(50):8}, {old},    8,   -1, "
                          f"        Waiting,      UserRequest, Swapable, {rng.randrange(900):6}, {cpu:3}, {cpu:3}, "
                          f"{rng.randrange(10**8):10},    0,    0"))

    took, file = f"{rng.randrange(2, 90):6}", f'{address(1)}, "C:\\game\\data\\{rng.choice(program.AREAS)}.pak"'
    transfer = f"0x{rng.randrange(1 << 20) << 12:010x}, 0x{4096 << rng.randrange(8):08x}, {took}"
    disk = f"{THREADS[cpu]}, {cpu:3}, {address(2)}, {transfer},   0, {file}"
    visitor = Thread(PROCESSES[1], 9000 + 4 * rng.randrange(200))
    others = [
        (0.25, line("Interrupt", f"{took}, {cpu:3},   96,    0, Claimed, {address(3)}, display.sys!Isr")),
        (0.25, line("DPC", f"{took}, {cpu:3}, {address(4)}, display.sys!Dpc")),
        (0.08, line("DPCTmr", f"{took}, {cpu:3}, {address(5)}, network.sys!Timeout")),
        (0.02, line("DiskRead", disk)),
        (0.01, line("DiskWrite", disk)),
        (0.01, line("HardFault", f"{THREADS[cpu]}, {address(6)}, {transfer}, {file}")),
        (0.004, thread_line("T-Start", visitor) + thread_line("T-End", visitor)),
    ]
    return b"".join(lines + [text for chance, text in others if rng.random() < chance])


def write(folder: Path, count: int) -> Path:
    rng = random.Random(10)
    places = [(address(number), symbol(number)) for number in range(N_FUNCTIONS)]
    cpus = [draw_samples(rng, cpu, places) for cpu in range(N_CPUS)]
    bursts = itertools.cycle([burst(rng) for _ in range(N_BURSTS)])
    path = folder / "dumper.txt"

    with path.open("wb", buffering=1 << 20) as out:
        out.write(opening(count // N_CPUS // 1000 + 1))
        now_us = 1000
        for n_written in range(0, count, N_CPUS):
            samples, stacks = zip(*map(next, cpus[: count - n_written]))
            out.write(stamp(b"".join(samples + stacks), now_us))
            for step in range(1, N_CPUS + 1):
                out.write(stamp(next(bursts), now_us + 110 * step))
            now_us += 1000
        out.write(stamp(closing(), now_us))
    return path
