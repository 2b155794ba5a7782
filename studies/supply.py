"""The passages that a study can still promise.

They are those that the router asks for, and those that the study has begun: its own workers'
answers must not use up the supply that its curator was told of.
"""

from collections import Counter
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from corpus.models import Document, Game, Project, Submission
from games.models import Question
from games.routing.budget import spending_of
from studies.allotting import Offer
from studies.models import Enrolment, Reservation, Study

# A label needs two voices, so a passage goes to a second worker before a fresh one is begun.
OPINIONS_NEEDED = 2


def deals_passages(project: Project) -> bool:
    return Game.GROUP in project.games and project.state == Project.State.ACTIVE


def workers_per_passage(study: Study) -> int:
    project = study.project
    is_fixed = project.policy == Project.Policy.FIXED
    return project.players_per_passage if is_fixed else study.workers_per_passage


def places_left(study: Study) -> int:
    places = study.places - study.enrolments.with_a_place().count()
    if (budget := study.project.budget) is not None:
        # A worker always gets their promised passages, so the budget must close the door instead.
        spending = spending_of(study.project)
        promised = _standing_reservations(study).filter(is_answered=False).count()
        passages = spending.left_of(budget) / spending.passage_size - promised
        places = min(places, round(passages / study.passages))
    return max(0, places)


def passage_submissions() -> QuerySet[Submission]:
    """Whole passages that were answered or given up, and not taken back."""
    return Submission.objects.filter(game=Game.GROUP, markable_number=None, take_back=None)


def with_state(reservations: QuerySet[Reservation]) -> QuerySet[Any]:
    """Adds `is_answered` and `was_skipped`."""
    own = passage_submissions().filter(
        document=OuterRef("document"),
        player=OuterRef("enrolment__player"),
        window_start=OuterRef("start"),
    )
    answered = Q(outcome=Submission.Outcome.ANSWERED)
    return reservations.annotate(
        is_answered=Exists(own.filter(answered)),
        was_skipped=Exists(own.filter(~answered, created_at__gte=OuterRef("offered_at"))),
    )


def offers(study: Study, worker: User | None = None) -> list[Offer]:
    """The passages on offer to `worker`, or to a newcomer, by priority and then begun first.

    Under a budget, the most valuable come before those that are begun.
    """
    done: Counter[tuple[int, ...]] = Counter()
    promised: Counter[tuple[int, ...]] = Counter()
    begun, priorities = set(), {}
    for document, number, start, priority, study_id, is_answered in _standing_reservations(study):
        (done if is_answered else promised)[document, number, start] += 1
        if study_id == study.pk:
            begun.add((document, number, start))
            priorities[document] = priority
    asked, values = {}, Counter[tuple[int, ...]]()
    for document, number, start, priority, needed, is_blind, value in _asked(study.project):
        values[document, number, start] = 0 if study.project.budget is None else value
        asked[document, number, start] = needed, is_blind
        priorities[document] = priority

    most, seen, found = workers_per_passage(study), _seen(worker), []
    for key in begun | asked.keys():
        document, _number, start = key
        needed, is_blind = asked.get(key, (0, False))
        room = most - done[key] - promised[key]
        if study.project.policy == Project.Policy.FIXED:
            room = min(room, needed - promised[key])
        if room > 0 and (document, start) not in seen:
            is_needed = needed > 0 and promised[key] < max(needed, OPINIONS_NEEDED - done[key])
            found.append(Offer(*key, room, is_needed, is_blind))
    return sorted(
        found, key=lambda o: (-priorities[o.document], -values[o[:3]], o[:3] not in begun, o)
    )


def _standing_reservations(study: Study) -> QuerySet[Any]:
    """Reservations that this study's workers have done, or that any study's workers still hold."""
    reservations = Reservation.objects.filter(
        enrolment__study__project=study.project_id, document__role=Document.Role.WORK
    )
    is_held = Q(is_answered=False, enrolment__in=Enrolment.objects.at_work())
    standing = with_state(reservations).filter(
        is_held | Q(is_answered=True, enrolment__study=study)
    )
    return standing.values_list(
        "document", "number", "start", "document__priority", "enrolment__study", "is_answered"
    )


def _asked(project: Project) -> QuerySet[Any]:
    questions = Question.objects.filter(
        document__project=project, document__role=Document.Role.WORK, game=Game.GROUP, needed__gt=0
    )
    return questions.values_list(
        "document", "subject", "start", "document__priority", "needed", "is_hard", "value"
    )


def _seen(worker: User | None) -> set[tuple[int, int]]:
    if worker is None:
        return set()
    return {
        *passage_submissions().filter(player=worker).values_list("document", "window_start"),
        *Reservation.objects.filter(enrolment__player=worker).values_list("document", "start"),
    }
