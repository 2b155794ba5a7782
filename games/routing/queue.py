"""Makes a document's stored questions and queues equal to the router's plan."""

from anaphora.evidence import Player
from corpus.models import Document
from database.prepared import Rows, prepared
from games.kinds.asking import PlannedQuestion
from games.models import Question, Queue
from games.models.queue import player_list

BATCH = 500
_QUESTION_FIELDS = ("start", "end", "needed", "barred", "is_hard", "brief", "value")
_QUEUE_FIELDS = ("priority", "value", "genre", "is_started", "barred")


class QueueUpdate:
    """Works out what must change, so that `store` holds the dealers up only to write it."""

    def __init__(self, document: Document, planned: list[PlannedQuestion]) -> None:
        self._document, self._barred = document, _barred_by_game(planned)
        self._values = _best_values(planned)
        self._unstored = {
            (question.game, question.subject, question.label): (
                *question.span,
                question.needed,
                player_list(question.barred),
                question.is_hard,
                question.brief,
                question.value,
            )
            for question in planned
        }
        self._gone: list[int] = []
        for row in _stored_questions(document.pk):
            key = row[1:4]
            if key not in self._unstored:
                self._gone.append(row[0])
            elif self._unstored[key] == row[4:]:
                del self._unstored[key]

    def store(self, is_started: bool) -> None:
        """A question that is still planned keeps its id, and so its leases."""
        Question.objects.filter(pk__in=self._gone).delete()
        Question.objects.bulk_create(
            (
                Question(
                    document=self._document,
                    game=game,
                    subject=subject,
                    label=label,
                    **dict(zip(_QUESTION_FIELDS, values, strict=True)),
                )
                for (game, subject, label), values in self._unstored.items()
            ),
            batch_size=BATCH,
            update_conflicts=True,
            unique_fields=["document", "game", "subject", "label"],
            update_fields=_QUESTION_FIELDS,
        )
        _store_queues(self._document, self._barred, self._values, is_started)


@prepared
def _stored_questions(document_id: int) -> Rows:
    questions = Question.objects.filter(document=document_id)
    return questions.values_list("pk", "game", "subject", "label", *_QUESTION_FIELDS)


def _barred_by_game(planned: list[PlannedQuestion]) -> dict[str, set[Player]]:
    """For each game that has questions, those who may be asked none of them."""
    barred: dict[str, set[Player]] = {}
    for question in planned:
        if question.game not in barred:
            barred[question.game] = set(question.barred)
        elif barred[question.game]:
            barred[question.game] &= question.barred
    return barred


def _best_values(planned: list[PlannedQuestion]) -> dict[str, float]:
    best: dict[str, float] = {}
    for question in planned:
        best[question.game] = max(question.value, best.get(question.game, 0))
    return best


def _store_queues(
    document: Document, barred: dict[str, set[Player]], values: dict[str, float], is_started: bool
) -> None:
    document.queues.exclude(game__in=barred).delete()
    Queue.objects.bulk_create(
        (
            Queue(
                project_id=document.project_id,
                document=document,
                game=game,
                priority=document.priority,
                value=values[game],
                genre=document.genre,
                is_started=is_started,
                barred=player_list(players),
            )
            for game, players in barred.items()
        ),
        update_conflicts=True,
        unique_fields=["document", "game"],
        update_fields=_QUEUE_FIELDS,
    )
