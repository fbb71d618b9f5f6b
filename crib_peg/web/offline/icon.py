"""The icon as a PNG, which an iPhone needs for its home screen."""

import struct
import zlib

import numpy as np

_FELT, _HOLE, _BLUE, _ORANGE = (23, 102, 74), (226, 189, 133), (47, 127, 224), (226, 85, 43)


def icon(size: int) -> bytes:
    """Nine holes on the felt, with a peg for each player."""
    down, across = (np.indices((size, size)) + 0.5) / size
    picture = np.full((size, size, 3), _FELT, float)
    for row, column in np.ndindex(3, 3):
        colour = {(0, 2): _BLUE, (2, 1): _ORANGE}.get((row, column), _HOLE)
        distance = np.hypot(down - 0.3 - 0.2 * row, across - 0.3 - 0.2 * column)
        inside = (((0.04 if colour == _HOLE else 0.085) - distance) * size).clip(0, 1)
        picture += inside[..., None] * (colour - picture)
    rows = b"".join(b"\0" + row.tobytes() for row in picture.astype(np.uint8))
    header = struct.pack(">2I5B", size, size, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in chunks
    )
