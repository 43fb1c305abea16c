"""A capture of Tracy 0.14: one thread with 1,000 zones a frame, about 9 deep, in four Zstandard streams."""

import ctypes
import ctypes.util
import itertools
import random
import struct
from pathlib import Path

from . import program

N_FUNCTIONS = 600
ZONES_A_FRAME = 1000
N_FRAME_SHAPES = 7
N_STREAMS = 4
BLOCK_BYTES = 65536
ZSTD_FLUSH = 1
REF_TO_STRING = 3
START = struct.Struct("<hqII")
END = struct.Struct("<q")


class ZstdBuffer(ctypes.Structure):
    _fields_ = [("data", ctypes.c_char_p), ("size", ctypes.c_size_t), ("position", ctypes.c_size_t)]


def pack(data: bytes) -> bytes:
    zstd = ctypes.CDLL(ctypes.util.find_library("zstd"))
    zstd.ZSTD_createCCtx.restype = ctypes.c_void_p
    streams = [ctypes.c_void_p(zstd.ZSTD_createCCtx()) for _ in range(N_STREAMS)]
    room = ctypes.create_string_buffer(2 * BLOCK_BYTES)
    parts = [b"tr\xfdP", bytes([1, N_STREAMS])]
    for stream, start in zip(itertools.cycle(streams), range(0, len(data), BLOCK_BYTES)):
        block = data[start:start + BLOCK_BYTES]
        source, out = ZstdBuffer(block, len(block)), ZstdBuffer(ctypes.cast(room, ctypes.c_char_p), len(room))
        if zstd.ZSTD_compressStream2(stream, ctypes.byref(out), ctypes.byref(source), ZSTD_FLUSH) != 0:
            raise RuntimeError("libzstd did not pack a whole block")
        parts += struct.pack("<I", out.position), ctypes.string_at(room, out.position)
    for stream in streams:
        zstd.ZSTD_freeCCtx(stream)
    return b"".join(parts)


def encode_list(items: list[bytes]) -> bytes:
    return struct.pack("<Q", len(items)) + b"".join(items)


def encode_names_and_places() -> bytes:
    """Function n's name is string 2n, and its file the next. All places are of the kind made at run time."""
    functions = [program.function(number) for number in range(N_FUNCTIONS)]
    texts = [text.encode() for area, owner, verb, _ in functions
             for text in (f"{owner}::{verb}", f"{area}/{owner}.cpp")]
    strings = [struct.pack("<QQ", address, len(text)) + text for address, text in enumerate(texts)]
    places = [struct.pack("<9xQBQBI4x", 2 * number, REF_TO_STRING, 2 * number + 1, REF_TO_STRING, function.line)
              for number, function in enumerate(functions)]
    return encode_list(strings) + encode_list([]) * 7 + encode_list(places) + encode_list([]) * 2


def make_frame_shape(rng: random.Random) -> list[tuple[int, int] | None]:
    """One tree, depth first: a zone's start is its place and number of children, and its end is None."""
    children: dict[tuple[int, ...], list[tuple[int, ...]]] = {(0,): []}
    for stack in program.stacks(rng, N_FUNCTIONS, 9):
        for depth in range(2, len(stack) + 1):
            if stack[:depth] not in children and len(children) < ZONES_A_FRAME:
                children[stack[:depth]] = []
                children[stack[:depth - 1]].append(stack[:depth])
        if len(children) == ZONES_A_FRAME:
            break

    def walk(path: tuple[int, ...]) -> list[tuple[int, int] | None]:
        inner = itertools.chain.from_iterable(walk(child) for child in children[path])
        return [(-path[-1] - 1, len(children[path])), *inner, None]

    return walk((0,))


def write(folder: Path, count: int) -> Path:
    rng = random.Random(1)
    shapes = [make_frame_shape(rng) for _ in range(N_FRAME_SHAPES)]
    n_frames, n_left = divmod(count, ZONES_A_FRAME)
    zones, marks_ns = [], [0, 0, 0]  # each mark counts from the one before
    times_ms = itertools.islice(itertools.cycle(program.frame_times_ms(rng, 16)), n_frames)
    for shape, busy_ms in zip(itertools.cycle(shapes), times_ms):
        steps_ns = rng.choices(range(1, int(busy_ms * 1e6) // ZONES_A_FRAME), k=len(shape))
        zones.append(b"".join(END.pack(step_ns) if start is None else START.pack(start[0], step_ns, 0, start[1])
                              for start, step_ns in zip(shape, steps_ns)))
        marks_ns.append(sum(steps_ns))
    zones += [START.pack(-(i % N_FUNCTIONS) - 1, 0, 0, 0) + END.pack(1000) for i in range(n_left)]
    marks_ns += [1000 * n_left] * (n_left > 0)

    nothing = encode_list([])
    head = b"tracy\0\x0e\0" + struct.pack("<16xq42x", sum(marks_ns)) + bytes(40) + nothing + bytes(28)
    marks = encode_list([struct.pack("<qi", step_ns, -1) for step_ns in marks_ns])
    frame_sets = encode_list([struct.pack("<Q?", 0, True) + marks])
    thread = struct.pack("<Q21xI", 1, n_frames + n_left) + b"".join(zones) + nothing * 3
    threads = encode_list([bytes(12)]) + struct.pack("<Q8x", count) + encode_list([thread])
    data = head + frame_sets + nothing * 2 + encode_names_and_places() + nothing * 2 + threads
    path = folder / "game.tracy"
    path.write_bytes(pack(data + bytes(92)))  # every later part is empty
    return path
