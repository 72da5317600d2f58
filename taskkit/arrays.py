"""The array type, and tables and sieves of 64-bit keys: numpy fills them, compiled loops read."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, cast

import numpy as np
from numba import njit
from numba.extending import register_jitable
from numpy.typing import NDArray

Array = NDArray[Any]

FIRST_KEY = MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)

_HALF, _ONE = np.uint64(32), np.uint64(1)
_SIX_BITS, _SHIFTS = np.uint64(63), tuple(map(np.uint64, (46, 52, 58)))
_KEYS_PER_CELL = 3  # a cell has 64 bits, and about one look-up in 200 is then a false alarm
_WORTH_COMPILING = 200_000  # rows; Python gets through as many in the time that compiling takes
_most_at_once = 0


def compiled[Loop: Callable[..., Any]](loop: Loop) -> Loop:
    """`loop`, compiled by numba, which keeps the result on disk. It may not allocate arrays.

    So that a few tweets never wait for the compiler, Python runs it until its first argument has
    brought many rows, or until any loop has been given as many at once.
    """
    options: dict[str, Any] = {"cache": True, "error_model": "numpy", "_nrt": False}
    fast = njit(**options)(loop)
    is_on_disk = any(Path(fast.stats.cache_path).glob(f"*.{loop.__name__}-*.nbi"))
    rows = _WORTH_COMPILING * is_on_disk

    @wraps(loop)
    def run(*arguments: Any) -> Any:
        nonlocal rows
        global _most_at_once
        rows, _most_at_once = rows + len(arguments[0]), max(_most_at_once, len(arguments[0]))
        if max(rows, _most_at_once) >= _WORTH_COMPILING:
            return fast(*arguments)
        with np.errstate(all="ignore"):  # hashes are meant to overflow
            return loop(*arguments)

    return cast(Loop, run)


def ranges(starts: Array, sizes: Array) -> Array:
    """`range(start, start + size)` for each pair, end to end."""
    shifts = np.repeat(starts - np.cumsum(sizes) + sizes, sizes)
    return np.asarray(shifts + np.arange(len(shifts)))


@register_jitable
def mix(keys: Any, ids: Any) -> Any:
    """One step of a multiplicative hash, for arrays or, inside compiled code, for numbers."""
    return (keys + ids) * MULTIPLIER


@register_jitable
def home_of(keys: Any, size: int) -> Any:
    """Where a key belongs among `size` slots. Only the high bits of a hash are well mixed."""
    return (keys >> _HALF) * np.uint64(size) >> _HALF


@register_jitable
def slot_of(slots: Array, key: np.uint64) -> Any:
    """Where `key` is, or else an empty slot, by linear probing."""
    slot = home_of(key, len(slots))
    while min(slots[slot], slots[slot] ^ key):  # one test, which is seldom true, in place of two
        slot = (slot + _ONE) % np.uint64(len(slots))
    return slot


def hash_table(keys: Array, room: int = 3) -> tuple[Array, Array]:
    """`room` slots for each of `keys`, and the slot that each is in. Zero marks an empty one."""
    slots = np.zeros(room * len(keys) + 1, np.uint64)
    places, waiting = home_of(keys, len(slots)).astype(np.int64), np.arange(len(keys))
    while len(waiting):
        free = waiting[slots[places[waiting]] == 0]
        slots[places[free]] = keys[free]
        waiting = waiting[slots[places[waiting]] != keys[waiting]]
        places[waiting] = (places[waiting] + 1) % len(slots)
    return slots, places


def empty_sieve(count: int) -> Array:
    """A Bloom filter for `count` keys. It is small enough to stay in the processor's cache."""
    return np.zeros(count // _KEYS_PER_CELL + 1, np.uint64)


def fill_sieve(sieve: Array, keys: Array) -> None:
    """Put `keys` in."""
    np.bitwise_or.at(sieve, home_of(keys, len(sieve)), _bits(keys))


@register_jitable
def may_hold(sieve: Array, key: np.uint64) -> bool:
    """False only if what has this hash was never put in the sieve."""
    bits = _bits(key)
    return bool(sieve[home_of(key, len(sieve))] & bits == bits)


@register_jitable
def _bits(keys: Any) -> Any:
    first, second, third = _SHIFTS
    other = mix(keys, keys >> _HALF)
    return (
        _ONE << (other >> first & _SIX_BITS)
        | _ONE << (other >> second & _SIX_BITS)
        | _ONE << (other >> third)
    )
