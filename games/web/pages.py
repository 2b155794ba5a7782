"""The front page and the play page. The playing itself goes through the API."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.contrib.auth.views import redirect_to_login
from django.db.models import Count, Sum
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.safestring import SafeString, mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from markdown_it import MarkdownIt

from accounts.models import User
from corpus.models import Document, Game, Project
from games.kinds.registry import KINDS
from games.models import Case, Standing
from games.packs.library import lessons_of
from scoring.ledger import ALL_TIME, project_board
from scoring.models import Total

MOST_SHELVES = 60
MOST_GENRES = 50
# Named in the page so that the browser fetches them together, and not one import after another.
PLAY_MODULES = (
    *("api", "i18n", "socket", "ui", "games/annotate", "games/validate"),
    *(f"text/{name}" for name in ("picking", "threads", "typeset", "view")),
    *(f"play/{name}" for name in ("feedback", "guest", "outbox", "screen", "sitting")),
    *(f"play/{name}" for name in ("clicks", "corkboard", "passing", "wishes", "wording")),
    *("play/path", "play/points", "play/receipts", "story/cast", "story/pinboard", "text/turns"),
)


@dataclass
class Shelf:
    """A project as the front page shows it to one visitor."""

    project: Project
    standing: Standing | None
    stories: int
    clues: int
    solved: int

    @property
    def offers_passages(self) -> bool:
        return Game.GROUP in self.project.games

    @property
    def appeal(self) -> tuple[bool, bool, float, bool]:
        """Unfinished work first, then what they played last, then real corpora before the demo."""
        played = self.standing and (self.standing.last_active_at or self.standing.created_at)
        is_real = self.project.purpose != Project.Purpose.DEMO
        return self.solved < self.clues, bool(played), played.timestamp() if played else 0, is_real


def shelves_for(user: User | AnonymousUser) -> list[Shelf]:
    projects = Project.objects.visible_to(user).filter(state=Project.State.ACTIVE)
    work = Document.objects.filter(project__in=projects, role=Document.Role.WORK, is_ready=True)
    sums = work.values_list("project").annotate(
        Count("pk"), Sum("markable_count"), Sum("complete_count")
    )
    counts = {project_id: numbers for project_id, *numbers in sums}
    mine = user.standings.all() if isinstance(user, User) else Standing.objects.none()
    standings = {standing.project_id: standing for standing in mine}
    shelves = [
        Shelf(project, standings.get(project.pk), *counts[project.pk])
        for project in projects.defer("guidelines", "tutorial").order_by("pk")
        if project.pk in counts
    ]
    return sorted(shelves, key=lambda shelf: shelf.appeal, reverse=True)[:MOST_SHELVES]


@ensure_csrf_cookie
def home(request: HttpRequest) -> HttpResponse:
    shelves = shelves_for(request.user)
    context = {"shelves": shelves, "featured": shelves[0] if shelves else None}
    return render(request, "games/home.html", context)


@never_cache
@ensure_csrf_cookie
def play(request: HttpRequest, slug: str) -> HttpResponse:
    project = Project.objects.visible_to(request.user).filter(slug=slug).first()
    if project is not None:
        return render(request, "games/play.html", play_context(project, request.user))
    if request.user.is_authenticated:
        raise Http404
    # The same for a private project and a missing one, so that neither gives itself away.
    return redirect_to_login(request.get_full_path())


def play_context(
    project: Project,
    user: User | AnonymousUser,
    wishes: dict[str, Any] | None = None,
    daily_case: Case | None = None,
) -> dict[str, Any]:
    """What games/play.html needs. With `wishes` or `daily_case`, the player has no choice."""
    player, is_screened = None, False
    if isinstance(user, User):
        standing = user.standings.filter(project=project).first()
        is_screened = bool(standing and standing.screened_at)
        totals = Total.objects.filter(player=user, board=project_board(project.pk), period=ALL_TIME)
        player = {
            "id": user.pk,
            "kind": user.kind,
            "points": totals.values_list("points", flat=True).first() or 0,
            "hasGraduated": bool(standing and standing.graduated_at),
        }
    unfinished = project.documents.filter(role=Document.Role.WORK, is_ready=True, completed_at=None)
    genres = unfinished.exclude(genre="").values_list("genre", flat=True)
    about = {
        "slug": project.slug,
        "name": project.name,
        "linksAppositions": project.links_appositions,
        "lessons": lessons_of(project),
    }
    return {
        "project": project,
        "play_data": {
            "project": about,
            "player": player,
            "wishes": wishes,
            "dailyCase": daily_case and daily_case.pk,
        },
        "may_choose": player and not (wishes or daily_case),
        "guidelines": render_guidelines(project.guidelines),
        "genres": genres.distinct().order_by("genre")[:MOST_GENRES],
        "game_choices": [
            (game, kind.title) for game, kind in KINDS.items() if game in project.games
        ],
        "offers_tutorial": Game.GROUP in project.games and not is_screened,
        "tutorial_url": reverse("tutorial", args=[project.slug]),
        "modules": PLAY_MODULES,
    }


@lru_cache(maxsize=32)
def render_guidelines(source: str) -> SafeString:
    """Markdown, with any HTML in it left as text."""
    return mark_safe(MarkdownIt("js-default").disable("image").render(source))


urlpatterns = [
    path("", home, name="home"),
    path("play/<slug:slug>/", play, name="play"),
]
