"""The profile, the path, the account's settings and the daily case."""

from typing import Any, cast

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from anaphora.labels import Kind
from corpus.models import Document, Project
from games.career import daily, recent
from games.career.badges import award_badges, best_of_50
from games.career.history import career_of
from games.career.own_data import data_lines, delete_account
from games.career.statement import latest_days
from games.career.streaks import current_streak, has_played_today, today_in, zone_for, zone_names
from games.rewards.points import FOR_A_DAILY_CLUE
from games.web.pages import play_context
from scoring.ranks import rank_of

KIND_NAMES = {
    Kind.DO: _("Mentioned before"),
    Kind.DN: _("New here"),
    Kind.PR: _("Describes another"),
    Kind.NR: _("Refers to nothing"),
}


def _player(request: HttpRequest) -> User:
    return cast(User, request.user)


@never_cache
@login_required
def profile(request: HttpRequest) -> HttpResponse:
    player = _player(request)
    career, figures = career_of(player, zone_for(request))
    fates = recent.fates(player)
    finished = Document.objects.filter(pk__in=career.stories, completed_at__isnull=False)
    figures.update(
        graduations=player.standings.exclude(graduated_at=None).count(),
        finished=finished.count(),
        streak=career.longest_streak,
        best_of_50=best_of_50([fate.is_confirmed for fate in fates]),
    )
    accuracy = recent.accuracy_by_kind(fates)
    days = latest_days(player, zone_for(request))
    context = {
        "days": days,
        "lines_by_day": [day.lines for day in days],
        "figures": dict(figures),
        "rank": rank_of(figures["points"]),
        "streak": current_streak(career),
        "played_today": has_played_today(career),
        "stories": len(career.stories),
        "news": recent.news_for(career, fates),
        "accuracy": [(name, *accuracy[kind]) for kind, name in KIND_NAMES.items()] if fates else [],
        "badges": award_badges(career, figures),
    }
    return render(request, "games/career/profile.html", context)


@login_required
@require_POST
def dismiss_news(request: HttpRequest) -> HttpResponse:
    recent.mark_told(_player(request))
    return redirect("profile")


class SettingsForm(forms.ModelForm):
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Your streak counts days by it."),
        required=False,
        choices=lambda: [("", _("Follow this device")), *((z, z) for z in sorted(zone_names()))],
    )

    class Meta:
        model = User
        fields = ["hides_from_boards", "time_zone"]
        labels = {"hides_from_boards": _("Keep me off the boards")}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # The form sends back what it showed, so that an old page saves only what was changed on it.
        for field in self.fields.values():
            field.show_hidden_initial = True


@never_cache
@login_required
def settings(request: HttpRequest) -> HttpResponse:
    is_post = request.method == "POST"
    if is_post:
        # The days played so far are counted before the zone changes.
        career_of(_player(request), zone_for(request))
    form = SettingsForm(request.POST if is_post else None, instance=_player(request))
    if form.is_valid():
        form.save(commit=False).save(update_fields=form.changed_data)
        messages.success(request, _("Saved."))
        return redirect("settings")
    return render(request, "games/career/settings.html", {"form": form})


@never_cache
@login_required
def download(request: HttpRequest) -> StreamingHttpResponse:
    disposition = {"Content-Disposition": 'attachment; filename="red-thread.jsonl"'}
    lines = data_lines(_player(request))
    return StreamingHttpResponse(lines, content_type="application/jsonl", headers=disposition)


@login_required
@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    player = _player(request)
    if request.POST.get("name", "").strip() != player.username:
        messages.error(request, _("That is not your name here, so nothing was deleted."))
        return redirect("settings")
    delete_account(player)
    logout(request)
    messages.success(request, _("Your account is deleted. Thank you for every thread."))
    return redirect("home")


@never_cache
@ensure_csrf_cookie
def daily_page(request: HttpRequest, slug: str) -> HttpResponse:
    """An invitation, the case itself, or its result."""
    playable = Project.objects.visible_to(request.user).filter(state=Project.State.ACTIVE)
    project, day = get_object_or_404(playable, slug=slug), today_in(zone_for(request))
    if (run := daily.daily_run(project, day)) is None:
        raise Http404
    context: dict[str, Any] = {"project": project, "day": day, "title": run.layout.title}
    if isinstance(request.user, User) and request.user.kind != User.Kind.WORKER:
        if "play" in request.GET:
            case = daily.open_daily_case(project, request.user, day)
            if case is None or not case.unanswered:
                return redirect("daily", slug)
            context |= play_context(project, request.user, daily_case=case)
            return render(request, "games/career/daily_play.html", context)
        if (case := daily.daily_case(project, request.user, day)) and not case.unanswered:
            results = daily.daily_results(case)
            earned = FOR_A_DAILY_CLUE * sum(results)
            context |= {"results": results, "right": sum(results), "earned": earned}
    return render(request, "games/career/daily.html", context)


@never_cache
@require_safe
@login_required
def path_page(request: HttpRequest, slug: str) -> HttpResponse:
    """The play page's cards take the path from here too."""
    project = get_object_or_404(Project.objects.visible_to(request.user), slug=slug)
    return render(request, "games/career/path_page.html", {"project": project})


urlpatterns = [
    path("play/<slug:slug>/path/", path_page, name="path"),
    path("profile/", profile, name="profile"),
    path("profile/news/dismiss/", dismiss_news, name="dismiss-news"),
    path("profile/settings/", settings, name="settings"),
    path("profile/data/", download, name="download-data"),
    path("profile/delete/", delete, name="delete-account"),
    path("play/<slug:slug>/daily/", daily_page, name="daily"),
]
