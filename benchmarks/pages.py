"""Server CPU for every page, API call and command, as a Markdown table, slowest first.

    python -m benchmarks.pages [--production] [--backup FULL.zip] [--commands]

Pages are asked for by the operator, who is also the `veteran` player, and who sees the most.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import httpx

from benchmarks.deployments import PROJECT, Deployment, add_site_options, deployment
from tests.crowd import Player

# Repeats stop once they have used this much, which is many ticks of the kernel's CPU clock.
ENOUGH_CPU_SECONDS = 0.1
Timing = tuple[str, float, float]  # what, CPU ms, wall-clock ms


def addresses(task_id: str, case_id: str) -> dict[str, str]:
    """Runs inside the site."""
    from accounts.models import User
    from corpus.models import Document, Project
    from tests.addresses import every_address
    from tests.studies import make_study

    User.objects.filter(username="veteran").update(is_superuser=True, is_curator=True)
    project = Project.objects.get(slug=PROJECT)
    study = make_study(project, documents=0)
    document = project.documents.filter(role=Document.Role.WORK).earliest("pk")
    gold = project.documents.earliest("pk")
    ids = {"slug": PROJECT, "key": "site", "span": "all", "task_id": task_id, "case_id": case_id}
    subjects = {
        "of_study": {"pk": study.pk, "key": study.key},
        "pk": document.pk,
        "number": 9,
        "of_editor": {"pk": gold.pk},
        "of_explanations": {"pk": gold.pk},
        "of_player": {"pk": User.objects.get(username="veteran").pk},
    }
    return every_address(ids | subjects)


def timed(running: Deployment, title: str, request: Callable[[], Any]) -> Timing:
    def spent() -> float:
        return sum(cpu for role, cpu in running.cpu_seconds().items() if role != "workers")

    before, repeats, seconds = spent(), 0, 0.0
    while (cpu := spent() - before) < ENOUGH_CPU_SECONDS:
        began, batch = time.perf_counter(), max(1, repeats // 2)
        for _ in range(batch):
            request()
        repeats, seconds = repeats + batch, seconds + time.perf_counter() - began
    return title, 1000 * cpu / repeats, 1000 * seconds / repeats


def pages(running: Deployment) -> Iterator[Timing]:
    player = Player(running.urls[:1], PROJECT, running.sessions(["veteran"])[0], seed=0)
    player.turn()
    case = player.state["case"]
    paths = running.site.call("benchmarks.pages.addresses", player.state["task"]["id"], case["id"])
    paths["earlier-text"] += "?before=5000"
    with httpx.Client(base_url=running.urls[0], headers=player.headers, timeout=600) as web:
        for name, path in paths.items():
            if (status := web.get(path).status_code) == 200:
                yield timed(running, f"GET {name}", partial(web.get, path))
            elif status >= 500:
                print(f"{path} gave {status}")
        yield timed(running, "POST next-task", partial(web.post, paths["next-task"], json={}))
    yield timed(running, "POST answer", player.turn)


def commands(running: Deployment) -> Iterator[Timing]:
    """CPU here is the command's own, without PostgreSQL's."""
    out = running.site.folder / "out"
    exports = ("corefud", "conll2012", "jsonl", "csv")
    for command in [
        ["help"],
        ["prepare"],
        ["invariants"],
        ["backup", out],
        *(["export_corpus", PROJECT, "--format", name, "--out", out] for name in exports),
        ["invariants", "--rebuild"],
    ]:
        before, began = sum(os.times()[2:4]), time.perf_counter()
        running.site.manage(*command)
        cpu, seconds = sum(os.times()[2:4]) - before, time.perf_counter() - began
        out.unlink(missing_ok=True)
        title = " ".join(word for word in command if word not in (PROJECT, "--out", out))
        yield f"`{title}`", 1000 * cpu, 1000 * seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_site_options(parser)
    parser.add_argument("--commands", action="store_true", help="time commands instead of pages")
    options = parser.parse_args()
    with deployment(options) as running:
        timings = list(commands(running) if options.commands else pages(running))
    print("| | CPU ms | wall-clock ms |\n| --- | --- | --- |")
    for title, cpu, wall in sorted(timings, key=lambda timing: -timing[1]):
        print(f"| {title} | {cpu:,.1f} | {wall:,.1f} |")


if __name__ == "__main__":
    main()
