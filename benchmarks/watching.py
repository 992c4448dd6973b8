"""What the tracker costs for each frame, given its small grey picture. The target is 0.25 ms.

python -m benchmarks.watching
"""

import sys
import time

import cv2

from hardware.virtual import Flaws, VirtualTable
from hardware.virtual.untidy import Untidy
from vision.tracker import Watcher

TARGET_MS = 0.25


def mean_ms(frames) -> float:
    """The best of five passes, in processor time."""
    passes_s = []
    for _ in range(5):
        watcher, before_s = Watcher(), time.thread_time()
        for frame in frames:
            watcher.see(frame)
        passes_s.append(time.thread_time() - before_s)
    return 1000 * min(passes_s) / len(frames)


def main() -> None:
    cv2.setNumThreads(1)
    table = VirtualTable(0, dice=3, flaws=Flaws(noise=4, flicker=0.03, jitter=0.005))
    untidy = Untidy(table, 0)
    for _ in range(8):
        untidy.throw()
        untidy.disturb()
    playing, watcher = list(table.frames()), Watcher()
    moving = sum(watcher.see(frame).motion is not None for frame in playing) / len(playing)
    table.wait(10)
    playing_ms, resting_ms = mean_ms(playing), mean_ms(list(table.frames()))
    print(f"in play, {moving:.0%} of frames with movement: {playing_ms:.3f} ms a frame (target {TARGET_MS})")
    print(f"at rest: {resting_ms:.3f} ms a frame")
    sys.exit(0 if playing_ms <= TARGET_MS else 1)


if __name__ == "__main__":
    main()
