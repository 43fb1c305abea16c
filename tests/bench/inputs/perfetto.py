"""A Perfetto trace as the SDK writes it: a begin and an end packet for each slice, with interned names and an
incremental clock. One thread, 100 slices a frame, about 39 bytes a slice."""

import random
from pathlib import Path

from . import program

N_FUNCTIONS = 600
SLICES_PER_FRAME = 100
MAX_DEPTH = 6
TRACK = 0x5EED_0000_1234
SEQUENCE_CLOCK = 64
CLEARS_STATE, NEEDS_STATE = 1, 2
BEGIN, END = 1, 2


def varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def field(number: int, value: int | bytes) -> bytes:
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def packet(content: bytes, flags: int = NEEDS_STATE) -> bytes:
    return field(1, content + field(13, flags) + field(3, 1000) + field(10, 2))


def encode_start() -> bytes:
    names = ["Frame"] + ["{1}::{2}".format(*program.function(number)) for number in range(N_FUNCTIONS)]
    interned = b"".join(field(2, field(1, iid) + field(2, name.encode())) for iid, name in enumerate(names, 1))
    clocks = field(1, field(1, 6) + field(2, 10**12)) + field(1, field(1, SEQUENCE_CLOCK) + field(2, 0) + field(3, 1))
    defaults = field(58, SEQUENCE_CLOCK) + field(11, field(11, TRACK))
    thread = field(1, TRACK) + field(4, field(1, 4622) + field(2, 4622) + field(5, b"Main"))
    return (packet(field(6, clocks) + field(59, defaults), CLEARS_STATE) + packet(field(60, thread))
            + packet(field(12, interned + field(1, field(1, 1) + field(2, b"game")))))


def encode_frame(rng: random.Random, count: int) -> bytes:
    def event(content: bytes) -> bytes:
        return packet(field(8, rng.randrange(1000, 160_000)) + field(11, content))

    parts = []
    depth = 0
    for index in range(count):
        while depth > 1 and (depth == MAX_DEPTH or rng.random() < 0.5):
            parts.append(event(field(9, END)))
            depth -= 1
        name = 2 + depth * 100 + int(rng.random() ** 3 * 100) if index > 0 else 1
        parts.append(event(field(3, 1) + field(9, BEGIN) + field(10, name)))
        depth += 1
    return b"".join(parts + [event(field(9, END)) for _ in range(depth)])


def write(folder: Path, count: int) -> Path:
    rng = random.Random(1)
    frames = [encode_frame(rng, SLICES_PER_FRAME) for _ in range(200)]
    path = folder / "game.pftrace"
    with path.open("wb") as output:
        output.write(encode_start())
        output.writelines(rng.choices(frames, k=count // SLICES_PER_FRAME))
        output.write(encode_frame(rng, count % SLICES_PER_FRAME))
    return path
