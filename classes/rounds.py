"""Starting a round, and dealing it.

A round is played on training gold, whose answers every player is shown anyway. So it tells a
teacher nothing about hidden checks or the resolver, needs no place in the router's queue, and adds
nothing to the corpus that one room's talk could have swayed.
"""

import random
from collections import Counter
from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from anaphora.labels import NEW
from classes.membership import lock, notify
from classes.models import Classroom, Pupil, Round, Seat
from corpus.gold import gold_documents
from corpus.layout import Layout, layout_of
from corpus.models import Document, Game, Project, Submission
from games.cases.lifecycle import new_case
from games.cases.picking import Run
from games.kinds.registry import KINDS
from games.models import Case
from games.play.dealing import lock_standing

MOST_ROUNDS = 500
# The clues keep within this many characters, since the clock runs while pupils read.
LONGEST_STRETCH = 2_500
# "New" rarely splits a class, but without any it would never be the answer.
SHARE_OF_NEW = 0.2


def stories_for(classroom: Classroom) -> QuerySet[Document]:
    return gold_documents(classroom.project, Document.Role.TRAINING)


def shown_layout(document: Document | None) -> Layout | None:
    """None once the story is no longer training gold: it may have become a hidden check."""
    is_shown = document and document.is_ready and document.role == Document.Role.TRAINING
    return layout_of(document) if document and is_shown else None


@transaction.atomic
def start_round(classroom: Classroom, story: Document | None, size: int, minutes: int) -> Round:
    """Returns the running round if there is one. Raises `ValidationError`."""
    lock(classroom)
    if running := classroom.running_round():
        return running
    if classroom.project.state != Project.State.ACTIVE:
        raise ValidationError(_("The curator has paused this collection."))
    earlier = list(classroom.rounds.values_list("document", "clues"))
    if len(earlier) >= MOST_ROUNDS:
        raise ValidationError(_("This class has played all the rounds that one class may."))
    asked = Counter((pk, number) for pk, numbers in earlier for number in numbers)
    played = Counter(pk for pk, _numbers in earlier)
    # Training begins with the first stories, so the last are the least known.
    stories = sorted(stories_for(classroom), key=lambda story: (played[story.pk], -story.pk))
    for document in [story] if story else stories:
        if clues := _choose_clues(classroom, layout_of(document), size, asked):
            now = timezone.now()
            notify(classroom.admitted)
            return classroom.rounds.create(
                number=len(earlier) + 1,
                document=document,
                clues=clues,
                started_at=now,
                ends_at=now + timedelta(minutes=minutes),
            )
    raise ValidationError(_("A round needs a training story. Ask this collection’s curator."))


def _choose_clues(
    classroom: Classroom, layout: Layout, size: int, asked: Counter[tuple[int, int]]
) -> list[int]:
    """Those that the class has not had come first, and then those that fewest pupils have seen."""
    labels, numbers = layout.gold.labels, layout.numbers
    # The first phrase of a text can only be new.
    labelled = [index for index, label in enumerate(labels) if label and index]
    if not labelled:
        return []
    players = classroom.admitted.values("player")
    given = Submission.objects.filter(document=layout.document_id, player__in=players)
    seen = Counter(given.values_list("markable_number", flat=True))

    def times_asked(index: int) -> int:
        return asked[layout.document_id, numbers[index]]

    first = min(labelled, key=lambda index: (times_asked(index), labels[index] == NEW))
    start = min(layout.starts[first], layout.starts[labelled[-1]] - LONGEST_STRETCH)
    near = [i for i in labelled if 0 <= layout.starts[i] - start <= LONGEST_STRETCH]
    random.shuffle(near)
    near.sort(key=lambda index: (times_asked(index), seen[numbers[index]]))
    spare = set([index for index in near if labels[index] == NEW][int(size * SHARE_OF_NEW) :])
    near.sort(key=lambda index: (times_asked(index), index in spare))
    return [numbers[index] for index in sorted(near[:size])]


@transaction.atomic
def end_round(classroom: Classroom, number: int) -> None:
    now = timezone.now()
    if classroom.rounds.filter(number=number, ends_at__gt=now).update(ends_at=now):
        notify(classroom.admitted)


def run_of(round: Round) -> Run | None:
    """None if a curator's changes have left none of its clues."""
    if (layout := shown_layout(round.document)) is None:
        return None
    live = (layout.indices[number] for number in round.clues if layout.is_live(number))
    tasks = [KINDS[Game.ANNOTATE].clue(layout, index) for index in live]
    return Run(layout, tasks) if tasks else None


@transaction.atomic
def take_seat(round: Round, pupil: Pupil) -> Case | None:
    """Return or start the pupil's case in this round. Their other cases are left as they are."""
    standing = lock_standing(round.classroom.project, pupil.player)
    if (run := run_of(round)) is None:
        return None
    if seat := round.seats.filter(pupil=pupil).first():
        return Case.objects.filter(pk=seat.case_id).first()
    case = new_case(standing, run, Case.Purpose.ROUND)
    case.save(force_insert=True)
    Seat.objects.create(round=round, pupil=pupil, case_id=case.pk)
    return case


def finished_count(round: Round) -> int:
    seats = round.seats.filter(pupil__state=Pupil.State.ADMITTED)
    cases = Case.objects.filter(pk__in=seats.values("case_id")).only("tasks")
    return sum(not case.unanswered for case in cases)
