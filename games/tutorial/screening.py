"""The passage that qualifies a player for the group game. Its key stays on the server."""

from __future__ import annotations

import json
from hashlib import sha256
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from anaphora.metrics import score_labels
from corpus.models import Project
from games.cases.modes import mode_of
from games.kinds.answers import Json, refuse
from games.kinds.group.answers import passage_labels
from games.models import Screening, ShownPassage, Standing
from games.packs.exercises import read_exercise
from games.play.dealing import lock_standing
from games.rewards import points
from games.trust.carrying import ROUNDING, carry_over_screening
from games.tutorial.content import tutorial_of
from scoring import ledger
from scoring.models import Entry


def screening_passage(project: Project, attempt: int) -> dict[str, Any]:
    passages = tutorial_of(project)["screening"]
    return passages[attempt % len(passages)]


def note_shown(project: Project, player: User, text: str) -> str:
    """Remembers a passage that the player is sent, and returns the name to hand it in under."""
    digest = _digest(text)
    ShownPassage.objects.get_or_create(
        {"text": text}, project=project, player=player, digest=digest
    )
    return digest


def _digest(text: str) -> str:
    return sha256(json.dumps(read_exercise(text).excerpt()).encode()).hexdigest()


def screen(project: Project, player: User, attempt: int, answer: Json) -> Screening:
    """Scores a validated passage answer by B³, once however often it is sent."""
    tries = Screening.objects.filter(standing__project=project, standing__player=player)
    if earlier := tries.filter(attempt=attempt).first():
        return earlier
    # Before the lock, since on SQLite every other player waits for that.
    key = read_exercise(_passage_answered(project, player, attempt, answer.get("passage"))).labels
    phrases = range(len(key))
    labels = passage_labels(answer, phrases, ())
    score = score_labels(key, [labels[phrase] for phrase in phrases]).bcub.f1
    screening = _store(project, player, attempt, score)
    if screening.is_passed:
        for standing in player.standings.filter(screened_at=None).select_related("project"):
            carry_over_screening(standing)
    return screening


def points_for_passing(project: Project, player: User) -> int:
    """Nothing for a second pass in one project, as after being sent back."""
    is_paid = Entry.objects.filter(reason=points.SCREENED, project=project, player=player).exists()
    return 0 if is_paid else points.FOR_THE_TUTORIAL


def _passage_answered(project: Project, player: User, attempt: int, digest: str | None) -> str:
    current: str = screening_passage(project, attempt)["text"]
    if digest is None or digest == _digest(current):
        return current
    if shown := ShownPassage.objects.filter(project=project, player=player, digest=digest).first():
        return shown.text
    raise _not_current()


def _not_current() -> Exception:
    return refuse(_("This is not your current screening passage. Reload the page."))


@transaction.atomic
def _store(project: Project, player: User, attempt: int, score: float) -> Screening:
    standing = lock_standing(project, player)
    if earlier := standing.screenings.filter(attempt=attempt).first():
        return earlier
    if attempt != standing.screenings.count():
        raise _not_current()
    if mode_of(project, player).screening_tries_left() == 0:
        raise refuse(_("You have no tries left."))

    ShownPassage.objects.filter(project=project, player=player).delete()
    is_passed = score >= project.screening_b3 - ROUNDING
    screening = standing.screenings.create(attempt=attempt, score=score, is_passed=is_passed)
    if is_passed:
        unscreened = Standing.objects.filter(pk=standing.pk, screened_at=None)
        # The bundled tutorial pays once, since it is passed for every project that uses it.
        if unscreened.update(screened_at=screening.created_at):
            _pay(project, player)
    return screening


def _pay(project: Project, player: User) -> None:
    paid = ledger.paid_for(points.SCREENED, [player.pk])
    due = sum(each.points for each in paid.values()) + points_for_passing(project, player)
    ledger.settle(project, points.SCREENED, None, {player.pk: ledger.Due(player.pk, due)}, paid)
