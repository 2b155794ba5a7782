"""What a pupil sees: their class's page, and a round."""

from datetime import timedelta
from typing import Any, cast

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from accounts.models import User
from classes import membership, rounds
from classes.discussion import in_words
from classes.figures import class_board
from classes.marking import marked_answers
from classes.models import Classroom, Pupil, Round
from games.web.pages import play_context

ROWS_SHOWN = 10
# Until then a pupil sees only their score, so that their phone does not end the discussion.
ANSWERS_SHOWN_AFTER = timedelta(minutes=15)


def follow_classes(request: HttpRequest) -> None:
    """From now on, every page in this browser listens for the start of a round."""
    if not request.session.get("is_pupil"):
        request.session["is_pupil"] = True


def _own_place(request: HttpRequest, pk: int) -> Pupil:
    pupils = get_object_or_404(Classroom, pk=pk).pupils.select_related("player")
    return get_object_or_404(pupils, player=request.user.pk or 0)


def _may_play(pupil: Pupil) -> bool:
    classroom = pupil.classroom
    if pupil.state != Pupil.State.ADMITTED or not classroom.is_open():
        return False
    membership.open_project_to(pupil)
    return classroom.project.admits(pupil.player)


@never_cache
def home(request: HttpRequest, pk: int) -> HttpResponse:
    pupil = _own_place(request, pk)
    classroom = pupil.classroom
    follow_classes(request)
    context: dict[str, Any] = {"classroom": classroom, "pupil": pupil}
    if _may_play(pupil):
        context["may_play"] = True
        context["rows"] = [
            row
            for position, row in enumerate(class_board(classroom))
            if (position < ROWS_SHOWN and row.points > 0) or row.name == pupil.nickname
        ]
        if latest := classroom.rounds.order_by("number").last():
            context |= _in_round(latest, pupil)
    return render(request, "classes/home.html", context)


def _in_round(round: Round, pupil: Pupil) -> dict[str, Any]:
    seat = round.seats.filter(pupil=pupil).first()
    if round.seconds_left:
        case = seat and rounds.take_seat(round, pupil)
        return {"running": round, "has_finished": case and not case.unanswered}
    answers = marked_answers(pupil.classroom, Pupil.objects.filter(pk=pupil.pk), round)
    review = [
        {
            "phrase": answer.layout.words_at(answer.markable),
            "given": in_words(answer.layout, answer.given),
            "expected": in_words(answer.layout, answer.gold),
            "is_right": answer.is_right,
        }
        for answer in answers
    ]
    is_marked = timezone.now() > round.ends_at + ANSWERS_SHOWN_AFTER
    return {"seat": seat, "review": review, "is_marked": is_marked}


@never_cache
@ensure_csrf_cookie
def play_round(request: HttpRequest, pk: int, number: int) -> HttpResponse:
    pupil = _own_place(request, pk)
    round = get_object_or_404(pupil.classroom.rounds, number=number)
    case = round.seconds_left and _may_play(pupil) and rounds.take_seat(round, pupil)
    if not (case and case.unanswered):
        return redirect("class-home", pk)
    follow_classes(request)
    context = play_context(pupil.classroom.project, pupil.player, daily_case=case)
    return render(request, "classes/round.html", context | {"round": round, "pupil": pupil})


@never_cache
def running_rounds(request: HttpRequest) -> JsonResponse:
    """For a pupil's pages: each round that is on, and whether they have opened it."""
    found = []
    for round in Round.objects.filter(
        ends_at__gt=timezone.now(),
        classroom__pupils__player=request.user.pk or 0,
        classroom__pupils__state=Pupil.State.ADMITTED,
    ):
        pupil = _own_place(request, round.classroom_id)
        if _may_play(pupil) and rounds.run_of(round):
            url = reverse("class-round", args=[round.classroom_id, round.number])
            found.append({"url": url, "is_opened": round.seats.filter(pupil=pupil).exists()})
    return JsonResponse({"rounds": found})


@require_POST
def leave(request: HttpRequest, pk: int) -> HttpResponse:
    """A removed pupil cannot leave, or they could join again with the same account."""
    if not request.user.is_authenticated:
        raise Http404
    places = cast(User, request.user).pupils.exclude(state=Pupil.State.REMOVED)
    if places.filter(classroom__in=Classroom.objects.filter(pk=pk)).delete()[0]:
        messages.success(request, _("You have left the class."))
    return redirect("class-list")
