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
from corpus.trust import is_trusted

_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class Reason(StrEnum):
    """Why a markable is in question, most pressing first."""

    SPAN = Submission.Flag.SPAN.value
    MISSING = Submission.Flag.MISSING.value
    DOUBTFUL = "doubtful"
    # A machine judge has found a mention near it.
    FOUND = "found"


class Report(NamedTuple):
    """A trusted player's flag, or an answer in the fix game.

    An answer without a correction was passed over, or its giver has not earned trust.
    """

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
    curator_id: int | None
    undone_id: int | None
    undoing_id: int | None

    @property
    def is_by_players(self) -> bool:
        return not (self.curator_id or self.undone_id)


@dataclass(slots=True)
class Concern:
    number: int
    reasons: set[Reason] = field(default_factory=set)
    # Each player's answer since the markable was last settled, if it could still be applied.
    votes: dict[int, Report] = field(default_factory=dict)
    passed: set[int] = field(default_factory=set)
    flaggers: set[int] = field(default_factory=set)
    # The number of the mention, if its reason is `FOUND`.
    found: int | None = None

    def raise_flag(self, player_id: int, reason: Reason) -> None:
        """Nobody's vote confirms their own flag."""
        self.reasons.add(reason)
        self.flaggers.add(player_id)
        self.votes.pop(player_id, None)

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
    relevant |= Q(flag__in=[Reason.SPAN, Reason.MISSING]) & ~Q(game=Game.FIX) & is_trusted()
    rows = (
        counted_submissions(project)
        .filter(relevant, document=layout.document_id, markable_number__isnull=False)
        .order_by("pk")
        .annotate(counts=is_trusted())
        .values_list(
            "pk", "player", "markable_number", "created_at", "game", "flag", "counts", *_PROPOSAL
        )
    )
    return [
        Report(
            pk,
            player,
            number,
            made_at,
            flag=None if game == Game.FIX else Reason(flag),
            correction=_correction(*proposal) if counts else None,
            means_the_same=bool(means_the_same),
        )
        for pk, player, number, made_at, game, flag, counts, *proposal, means_the_same in rows
    ]


_PROPOSAL = ("proposal__fix", "proposal__start", "proposal__end", "proposal__means_the_same")


def _correction(fix: str | None, start: int | None, end: int) -> Correction | None:
    return Correction(Fix(fix), None if start is None else Span(start, end)) if fix else None


def load_outcomes(layout: Layout) -> list[Outcome]:
    edits = Edit.objects.filter(document=layout.document_id).order_by("pk")
    columns = (
        "fix",
        "markable__number",
        "result__number",
        "created_at",
        "curator",
        "undoes",
        "undoing",
    )
    return list(map(Outcome._make, edits.values_list(*columns)))


def open_concerns(
    layout: Layout,
    reports: Iterable[Report],
    outcomes: Iterable[Outcome],
    found: Iterable[int] = (),
) -> list[Concern]:
    """In reading order. Keeping a markable settles all that was raised about it until then.

    So does a curator's making it: the votes that took it away must not do so again. Each of
    the `found` mentions is raised about the nearest markable, once nothing else is.
    """
    kept: dict[int, datetime] = {}
    supplied: dict[int, datetime] = {}
    for fix, number, result, made_at, curator_id, *_ in outcomes:
        if curator_id and result in layout.indices:
            kept[layout.indices[result]] = made_at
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
                concern.raise_flag(report.player_id, report.flag)
        elif span_of(layout, report.number) != span_of(layout, number):
            continue
        elif report.flag:
            concern.raise_flag(report.player_id, report.flag)
        elif report.correction is None or report.player_id in concern.flaggers:
            concern.passed.add(report.player_id)
        elif _is_possible(layout, number, report.correction):
            concern.votes[report.player_id] = report
    for number in found:
        span = span_of(layout, number)
        nearby = layout.starting_in(*layout.passages[layout.passage_at(span.start)])
        if nearby and can_be_added(layout, span):
            index = min(nearby, key=lambda other: abs(layout.starts[other] - span.start))
            concern = concerns.setdefault(index, Concern(layout.numbers[index]))
            if not concern.reasons:
                concern.reasons, concern.found = {Reason.FOUND}, number
    return [concern for _, concern in sorted(concerns.items()) if concern.reasons]


def span_of(layout: Layout, number: int) -> Span:
    return Span(*layout.versions[number][1:])


def can_be_added(layout: Layout, span: Span) -> bool:
    """Just as it is: not if it crosses a markable, say, or ends within a word."""
    try:
        return checked(layout, None, Correction(Fix.ADD, span)).span == span
    except EditRefused:
        return False


def _is_possible(layout: Layout, number: int, correction: Correction) -> bool:
    try:
        checked(layout, number, correction)
    except EditRefused:
        return False
    return True
