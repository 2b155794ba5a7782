from collections.abc import Iterable
from datetime import timedelta
from random import Random

from django.utils.translation import gettext_lazy as _

from anaphora.evidence import Act
from anaphora.labels import Kind, Label
from corpus.layout import Layout
from corpus.models import Game, Submission
from games.kinds.answers import Findings, Json
from games.kinds.asking import OpenPassage, PlannedQuestion, QueuedQuestion
from games.kinds.base import GameKind
from games.kinds.checking import CheckAnswer, Grade, grade_judgments
from games.kinds.group.answers import PassageSerializer, passage_labels
from games.kinds.group.cast import passage_task, present_member
from games.kinds.group.task import GroupTask
from games.rewards import points


class Group(GameKind[GroupTask]):
    title = _("Whole passages")
    description = _("Group: a whole passage at once")
    task_type = GroupTask
    answer_serializer = PassageSerializer
    is_passage = True
    gives_labels = True
    points_for_answering = points.FOR_A_PASSAGE
    lease = timedelta(minutes=20)

    def ask_about_passage(self, passage: OpenPassage) -> PlannedQuestion | None:
        """It is hard while nobody has judged the text before it, since its cast is not known."""
        layout, number, markables, judgments, needed = passage
        barred = {j.player for index in markables for j in judgments[index]}
        is_hard = markables.start > 0 and not judgments[markables.start - 1]
        return PlannedQuestion(
            Game.GROUP, number, "", layout.passages[number], needed, barred, is_hard
        )

    def task_for(
        self, layout: Layout, question: QueuedQuestion, player_id: int
    ) -> GroupTask | None:
        task = passage_task(layout, question.subject, player_id)
        return task if task.markables else None

    def present(self, task: GroupTask, layout: Layout) -> Json:
        return {
            "passage": {"start": task.start, "end": task.end},
            "markables": task.markables,
            "cast": [present_member(member, layout) for member in task.cast],
        }

    def read(self, task: GroupTask, answer: Json, layout: Layout) -> Findings:
        labels = passage_labels(answer, task.markables, {member.id for member in task.cast})
        return Findings([(number, Act.GROUP, labels[number]) for number in task.markables])

    def describe(self, submission: Submission, task: GroupTask) -> None:
        submission.window_start = task.start
        submission.cast = [member.id for member in task.cast]

    def check_task(
        self, layout: Layout, at: int, model: GroupTask, player_id: int, chance: Random
    ) -> GroupTask:
        return passage_task(layout, at, player_id)

    def grade(self, task: GroupTask, answer: CheckAnswer) -> Iterable[Grade]:
        fair = (s for s in answer.judgments if not _was_out_of_sight(s.gold, task, answer.layout))
        return grade_judgments(answer, fair)


def _was_out_of_sight(gold: Label, task: GroupTask, layout: Layout) -> bool:
    if gold.kind is not Kind.DO:
        return False
    chains = layout.gold.reached
    cast = {chains[layout.indices.get(member.id, 0)] for member in task.cast}
    return any(
        layout.starts[antecedent] < task.start and chains[antecedent] not in cast
        for antecedent in gold.antecedents
    )


KIND = Group()
