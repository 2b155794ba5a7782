from bisect import bisect_right
from collections.abc import Container, Iterable
from random import Random

import msgspec
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from rest_framework import serializers

from anaphora.documents import Span
from corpus.concerns import span_of
from corpus.edits import Correction, EditRefused, checked, snapped
from corpus.layout import Layout
from corpus.models import Document, Fix
from games.kinds.answers import Findings, Json, refuse
from games.kinds.asking import PlannedQuestion, QueuedQuestion
from games.kinds.base import GameKind
from games.kinds.checking import CheckAnswer, Grade
from games.kinds.fix.checks import check_brief, grade_fix
from games.kinds.fix.review import review_fixes
from games.kinds.fix.task import Brief, FixTask


class FixSerializer(serializers.Serializer):
    fix = serializers.ChoiceField(Fix.values)
    start = serializers.IntegerField(min_value=0, default=0)
    # No default, since to add an empty span is to add a zero.
    end = serializers.IntegerField(min_value=0, required=False)
    means_the_same = serializers.BooleanField(default=True)


class FixGame(GameKind[FixTask]):
    title = _("Mend the highlights")
    description = _("Fix: correct flagged and doubtful markables")
    task_type = FixTask
    answer_serializer = FixSerializer
    leaves_judgments = False
    # A markable is mended before it is judged.
    precedence = 0

    def review(self, document: Document, unpaid: Container[int]) -> list[PlannedQuestion]:
        return review_fixes(document, unpaid)

    def task_for(self, layout: Layout, question: QueuedQuestion, player_id: int) -> FixTask:
        brief = msgspec.convert(question.brief, Brief)
        task = self.clue(layout, layout.indices[question.subject], brief=brief)
        if brief.found:
            task.start, task.end = min(task.start, brief.found[0]), max(task.end, brief.found[1])
        return task

    def present(self, task: FixTask, layout: Layout) -> Json:
        start, end = task.shown_span(layout)

        def quoted(item: Json) -> Json:
            words = layout.words(item["start"], item["end"]) if "end" in item else ""
            return {**item, "text": words}

        return {
            "markable": quoted({"id": task.subject, "start": start, "end": end}),
            "reason": task.brief.reason,
            "suggestions": list(map(quoted, task.brief.suggestions)),
            "found": quoted(found._asdict()) if (found := task.brief.found) else None,
            "words": sentence_at(layout, found.start if found else start),
            "takes_zeros": layout.has_zeros,
        }

    def altered_spans(self, task: FixTask) -> dict[int, Span]:
        return {task.subject: task.brief.shown} if task.brief.shown else {}

    def read(self, task: FixTask, answer: Json, layout: Layout) -> Findings:
        fix, span = Fix(answer["fix"]), None
        try:
            if fix in (Fix.MOVE, Fix.ADD):
                given = Span(answer["start"], answer["end"]) if "end" in answer else None
                span = snapped(layout, Correction(fix, given))
                if span.start == span.end and not layout.has_zeros:
                    raise refuse(gettext("Choose at least one word."))
                if span == task.shown_span(layout):
                    raise refuse(gettext("Those words are already highlighted."))
                # An answer that an edit has overtaken is kept all the same.
                is_late = not layout.is_live(task.subject)
                was_offered = {"fix": fix, **span._asdict()} in task.brief.suggestions
                was_offered |= (fix, span) == (Fix.ADD, task.brief.found)
                if not (is_late or was_offered or span == span_of(layout, task.subject)):
                    checked(layout, task.subject, Correction(fix, span))
        except EditRefused as error:
            raise refuse(str(error)) from None
        edges = span._asdict() if span else {}
        return Findings(proposal={"fix": fix, "means_the_same": answer["means_the_same"], **edges})

    def check_task(
        self, layout: Layout, at: int, model: FixTask, player_id: int, chance: Random
    ) -> FixTask | None:
        brief = check_brief(layout, at, model.brief)
        return self.clue(layout, at, brief=brief) if brief else None

    def grade(self, task: FixTask, answer: CheckAnswer) -> Iterable[Grade]:
        return grade_fix(task, answer)


def sentence_at(layout: Layout, offset: int) -> list[Span]:
    """The words of the last sentence that starts at or before the offset, or of the first."""
    tokens, firsts = layout.document.tokens, layout.document.sentence_starts
    following = max(1, bisect_right(firsts, offset, key=lambda first: tokens[first].start))
    stop = firsts[following] if following < len(firsts) else len(tokens)
    return [token for token in tokens[firsts[following - 1] : stop] if token.start < token.end]


KIND = FixGame()
