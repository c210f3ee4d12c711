"""An undo step's JSON, packed for the store."""

import zlib
from importlib.resources import files

# A step of more bytes than this is packed for speed.
_A_HORDE = 50_000
# Primes the compressor with the field names, which halves a step. Part of the stored format.
_PRIMER = files(__package__).joinpath("step-primer.txt").read_bytes().strip()


def pack(encoded: bytes, base: bytes = b"") -> bytes:
    level = 1 if len(encoded) > _A_HORDE else 6
    # A small window and hash table: setting up the default ones costs more than the work.
    packer = zlib.compressobj(level, wbits=13, memLevel=5, zdict=_PRIMER + base)
    return packer.compress(encoded) + packer.flush()


def unpack(packed: bytes, base: bytes = b"") -> bytes:
    return zlib.decompressobj(zdict=_PRIMER + base).decompress(packed)
