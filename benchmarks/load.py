"""How long an answer takes while many people play and many more watch a live board.

    python -m benchmarks.load --production --players 300 --sockets 1000
    python -m benchmarks.load --players 50 --sockets 50

Latency is wall-clock time, and the simulated crowd shares the machine: run it on a quiet one.
"""

import argparse
import asyncio
import os
import resource
import statistics
import sys
import time

from websockets.asyncio.client import connect

from benchmarks.deployments import PROJECT, Deployment, add_site_options, deployment
from tests.crowd import BOARD_SOCKET, Crowd

SECONDS_TO_WARM_UP = 15


async def watch(url: str, heard: list[int], viewer: int) -> None:
    await asyncio.sleep(viewer / 200)
    async with connect(url.replace("http", "ws") + BOARD_SOCKET, proxy=None) as socket:
        async for _ in socket:
            heard[viewer] += 1


async def measure(running: Deployment, options: argparse.Namespace) -> bool:
    sessions = running.sessions([f"player{n}" for n in range(options.players)])
    urls, heard = running.urls, [0] * options.sockets
    viewers = [
        asyncio.create_task(watch(urls[n % len(urls)], heard, n)) for n in range(options.sockets)
    ]
    with Crowd(urls, PROJECT, sessions, options.pause) as crowd:
        await asyncio.sleep(SECONDS_TO_WARM_UP)
        for player in crowd.players:
            player.seconds.clear()
        heard[:] = [0] * options.sockets
        before, began = running.cpu_seconds(), time.monotonic()
        await asyncio.sleep(options.seconds)
        after, elapsed = running.cpu_seconds(), time.monotonic() - began
        seconds = crowd.all("seconds")

    dropped, failures = sum(viewer.done() for viewer in viewers), len(crowd.all("failures"))
    centiles = [1000 * centile for centile in statistics.quantiles(seconds, n=100)]
    cores = ", ".join(f"{role} {(after[role] - before[role]) / elapsed:.2f}" for role in after)
    print(
        f"{len(seconds)} answers, {len(seconds) / elapsed:.0f} a second, {failures} errors\n"
        f"p50 {centiles[49]:.0f} ms, p95 {centiles[94]:.0f} ms, p99 {centiles[98]:.0f} ms\n"
        f"{options.sockets} sockets, {dropped} dropped, "
        f"each heard at least {min(heard, default=0)} updates\n"
        f"Cores in use: {cores}; load average {os.getloadavg()[0]:.1f}"
    )
    return centiles[94] < 100 and not failures and not dropped


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_site_options(parser)
    parser.add_argument("--players", type=int, default=300)
    parser.add_argument("--sockets", type=int, default=1000)
    parser.add_argument("--pause", type=float, default=5, help="seconds between a player's answers")
    parser.add_argument("--seconds", type=float, default=90)
    options = parser.parse_args()
    _, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (ceiling, ceiling))
    with deployment(options) as running:
        passed = asyncio.run(measure(running, options))
    sys.exit(0 if passed else "The aim is a p95 under 100 ms with no errors.")


if __name__ == "__main__":
    main()
