from collections.abc import Iterable
from random import Random

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from anaphora.evidence import Act, act_meant
from anaphora.labels import Kind, parse_label
from corpus.layout import Layout
from corpus.models import Game
from games.kinds.annotate.answers import AnnotationSerializer, read_label
from games.kinds.answers import Findings, Json, interpretation, phrase, refuse
from games.kinds.asking import (
    AnswersNeeded,
    OpenMarkable,
    PlannedQuestion,
    QueuedQuestion,
    clue_span,
)
from games.kinds.base import GameKind
from games.kinds.checking import CheckAnswer, Grade, Said, grade_judgments
from games.kinds.validate.checks import label_to_check
from games.models.tasks import Task


class ValidateTask(Task, tag=Game.VALIDATE.value, kw_only=True):
    # The interpretation that is shown, over markable numbers.
    label: str
    # In training, the idea that it introduces.
    lesson: str | None = None

    @property
    def question_label(self) -> str:
        return self.label

    def markables_named(self) -> set[int]:
        return {self.subject, *parse_label(self.label).antecedents}


class ValidationSerializer(AnnotationSerializer):
    agree = serializers.BooleanField()
    label = serializers.ChoiceField([kind.value for kind in Kind], required=False)


class Validate(GameKind[ValidateTask]):
    title = _("Check others’ answers")
    description = _("Validate: agree or disagree with others")
    task_type = ValidateTask
    answer_serializer = ValidationSerializer

    def ask_about_markable(
        self, markable: OpenMarkable, needed: AnswersNeeded
    ) -> PlannedQuestion | None:
        """A player validates each rival interpretation once, and never their own."""
        if not (label := needed.label):
            return None
        layout, agree = markable.layout, markable.entities.agree
        barred = {j.player for j in markable.judgments if agree(j.label, label)}
        number, span = layout.numbers[markable.at], clue_span(layout, markable.at)
        return PlannedQuestion(
            Game.VALIDATE, number, layout.write(label), span, needed.answers, barred, needed.is_hard
        )

    def task_for(self, layout: Layout, question: QueuedQuestion, player_id: int) -> ValidateTask:
        return self.clue(layout, layout.indices[question.subject], label=question.label)

    def present(self, task: ValidateTask, layout: Layout) -> Json:
        return {
            "markable": phrase(layout, task.subject),
            "interpretation": interpretation(layout, parse_label(task.label)),
            **({"lesson": task.lesson} if task.lesson else {}),
        }

    def read(self, task: ValidateTask, answer: Json, layout: Layout) -> Findings:
        subject, shown = task.subject, parse_label(task.label)
        if answer["agree"]:
            return Findings([(subject, Act.AGREE, shown)])
        if "label" not in answer:
            raise refuse(gettext("When you disagree, give your own answer too."))
        own = read_label(subject, answer, layout)
        if own == shown:
            raise refuse(gettext("That is the answer you disagreed with. Agree, or give another."))
        return Findings([(subject, Act.DISAGREE, shown), (subject, Act.CORRECT, own)])

    def check_task(
        self, layout: Layout, at: int, model: ValidateTask, player_id: int, chance: Random
    ) -> ValidateTask:
        return self.clue(layout, at, label=layout.write(label_to_check(layout, at, chance)))

    def grade(self, task: ValidateTask, answer: CheckAnswer) -> Iterable[Grade]:
        meant: list[Said] = []
        for said in answer.judgments:
            shown = answer.layout.read(task.label, said.markable)
            act = act_meant(said.act, said.label, shown, answer.layout.gold)
            meant = [*meant, said] if act is said.act else [said._replace(act=act)]
        return grade_judgments(answer, meant)


KIND = Validate()
