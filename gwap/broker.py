"""Celery's broker in the embedded deployment: a folder for each queue, a file for each message."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads


class Channel(virtual.Channel):
    # Kombu's own filesystem transport lets a reader see a half-written message. Here a message
    # appears by a rename, and belongs to the reader that manages to delete it.

    def _folder(self, queue: str) -> Path:
        return Path(self.connection.client.transport_options["folder"], queue)

    def _new_queue(self, queue: str, **options: Any) -> None:
        self._folder(queue).mkdir(parents=True, exist_ok=True)

    def _messages(self, queue: str) -> list[Path]:
        return sorted(path for path in self._folder(queue).iterdir() if path.suffix == ".json")

    def _put(self, queue: str, message: Any, **options: Any) -> None:
        self._new_queue(queue)
        draft = self._folder(queue) / f"{time.time_ns()}-{uuid.uuid4().hex}"
        try:
            draft.write_text(dumps(message))
            draft.rename(draft.with_suffix(".json"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._messages(queue):
            # A power cut can leave an empty file, which is dropped like any lost message.
            with suppress(FileNotFoundError, ValueError):
                text = path.read_bytes()
                path.unlink()
                return loads(text)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))

    def _purge(self, queue: str) -> int:
        messages = self._messages(queue)
        for path in messages:
            path.unlink(missing_ok=True)
        return len(messages)


class Transport(virtual.Transport):
    Channel = Channel
    driver_type = driver_name = "folder"
    polling_interval = 0.25
