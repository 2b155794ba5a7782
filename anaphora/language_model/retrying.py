"""Ask until the server answers, setting money aside before each attempt."""

import time
from collections.abc import Callable
from typing import Protocol

from anaphora.language_model.client import POLL_SECONDS, Client, RequestFailed, Trouble
from anaphora.language_model.prompts import Prompt

# The pauses between attempts, in seconds.
PAUSES = (2, 8, 30)
LONGEST_PAUSE = 120


class Purse(Protocol):
    def reserve(self, amount: int) -> None:
        """Count it as spent. Raises if there is not that much left."""

    def refund(self, amount: int) -> None:
        """Negative if the server charged for more than it was allowed to write."""


def ask(client: Client, prompt: Prompt, purse: Purse, meanwhile: Callable[[], object]) -> str:
    """The reply's text. Raises the last `RequestFailed`, or whatever `meanwhile` or `purse` does.

    An attempt is charged the most that it could cost, until the server says what it did cost. So
    a timeout or a crash can only make the count too high.
    """
    endpoint = client.endpoint
    most = endpoint.cost(prompt.most_usage(endpoint.thinking_tokens))
    pauses = iter(PAUSES)
    while True:
        meanwhile()
        purse.reserve(most)
        try:
            text, usage = client.complete(prompt, meanwhile)
        except RequestFailed as failure:
            if not failure.may_be_charged:
                purse.refund(most)
            if failure.trouble is Trouble.OPTION:
                continue
            pause = next(pauses, None)
            if pause is None or failure.trouble in (Trouble.PROMPT, Trouble.SETTINGS):
                raise
            _wait(max(pause, min(failure.retry_after, LONGEST_PAUSE)), meanwhile)
        else:
            if usage:
                purse.refund(most - endpoint.cost(usage))
            return text


def _wait(seconds: float, meanwhile: Callable[[], object]) -> None:
    until = time.monotonic() + seconds
    while (left := until - time.monotonic()) > 0:
        time.sleep(min(left, POLL_SECONDS))
        meanwhile()
