"""Who is in a class: joining, coming back, being renamed or removed, and leaving."""

from collections.abc import Iterable
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.guests import new_guest
from accounts.models import User
from classes import codes, nicknames
from classes.models import Classroom, Pupil
from games.rewards.points import player_group
from jobs.events import publish_many, recheck_sockets

MOST_PUPILS = 200


def lock(classroom: Classroom) -> None:
    """Serialises changes to its pupils and rounds, and reads it afresh."""
    classroom.refresh_from_db(from_queryset=Classroom.objects.select_for_update())


def notify(pupils: Iterable[Pupil]) -> None:
    """Make their open pages look at the class again."""
    publish_many([(player_group(pupil.player_id), {"type": "class"}) for pupil in pupils])


@transaction.atomic
def join(classroom: Classroom, nickname: str, player: User | None) -> Pupil:
    """With no `player`, a guest is made for them. Raises `ValidationError`."""
    lock(classroom)
    if player and (pupil := classroom.pupils.filter(player=player).first()):
        return pupil
    _require_room(classroom)
    state = Pupil.State.WAITING if classroom.asks_teacher else Pupil.State.ADMITTED
    pupil = Pupil(classroom=classroom, state=state, key="" if player else codes.new_key())
    pupil.player = player = player or new_guest()
    pupil.after_entry = player.entries.aggregate(last=Max("pk", default=0))["last"]
    if player.kind == User.Kind.GUEST:
        player.hides_from_boards = True
        player.save(update_fields=["hides_from_boards"])
    _name(pupil, nickname)
    pupil.save()
    open_project_to(pupil)
    return pupil


def _require_room(classroom: Classroom) -> None:
    if classroom.pupils.exclude(state=Pupil.State.REMOVED).count() >= MOST_PUPILS:
        raise ValidationError(_("This class is full."), "full")


def _name(pupil: Pupil, typed: str) -> None:
    nickname = nicknames.tidy(typed)
    folded = nicknames.folded(nickname)
    if pupil.classroom.pupils.filter(folded_nickname=folded).exclude(pk=pupil.pk).exists():
        raise ValidationError(_("Somebody in this class has that nickname already."), "taken")
    if pupil.pk and nickname != pupil.nickname:
        _forget_nickname(pupil)
    pupil.nickname, pupil.folded_nickname = nickname, folded


def _forget_nickname(pupil: Pupil) -> None:
    """Delete the comments that hold it, since exports could no longer take it out of them."""
    comments = pupil.player.submissions.exclude(comment="").values_list("pk", "comment")
    named = [pk for pk, comment in comments if pupil.nickname.casefold() in comment.casefold()]
    pupil.player.submissions.filter(pk__in=named).update(comment="")


def use_key(classroom: Classroom, nickname: str, key: str) -> Pupil | None:
    """If the key fits, end the pupil's sessions, so that none is left on a school's computer."""
    pupil = classroom.pupils.filter(folded_nickname=nicknames.folded(nickname)).first()
    if not (pupil and constant_time_compare(pupil.key, codes.as_stored(key)) and pupil.shown_key):
        return None
    # A session holds a hash of this random value.
    pupil.player.set_unusable_password()
    pupil.player.save(update_fields=["password"])
    recheck_sockets(pupil.player_id)
    return pupil


def open_project_to(pupil: Pupil) -> None:
    """Call this only for an open class. Its project may have become private since they joined."""
    project = pupil.classroom.project
    is_needed = pupil.state == Pupil.State.ADMITTED and not project.is_public
    if is_needed and not project.members.contains(pupil.player):
        with transaction.atomic():
            # The teacher may have removed them since the row was read.
            if pupil.classroom.admitted.filter(pk=pupil.pk).update(was_let_into_project=True):
                pupil.was_let_into_project = True
                project.members.add(pupil.player)


def _close_project_to(pupil: Pupil) -> None:
    if pupil.was_let_into_project:
        pupil.player.joined_projects.remove(pupil.classroom.project_id)
        pupil.was_let_into_project = False
        recheck_sockets(pupil.player_id)


@transaction.atomic
def rename(pupil: Pupil, nickname: str) -> None:
    """Raises `ValidationError`."""
    lock(pupil.classroom)
    _name(pupil, nickname)
    pupil.save(update_fields=["nickname", "folded_nickname"])
    notify([pupil])


@transaction.atomic
def admit(pupil: Pupil) -> None:
    """Raises `ValidationError` if there is no room for somebody who was removed."""
    lock(pupil.classroom)
    if pupil.state == Pupil.State.REMOVED:
        _require_room(pupil.classroom)
    pupil.state = Pupil.State.ADMITTED
    pupil.save(update_fields=["state"])
    open_project_to(pupil)
    notify([pupil])


@transaction.atomic
def remove(pupil: Pupil) -> None:
    """They could come back as somebody new, so from now on newcomers wait for the teacher."""
    Classroom.objects.filter(pk=pupil.classroom_id).update(asks_teacher=True)
    pupil.refresh_from_db(from_queryset=Pupil.objects.select_for_update())
    _close_project_to(pupil)
    pupil.state = Pupil.State.REMOVED
    pupil.save(update_fields=["state", "was_let_into_project"])
    notify([pupil])


def forget_pupil(instance: Pupil, **_signal: Any) -> None:
    _close_project_to(instance)
    _forget_nickname(instance)


def forget_account(user: User, **_signal: Any) -> None:
    user.pupils.all().delete()
    user.classrooms.all().delete()
    user.shared_classrooms.clear()
