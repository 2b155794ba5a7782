"""The way in: making a class, and joining one by its code."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus

from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from accounts.guests import sign_in_guest
from accounts.models import User
from classes import codes, limits, membership
from classes.forms import CodeForm, JoinForm, NewClassForm, ReturnForm
from classes.models import Classroom, Pupil
from classes.pages.pupil import follow_classes
from classes.teachers import classes_taught_by


@never_cache
def class_list(request: HttpRequest) -> HttpResponse:
    if code := codes.as_stored(request.GET.get("code", "")[:20]):
        return redirect("class-join", code)
    context: dict[str, object] = {"form": CodeForm()}
    if isinstance(user := request.user, User):
        context["taught"] = classes_taught_by(user).order_by("-pk")
        context["joined"] = user.pupils.select_related("classroom").order_by("-pk")
    return render(request, "classes/list.html", context)


@never_cache
def new_class(request: HttpRequest) -> HttpResponse:
    """A teacher needs an account, or the class would be lost with a cookie."""
    teacher = request.user
    if not isinstance(teacher, User) or teacher.kind != User.Kind.MEMBER:
        return redirect_to_login(request.path, reverse("account_signup"))
    form = NewClassForm(teacher, request.POST or None)
    if form.is_valid():
        with transaction.atomic():
            # The same form sent again leads to the class that it made.
            User.objects.select_for_update().get(pk=teacher.pk)
            classroom = teacher.classrooms.filter(**form.cleaned_data).first() or form.save()
        return redirect("class-roster", classroom.pk)
    return render(request, "classes/new.html", {"form": form})


def _too_many(request: HttpRequest) -> HttpResponse:
    return render(request, "429.html", status=HTTPStatus.TOO_MANY_REQUESTS)


def _by_code(view: Callable[[HttpRequest, Classroom], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def found(request: HttpRequest, code: str) -> HttpResponse:
        guesses = limits.wrong_guesses(request)
        if guesses.is_reached():
            return _too_many(request)
        classroom = Classroom.objects.filter(code=codes.as_stored(code)).first()
        if classroom and classroom.is_open():
            return view(request, classroom)
        guesses.count()
        form = CodeForm({"code": code[:20]})
        form.add_error("code", _("No class has that code. Check it on your teacher’s screen."))
        return render(request, "classes/no_class.html", {"form": form}, status=HTTPStatus.NOT_FOUND)

    return never_cache(found)


@_by_code
def join(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    user = request.user if isinstance(request.user, User) else None
    known = classroom.pupils.filter(player=user).first() if user else None
    is_teacher = user is not None and classes_taught_by(user).contains(classroom)
    account = user if user and not (known or is_teacher) and _has_progress(user) else None
    if known and "resume" in request.POST:
        return _enter(request, known)
    form = JoinForm(request.POST or None, account)
    if form.is_valid():
        player = account if form.cleaned_data.get("keeps_account") else None
        guests = limits.new_guests(request)
        if not player and guests.is_reached():
            return _too_many(request)
        try:
            pupil = membership.join(classroom, form.cleaned_data["nickname"], player)
        except ValidationError as error:
            form.add_error("nickname", error)
        else:
            if not player:
                guests.count()
                _switch_to(request, pupil.player)
            return _enter(request, pupil)
    context = {"classroom": classroom, "form": form, "known": known, "is_teacher": is_teacher}
    return render(request, "classes/join.html", context)


@_by_code
def come_back(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    """For a pupil who is at another computer, or has lost their cookie."""
    form = ReturnForm(request.POST or None)
    if form.is_valid():
        if pupil := membership.use_key(classroom, **form.cleaned_data):
            _switch_to(request, pupil.player)
            return _enter(request, pupil)
        limits.wrong_guesses(request).count()
        form.add_error(None, _("That nickname and that key do not go together."))
    return render(request, "classes/come_back.html", {"classroom": classroom, "form": form})


def _has_progress(user: User) -> bool:
    is_guest = user.kind == User.Kind.GUEST
    return user.submissions.exists() if is_guest else user.kind == User.Kind.MEMBER


def _switch_to(request: HttpRequest, guest: User) -> None:
    logout(request)
    sign_in_guest(request, guest)


def _enter(request: HttpRequest, pupil: Pupil) -> HttpResponse:
    follow_classes(request)
    classroom = pupil.classroom
    if pupil.state != Pupil.State.ADMITTED:
        return redirect("class-home", classroom.pk)
    membership.open_project_to(pupil)
    if running := classroom.running_round():
        return redirect("class-round", classroom.pk, running.number)
    return redirect("play", classroom.project.slug)
