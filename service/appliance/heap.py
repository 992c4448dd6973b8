"""Keeps the C heap small, and the garbage collector and busy threads out of the way of moves."""

import ctypes
import gc
import platform
import sys

_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD, _M_ARENA_MAX = -1, -3, -8
_ABOVE_A_FRAME_BYTES = 3_000_000
_ABOVE_A_SNAPSHOT_OBJECTS = 5000
_SWITCH_S = 0.001


def keep_heap_small() -> None:
    """Make all threads share one glibc heap.

    By default each thread has its own, which keeps room for the largest picture that it ever held. Python's
    threads mostly run one at a time, so sharing costs nothing. Frames stay on the heap, and anything larger
    goes back to the system when it is freed.
    """
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, _ABOVE_A_FRAME_BYTES)
        mallopt(_M_TRIM_THRESHOLD, 3 * _ABOVE_A_FRAME_BYTES)


def collect_seldom() -> None:
    """Run the garbage collector less often.

    By default it runs while a large party's snapshot is being built, and treats that as long-lived. Enough of
    those cause a full collection, which holds up every thread while it visits the whole game.
    """
    gc.set_threshold(_ABOVE_A_SNAPSHOT_OBJECTS)


def switch_threads_often() -> None:
    """After each call to SQLite, OpenCV or a socket, a thread waits this long for any other that is busy.

    With Python's 5 ms, a request that makes forty such calls takes a fifth of a second.
    """
    sys.setswitchinterval(_SWITCH_S)


def collect_only_new() -> None:
    """Spare later collections the modules that are loaded by now, which would be most of their work."""
    gc.collect()
    gc.freeze()
