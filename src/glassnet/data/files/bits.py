"""One flag per byte of a file, packed 64 to a word, so that a scan touches little memory."""

import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint64]  # flag i is bit i % 64 of word i // 64


def pack(flags: NDArray[np.bool_]) -> Bits:
    words = np.zeros(len(flags) // 64 + 1, dtype="<u8")
    packed = np.packbits(flags, bitorder="little")
    words.view(np.uint8)[: len(packed)] = packed
    return words


def unpack(bits: Bits) -> NDArray[np.bool_]:
    return np.unpackbits(bits.view(np.uint8), bitorder="little").view(bool)


def positions(bits: Bits) -> NDArray[np.intp]:
    words = np.flatnonzero(bits != 0)
    found = np.flatnonzero(unpack(bits[words]))
    return np.asarray(words[found >> 6] * 64 + (found & 63))


def after(bits: Bits) -> Bits:
    """Flag each byte that follows a flagged one."""
    moved = bits << np.uint64(1)
    moved[1:] |= bits[:-1] >> np.uint64(63)
    return moved


def count_before(bits: Bits, places: NDArray[np.intp]) -> NDArray[np.intp]:
    """How many flags lie before each place."""
    word, bit = places >> 6, (places & 63).astype(np.uint64)
    counts = np.cumsum(np.bitwise_count(bits), dtype=np.intp)[word]
    return np.asarray(counts - np.bitwise_count(bits[word] >> bit))


def between_pairs(bits: Bits) -> Bits:
    """Flag from each odd flag up to the next one: given the quotes, what is quoted."""
    odd = bits.copy()
    for shift in (1, 2, 4, 8, 16, 32):
        odd ^= odd << shift
    starts_odd = np.bitwise_xor.accumulate(odd >> 63)[:-1]
    odd[1:] ^= -starts_odd  # minus one is all ones
    return odd
