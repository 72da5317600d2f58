"""The array type, and hash tables of 64-bit keys for use inside compiled loops."""

from typing import Any

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]

FIRST_KEY = _MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)


@register_jitable
def mix(keys: Any, ids: Any) -> Any:
    """One step of a multiplicative hash, for arrays or, inside compiled code, for numbers."""
    return (keys + ids) * _MULTIPLIER


@register_jitable
def empty_slots(count: int) -> Array:
    """A table with room for `count` keys. Zero marks an empty slot."""
    return np.zeros(1 << int(np.log2(count + 1) + 2), np.uint64)


@njit(cache=True, inline="always")
def slot_of(slots: Array, key: np.uint64) -> Any:
    """Where `key` is, or else the empty slot where it would go, by linear probing."""
    size, half = np.uint64(len(slots)), np.uint64(32)
    slot = (key >> half) * size >> half
    while min(slots[slot], slots[slot] ^ key):  # one test, which is seldom true, in place of two
        slot = (slot + np.uint64(1)) % size
    return slot


@njit(cache=True)
def distinct(numbers: Array) -> tuple[Array, Array]:
    """As `np.unique` with its inverse, but in order of appearance, which needs no sorting."""
    slots = empty_slots(len(numbers))
    found = np.empty(len(slots), np.int32)
    values, codes = np.empty_like(numbers), np.empty_like(numbers)
    count = 0
    for i, number in enumerate(numbers):
        key = mix(FIRST_KEY, np.uint64(number))
        slot = slot_of(slots, key)
        if not slots[slot]:
            slots[slot], found[slot], values[count] = key, count, number
            count += 1
        codes[i] = found[slot]
    return values[:count], codes
