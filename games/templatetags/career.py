from typing import Any

from django import template

from corpus.gold import gold_documents
from corpus.models import Document, Project
from games.career import daily
from games.career.history import career_of
from games.career.path import path_of
from games.career.recent import untold_points
from games.career.streaks import current_streak, has_played_today, today_in, zone_for
from scoring.ranks import rank_of

register = template.Library()


@register.inclusion_tag("games/career/reasons_to_return.html", takes_context=True)
def reasons_to_return(context: template.Context, project: Project) -> dict[str, Any]:
    """The front page's row of cards: the daily case, and for a player their rank and news."""
    request = context["request"]
    zone = zone_for(request)
    has_daily = gold_documents(project, Document.Role.TRAINING).exists()
    cards: dict[str, Any] = {"project": project, "day": today_in(zone) if has_daily else None}
    if request.user.is_authenticated:
        career, figures = career_of(request.user, zone)
        case = daily.daily_case(project, request.user, today_in(zone))
        cards |= {
            "daily_is_done": case is not None and not case.unanswered,
            "rank": rank_of(figures["points"]),
            "streak": current_streak(career),
            "played_today": has_played_today(career),
            "news": untold_points(career),
        }
    return cards


@register.inclusion_tag("games/career/path.html", takes_context=True)
def path_through(context: template.Context, project: Project) -> dict[str, Any]:
    return {"project": project, "path": path_of(project, context["request"].user)}
