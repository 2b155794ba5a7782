"""The kinds of job that the apps declare in their `tasks` modules."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from django.utils.module_loading import autodiscover_modules

Function = TypeVar("Function", bound=Callable[..., Any])
Queue = Literal["quick", "heavy", "remote"]


@dataclass(frozen=True)
class Kind:
    function: Callable[..., Any]
    queue: Queue


_kinds: dict[str, Kind] = {}


def job(name: str, queue: Queue = "heavy") -> Callable[[Function], Function]:
    """Declare `function(run, **arguments)` as a kind of job; what it returns is the result.

    It runs again if its worker dies, so it must be idempotent. A quick job holds up routing while
    it runs, and should take a second or two at most. A remote job waits for another server.
    """

    def declare(function: Function) -> Function:
        _kinds[name] = Kind(function, queue)
        return function

    return declare


def find_kind(name: str) -> Kind:
    if name not in _kinds:
        autodiscover_modules("tasks")
    return _kinds[name]
