"""When each regular duty last succeeded: proof that beat, the broker and a worker all work."""

import time
from contextlib import suppress

from django.conf import settings


def record_pulse(duty: str) -> None:
    with suppress(OSError):  # a full disk
        folder = settings.DATA_DIR / "pulses"
        folder.mkdir(exist_ok=True)
        (folder / duty).touch()


def seconds_since_pulses() -> dict[str, float]:
    now = time.time()
    return {path.name: now - path.stat().st_mtime for path in settings.DATA_DIR.glob("pulses/*")}
