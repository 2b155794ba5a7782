"""Carry events from their table to the sockets of this web process."""

import asyncio
import logging
import time
from collections import defaultdict
from collections.abc import Callable, Iterable

from channels.db import database_sync_to_async
from django.db import Error
from django.db.models import Max, Q

from jobs.models import Event

POLL_SECONDS = 0.2
LONGEST_TRANSACTION_SECONDS = 60
MOST_GAPS = 1000

Listener = Callable[[str], None]
logger = logging.getLogger(__name__)


class Cursor:
    """Reads each event once, although PostgreSQL may commit a low id after a higher one."""

    def __init__(self) -> None:
        self.last_id = Event.objects.aggregate(last=Max("pk"))["last"] or 0
        self.gaps: dict[int, float] = {}

    def read(self) -> list[tuple[str, str]]:
        now = time.monotonic()
        unread = Event.objects.filter(Q(pk__gt=self.last_id) | Q(pk__in=list(self.gaps)))
        rows = list(unread.order_by("pk").values_list("pk", "group", "text"))
        for pk, _, _ in rows:
            self.gaps.pop(pk, None)
            skipped = range(max(self.last_id + 1, pk - MOST_GAPS), pk)
            self.gaps.update(dict.fromkeys(skipped, now + LONGEST_TRANSACTION_SECONDS))
            self.last_id = max(self.last_id, pk)
        # An id that stays missing belonged to a transaction that rolled back.
        self.gaps = {pk: end for pk, end in list(self.gaps.items())[-MOST_GAPS:] if end > now}
        return [(group, text) for _, group, text in rows]


class Relay:
    """One poll serves all of a process's sockets, and runs only while there are any."""

    def __init__(self) -> None:
        self.listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self._poller: asyncio.Task[None] | None = None

    async def subscribe(self, groups: Iterable[str], listener: Listener) -> None:
        """`listener` hears every event that is published to `groups` after this returns."""
        if not self._polling():
            cursor = await database_sync_to_async(Cursor)()
            if not self._polling():
                self._poller = asyncio.create_task(self._poll(cursor))
        for group in groups:
            self.listeners[group].add(listener)

    def unsubscribe(self, groups: Iterable[str], listener: Listener) -> None:
        for group in groups:
            self.listeners[group].discard(listener)
            if not self.listeners[group]:
                del self.listeners[group]
        if self._poller and not self.listeners:
            self._poller.cancel()
            self._poller = None

    def _polling(self) -> bool:
        return self._poller is not None and not self._poller.done()

    async def _poll(self, cursor: Cursor) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS)
            try:
                events = await database_sync_to_async(cursor.read)()
            except Error as error:
                logger.warning("Cannot read events: %s", error)
                await asyncio.sleep(1)
                continue
            for group, text in events:
                for listener in self.listeners.get(group, ()):
                    listener(text)


relay = Relay()
