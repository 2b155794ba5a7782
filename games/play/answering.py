"""Stores an answer exactly once, pays for it, and moves the player on."""

from dataclasses import dataclass
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from corpus.changes import Changed, record_change
from corpus.layout import Layout
from corpus.models import Judgment, Project, Proposal, Submission, TakeBack
from database.prepared import create, insert, update
from database.statements import in_one_trip
from games.cases.bookmarks import unsolve
from games.cases.lifecycle import (
    close_case,
    find_task,
    layout_for,
    lease_end,
    lease_for,
    open_case,
    set_aside,
)
from games.kinds.answers import Json, refuse
from games.kinds.registry import KINDS
from games.models import Case, Lease, Question, Standing
from games.models.tasks import MOST_TASKS, Task, task_id
from games.play.dealing import Idle, deal
from games.play.reading import Reading, read_answer
from games.rewards import points
from games.trust import training
from scoring import ledger
from scoring.models import Entry

TAKE_BACK_WITHIN = timedelta(seconds=15)
LONGEST_ANSWER = timedelta(hours=2)


@dataclass(slots=True)
class Outcome:
    standing: Standing
    # What the player does next.
    case: Case | Idle
    # Known when they are still in the case that they answered.
    layout: Layout | None = None
    points: int = 0
    feedback: Json | None = None
    graduated: bool = False
    # They had answered the task differently before, and that answer stands.
    is_dropped: bool = False


def _lock(player: User, key: UUID) -> tuple[Standing, Case, int]:
    case, position = find_task(player, key, lock=True)
    if not case.standing.project.admits(player):
        raise Http404
    case.standing.player = player
    return case.standing, case, position


def answer_task(player: User, key: UUID, body: object) -> Outcome:
    """Reads the answer before taking the lock, which on SQLite every other player waits for."""
    case, position = find_task(player, key)
    return _store(player, key, read_answer(case.tasks[position], body, layout_for(case)))


@transaction.atomic
@in_one_trip()
def _store(player: User, key: UUID, reading: Reading) -> Outcome:
    standing, case, position = _lock(player, key)
    task, layout = case.tasks[position], layout_for(case)
    outcome = Outcome(standing, case, layout)
    is_open = case.has_own_page or bool(case.expires_at and case.expires_at > timezone.now())
    if not task.is_answered:
        submission = _record(case, key, task, reading, layout)
        task.is_answered, task.checksum = True, reading.checksum
        # A late answer's lease has been given back.
        insert(lease_for(case, position), or_update="is_answered")
        _reward(outcome, submission, case, task, layout)
        is_over = outcome.graduated or not case.unanswered
        if is_open and not is_over and standing.project.state == Project.State.ACTIVE:
            case.expires_at = case.expires_at and lease_end(case.tasks)
            update(case, "tasks", "expires_at")
            return outcome
        close_case(case)
    else:
        outcome.is_dropped = task.checksum not in (None, reading.checksum)
        if is_open and case.unanswered:
            return outcome
        if case.expires_at is not None:
            set_aside(case)
    outcome.layout = None
    outcome.case = _after(case)
    return outcome


def _after(case: Case) -> Case | Idle:
    if case.is_round:
        return Idle.FINISHED
    return open_case(case.standing) or deal(case.standing, case.wishes, case)


