"""Makes a document's stored questions and queues equal to the router's plan."""

from collections import defaultdict

from corpus.models import Document
from games.models import Question, Queue
from games.models.queue import player_list
from games.routing.plan import Ask

_QUESTION_FIELDS = ("start", "end", "needed", "barred", "is_hard", "brief")
_QUEUE_FIELDS = ("priority", "genre", "is_started", "barred")


def store_questions(document: Document, asks: list[Ask]) -> None:
    """A question that is still wanted keeps its id, and so its leases."""
    wanted = {
        (ask.game, ask.subject, ask.label): (
            *ask.span,
            ask.needed,
            player_list(ask.barred),
            ask.is_hard,
            ask.brief,
        )
        for ask in asks
    }
    rows = document.questions.values_list("pk", "game", "subject", "label", *_QUESTION_FIELDS)
    gone = []
    for row in rows:
        key = row[1:4]
        if key not in wanted:
            gone.append(row[0])
        elif wanted[key] == row[4:]:
            del wanted[key]
    if gone:
        Question.objects.filter(pk__in=gone).delete()
    Question.objects.bulk_create(
        (
            Question(
                document=document,
                game=game,
                subject=subject,
                label=label,
                **dict(zip(_QUESTION_FIELDS, values, strict=True)),
            )
            for (game, subject, label), values in wanted.items()
        ),
        batch_size=500,
        update_conflicts=True,
        unique_fields=["document", "game", "subject", "label"],
        update_fields=_QUESTION_FIELDS,
    )


def store_queues(document: Document, asks: list[Ask], is_started: bool) -> None:
    barred = defaultdict(list)
    for ask in asks:
        barred[ask.game].append(ask.barred)
    document.queues.exclude(game__in=barred).delete()
    Queue.objects.bulk_create(
        (
            Queue(
                project_id=document.project_id,
                document=document,
                game=game,
                priority=document.priority,
                genre=document.genre,
                is_started=is_started,
                barred=player_list(set.intersection(*sets)),
            )
            for game, sets in barred.items()
        ),
        update_conflicts=True,
        unique_fields=["document", "game"],
        update_fields=_QUEUE_FIELDS,
    )
