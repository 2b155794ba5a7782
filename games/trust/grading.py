"""Grades closed checks and pays for them. Workers do it, so no request's timing betrays one."""

import random
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from anaphora.evidence import Act
from corpus.layout import Layout, current_layout
from corpus.models import Hold, Lapse, Submission, Trust
from corpus.trust import is_set_aside, is_trusted
from database.prepared import Rows, prepared, update
from games.cases.picking import STRONG_RATING
from games.kinds.checking import CheckAnswer, Grade, Said
from games.kinds.registry import KINDS
from games.models import Case, Standing
from games.models.tasks import Task, task_id
from games.rewards import points
from games.rewards.lines import announce
from games.trust import rating
from games.trust.checks import resolvers_mistakes
from games.trust.consequences import send_back, set_aside, trust_of
from games.trust.holds import hold
from scoring import ledger

# How many cases of real work come between checks.
USUAL_GAP, PROVEN_GAP = (2, 4), (5, 9)
# Trusted players need few checks, because their real work is reviewed continually.
TRUSTED_GAP = (12, 24)


class Graded(NamedTuple):
    task: Task
    submission_id: int
    # Its player is trusted, and it has not been set aside.
    is_earning: bool
    grade: Grade


def grade_check(standing: Standing, case: Case, new: list[Task]) -> None:
    """`new` are its tasks that have been answered since it was last graded."""
    if any(not (task.is_late or task.was_rated) for task in new):
        fresh = [g for g in _results(case) if not (g.task.is_graded or g.task.was_rated)]
        _rate(standing, [g for g in fresh if g.grade.is_rated])


@prepared
def _answers_to(task_ids: tuple[UUID, ...]) -> Rows:
    answers = Submission.objects.filter(key__in=task_ids, take_back=None)
    answers = answers.annotate(is_earning=is_trusted() & ~Q(is_set_aside()))
    columns = ("judgments", "judgments__markable__number", "judgments__act", "judgments__label")
    return answers.order_by("pk", "judgments").values_list("pk", "key", "is_earning", *columns)


def _results(case: Case) -> list[Graded]:
    """In the order of answering."""
    layout = current_layout(case.document_id)
    tasks = {task_id(case.pk, n): task for n, task in enumerate(case.tasks) if not task.is_late}
    traps = resolvers_mistakes(layout)
    graded: list[Graded] = []
    for (pk, key, is_earning), own in groupby(_answers_to(tuple(tasks)), lambda row: row[:3]):
        task = tasks[key]
        judgments = [said for row in own if (said := _beside_gold(layout, *row[3:]))]
        grades = KINDS[task.game].grade(task, CheckAnswer(layout, pk, judgments, traps))
        graded += (Graded(task, pk, is_earning, grade) for grade in grades)
    return graded


def _beside_gold(
    layout: Layout, judgment_id: int, number: int, act: str, stored: str
) -> Said | None:
    """None if there is no judgment, or an edit has made it or its gold meaningless."""
    if (index := layout.indices.get(number)) is None:
        return None
    gold, label = layout.gold.labels[index], layout.read(stored, index)
    return Said(judgment_id, index, Act(act), label, gold) if gold and label else None


def _rate(standing: Standing, graded: list[Graded]) -> None:
    results, accuracy = standing.check_results, standing.project.graduation_accuracy
    this_time: rating.Results = {}
    _watch_for_copying(standing, graded)
    # The resolver's mistakes are hard for people too, and checks hold more than their share.
    for g in (g for g in graded if g.grade.is_copied is None):
        kept_as = rating.results_key(g.task.game, g.task.is_repeat)
        rating.note_result(results, kept_as, g.grade.safe_guess_was_right, g.grade.is_right)
        rating.note_result(this_time, "", g.grade.safe_guess_was_right, g.grade.is_right)
    standing.rating = rating.rating(results)
    if failed := rating.failed_games(results, accuracy):
        rating.forget(results, failed)
        set_aside(standing, standing.vouched_through, Lapse.Reason.CHECKS)
        send_back(standing, failed)
    elif not this_time or rating.is_worrying(this_time, accuracy):
        standing.cases_until_check = 0
    elif not rating.is_telling(this_time):
        standing.cases_until_check = 1
    else:
        standing.vouched_through = max(g.submission_id for g in graded)
        standing.cases_until_check = random.randint(*_gap_after_a_good_check(standing, graded))
    update(standing)


def _gap_after_a_good_check(standing: Standing, graded: list[Graded]) -> tuple[int, int]:
    if trust_of(standing).level == Trust.Level.TRUSTED:
        return TRUSTED_GAP
    is_proven = rating.is_proven(standing.check_results) and (standing.rating or 0) >= STRONG_RATING
    return PROVEN_GAP if is_proven or graded[0].task.is_repeat else USUAL_GAP


def _watch_for_copying(standing: Standing, graded: list[Graded]) -> None:
    fresh = (g.grade.is_copied for g in graded if not g.task.is_repeat)
    copies = standing.copied_mistakes + "".join(str(int(c)) for c in fresh if c is not None)
    standing.copied_mistakes = copies = copies[-rating.TRAPS_KEPT :]
    if rating.copies_the_resolver(copies):
        evidence = {"answers": len(copies), "differences": copies.count("0")}
        hold(standing.project_id, standing.player_id, Hold.Reason.COPIES, evidence)


def pay_check(standing: Standing, case: Case) -> None:
    dues: dict[str, dict[int, ledger.Due]] = defaultdict(dict)
    for g in _results(case):
        if g.grade.is_right and not g.task.is_repeat:
            worth = g.grade.prize.points if g.is_earning else 0
            dues[g.grade.prize.reason][g.grade.prize.subject] = ledger.Due(
                standing.player_id, worth
            )
    for reason, owed in dues.items():
        paid = ledger.paid_for(reason, owed)
        # In the document's batch, where the router finds them if it ever stops being gold.
        batch = case.document_id if reason == points.CONFIRMED else None
        announce(ledger.settle(standing.project, reason, batch, owed, paid))
