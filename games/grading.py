"""Grades closed checks and pays for them. Workers do it, so no request's timing betrays one."""

import random
from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from anaphora.evidence import Act
from anaphora.labels import NEW, Entities, Kind, Label
from corpus.changes import mark_changed
from corpus.layout import Layout, layout_of
from corpus.models import Document, Game, Judgment, Submission
from games import points, rating
from games.cases import close_case, open_case
from games.fix_checks import grade_fixes
from games.models import Case, Standing
from games.task import Graded, Prize, Task, split_task_id, task_id
from games.work import STRONG_RATING
from scoring import ledger

# Points for a check come after a while, like those for real work.
PAYMENT_DELAY_SECONDS = (3, 90)
# How many cases of real work come between checks.
USUAL_GAP, TRUSTED_GAP = (2, 4), (5, 9)


def process_due_checks() -> None:
    due = Case.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    for case_id, standing_id in due.values_list("pk", "standing_id"):
        with transaction.atomic():
            standing = Standing.objects.select_for_update().filter(pk=standing_id).first()
            case = due.filter(pk=case_id).first()
            if standing and case:
                _process(standing, case)


def _process(standing: Standing, case: Case) -> None:
    document = Document.objects.only("revision").get(pk=case.document_id)
    layout = layout_of(document)
    graded = [*_grade(case, layout), *grade_fixes(case, layout)]
    ungraded = [t for t in case.tasks if t.get("is_answered") and not t.get("is_graded")]
    if ungraded:
        _rate(standing, [g for g in graded if not g.task.get("is_graded")])
        for task in ungraded:
            task["is_graded"] = True
        case.due_at = timezone.now() + timedelta(seconds=random.uniform(*PAYMENT_DELAY_SECONDS))
    else:
        _pay(standing, graded)
        case.due_at = None
    case.save(update_fields=["tasks", "due_at"])


def _grade(case: Case, layout: Layout) -> Iterator[Graded]:
    entities = Entities([markable.label for markable in layout.document.markables])
    tasks = {task_id(case.pk, position): task for position, task in enumerate(case.tasks)}
    rows = Judgment.objects.filter(submission__key__in=tasks, submission__take_back=None)
    columns = ("pk", "submission_id", "submission__key", "markable__number", "act", "label")
    for pk, submission_id, key, number, act, stored in rows.order_by("pk").values_list(*columns):
        index, task = layout.indices.get(number), tasks[key]
        if index is None or (gold := entities.labels[index]) is None:
            continue
        if (label := layout.read(stored, index)) is None:
            continue
        if task["game"] == Game.GROUP and _was_out_of_sight(gold, task, layout, entities):
            continue
        is_right = points.is_right(Act(act), label, gold, entities)
        safe = gold == NEW if Act(act).proposes else entities.agree(label, gold)
        prize = Prize(points.CONFIRMED, pk, points.reward(Act(act), label))
        yield Graded(task, submission_id, is_right, safe, prize, is_rated=act != Act.CORRECT)


def _was_out_of_sight(gold: Label, task: Task, layout: Layout, entities: Entities) -> bool:
    if gold.kind is not Kind.DO:
        return False
    cast = {entities.chains[layout.indices.get(member["id"], 0)] for member in task["cast"]}
    return any(
        layout.starts[antecedent] < task["start"] and entities.chains[antecedent] not in cast
        for antecedent in gold.antecedents
    )


def _rate(standing: Standing, graded: list[Graded]) -> None:
    results, accuracy = standing.check_results, standing.project.graduation_accuracy
    this_time: rating.Results = {}
    for g in graded:
        if g.is_rated:
            kept_as = rating.results_key(g.task["game"], g.task.get("is_repeat", False))
            rating.note_result(results, kept_as, g.safe_guess_was_right, g.is_right)
            rating.note_result(this_time, "", g.safe_guess_was_right, g.is_right)
    standing.rating = rating.rating(results)
    if failed := rating.failed_games(results, accuracy):
        _demote(standing, failed)
    elif not graded or rating.is_worrying(this_time, accuracy):
        standing.cases_until_check = 0
    else:
        standing.vouched_through = max(g.submission_id for g in graded)
        is_trusted = rating.is_proven(results) and (standing.rating or 0) >= STRONG_RATING
        standing.cases_until_check = random.randint(*TRUSTED_GAP if is_trusted else USUAL_GAP)
    standing.save()


def _demote(standing: Standing, failed: set[str]) -> None:
    """Back to training, or to the tutorial. What they said since their last good check earns no
    confirmation points, which is what keeps a ring that agrees on wrong answers from profiting.
    """
    if Game.GROUP in failed:
        standing.screened_at = None
    if failed != {Game.GROUP}:
        standing.in_training, standing.training_results = True, []
    rating.forget(standing.check_results, failed)
    unvouched = Submission.objects.filter(
        player=standing.player_id, project=standing.project_id, pk__gt=standing.vouched_through
    )
    if last := unvouched.aggregate(last=Max("pk"))["last"]:
        standing.lapses.append([standing.vouched_through, last])
        work = unvouched.filter(purpose=Submission.Purpose.WORK)
        mark_changed(work.values_list("document_id", flat=True).distinct())
        standing.vouched_through = last
        # Checks are reversed like any other work: those that were paid come up for payment again.
        checks = unvouched.filter(purpose=Submission.Purpose.CHECK).values_list("key", flat=True)
        case_ids = {split_task_id(key)[0] for key in checks if key}
        closed = Case.objects.filter(pk__in=case_ids, expires_at=None, due_at=None)
        closed.update(due_at=timezone.now())
    if case := open_case(standing):
        close_case(case)


def _pay(standing: Standing, graded: list[Graded]) -> None:
    dues: dict[str, dict[int, ledger.Due]] = defaultdict(dict)
    for g in graded:
        if g.is_right and not g.task.get("is_repeat"):
            worth = 0 if standing.has_lapsed(g.submission_id) else g.prize.points
            dues[g.prize.reason][g.prize.subject] = ledger.Due(standing.player_id, worth)
    for reason, owed in dues.items():
        paid = ledger.paid_for(reason, owed)
        points.announce(ledger.settle(standing.project, reason, None, owed, paid))
