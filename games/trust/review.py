"""Decides from a player's real work whether they are trusted; docs/trust.md gives the rules."""

import logging
import math
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from anaphora.evidence import Player
from anaphora.trust.collusion import FEWEST_SHARED, Likeness, likeness_of, ring_of
from anaphora.trust.sheets import Sheet
from anaphora.trust.witnesses import Testimony, testimony_on
from corpus.models import Hold, Judgment, Lapse, Project, Submission, Trust
from database.prepared import Rows, prepared, update
from games.kinds.registry import GAMES_WITHOUT_JUDGMENTS
from games.models import Standing
from games.trust.comparing import Comparer
from games.trust.consequences import reconsider, send_back, set_aside, submissions_of, trust_of
from games.trust.holds import hold, is_held_as_an_echo

logger = logging.getLogger(__name__)

# A review reads this many of the player's latest labels.
WINDOW = 150
# When trust falls, it is traced back in steps of so many labels, to where the work was still good.
STEP_BACK, MOST_STEPS_BACK = 50, 40
# A player is doubted if their last LATEST_ANSWERS hold at least FEWEST_PASSES skips and flags, and
# over twice as many of those as labels.
LATEST_ANSWERS, FEWEST_PASSES = 40, 10
# A flag makes work for others, so this many among their very latest answers are enough.
VERY_LATEST_ANSWERS, FEWEST_FLAGS = 20, 15
# Somebody else is reviewed too once the player's new labels bear on so many of theirs.
FEWEST_IN_COMMON = 3
# Limits reviews of one player in a pass, since two players' reviews can trigger each other.
MOST_REVIEWS_AT_ONCE = 3


@prepared
def _newest_due(project_id: int | None, except_ids: tuple[int, ...]) -> QuerySet[Trust]:
    """The newest goes first, so that a backlog does not keep newcomers waiting for their points."""
    due = Trust.objects.filter(is_due=True).exclude(pk__in=except_ids).order_by("-pk")
    return (due if project_id is None else due.filter(project=project_id))[:1]


@prepared
def _lock_standings(project_id: int, player_id: int) -> QuerySet[Standing]:
    return Standing.objects.select_for_update().filter(project=project_id, player=player_id)


@prepared
def _last_answer(project_id: int, player_id: int) -> Rows:
    answers = Submission.objects.filter(project=project_id, player=player_id)
    return answers.order_by("-pk").values_list("pk")[:1]


def review_due(project: Project | None = None, seconds: float = math.inf) -> None:
    """Review those who are due, in one project or in all, for up to about `seconds`."""
    deadline = time.monotonic() + seconds
    reviewers: dict[int, _Reviewer] = {}
    reviews, spent = Counter[int](), tuple[int, ...]()
    while (due := _newest_due(project and project.pk, spent)) and time.monotonic() < deadline:
        (trust,) = due
        reviews[trust.pk] += 1
        if reviews[trust.pk] == MOST_REVIEWS_AT_ONCE:
            spent += (trust.pk,)
        if trust.project_id not in reviewers:
            reviewers[trust.project_id] = _Reviewer(trust.project)
        try:
            reviewers[trust.project_id].review(trust)
        except Exception:  # one player's fault must not stop the others, or the routing after them
            logger.exception("Could not review player %s", trust.player_id)
            Trust.objects.filter(pk=trust.pk).update(is_due=False)


