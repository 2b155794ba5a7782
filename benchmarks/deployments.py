"""Either deployment, running on a site of generated stories, for the other benchmarks."""

import argparse
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil

from tests.production import POSTGRES_SETTINGS, Production
from tests.services import Postgres, Redis
from tests.site import Site

PROJECT = "crowd"
MARKABLES_IN_A_DOCUMENT = 700  # Phrase Detectives' average


def add_site_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--production", action="store_true", help="PostgreSQL and Redis")
    parser.add_argument("--tasks", type=int, default=20_000, help="markables in a new site")
    parser.add_argument("--backup", type=Path, help="use this site, from benchmarks.full_site")
    parser.add_argument("--resolver", action="store_true", help="add simulated predictions")
    parser.add_argument("--policy", choices=["adaptive", "fixed"], help="instead of the default")


@dataclass
class Deployment:
    site: Site
    urls: list[str]
    # The processes that make it up, by role. Their descendants count with them.
    pids: dict[str, list[int]]

    def sessions(self, usernames: list[str]) -> list[str]:
        return self.site.call("tests.crowd_site.graduate_sessions", PROJECT, usernames)

    def cpu_seconds(self) -> dict[str, float]:
        return {role: sum(map(cpu_seconds, pids)) for role, pids in self.pids.items()}


def cpu_seconds(pid: int) -> float:
    """User and system time of a process and its descendants, living or not."""
    process = psutil.Process(pid)
    return sum(sum(member.cpu_times()[:4]) for member in [process, *process.children(True)])


@contextmanager
def deployment(options: argparse.Namespace) -> Iterator[Deployment]:
    with ExitStack() as stack:
        folder = Path(tempfile.mkdtemp(prefix="gwap-benchmark-"))
        stack.callback(shutil.rmtree, folder)
        if options.production:
            postgres = stack.enter_context(Postgres(*POSTGRES_SETTINGS))
            redis = stack.enter_context(Redis())
            site = stack.enter_context(Production(folder, postgres.url, redis.url))
        else:
            site = stack.enter_context(Site(folder))
        _fill(site, options)
        site.start()
        if options.production:
            urls, pid = site.urls, {name: process.pid for name, process in site.processes.items()}
            pids = {
                "web": [pid.pop(name) for name in site.ports],
                "workers": [*pid.values(), redis.process.pid],
                "database": [postgres.pid],
            }
        else:
            children = psutil.Process(site.process.pid).children()
            web = [child.pid for child in children if "web" in child.cmdline()]
            workers = [child.pid for child in children if child.pid not in web]
            urls, pids = [site.url], {"web": web, "workers": workers}
        stack.callback(_show_errors, site)
        yield Deployment(site, urls, pids)


def _show_errors(site: Site) -> None:
    if (first := site.log.find(" ERROR ")) >= 0:
        print("The site's log has errors:", site.log[first : first + 1500])


def _fill(site: Site, options: argparse.Namespace) -> None:
    if options.backup:
        started = time.monotonic()
        site.manage("restore", options.backup)
        print(f"Restored {options.backup} in {time.monotonic() - started:.0f} s", flush=True)
    else:
        documents = max(1, round(options.tasks / MARKABLES_IN_A_DOCUMENT))
        site.manage("prepare")
        site.call(
            "tests.crowd_site.make_crowd_project", PROJECT, documents, options.tasks // documents
        )
    if options.policy:
        site.shell(f"Project.objects.update(policy={options.policy!r})")
    if options.resolver:
        site.call("benchmarks.history.predict")
    site.call("games.routing.router.route_changed")
