"""Server CPU for one turn of the players' loop: store an answer, get the next task.

    python -m benchmarks.loop [--production] [--potato ENV/bin/potato] [--backup FULL.zip]

Everything that the site runs is counted: web, database, workers, beat and Redis, idle time
included. Routing is shared among the answers of a tick, so the cost depends on their rate.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from statistics import fmean

from benchmarks.deployments import PROJECT, Deployment, add_site_options, cpu_seconds, deployment
from benchmarks.potato_peer import potato
from tests.crowd import Crowd

PLAYERS = 40
# We and the peer take turns, so that a machine whose speed drifts is fair to both.
ROUNDS = 3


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


def theirs(pid: int, turn: Callable[[], None], turns: int) -> float:
    for _ in range(10):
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

    with deployment(options) as running, ExitStack() as stack:
        if options.potato:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()), "potato")
            peer = stack.enter_context(potato(options.potato.absolute(), folder, options.tasks))

        def measure(title: str, usernames: list[str], turns: int) -> None:
            rounds, peer_costs = [], []
            for _ in range(ROUNDS):
                rounds.append(ours(running, usernames, options.rate, turns // ROUNDS))
                if options.potato:
                    peer_costs.append(theirs(*peer, options.potato_turns // ROUNDS))
            costs = {role: fmean(each[role] for each in rounds) for role in rounds[0]}
            report(title, costs)
            if peer_costs:
                times = fmean(peer_costs) / sum(costs.values())
                print(f"Potato: {fmean(peer_costs):.2f} ms a turn, {times:.1f} times ours")

        measure("Red Thread", [f"player{n}" for n in range(PLAYERS)], options.turns)
        if options.backup:
            # There the veteran has 100,000 answers, and the crowd has been giving second opinions.
            running.site.call("benchmarks.history.put_unplayed_first")
            measure("On unplayed documents", [f"later{n}" for n in range(PLAYERS)], options.turns)
            for name in ("newcomer", "veteran"):
                measure(f"The {name} alone", [name], options.turns // 3)


if __name__ == "__main__":
    main()
