"""Keeps the C heap small."""

import ctypes
import platform

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives each thread a heap of its own, and each keeps room for the pictures that it once held.

    That comes to some 25 MB. Python's threads mostly run one at a time, so they lose nothing by sharing.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
