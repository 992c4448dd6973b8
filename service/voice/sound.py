"""Sound as the voice keeps it: bare 16-bit samples, in one channel."""

import io
import wave

import numpy as np

RATE_HZ = 22_050
BYTES_A_SECOND = 2 * RATE_HZ

_WINDOW = RATE_HZ // 100
_QUIET = 0.03
"""Of the loudest 10 ms. Anything quieter at either end is cut off."""
_LOUDNESS = 5000.0


def silence(seconds: float) -> bytes:
    return bytes(2 * round(seconds * RATE_HZ))


def tidied(samples: bytes) -> bytes:
    """Without the silence around it, and as loud as every other piece. Empty if it is all silence."""
    windows = len(samples) // 2 // _WINDOW
    sound = np.frombuffer(samples, "<i2", windows * _WINDOW).astype(np.float32).reshape(windows, _WINDOW)
    loudness = np.sqrt((sound**2).mean(axis=1))
    if loudness.max(initial=0) < 0.01 * _LOUDNESS:
        return b""
    loud = np.flatnonzero(loudness > _QUIET * loudness.max())
    kept = sound[max(0, loud[0] - 1) : loud[-1] + 2].ravel()
    fade = np.linspace(0, 1, _WINDOW // 2, dtype=np.float32)
    kept[: len(fade)] *= fade
    kept[-len(fade) :] *= fade[::-1]
    gain = min(_LOUDNESS / np.sqrt((loudness[loud] ** 2).mean()), 32_000 / np.abs(kept).max())
    return bytes((kept * gain).astype("<i2").tobytes())


def as_wav(samples: bytes) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        wav.writeframes(samples)
    return file.getvalue()
