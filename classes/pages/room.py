"""The room view, for a projector: the way in, the board, a round's clock and its discussion."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from classes import rounds
from classes.discussion import clues_to_discuss
from classes.figures import class_board, round_board
from classes.forms import RoundForm
from classes.models import Classroom, Pupil, Round
from classes.pages.teacher import for_teacher

ROWS_SHOWN = 8


def _show(request: HttpRequest, classroom: Classroom, name: str, **context: Any) -> HttpResponse:
    context |= {"classroom": classroom, "round_form": RoundForm(classroom)}
    context["pupil_count"] = classroom.admitted.count()
    context["waiting_count"] = classroom.pupils.filter(state=Pupil.State.WAITING).count()
    return render(request, f"classes/room/{name}.html", context)


def _to_round(round: Round) -> HttpResponse:
    return redirect("class-room-round", round.classroom_id, round.number)


@for_teacher
def lobby(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if running := classroom.running_round():
        return _to_round(running)
    board = class_board(classroom)
    rows = [row for row in board[:ROWS_SHOWN] if row.points > 0]
    # In the alphabet's order, so that nobody is shown to be last.
    others = sorted((row.name for row in board[len(rows) :]), key=str.casefold)
    points = sum(row.points for row in board)
    return _show(request, classroom, "lobby", rows=rows, others=others, points=points)


@for_teacher
def round_view(request: HttpRequest, classroom: Classroom, number: int) -> HttpResponse:
    """Once the round is over, `?clue=N` is the Nth clue to discuss."""
    round = get_object_or_404(classroom.rounds, number=number)
    if running := classroom.running_round():
        if running != round:
            return _to_round(running)
        finished = rounds.finished_count(round)
        return _show(request, classroom, "running", round=round, finished=finished)
    layout, clues = rounds.shown_layout(round.document), clues_to_discuss(round)
    shown = {"round": round, "layout": layout, "clues": clues}
    for place, clue in enumerate(clues, 1):
        if request.GET.get("clue") == str(place):
            return _show(request, classroom, "clue", clue=clue, place=place, **shown)
    board = round_board(round)
    rows = board[:ROWS_SHOWN]
    tied = [row.name for row in board[ROWS_SHOWN:] if row.place == rows[-1].place]
    players = round.seats.filter(pupil__state=Pupil.State.ADMITTED, answered__gt=0).count()
    return _show(request, classroom, "results", rows=rows, tied=tied, players=players, **shown)


@require_POST
@for_teacher
def start_round(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    form = RoundForm(classroom, request.POST)
    try:
        if form.is_valid():
            return _to_round(rounds.start_round(classroom, **form.cleaned_data))
    except ValidationError as error:
        form.add_error(None, error)
    for errors in form.errors.values():
        messages.error(request, str(errors[0]))
    return redirect("class-room", classroom.pk)


@require_POST
@for_teacher
def end_round(request: HttpRequest, classroom: Classroom, number: int) -> HttpResponse:
    round = get_object_or_404(classroom.rounds, number=number)
    rounds.end_round(classroom, round.number)
    return _to_round(round)
