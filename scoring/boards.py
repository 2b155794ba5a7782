"""Leaderboards: who may see one, and who stands where on it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Count, Q, QuerySet, Sum
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from corpus.models import Document, Exclusion, Hold, Project
from scoring import ledger
from scoring.models import Team, Total

SPANS = ("week", "month", "all")
TOP = 20
NEIGHBOURS = 2
MOST_JOINT_WINNERS = 5
_SHOWN_KINDS = (User.Kind.MEMBER, User.Kind.GUEST, User.Kind.SIMULATED)


class Row(NamedTuple):
    # Equal points share a place, and the next place is skipped.
    place: int
    name: str
    points: int
    is_simulated: bool


@dataclass(frozen=True)
class Board:
    """The site's, a project's, or a team's share of either."""

    project: Project | None = None
    team: Team | None = None

    @property
    def key(self) -> str:
        """Its name in URLs."""
        if self.team:
            return f"team.{self.team.code}"
        return f"project.{self.project.slug}" if self.project else "site"

    @property
    def title(self) -> str:
        return str(self.team or self.project or _("Everybody"))

    @property
    def way_in(self) -> str:
        """The path that a room's screen shows to newcomers."""
        if self.team:
            return reverse("join-team", args=[self.team.code])
        return reverse("play", args=[self.project.slug]) if self.project else "/"

    @property
    def ledger_name(self) -> str:
        return ledger.project_board(self.project.pk) if self.project else ledger.SITE_BOARD

    def group(self, span: str) -> str:
        return f"board.{self.key}.{span}"

    def totals(self, period: str) -> QuerySet[Total]:
        held = Hold.objects.filter(cleared_at=None)
        excluded = Exclusion.objects.filter(undone_at=None)
        scope = _counted_in(self.project)
        totals = Total.objects.filter(
            board=self.ledger_name,
            period=period,
            points__gt=0,
            player__kind__in=_SHOWN_KINDS,
            player__is_active=True,
            player__hides_from_boards=False,
        )
        if self.team:
            totals = totals.filter(player__teams=self.team)
        totals = totals.exclude(player__in=held.filter(scope).values("player"))
        return totals.exclude(player__in=excluded.filter(scope).values("player"))


def _counted_in(project: Project | None) -> Q:
    """What belongs to one project's board, or to the site's."""
    return Q(project=project) if project else Q(project__is_public=True, project__is_listed=True)


def find_board(key: str, user: User | AnonymousUser) -> Board | None:
    """None if the board does not exist, or if the user may not see it."""
    kind, _dot, name = key.partition(".")
    projects = Project.objects.visible_to(user).defer("guidelines", "tutorial")
    if key == "site":
        return Board()
    if kind == "project" and (project := projects.filter(slug=name).first()):
        return Board(project)
    if kind == "team" and isinstance(user, User):
        teams = user.teams.filter(Q(project=None) | Q(project__in=projects.values("pk")))
        if team := teams.select_related("project").filter(code=name).first():
            return Board(team.project, team)
    return None


def period_of(span: str, moment: datetime) -> str:
    if span == "all":
        return ledger.ALL_TIME
    return ledger.week_of(moment) if span == "week" else ledger.month_of(moment)


def earlier_periods(span: str, moment: datetime, count: int) -> list[tuple[str, datetime]]:
    """Latest first, each with its first day."""
    periods = []
    for _step in range(count if span != "all" else 0):
        moment = _first_day(span, _first_day(span, moment) - timedelta(days=1))
        periods.append((period_of(span, moment), moment))
    return periods


def _first_day(span: str, moment: datetime) -> datetime:
    return moment - timedelta(days=moment.weekday() if span == "week" else moment.day - 1)


def _ranked(totals: QuerySet[Total]) -> QuerySet[Any]:
    columns = ("player__username", "points", "player__kind")
    return totals.order_by("-points", "player_id").values_list(*columns)


def placed(scores: Iterable[tuple[str, int, bool]]) -> list[Row]:
    """Gives places to rows that lack them, and come best first."""
    rows: list[Row] = []
    for position, (name, points, is_simulated) in enumerate(scores, 1):
        place = rows[-1].place if rows and rows[-1].points == points else position
        rows.append(Row(place, name, points, is_simulated))
    return rows


def top_rows(board: Board, period: str, count: int = TOP) -> list[Row]:
    best = _ranked(board.totals(period))[:count]
    return placed((name, points, kind == User.Kind.SIMULATED) for name, points, kind in best)


def winners(board: Board, period: str) -> list[Row]:
    """Points count in the period when they are paid, so a past board never changes."""
    return [row for row in top_rows(board, period, MOST_JOINT_WINNERS) if row.place == 1]


def has_points_before(board: Board, span: str, period: str) -> bool:
    totals = Total.objects.filter(board=board.ledger_name, period__lt=period)
    weeks = Q(period__contains="W")
    return totals.filter(weeks if span == "week" else ~weeks).exists()


def rows_around(board: Board, period: str, player: User) -> list[Row]:
    """The player and their neighbours; nothing if they are not on the board."""
    totals = board.totals(period)
    own = _ranked(totals.filter(player=player)).first()
    if own is None:
        return []
    ahead = Q(points__gt=own[1]) | Q(points=own[1], player_id__lt=player.pk)
    behind = Q(points__lt=own[1]) | Q(points=own[1], player_id__gt=player.pk)
    above = list(_ranked(totals.filter(ahead)).reverse()[:NEIGHBOURS])
    found = [*reversed(above), own, *_ranked(totals.filter(behind))[:NEIGHBOURS]]
    better = totals.filter(points__gt=found[-1][1]).aggregate(
        **{str(points): Count("pk", filter=Q(points__gt=points)) for _name, points, _kind in found}
    )
    return [
        Row(better[str(points)] + 1, name, points, kind == User.Kind.SIMULATED)
        for name, points, kind in found
    ]


def standings(board: Board, span: str) -> dict[str, Any]:
    """What a board shows to every viewer."""
    period, team = period_of(span, timezone.now()), board.team
    return {
        "period": period,
        "top": [row._asdict() for row in top_rows(board, period)],
        "progress": _team_progress(board, team, period) if team else _progress(board.project),
    }


def _team_progress(board: Board, team: Team, period: str) -> dict[str, int]:
    """Only points that are on the board, or a hidden member's could be worked out."""
    scored = board.totals(period).aggregate(scorers=Count("pk"), sum=Sum("points", default=0))
    return {"members": team.members.count(), "scorers": scored["scorers"], "points": scored["sum"]}


def _progress(project: Project | None) -> dict[str, int]:
    """How far everybody has come: in one project, or in all that the site lists."""
    documents = Document.objects.filter(role=Document.Role.WORK, is_ready=True)
    return documents.filter(_counted_in(project)).aggregate(
        clues=Sum("markable_count", default=0),
        solved=Sum("complete_count", default=0),
        answers=Sum("judgment_count", default=0),
        stories=Count("pk"),
        finished=Count("completed_at"),
    )
