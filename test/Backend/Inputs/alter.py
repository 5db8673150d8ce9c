"""Usage: alter.py IN OUT PLACE HEX

Copies a file with bytes of its first fat binary changed by exclusive or. PLACE
is an offset into the fat binary, or sN for the start of its section N.
"""

import shutil
import struct
import sys
from pathlib import Path

MAGIC = b"\x89HEDDLE\n"


def main(source: str, target: str, place: str, change: str) -> None:
    data = bytearray(Path(source).read_bytes())
    start = data.index(MAGIC)
    if place.startswith("s"):
        (offset,) = struct.unpack_from("<Q", data, start + 64 + 48 * int(place[1:]))
    else:
        offset = int(place)
    for index, byte in enumerate(bytes.fromhex(change)):
        data[start + offset + index] ^= byte
    Path(target).write_bytes(data)
    shutil.copymode(source, target)


if __name__ == "__main__":
    main(*sys.argv[1:])
