"""The roster, and what a teacher does to a class and its pupils."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.models import User
from classes import codes, downloads, membership
from classes.figures import work_of
from classes.forms import ClassSettingsForm, CoTeacherForm, NicknameForm, RoundForm
from classes.models import Classroom, Pupil
from classes.teachers import classes_taught_by, share

View = Callable[..., HttpResponse]


def for_teacher(view: View) -> View:
    """Gives the view a class that the user teaches. One that is closed can only be deleted."""

    @wraps(view)
    def guarded(request: HttpRequest, pk: int, **arguments: Any) -> HttpResponse:
        classroom = get_object_or_404(classes_taught_by(cast(User, request.user)), pk=pk)
        if not classroom.is_open():
            return render(request, "classes/closed.html", {"classroom": classroom})
        return view(request, classroom, **arguments)

    return never_cache(login_required(guarded))


@for_teacher
def roster(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    # A copy, so that a refused name does not become the page's heading.
    form = ClassSettingsForm(request.POST or None, instance=Classroom.objects.get(pk=classroom.pk))
    if form.is_valid():
        form.save(commit=False).save(update_fields=form.changed_data)
        messages.success(request, _("Saved."))
        return redirect("class-roster", classroom.pk)
    pupils = classroom.pupils.order_by("pk")
    context = {
        "classroom": classroom,
        "form": form,
        "round_form": RoundForm(classroom),
        "co_teacher_form": CoTeacherForm(),
        "work": work_of(classroom, classroom.admitted),
        "waiting": pupils.filter(state=Pupil.State.WAITING),
        "removed": pupils.filter(state=Pupil.State.REMOVED),
        "rounds": classroom.rounds.order_by("-number").defer("clues"),
    }
    return render(request, "classes/roster.html", context)


@for_teacher
def pupil_page(request: HttpRequest, classroom: Classroom, pupil_id: int) -> HttpResponse:
    pupil = get_object_or_404(classroom.pupils, pk=pupil_id)
    form = NicknameForm(request.POST or None, initial={"nickname": pupil.nickname})
    if form.is_valid():
        try:
            membership.rename(pupil, form.cleaned_data["nickname"])
        except ValidationError as error:
            form.add_error("nickname", error)
        else:
            messages.success(request, _("Saved."))
            return redirect("class-roster", classroom.pk)
    work = work_of(classroom, classroom.admitted.filter(pk=pupil_id))
    context = {"classroom": classroom, "pupil": pupil, "form": form, "work": work and work[0]}
    return render(request, "classes/pupil.html", context)


@require_POST
@for_teacher
def admit(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """The form names each pupil, so that nobody gets in whom the teacher has not seen."""
    named = set(request.POST.getlist("pupil"))
    try:
        for pupil in classroom.pupils.exclude(state=Pupil.State.ADMITTED):
            if str(pupil.pk) in named:
                membership.admit(pupil)
    except ValidationError as error:
        messages.error(request, error.message)
    return redirect("class-roster", classroom.pk)


@require_POST
@for_teacher
def remove(request: HttpRequest, classroom: Classroom, pupil_id: int) -> HttpResponse:
    membership.remove(get_object_or_404(classroom.pupils, pk=pupil_id))
    messages.success(request, _("Removed. Newcomers now wait until you let them in."))
    return redirect("class-roster", classroom.pk)


@require_POST
@for_teacher
def change_code(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    classroom.code = codes.new_code()
    classroom.save(update_fields=["code"])
    messages.success(request, _("The class has a new link. The old one no longer works."))
    return redirect("class-roster", classroom.pk)


@require_POST
@for_teacher
def add_co_teacher(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    if request.user != classroom.teacher:
        raise PermissionDenied
    form = CoTeacherForm(request.POST)
    try:
        share(classroom, form.cleaned_data["username"] if form.is_valid() else "")
    except ValidationError as error:
        messages.error(request, error.message)
    return redirect("class-roster", classroom.pk)


@require_POST
@for_teacher
def remove_co_teacher(request: HttpRequest, classroom: Classroom, user_id: int) -> HttpResponse:
    """A co-teacher may only step down."""
    if request.user.pk not in (classroom.teacher_id, user_id):
        raise PermissionDenied
    classroom.co_teachers.remove(*classroom.co_teachers.filter(pk=user_id))
    if request.user == classroom.teacher:
        return redirect("class-roster", classroom.pk)
    return redirect("class-list")


@require_POST
@login_required
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    if Classroom.objects.filter(pk=pk, teacher=request.user.pk).delete()[0]:
        messages.success(request, _("The class is deleted."))
    return redirect("class-list")


@for_teacher
def download_roster(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    return _spreadsheet(f"{classroom.name} pupils", downloads.roster_csv(classroom))


@for_teacher
def download_answers(
    request: HttpRequest, classroom: Classroom, pupil_id: int | None = None
) -> HttpResponse:
    pupils, whose = classroom.admitted, classroom.name
    if pupil_id is not None:
        whose = get_object_or_404(pupils, pk=pupil_id).nickname
        pupils = pupils.filter(pk=pupil_id)
    return _spreadsheet(f"{whose} answers", downloads.answers_csv(classroom, pupils))


def _spreadsheet(title: str, text: str) -> HttpResponse:
    # The byte-order mark is how a spreadsheet knows UTF-8.
    response = HttpResponse(text.encode("utf-8-sig"), "text/csv; charset=utf-8")
    name = f"{slugify(title, allow_unicode=True)}.csv"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response
