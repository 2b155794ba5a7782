"""A player's right to their data: taking a copy, and leaving."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

import orjson
from django.db import transaction
from django.db.models import F

from accounts.models import User
from accounts.moderation import erase
from corpus.models import Proposal
from games.career.history import career_of
from games.models import Bookmark, Career, Disclosure, Standing
from jobs.events import recheck_sockets

_ACCOUNT = (
    *("username", "email", "pseudonym", "date_joined", "last_login", "consented_at"),
    *("time_zone", "language", "hides_from_boards"),
)
# `purpose` and the document's own project are left out, since either would reveal the checks.
_SUBMISSION = (
    *("id", "project__name", "document__title", "game", "outcome", "flag", "comment"),
    *("created_at", "duration_ms", "take_back"),
)
_JUDGMENT = ("judgments__markable__start", "judgments__markable__end", "judgments__act")


def data_lines(player: User) -> Iterator[bytes]:
    """JSON Lines: the account, each answer, fix, story, study and class, then the ledger."""
    for record in _records(player):
        yield orjson.dumps(record, option=orjson.OPT_APPEND_NEWLINE)


def _records(player: User) -> Iterator[dict[str, Any]]:
    career, tallies = career_of(player)
    yield {
        "record": "account",
        **{field: getattr(player, field) for field in _ACCOUNT},
        "teams": list(player.teams.values_list("name", flat=True)),
        "badges": career.badges,
        **{name: tallies[name] for name in ("answers", "confirmed", "points")},
    }
    names = [column.partition("__")[0] for column in _SUBMISSION]
    rows = player.submissions.order_by("pk").values_list(
        *_SUBMISSION, *_JUDGMENT, "judgments__label"
    )
    for head, group in groupby(rows.iterator(), key=lambda row: row[: len(names)]):
        judgments = [
            dict(zip(("start", "end", "act", "label"), row[len(names) :], strict=True))
            for row in group
            if row[-1] is not None
        ]
        answer = dict(zip(names, head, strict=True))
        if answer.pop("take_back"):
            answer["outcome"] = "taken_back"
        yield {"record": "answer", **answer, "judgments": judgments}
    fixes = Proposal.objects.filter(submission__player=player).order_by("pk")
    for fix in fixes.values("submission_id", "fix", "start", "end").iterator():
        yield {"record": "fix", **fix}
    stories = Bookmark.objects.filter(standing__player=player).order_by("created_at")
    for story in stories.values("start", "end", "reached", "solved_at", title=F("document__title")):
        yield {"record": "story", **story}
    shown = Disclosure.objects.filter(standing__player=player).order_by("pk")
    for clue in shown.values("start", title=F("document__title")).iterator():
        yield {"record": "compared", **clue}
    for enrolment in player.enrolments.values("worker_id", "feedback"):
        yield {"record": "study", **enrolment}
    for place in player.pupils.values("nickname", "state", "joined_at", name=F("classroom__name")):
        yield {"record": "pupil", **place}
    for taught in (player.classrooms, player.shared_classrooms):
        for classroom in taught.values("name", "created_at"):
            yield {"record": "class", **classroom}
    for line in player.entries.order_by("pk").values("created_at", "points", "reason").iterator():
        yield {"record": "points", **line}


@transaction.atomic
def delete_account(player: User) -> None:
    """Their judgments stay in the corpus, and nothing leads from them to the person."""
    for memberships in (player.teams, player.joined_projects, player.curated_projects):
        memberships.clear()
    player.enrolments.update(worker_id=None, submission_id="", feedback="")
    # Delete their comments, which may hold their name. Exports could no longer redact it.
    player.submissions.exclude(comment="").update(comment="")
    Career.objects.filter(player=player).delete()
    for model in (Bookmark, Disclosure):
        model.objects.filter(standing__player=player).delete()
    Standing.objects.filter(player=player).update(last_active_at=None)
    erase(player)
    recheck_sockets(player.pk)
