"""The teacher's spreadsheets."""

from django.db.models import QuerySet

from anaphora.spreadsheets import as_csv
from classes.discussion import in_words
from classes.figures import work_of
from classes.marking import marked_answers
from classes.models import Classroom, Pupil

ROSTER = (
    *("nickname", "joined", "last_answered", "points", "answers", "confirmed"),
    *("training_answers", "training_right", "training_percent"),
    *("round_answers", "round_right", "round_percent"),
)
ANSWERS = ("nickname", "time", "round", "story", "phrase", "start", "answer", "expected", "right")


def roster_csv(classroom: Classroom) -> str:
    rows = (
        (
            *(work.pupil.nickname, work.pupil.joined_at, work.last_answered_at),
            *(work.points, work.answers, work.confirmed),
            *(work.training.marked, work.training.right, work.training.percent),
            *(work.rounds.marked, work.rounds.right, work.rounds.percent),
        )
        for work in work_of(classroom, classroom.admitted)
    )
    return as_csv(ROSTER, rows)


def answers_csv(classroom: Classroom, pupils: QuerySet[Pupil]) -> str:
    answers = sorted(marked_answers(classroom, pupils), key=lambda one: one.pupil.folded_nickname)
    rows = (
        (
            *(one.pupil.nickname, one.at, one.round and one.round.number, one.layout.title),
            *(one.layout.words_at(one.markable), one.layout.starts[one.markable]),
            *(in_words(one.layout, one.given), in_words(one.layout, one.gold), int(one.is_right)),
        )
        for one in answers
    )
    return as_csv(ANSWERS, rows)
