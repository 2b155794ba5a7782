"""Server CPU for one turn of the players' loop: store an answer, get the next task.

    python -m benchmarks.loop [--production] [--potato ENV/bin/potato] [--backup FULL.zip]

Everything that the site runs is counted: web, database, workers, beat and Redis, idle time
included. Routing is shared among the answers of a tick, so the cost depends on their rate.
"""

import argparse
import tempfile
import time
from pathlib import Path

from benchmarks.deployments import PROJECT, Deployment, add_site_options, cpu_seconds, deployment
from benchmarks.potato_peer import potato
from tests.crowd import Crowd

PLAYERS = 40


def ours(running: Deployment, usernames: list[str], rate: float, turns: int) -> dict[str, float]:
    """Milliseconds a turn, by role, over a stretch of steady play."""
    sessions = running.sessions(usernames)
    with Crowd(running.urls, PROJECT, sessions, len(sessions) / rate) as crowd:
        crowd.play_on(turns // 4, 3600)
        before, answers, began = running.cpu_seconds(), len(crowd.all("seconds")), time.monotonic()
        crowd.play_on(turns, 3600)
        after, answers = running.cpu_seconds(), len(crowd.all("seconds")) - answers
        rate = answers / (time.monotonic() - began)
    print(f"{answers} answers at {rate:.0f} a second, {len(crowd.all('failures'))} failures")
    return {role: (after[role] - before[role]) * 1000 / answers for role in after}


def theirs(program: Path, tasks: int, turns: int) -> float:
    with (
        tempfile.TemporaryDirectory() as folder,
        potato(program.absolute(), Path(folder, "potato"), tasks) as (pid, turn),
    ):
        for _ in range(20):
            turn()
        before = cpu_seconds(pid)
        for _ in range(turns):
            turn()
        return (cpu_seconds(pid) - before) * 1000 / turns


def report(title: str, costs: dict[str, float]) -> None:
    parts = ", ".join(f"{role} {cost:.2f}" for role, cost in costs.items())
    print(f"{title}: {sum(costs.values()):.2f} ms a turn ({parts})", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_site_options(parser)
    parser.add_argument("--rate", type=float, default=60, help="answers a second")
    parser.add_argument("--turns", type=int, default=3000)
    parser.add_argument("--potato", type=Path, help="the program, in an environment of its own")
    parser.add_argument("--potato-turns", type=int, default=300)
    options = parser.parse_args()

    with deployment(options) as running:
        crowd = [f"player{n}" for n in range(PLAYERS)]
        report("Red Thread", costs := ours(running, crowd, options.rate, options.turns))
        if options.backup:
            # There the veteran has 100,000 answers, and the crowd has been giving second opinions.
            running.site.call("benchmarks.history.put_unplayed_first")
            crowd = [f"later{n}" for n in range(PLAYERS)]
            report("On unplayed documents", ours(running, crowd, options.rate, options.turns))
            for name in ("newcomer", "veteran"):
                report(f"The {name} alone", ours(running, [name], options.rate, options.turns // 3))
    if options.potato:
        peer = theirs(options.potato, options.tasks, options.potato_turns)
        print(f"Potato: {peer:.2f} ms a turn, {peer / sum(costs.values()):.1f} times ours")


if __name__ == "__main__":
    main()
