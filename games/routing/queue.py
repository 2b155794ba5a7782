"""Makes a document's stored questions and queues equal to the router's plan."""

from anaphora.evidence import Player
from corpus.models import Document, Game
from games.models import Question, Queue
from games.models.queue import player_list
from games.routing.plan import Ask

BATCH = 500
_QUESTION_FIELDS = ("start", "end", "needed", "barred", "is_hard", "brief")
_QUEUE_FIELDS = ("priority", "genre", "is_started", "barred")


def store_asks(
    document: Document, asks: list[Ask], is_started: bool, before: list[Ask] | None
) -> None:
    """`before` is what is stored, where that is known and the document had been started."""
    _store_questions(document, asks, before)
    barred = _barred_by_game(asks)
    if before is None or barred != _barred_by_game(before):
        _store_queues(document, barred, is_started)


def _store_questions(document: Document, asks: list[Ask], before: list[Ask] | None) -> None:
    """A question that is still wanted keeps its id, and so its leases."""
    questions = document.questions.all()
    if before is not None:
        old, new = ({ask[:3]: ask for ask in each} for each in (before, asks))
        subjects = {key[1] for key in old.keys() | new.keys() if old.get(key) != new.get(key)}
        if len(subjects) <= BATCH:
            asks = [ask for ask in asks if ask.subject in subjects]
            questions = questions.filter(game__in=Game.values, subject__in=subjects)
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
    rows = questions.values_list("pk", "game", "subject", "label", *_QUESTION_FIELDS)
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
        batch_size=BATCH,
        update_conflicts=True,
        unique_fields=["document", "game", "subject", "label"],
        update_fields=_QUESTION_FIELDS,
    )


def _barred_by_game(asks: list[Ask]) -> dict[str, set[Player]]:
    """For each game that has questions, those who may be asked none of them."""
    barred: dict[str, set[Player]] = {}
    for ask in asks:
        if ask.game not in barred:
            barred[ask.game] = set(ask.barred)
        elif barred[ask.game]:
            barred[ask.game] &= ask.barred
    return barred


def _store_queues(document: Document, barred: dict[str, set[Player]], is_started: bool) -> None:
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
                barred=player_list(players),
            )
            for game, players in barred.items()
        ),
        update_conflicts=True,
        unique_fields=["document", "game"],
        update_fields=_QUEUE_FIELDS,
    )
