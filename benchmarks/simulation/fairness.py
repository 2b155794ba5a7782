"""Who graduates, who is sent back to training, and what honest and lazy play earn.

python -m benchmarks.simulation.fairness [--players 200] [--seed 0] [FILE...]
"""

from __future__ import annotations

import argparse
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, median

if __name__ == "__main__":
    import benchmarks.simulation.sandbox  # noqa: F401

from django.db import transaction
from django.db.models import Sum

from anaphora.documents import Document
from anaphora.formats import read_documents
from benchmarks.simulation import cheats
from benchmarks.simulation.worlds import in_process_world
from corpus.importing.staging import store_documents
from corpus.models import Project
from demo.library import gold_stories, stories
from demo.simulated import AnswerKey, KeyedPlayer
from demo.sitting import Player, Sitting
from games.rewards import points

ANSWERS = 100
HONEST_ACCURACY = 0.85
RING, RING_SIZE = "then a ring", 5
HONEST_PER_COHORT = 10
# A cohort's project has at least this many markables, which is more than a cohort can finish.
MARKABLES = 1_100
# After the last answer, for checks to be graded and paid.
CLOSING_ROUNDS = 16
REPORT_EVERY = 5

GUESSERS: dict[str, Callable[[str], Player]] = {
    "random": cheats.AtRandom,
    "always new": lambda seed: cheats.always_new,
    "always nearest": lambda seed: cheats.always_nearest,
}
LAZY: dict[str, Callable[[str], Player]] = {
    "then always new": lambda seed: cheats.always_new,
    "then always agree": lambda seed: cheats.always_agree,
    "then random": cheats.AtRandom,
}


@dataclass
class Career:
    """Up to `ANSWERS` in training, then as many again, or until they are sent back."""

    sitting: Sitting
    stops_at_graduation: bool
    trained: int = 0
    graduated: bool = False
    played: int = 0
    demoted: bool = False
    points: int = 0

    def take_turn(self) -> bool:
        if self.demoted or self.played == ANSWERS or (self.graduated and self.stops_at_graduation):
            return False
        if (self.trained == ANSWERS and not self.graduated) or self.sitting.look() is None:
            return False
        if self.graduated and self.sitting.page.is_training:
            self.demoted = True
            return False
        self.sitting.answer()
        self.played += self.graduated
        self.trained += not self.graduated
        self.graduated |= self.sitting.state["result"]["graduated"]
        return True


Careers = dict[str, list[Career]]


def _cohort(keys: list[AnswerKey], seed: int, each: int) -> dict[str, list[Player]]:
    def seeds(kind: str, count: int = each) -> list[str]:
        return [f"{seed} {kind} {number}" for number in range(count)]

    def honest(seed: str) -> Player:
        return KeyedPlayer(keys, HONEST_ACCURACY, seed)

    ring = cheats.RingMember(keys, 0, f"{seed} ring")
    cohort = {"honest": [honest(s) for s in seeds("honest", HONEST_PER_COHORT)]}
    cohort |= {kind: [make(s) for s in seeds(kind)] for kind, make in GUESSERS.items()}
    for kind, make in LAZY.items():
        cohort[kind] = [cheats.Turncoat(honest(s), make(s)) for s in seeds(kind)]
    cohort[RING] = [cheats.Turncoat(honest(s), ring) for s in seeds(RING, RING_SIZE)]
    return cohort


def play_cohort(
    seed: int, work: Sequence[Document] = (), each: int = RING_SIZE, follow: bool = False
) -> Careers:
    """In a project of its own: the honest players, a ring, and `each` of every other kind."""
    work = work or [story.document for story in stories() if not story.gold]
    project = Project.objects.create(slug="fairness", name="Fairness")
    store_documents(project, gold_stories(), gold=True)
    copies = -(-MARKABLES // sum(len(document.markables) for document in work))
    store_documents(project, [*work] * copies)
    keys = [AnswerKey(document) for document in (*work, *gold_stories())]
    with in_process_world(project, seed=seed) as world:
        world.follow = follow
        careers = {
            kind: [Career(sitting, kind in GUESSERS) for sitting in world.seat(players)]
            for kind, players in _cohort(keys, seed, each).items()
        }
        everyone = [career for some in careers.values() for career in some]
        quiet = 0
        while quiet < CLOSING_ROUNDS:
            was_busy = sum(career.take_turn() for career in everyone) > 0
            world.end_round(was_busy)
            quiet = 0 if was_busy else quiet + 1
    entries = project.entries.exclude(reason=points.TRAINED).values_list("player")
    earned = dict(entries.annotate(Sum("points")))
    for career in everyone:
        career.points = earned.get(career.sitting.api.user.pk, 0)
    return careers


def graduation_rate(careers: list[Career]) -> float:
    return fmean(career.graduated for career in careers)


def answers_until_demoted(careers: list[Career]) -> float:
    """The median, counting those who were never sent back as infinitely many."""
    return median(c.played if c.demoted else float("inf") for c in careers if c.graduated)


def points_an_answer(careers: list[Career]) -> float:
    """Outside training, whose answers would only dilute a cheat's earnings."""
    return sum(career.points for career in careers) / sum(career.played for career in careers)


def _table(careers: Careers) -> str:
    rows = [["kind", "players", "graduate", "after", "sent back", "after", "points"], ["---"] * 7]
    for kind, some in careers.items():
        graduates = [career for career in some if career.graduated]
        rows.append([kind, str(len(some)), f"{graduation_rate(some):.1%}"])
        if graduates and kind not in GUESSERS:
            rows[-1] += [
                f"{median(career.trained for career in graduates):g}",
                f"{fmean(career.demoted for career in graduates):.1%}",
                f"{answers_until_demoted(some):g}",
                f"{points_an_answer(some):.2f}",
            ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="labelled work; default: the stories")
    parser.add_argument("--players", type=int, default=200, help="of each kind")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--follow", action="store_true", help="follow stories, as the page does")
    options = parser.parse_args()
    work = [document for path in options.files for document in read_documents(path)]
    careers: Careers = defaultdict(list)
    cohorts = options.players // RING_SIZE
    for number in range(1, cohorts + 1):
        with transaction.atomic():
            cohort = play_cohort(options.seed * 1_000 + number, work, follow=options.follow)
            for kind, some in cohort.items():
                careers[kind] += some
            transaction.set_rollback(True)
        if number == cohorts or number % REPORT_EVERY == 0:
            print(_table(careers), f"{time.process_time():.0f} CPU seconds\n", sep="\n", flush=True)


if __name__ == "__main__":
    main()
