"""Where a crowd plays: a running site with its workers, or this process with a simulated clock."""

from __future__ import annotations

import json
import random
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import httpx
import time_machine
from django.utils import timezone

from accounts.models import User
from anaphora.documents import Document
from anaphora.formats import FORMATS, read_documents
from benchmarks.simulation.api import InProcessApi, LiveApi
from corpus.exporting import export_project
from corpus.models import Consensus, Project, Submission
from demo.sitting import Player, Sitting
from games import tasks
from games.kinds.registry import KINDS
from games.models import Standing
from games.routing.crowd import ACTIVE_FOR
from games.routing.router import bring_up_to_date, route_changed
from games.trust.closing import process_due_cases
from games.trust.holds import FAST_ANSWERS, FAST_SECONDS
from games.trust.review import review_due
from games.web import api
from tests.site import Site

_ENROL = """
import json
from rest_framework.authtoken.models import Token
users = [User.objects.create_user(name) for name in {names!r}]
print(json.dumps([Token.objects.create(user=user).key for user in users]))
"""
_TALLY = """
from benchmarks.simulation.worlds import tally_of
print(list(tally_of(Project.objects.get(slug={slug!r}))))
"""


class Tally(NamedTuple):
    """Answers by purpose, and the markables that are complete or left to the curator."""

    work: int
    checks: int
    training: int
    complete: int
    undecided: int


def tally_of(project: Project) -> Tally:
    purposes = (Submission.Purpose.WORK, Submission.Purpose.CHECK, Submission.Purpose.TRAINING)
    statuses = (Consensus.Status.COMPLETE, Consensus.Status.UNDECIDED)
    labelled = Consensus.objects.filter(document__project=project)
    return Tally(
        *(project.submissions.filter(purpose=purpose).count() for purpose in purposes),
        *(labelled.filter(status=status).count() for status in statuses),
    )


class LiveWorld:
    # Rounds in which nobody finds work before the crowd goes home; the router ticks every 2 s.
    PATIENCE = 40
    # Slow enough for the workers to keep up, and for nobody to be held for inhuman speed.
    ROUND_SECONDS = 1.1 * FAST_SECONDS / FAST_ANSWERS

    def __init__(self, site: Site, slug: str, client: httpx.Client) -> None:
        self.site, self.slug, self.client = site, slug, client
        self.round_began = time.monotonic()

    def seat(self, players: Sequence[Player], **wishes: Any) -> list[Sitting]:
        names = [f"simulated-{secrets.token_hex(4)}" for _ in players]
        tokens = json.loads(self.site.shell(_ENROL.format(names=names)))
        return [
            Sitting(LiveApi(self.slug, self.client, token), player, **wishes)
            for token, player in zip(tokens, players, strict=True)
        ]

    def end_round(self, was_busy: bool) -> None:
        time.sleep(max(0, self.round_began + self.ROUND_SECONDS - time.monotonic()))
        self.round_began = time.monotonic()

    def tally(self) -> Tally:
        return Tally(*json.loads(self.site.shell(_TALLY.format(slug=self.slug))))

    def export(self, format: str) -> Path:
        path = self.site.folder / f"{self.slug}{FORMATS[format].suffix}"
        self.site.manage("export_corpus", self.slug, "--format", format, "--out", path)
        return path

    def documents(self) -> list[Document]:
        return list(read_documents(self.export("jsonl")))


@contextmanager
def live_world(site: Site, slug: str) -> Iterator[LiveWorld]:
    with httpx.Client(base_url=site.url, timeout=60, trust_env=False) as client:
        yield LiveWorld(site, slug, client)


class InProcessWorld:
    """A round is one answer from each player and takes them `seconds`. The workers' tasks run
    every `tick` seconds or after each round, and a refit once a minute.
    """

    PATIENCE = 12

    def __init__(self, project: Project, clock: Any, seconds: float, tick: float) -> None:
        self.project, self.clock, self.seconds, self.tick = project, clock, seconds, tick
        self.elapsed = 0.0
        # Whether its players follow stories, as the play page does, or take any clues.
        self.follow = False
        route_changed()

    def seat(
        self, players: Sequence[Player], screened: bool = False, **wishes: Any
    ) -> list[Sitting]:
        sittings, wishes = [], {"follow": self.follow} | wishes
        for player in players:
            user = User.objects.create_user(f"simulated-{secrets.token_hex(4)}")
            if screened:
                Standing.objects.create(
                    project=self.project, player=user, screened_at=timezone.now()
                )
            sittings.append(Sitting(InProcessApi(self.project.slug, user), player, **wishes))
        return sittings

    def end_round(self, was_busy: bool) -> None:
        self.clock.shift(timedelta(seconds=self.seconds))
        before, self.elapsed = self.elapsed, self.elapsed + self.seconds
        if before // 60 != self.elapsed // 60:
            tasks.expire_leases()
            tasks.review_players()
            tasks.refit_projects()
        if before // self.tick != self.elapsed // self.tick:
            self._work()

    def _work(self) -> None:
        """With no time limit, so that a seed gives one result on any machine."""
        process_due_cases()
        review_due()
        route_changed()

    def wind_down(self) -> None:
        """Everybody goes home: open cases expire, and the last paydays come."""
        for pause in (KINDS["group"].lease, ACTIVE_FOR, KINDS["group"].lease):
            self.clock.shift(pause + timedelta(seconds=1))
            tasks.expire_leases()
            self._work()
            bring_up_to_date(self.project)

    def tally(self) -> Tally:
        return tally_of(self.project)

    def documents(self) -> list[Document]:
        bring_up_to_date(self.project)
        return list(read_documents(b"".join(export_project(self.project, "jsonl")), "export"))


START = datetime(2100, 1, 4, tzinfo=UTC)


@contextmanager
def in_process_world(
    project: Project, seconds: float = 8, seed: int = 0, tick: float = 2
) -> Iterator[InProcessWorld]:
    random.seed(seed)
    # The wait that hides a check's timing passes on no simulated clock.
    no_wait = mock.patch.object(api, "DEALING_SECONDS", 0)
    # Checks are drawn by the time when a player joined, so a seed needs a fixed start.
    with time_machine.travel(START, tick=False) as clock, no_wait:
        yield InProcessWorld(project, clock, seconds, tick)


# Somebody who is still in training after this many answers in a row gives up.
MOST_TRAINING = 100


def play_out(world: LiveWorld | InProcessWorld, sittings: Sequence[Sitting]) -> int:
    """Play until the project is finished, or nobody is given work. Counts the rounds."""
    in_training = dict.fromkeys(sittings, 0)
    rounds = quiet = 0
    while quiet < world.PATIENCE:
        rounds += 1
        was_busy = False
        for turn, sitting in enumerate(sittings):
            # Those with nothing to do look again only now and then, unless all are waiting.
            is_resting = sitting.state.get("idle") and not quiet and (rounds + turn) % 4
            if in_training[sitting] < MOST_TRAINING and not is_resting and sitting.answer():
                was_busy = True
                trains = sitting.state["result"]["feedback"] is not None
                in_training[sitting] = in_training[sitting] + 1 if trains else 0
        world.end_round(was_busy)
        if not was_busy and any(s.state.get("idle") == "finished" for s in sittings):
            break
        quiet = 0 if was_busy else quiet + 1
    return rounds