def _record(case: Case, key: UUID, task: Task, reading: Reading, layout: Layout) -> Submission:
    envelope = reading.envelope
    submission = Submission(
        key=key,
        project_id=case.standing.project_id,
        document_id=case.document_id,
        player_id=case.standing.player_id,
        game=task.game,
        purpose=Submission.Purpose.TRAINING if case.is_practice else case.purpose,
        outcome=reading.outcome,
        flag=envelope.get("flag", ""),
        comment=envelope["comment"],
        window_start=min(case.window_start, envelope.get("seen_from", case.window_start)),
        window_end=case.window_end,
    )
    if (duration := envelope.get("duration_ms")) is not None:
        # The client reports the duration. Cap it at the time since the case was dealt.
        longest = min(submission.created_at - case.created_at, LONGEST_ANSWER)
        submission.duration_ms = min(duration, max(0, longest // timedelta(milliseconds=1)))
    KINDS[task.game].describe(submission, task)
    create(submission)
    judgments = (
        Judgment(
            submission=submission, markable_id=layout.versions[number].id, act=act, label=str(label)
        )
        for number, act, label in reading.findings.judgments
    )
    insert(*judgments)
    if proposal := reading.findings.proposal:
        Proposal.objects.create(submission=submission, **proposal)
    return submission


def _reward(
    outcome: Outcome, submission: Submission, case: Case, task: Task, layout: Layout
) -> None:
    if case.is_round:
        return
    standing, reason = outcome.standing, points.ANSWERED
    if case.is_daily:
        outcome.feedback = training.feedback_on(submission, layout)
        if outcome.feedback and outcome.feedback["is_right"]:
            outcome.points, reason = points.FOR_A_DAILY_CLUE, points.DAILY
    elif submission.purpose == Submission.Purpose.TRAINING:
        was_training, is_newcomer = standing.in_training, standing.graduated_at is None
        outcome.feedback = training.mark_answer(standing, submission, layout)
        outcome.graduated = was_training and not standing.in_training
        if is_newcomer and outcome.feedback and outcome.feedback["is_right"]:
            paid = standing.player.entries.filter(reason=points.TRAINED, project=standing.project)
            if paid.count() < points.MOST_TRAINING_ANSWERS_PAID:
                outcome.points, reason = points.FOR_TRAINING, points.TRAINED
    elif submission.outcome == Submission.Outcome.ANSWERED and task.is_late:
        # A line of no points, so that the ledger accounts for every answer.
        ledger.pay(standing.project, standing.player, 0, reason, submission.pk)
    elif submission.outcome == Submission.Outcome.ANSWERED:
        outcome.points = KINDS[task.game].points_for_answering
    if outcome.points:
        ledger.pay(standing.project, standing.player, outcome.points, reason, submission.pk)


@transaction.atomic
def take_back(player: User, key: UUID) -> Outcome:
    """Withdraw the player's latest answer, and put its task to them again under a new id."""
    standing, case, position = _lock(player, key)
    latest = Submission.objects.filter(player=player).order_by("pk").last()
    if TakeBack.objects.filter(submission__key=key).exists():
        return Outcome(standing, case if case.is_round and case.unanswered else _after(case))
    if case.gives_feedback:
        raise refuse(_("An answer in training cannot be taken back."))
    is_recent = latest and timezone.now() - latest.created_at <= TAKE_BACK_WITHIN
    if not (latest and latest.key == key and is_recent and len(case.tasks) < MOST_TASKS):
        raise refuse(_("It is too late to take that answer back."))

    TakeBack.objects.create(submission=latest)
    record_change(Changed.ANSWERS, [case.document_id])
    case.tasks.append(case.tasks[position].reopened(position))
    if case.is_round:
        update(case, "tasks")
        return Outcome(standing, case)
    paid = Entry.objects.filter(reason=points.ANSWERED, subject=latest.pk).first()
    if paid:
        ledger.pay(standing.project, player, -paid.points, points.TAKEN_BACK, latest.pk)

    if (current := open_case(standing)) and current.pk != case.pk:
        set_aside(current)
    unsolve(case)
    _keep_question(case.document_id, case.tasks[-1])
    case.expires_at, case.due_at = lease_end(case.tasks), None
    case.save()
    held = set(case.leases.values_list("pk", flat=True))
    Lease.objects.bulk_create(
        lease_for(case, number)
        for number, task in enumerate(case.tasks)
        if not task.is_answered and task_id(case.pk, number) not in held
    )
    return Outcome(standing, case, points=-paid.points if paid else 0)


def _keep_question(document_id: int, task: Task) -> None:
    """The answer may have closed its question. The router will reopen this row, leased as it is."""
    if task.question is not None:
        question, _created = Question.objects.get_or_create(
            document_id=document_id,
            game=task.game,
            subject=task.subject,
            label=task.question_label,
            defaults={"start": task.start, "end": task.end, "needed": 0},
        )
        task.question = question.pk
