"""Applies the fixes that players have confirmed, pays for them, and asks about the rest."""

from collections import Counter
from collections.abc import Container, Iterator
from contextlib import suppress

import msgspec

from anaphora.documents import Span
from corpus.concerns import (
    Concern,
    Outcome,
    Reason,
    Report,
    load_outcomes,
    load_reports,
    open_concerns,
    span_of,
)
from corpus.edits import Correction, EditRefused, edit_markable
from corpus.judges.found import dismiss, found_mentions
from corpus.layout import Layout, layout_of
from corpus.models import Document, Fix, Game
from games.kinds.asking import PlannedQuestion, clue_span
from games.kinds.fix.task import brief_of
from games.kinds.fix.undoing import undo_discredited_edits
from games.rewards import points
from games.rewards.lines import announce
from games.rewards.points import FIXED
from scoring import ledger

# Past this many times the confirmations needed, players who still differ leave it to a curator.
MOST_ROUNDS = 3
# Players may remove this share of a document's markables, or so many; the rest wait for a curator.
SHARE_ALLOWED, FEWEST_ALLOWED = 0.04, 2
# While more than this many times that number are flagged, all removals and moves wait.
WAVE = 2


def review_fixes(document: Document, unpaid: Container[int]) -> list[PlannedQuestion]:
    """It may change the markables, and so `document.revision`."""
    undo_discredited_edits(document)
    project, layout = document.project, layout_of(document)
    reports = load_reports(project, layout)
    paid = ledger.paid_in_batch(FIXED, document.pk)
    found = found_mentions(layout)
    if not (reports or paid or found or any(m.doubtful for m in layout.document.markables)):
        return []

    outcomes = load_outcomes(layout)
    concerns = open_concerns(layout, reports, outcomes, found)
    allowance = _allowance(layout, concerns, outcomes)
    if [concern for concern in concerns if _apply_if_confirmed(document, concern, allowance)]:
        layout, outcomes = layout_of(document), load_outcomes(layout)
        concerns = open_concerns(layout, reports, outcomes, found_mentions(layout))

    dues = {subject: ledger.Due(line.player_id, 0) for subject, line in paid.items()}
    earned = _dues(layout, reports, outcomes)
    dues.update((pk, due) for pk, due in earned if pk in paid or pk not in unpaid)
    announce(ledger.settle(project, FIXED, document.pk, dues, paid))
    if Game.FIX not in project.games:
        return []
    questions = (_question(layout, concern, project.fix_confirmations) for concern in concerns)
    return [question for question in questions if question.needed > 0]


def reward(fix: str) -> int:
    return points.FOR_THE_SAFE_GUESS if fix == Fix.KEEP else points.FOR_A_FINDING


def _allowance(layout: Layout, concerns: list[Concern], outcomes: list[Outcome]) -> dict[Fix, int]:
    """How many more removals, and how many more moves, players may make without a curator."""
    made = Counter(outcome.fix for outcome in outcomes if outcome.is_by_players)
    most = max(FEWEST_ALLOWED, int(SHARE_ALLOWED * len(layout.numbers)))
    is_a_wave = sum(Reason.SPAN in concern.reasons for concern in concerns) > WAVE * most
    return {fix: 0 if is_a_wave else most - made[fix] for fix in (Fix.REMOVE, Fix.MOVE)}


def _apply_if_confirmed(document: Document, concern: Concern, allowance: dict[Fix, int]) -> bool:
    ranking = concern.ranking()
    most, next_most, *_ = [votes for _, votes in ranking] + [0, 0]
    if most < document.project.fix_confirmations or most == next_most:
        return False
    correction = ranking[0][0]
    if allowance.get(correction.fix, 1) <= 0:
        return False
    backers = [vote for vote in concern.votes.values() if vote.correction == correction]
    is_unrelated = correction.fix is Fix.ADD and Reason.MISSING not in concern.reasons
    # An edit just before this one may have taken its words; its players are then asked again.
    with suppress(EditRefused):
        edit_markable(
            document,
            None if is_unrelated else concern.number,
            correction,
            means_the_same=all(vote.means_the_same for vote in backers),
        )
        if correction.fix in allowance:
            allowance[correction.fix] -= 1
        if concern.found is not None:
            dismiss(document.pk, concern.found)
    return True


def _question(layout: Layout, concern: Concern, confirmations: int) -> PlannedQuestion:
    most = max((votes for _, votes in concern.ranking()), default=0)
    needed = min(max(1, confirmations - most), MOST_ROUNDS * confirmations - len(concern.votes))
    suggestions = [correction for correction, _ in concern.ranking()]
    brief = brief_of(concern.reason.value, suggestions)
    brief.found = None if concern.found is None else span_of(layout, concern.found)
    return PlannedQuestion(
        Game.FIX,
        concern.number,
        "",
        clue_span(layout, layout.indices[concern.number]),
        needed,
        {*concern.votes, *concern.passed, *concern.flaggers},
        brief=msgspec.to_builtins(brief),
    )


def _dues(
    layout: Layout, reports: list[Report], outcomes: list[Outcome]
) -> Iterator[tuple[int, ledger.Due]]:
    """An answer pays once an edit, by players or by a curator, does what it proposed."""
    made_at = {}
    for fix, number, result, moment, *_, undoing_id in outcomes:
        was_undone = undoing_id or (
            number in layout.indices
            if fix == Fix.REMOVE
            else (number if result is None else result) not in layout.indices
        )
        if not was_undone:
            span = None if result is None else span_of(layout, result)
            made_at[_deed(layout, number, Correction(Fix(fix), span))] = moment
    rewarded = set()
    for report in reports:
        if report.correction is None:
            continue
        deed = _deed(layout, report.number, report.correction)
        is_keep = report.correction.fix is Fix.KEEP
        # A change also pays those who proposed it late; a markable may be kept more than once.
        is_confirmed = deed in made_at and (not is_keep or report.made_at <= made_at[deed])
        if is_confirmed and (report.player_id, deed) not in rewarded:
            rewarded.add((report.player_id, deed))
            yield report.submission_id, ledger.Due(report.player_id, reward(report.correction.fix))


def _deed(
    layout: Layout, number: int | None, correction: Correction
) -> tuple[Span | None, Correction]:
    """An addition is the same one whichever markable it was proposed under."""
    if number is None or correction.fix is Fix.ADD:
        return None, correction
    return span_of(layout, number), correction
