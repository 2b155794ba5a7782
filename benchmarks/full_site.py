"""Build a site of Phrase Detectives' size, as a backup for the other benchmarks' `--backup`.

    python -m benchmarks.full_site FULL.zip [--scale 0.1]

It has 400,000 markables in generated stories, 5 million judgments and 60,000 accounts. Ten players
gave two thirds of the judgments, and `veteran` has 100,000 answers in documents that are still
open. The product's own router then aggregates it all and pays for it.
"""

import argparse
import tempfile
import time
from pathlib import Path

from tests.site import Site


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--scale", type=float, default=1.0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site, started = Site(folder), time.monotonic()
        site.manage("prepare")
        print(site.call("benchmarks.history.invent", options.scale), flush=True)
        site.call("games.routing.router.route_changed")
        print(f"Refit: {site.call('benchmarks.history.time_refit'):.0f} CPU seconds", flush=True)
        site.call("games.routing.router.route_changed")
        print(site.manage("backup", options.file), f"{time.monotonic() - started:.0f} s")


if __name__ == "__main__":
    main()
