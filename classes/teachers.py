"""Who may run a class: the teacher who made it, and the co-teachers whom they name."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from classes.membership import lock
from classes.models import Classroom, teachable_projects

MOST_CO_TEACHERS = 10


def classes_taught_by(user: User) -> QuerySet[Classroom]:
    """A co-teacher loses a class whose project they could not teach on themselves."""
    shared = user.shared_classrooms.filter(project__in=teachable_projects(user).values("pk"))
    return Classroom.objects.filter(Q(teacher=user) | Q(pk__in=shared.values("pk")))


@transaction.atomic
def share(classroom: Classroom, username: str) -> None:
    """Raises `ValidationError`."""
    lock(classroom)
    members = User.objects.filter(kind=User.Kind.MEMBER, is_active=True)
    colleague = members.filter(username__iexact=username).first()
    if colleague is None:
        raise ValidationError(_("Nobody has signed up with that user name."), "unknown")
    if not teachable_projects(colleague).filter(pk=classroom.project_id).exists():
        raise ValidationError(_("Only its curators can teach on a private collection."), "private")
    if classroom.co_teachers.exclude(pk=colleague.pk).count() >= MOST_CO_TEACHERS:
        raise ValidationError(_("This class cannot have more teachers."), "full")
    if colleague != classroom.teacher:
        classroom.co_teachers.add(colleague)
