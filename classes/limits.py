"""Limits by network address. A whole school may share one, so they are wide."""

from typing import Any, cast

from django.conf import settings
from django.http import HttpRequest
from rest_framework.throttling import SimpleRateThrottle


class Limit(SimpleRateThrottle):
    """Unlike the API's limits, it counts only what the caller tells it to."""

    num_requests: int
    duration: int

    def __init__(self, request: HttpRequest, scope: str, rate: str) -> None:
        self.rate = rate
        super().__init__()
        self.request = cast(Any, request)
        self.key = self.cache_format % {"scope": scope, "ident": self.get_ident(self.request)}

    def get_cache_key(self, request: Any, view: Any) -> str | None:
        return self.key

    def is_reached(self) -> bool:
        since = self.timer() - self.duration
        return sum(at > since for at in self.cache.get(self.key, [])) >= self.num_requests

    def count(self) -> None:
        self.allow_request(self.request, cast(Any, None))


def wrong_guesses(request: HttpRequest) -> Limit:
    """At a class's code or a pupil's key."""
    return Limit(request, "class-guess", settings.WRONG_CODES_PER_ADDRESS)


def new_guests(request: HttpRequest) -> Limit:
    """Shared with guests who come through the front page."""
    return Limit(request, "guest", settings.GUESTS_PER_ADDRESS)
