"""Pushes the top of each board that has moved, so that a thousand viewers cost one query."""

from collections import deque

from django.db.models import Max, Q
from django.utils import timezone

from corpus.models import Project
from jobs.events import publish_many
from scoring.boards import SPANS, Board, period_of, progress, top_rows
from scoring.models import Entry, Team

# The ledger's end at this process's last two looks. Going back to the earlier one catches a line
# whose transaction was still open at the later.
_ledger_ends: deque[int] = deque(maxlen=2)
# After a restart, this many of the latest lines count as news.
LINES_AT_START = 100


def announce_boards() -> None:
    end = Entry.objects.aggregate(end=Max("pk", default=0))["end"]
    since = min(_ledger_ends, default=end - LINES_AT_START)
    _ledger_ends.append(end)
    if since >= end:
        return
    news = Entry.objects.filter(pk__gt=since)
    paid_in = set(news.values_list("project_id", "on_site_board"))
    projects = Project.objects.filter(pk__in=[pk for pk, _ in paid_in]).only("slug")
    on_site = any(on_site_board for _, on_site_board in paid_in)
    counted = Q(project__in=projects) | Q(project=None) if on_site else Q(project__in=projects)
    teams = Team.objects.filter(counted, members__in=news.values("player")).distinct()
    boards = [
        *([Board()] if on_site else []),
        *(Board(project) for project in projects),
        *(Board(team.project, team) for team in teams.select_related("project")),
    ]

    now, events = timezone.now(), []
    done = {project: progress(project) for project in {board.project for board in boards}}
    for board in boards:
        for span in SPANS:
            period = period_of(span, now)
            rows = [row._asdict() for row in top_rows(board, period)]
            news_of_it = {"period": period, "top": rows, "progress": done[board.project]}
            events.append((board.group(span), {"type": "board", **news_of_it}))
    publish_many(events)
