"""Times the management commands. CPU is the command's own, without PostgreSQL's."""

import os
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.deployments import PROJECT
from tests.site import Site, wait_for

PACK = Path(__file__).parents[2] / "games" / "packs" / "bundled" / "en.yaml"
# The first three are timed as part of `serve`. The cost of the others depends on their input, so
# their own benchmarks time them.
TIMED_ELSEWHERE = {
    *("web", "worker", "beat"),
    *(
        "aggregate",
        "export_corpus",
        "import_documents",
        "resolve",
        "resolve_and_aggregate",
        "score",
        "translations",
    ),
}


class Clock:
    def __init__(self, site: Site) -> None:
        self.site, self.timings = site, {}

    @contextmanager
    def lap(self, title: str) -> Iterator[None]:
        """Counts the processes that end within the block."""
        before, began = sum(os.times()[2:4]), time.perf_counter()
        yield
        self.timings[title] = [sum(os.times()[2:4]) - before, time.perf_counter() - began]

    def run(self, name: str, *arguments: object) -> None:
        with self.lap(f"`{name}`"):
            self.site.manage(*name.split(), *arguments)


def _backup(clock: Clock) -> None:
    with tempfile.TemporaryDirectory() as folder:
        clock.run("backup", Path(folder, "site.zip"))


def _get_pack(clock: Clock) -> None:
    with tempfile.TemporaryDirectory() as folder:
        clock.run("get_pack", PROJECT, Path(folder, "pack.yaml"))


def _restore(clock: Clock) -> None:
    with tempfile.TemporaryDirectory() as folder:
        clock.site.manage("backup", file := Path(folder, "site.zip"))
        with clock.lap("`restore`, into SQLite"):
            Site(Path(folder, "site")).manage("restore", file)


def _start(clock: Clock, command: str) -> None:
    with clock.lap(f"`{command}`, started and stopped"), _embedded(clock.site) as site:
        site.start(command)


def _alive(clock: Clock) -> None:
    with _embedded(clock.site) as site:
        site.start()
        wait_for(lambda: site.run("alive", "beat").returncode == 0)
        clock.run("alive", "beat")


def _embedded(site: Site) -> Site:
    """`serve` can run on the database of either deployment."""
    same = Site(site.folder)
    same.environment = site.environment
    return same


# In this order, so that what changes the site comes last.
TIMERS: dict[str, Callable[[Clock], None]] = {
    "help": lambda clock: clock.run("help"),
    "entry": lambda clock: clock.run("entry"),
    "prepare": lambda clock: clock.run("prepare"),
    "invariants": lambda clock: clock.run("invariants"),
    "backup": _backup,
    "restore": _restore,
    "set_tutorial": lambda clock: clock.run("set_tutorial", PROJECT, "--bundled"),
    "set_pack": lambda clock: clock.run("set_pack", PROJECT, PACK),
    "get_pack": _get_pack,
    "rebuild": lambda clock: clock.run("invariants --rebuild"),
    "serve": lambda clock: _start(clock, "serve"),
    "alive": _alive,
    "demo": lambda clock: _start(clock, "demo"),
}


def time_commands(site: Site, names: Iterable[str]) -> tuple[dict[str, list[float]], list[str]]:
    """Return the timings, and the commands that are timed neither here nor elsewhere."""
    clock = Clock(site)
    for name, timer in TIMERS.items():
        if name in names:
            timer(clock)
    ours = site.call("benchmarks.pages.coverage.our_commands")
    return clock.timings, sorted(set(ours) - TIMED_ELSEWHERE - set(names))
