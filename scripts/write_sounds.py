"""Makes the module's two sounds from sine waves and noise."""

import io
import math
import random
import struct
import wave
from collections.abc import Callable
from pathlib import Path

FOLDER = Path(__file__).resolve().parents[1] / "foundry-module" / "sounds"
_RATE = 22_050


def _note(hertz: float, seconds: float, fading: float) -> float:
    """It takes a moment to swell, or it would click."""
    if seconds < 0:
        return 0
    return math.sin(math.tau * hertz * seconds) * math.exp(-fading * seconds) * min(seconds / 0.004, 1)


def _wave(length: float, level: Callable[[float], float]) -> bytes:
    content, samples = (
        io.BytesIO(),
        [round(level(place / _RATE) * 32_767) for place in range(int(length * _RATE))],
    )
    with wave.open(content, "wb") as file:
        file.setparams((1, 2, _RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(samples)}h", *samples))
    return content.getvalue()


def sounds() -> dict[str, bytes]:
    """A rising chime, and a thud."""
    noise = random.Random(0)
    return {
        "up.wav": _wave(0.8, lambda at: 0.35 * _note(659, at, 8) + 0.35 * _note(988, at - 0.13, 8)),
        "hit.wav": _wave(
            0.3,
            lambda at: (
                0.65 * _note(170 - 200 * at, at, 20) + 0.3 * (2 * noise.random() - 1) * math.exp(-70 * at)
            ),
        ),
    }


if __name__ == "__main__":
    for name, content in sounds().items():
        (FOLDER / name).write_bytes(content)
