"""Hidden checks in the fix game: a gold markable, shown as it is or with one word too many.

Corpora differ on where long phrases end, so only short ones are used, and grading does not ask
where the player moved the edge to.
"""

import random
from bisect import bisect_left
from collections.abc import Iterator

from anaphora.documents import Span
from corpus.concerns import Reason, span_of
from corpus.edits import Correction, EditRefused, checked
from corpus.layout import Layout
from corpus.models import Fix, Proposal
from games.kinds.checking import CheckAnswer, Grade, Prize
from games.kinds.fix.review import reward
from games.kinds.fix.task import Brief, FixTask, brief_of
from games.rewards.points import FIXED

LONGEST_CHECKED = 4  # tokens


def check_brief(layout: Layout, index: int, model: Brief) -> Brief | None:
    """Like the real task's brief `model`. None if this markable would make no fair check."""
    number = layout.numbers[index]
    if (wrong := _overlong(layout, number)) is None:
        return None
    shown, other = random.sample([span_of(layout, number), wrong], 2)
    suggested = [Correction(Fix.MOVE, other)] if model.suggestions else []
    # Asking what is missing would draw the eye away from the edge.
    reason = Reason.SPAN.value if model.reason in (Reason.MISSING, Reason.FOUND) else model.reason
    return brief_of(reason, suggested, shown)


def _overlong(layout: Layout, number: int) -> Span | None:
    start, end = span_of(layout, number)
    tokens = layout.document.tokens
    first, after = (bisect_left(tokens, at, key=lambda token: token.start) for at in (start, end))
    if after - first > LONGEST_CHECKED or after == len(tokens):
        return None
    extra = tokens[after]
    passage = layout.passages[layout.passage_at(start)]
    neighbours = (
        layout.document.markables[i] for i in layout.starting_in(passage.start, extra.end)
    )
    if not layout.document.text[slice(*extra)].isalpha() or any(m.end > end for m in neighbours):
        return None
    try:
        return checked(layout, number, Correction(Fix.MOVE, Span(start, extra.end))).span
    except EditRefused:
        return None


def grade_fix(task: FixTask, answer: CheckAnswer) -> Iterator[Grade]:
    proposals = Proposal.objects.filter(submission=answer.submission_id)
    # An addition is not graded, since gold may well leave out what the player added.
    for fix in proposals.exclude(fix=Fix.ADD).values_list("fix", flat=True):
        was_right = task.brief.shown == span_of(answer.layout, task.subject)
        is_right = fix == (Fix.KEEP if was_right else Fix.MOVE)
        yield Grade(is_right, was_right, Prize(FIXED, answer.submission_id, reward(fix)))
