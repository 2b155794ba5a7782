"""The markables that are flagged or doubtful, and what players propose to do about them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import StrEnum
from typing import NamedTuple

from django.db.models import Q

from anaphora.documents import Span
from corpus.edits import Correction, EditRefused, checked
from corpus.evidence import counted_submissions
from corpus.layout import Layout
from corpus.models import Edit, Fix, Game, Project, Submission

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Reason(StrEnum):
    """Why a markable is in question, most pressing first."""

    SPAN = Submission.Flag.SPAN.value
    MISSING = Submission.Flag.MISSING.value
    DOUBTFUL = "doubtful"


class Report(NamedTuple):
    """A flag, or an answer in the fix game. Without a correction, it was passed over."""

    submission_id: int
    player_id: int
    number: int
    made_at: datetime
    flag: Reason | None
    correction: Correction | None
    means_the_same: bool


class Outcome(NamedTuple):
    """An edit, with its markables' numbers."""

    fix: str
    number: int | None
    result: int | None
    made_at: datetime


@dataclass(slots=True)
class Concern:
    number: int
    reasons: set[Reason] = field(default_factory=set)
    # Each player's answer since the markable was last settled, if it could still be applied.
    votes: dict[int, Report] = field(default_factory=dict)
    passed: set[int] = field(default_factory=set)

    @property
    def reason(self) -> Reason:
        return next(reason for reason in Reason if reason in self.reasons)

    def ranking(self) -> list[tuple[Correction, int]]:
        """The proposed corrections with their votes, most first."""
        return Counter(v.correction for v in self.votes.values() if v.correction).most_common()


def load_concerns(project: Project, layout: Layout) -> list[Concern]:
    return open_concerns(layout, load_reports(project, layout), load_outcomes(layout))


def load_reports(project: Project, layout: Layout) -> list[Report]:
    relevant = Q(game=Game.FIX, purpose=Submission.Purpose.WORK)
    relevant |= Q(flag__in=[Reason.SPAN, Reason.MISSING]) & ~Q(game=Game.FIX)
    rows = (
        counted_submissions(project)
        .filter(relevant, document=layout.document_id, markable_number__isnull=False)
        .order_by("pk")
        .values_list("pk", "player", "markable_number", "created_at", "game", "flag", *_PROPOSAL)
    )
    return [
        Report(
            pk,
            player,
            number,
            made_at,
            flag=None if game == Game.FIX else Reason(flag),
            correction=_correction(*proposal),
            means_the_same=bool(means_the_same),
        )
        for pk, player, number, made_at, game, flag, *proposal, means_the_same in rows
    ]


_PROPOSAL = ("proposal__fix", "proposal__start", "proposal__end", "proposal__means_the_same")


def _correction(fix: str | None, start: int | None, end: int) -> Correction | None:
    return Correction(Fix(fix), None if start is None else Span(start, end)) if fix else None


def load_outcomes(layout: Layout) -> list[Outcome]:
    edits = Edit.objects.filter(document=layout.document_id).order_by("pk")
    columns = ("fix", "markable__number", "result__number", "created_at")
    return list(map(Outcome._make, edits.values_list(*columns)))


def open_concerns(
    layout: Layout, reports: Iterable[Report], outcomes: Iterable[Outcome]
) -> list[Concern]:
    """In reading order. Keeping a markable settles all that was raised about it until then."""
    kept: dict[int, datetime] = {}
    supplied: dict[int, datetime] = {}
    for fix, number, _, made_at in outcomes:
        if number in layout.indices and fix in (Fix.KEEP, Fix.ADD):
            (kept if fix == Fix.KEEP else supplied)[layout.indices[number]] = made_at
    concerns = {
        index: Concern(layout.numbers[index], {Reason.DOUBTFUL})
        for index, markable in enumerate(layout.document.markables)
        if markable.doubtful and index not in kept
    }
    for report in reports:
        index = layout.indices.get(report.number)
        if index is None or report.made_at <= kept.get(index, _LONG_AGO):
            continue
        number = layout.numbers[index]
        concern = concerns.setdefault(index, Concern(number))
        if report.flag is Reason.MISSING:
            if report.made_at > supplied.get(index, _LONG_AGO):
                concern.reasons.add(report.flag)
        elif span_of(layout, report.number) != span_of(layout, number):
            continue
        elif report.flag:
            concern.reasons.add(report.flag)
        elif report.correction is None:
            concern.passed.add(report.player_id)
        elif _is_possible(layout, number, report.correction):
            concern.votes[report.player_id] = report
    return [concern for _, concern in sorted(concerns.items()) if concern.reasons]


def span_of(layout: Layout, number: int) -> Span:
    return Span(*layout.versions[number][1:])


def _is_possible(layout: Layout, number: int, correction: Correction) -> bool:
    try:
        checked(layout, number, correction)
    except EditRefused:
        return False
    return True