class _Reviewer:
    def __init__(self, project: Project) -> None:
        self._project, self._comparer = project, Comparer(project)
        # By player: markables of theirs that others have just answered, however old they are.
        self._leads: dict[int, set[int]] = defaultdict(set)

    def review(self, before: Trust) -> None:
        player = before.player_id
        given = self._comparer.latest(player, WINDOW)
        markable_ids = {g.markable_id for g in given} | self._leads.pop(player, set())
        found = self._comparer.sheets(markable_ids)
        sheets = {pk: sheet for pk, sheet in found.items() if player in sheet.answers}
        own = list(sheets.values())
        # Trust that has been lost must be earned again by later work.
        was_trusted = before.level == Trust.Level.TRUSTED
        in_question = (s for s in own if was_trusted or not s.answers[player].is_trusted)
        testimony, likeness = _testimony(player, in_question), likeness_of(player, own)
        self._hold_rings({player, *_set_aside_beside(player, own)}, own)
        if likeness.is_a_copy:
            evidence = {"answers": likeness.answers, "differences": likeness.differences}
            hold(self._project.pk, player, Hold.Reason.COPIES, evidence)
        findings = _findings(testimony, likeness, len(given))
        with transaction.atomic():
            if (standing := next(iter(_lock_standings(self._project.pk, player)), None)) is None:
                Trust.objects.filter(pk=before.pk).update(is_due=False)
                return
            # A failed check may have come in between. They are still due, and are read again.
            if (trust := trust_of(standing)).level != before.level:
                return
            has_changed = self._conclude(standing, trust, testimony, findings)
        news = (g for g in given if has_changed or g.submission_id > before.reviewed_through)
        self._follow_up(player, {g.markable_id for g in news}, sheets)

    def _hold_rings(self, suspects: set[Player], sheets: list[Sheet]) -> None:
        while suspects:
            suspect = suspects.pop()
            if ring := ring_of(suspect, [sheet for sheet in sheets if suspect in sheet.answers]):
                suspects -= ring.members
                for member in map(int, ring.members):
                    others = sorted(ring.members - {member})
                    evidence = {"players": others, "shared_mistakes": ring.shared_mistakes}
                    hold(self._project.pk, member, Hold.Reason.ERRS_ALIKE, evidence)

    def _conclude(
        self, standing: Standing, trust: Trust, testimony: Testimony, findings: dict[str, Any]
    ) -> bool:
        """Store the outcome, and say whether anything that rests on the player has changed."""
        was = trust.level, trust.trusted_through
        is_echo, passes = is_held_as_an_echo(standing), _passes_of(standing)
        if trust.vouched_by_id:
            trust.level = Trust.Level.TRUSTED
        elif is_echo:
            trust.level, trust.trusted_through = Trust.Level.DOUBTED, 0
        elif testimony.earns_trust and not passes:
            trust.level = Trust.Level.UNPROVEN if findings["may_be_a_copy"] else Trust.Level.TRUSTED
        elif testimony.objecting or passes:
            if trust.level == Trust.Level.TRUSTED:
                trust.trusted_through = self._last_good_answer(trust)
            trust.level = Trust.Level.DOUBTED
        # Just after a lapse there is nothing new to say, and the curator should still see why.
        if passes or any(tally.new or tally.other for tally in testimony.tallies.values()):
            trust.findings = findings | {"passes": passes}
        last = _last_answer(standing.project_id, standing.player_id)
        trust.reviewed_through = last[0][0] if last else 0
        trust.is_due = False
        update(trust, "level", "trusted_through", "findings", "reviewed_through", "is_due")
        if testimony.condemns and not trust.vouched_by_id:
            work = submissions_of(standing).filter(
                pk__gt=trust.trusted_through, purpose=Submission.Purpose.WORK
            )
            set_aside(standing, trust.trusted_through, Lapse.Reason.WORK)
            send_back(standing, set(work.values_list("game", flat=True)))
            standing.save()
        elif was != (trust.level, trust.trusted_through):
            reconsider(standing, min(was[1], trust.trusted_through))
        else:
            return False
        return True

    def _last_good_answer(self, trust: Trust) -> int:
        """The id just before the latest stretch that passes, since that stretch may end badly."""
        before = None
        for _ in range(MOST_STEPS_BACK):
            given = self._comparer.latest(trust.player_id, STEP_BACK, before)
            if not given or given[-1].submission_id <= trust.trusted_through:
                break
            before = given[-1].submission_id
            sheets = self._comparer.sheets({g.markable_id for g in given})
            testimony = _testimony(trust.player_id, sheets.values())
            if testimony.earns_trust and not testimony.objecting:
                return given[-1].submission_id - 1
        return trust.trusted_through

    def _follow_up(self, player: int, news: Collection[int], sheets: dict[int, Sheet]) -> None:
        """New labels may vouch for those who are not trusted, and tell against those who are."""
        touched = Counter(
            int(other)
            for pk, sheet in sheets.items()
            if pk in news
            for other, answer in sheet.answers.items()
            if other != player
            and not answer.is_set_aside
            and not (answer.is_trusted and answer.label == sheet.answers[player].label)
        )
        others = [other for other, count in touched.items() if count >= FEWEST_IN_COMMON]
        for other in others:
            self._leads[other].update(pk for pk, sheet in sheets.items() if other in sheet.answers)
        if others:
            Trust.objects.filter(project=self._project, player__in=others).update(is_due=True)


def _set_aside_beside(player: int, sheets: Iterable[Sheet]) -> set[Player]:
    """They may never be reviewed again, so a ring of them is sought in others' reviews."""
    answers = (item for sheet in sheets for item in sheet.answers.items())
    shared = Counter(other for other, answer in answers if answer.is_set_aside and other != player)
    return {other for other, count in shared.items() if count >= FEWEST_SHARED}


def _testimony(player: int, sheets: Iterable[Sheet]) -> Testimony:
    answered = (sheet for sheet in sheets if player in sheet.answers)
    return testimony_on(player, (s for s in answered if not s.answers[player].is_set_aside))


@prepared
def _latest_answers(project_id: int, player_id: int) -> Rows:
    """For each, newest first, how many judgments it holds, and its outcome."""
    work = Submission.objects.filter(
        project=project_id, player=player_id, purpose=Submission.Purpose.WORK, take_back=None
    )
    judgments = Judgment.objects.filter(submission=OuterRef("pk")).values("submission")
    count = Coalesce(Subquery(judgments.annotate(count=Count("pk")).values("count")), 0)
    latest = work.exclude(game__in=GAMES_WITHOUT_JUDGMENTS).order_by("-pk")
    return latest.annotate(labels=count).values_list("labels", "outcome")[:LATEST_ANSWERS]


def _passes_of(standing: Standing) -> int:
    """Their latest skips and flags, if they do little else, and otherwise 0."""
    latest = _latest_answers(standing.project_id, standing.player_id)
    labels = [count for count, _ in latest]
    passes = labels.count(0)
    flags = sum(
        outcome == Submission.Outcome.FLAGGED for _, outcome in latest[:VERY_LATEST_ANSWERS]
    )
    is_idle = passes >= FEWEST_PASSES and passes > 2 * sum(labels)
    return passes if is_idle or flags >= FEWEST_FLAGS else 0


def _findings(testimony: Testimony, likeness: Likeness, labels: int) -> dict[str, Any]:
    witnesses = {
        witness: asdict(tally)
        | {"vouches": witness in testimony.vouching, "objects": witness in testimony.objecting}
        for witness, tally in testimony.tallies.items()
    }
    return {"labels": labels, "may_be_a_copy": likeness.may_be_a_copy, "witnesses": witnesses}
