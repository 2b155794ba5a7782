"""Sharing a class with other teachers."""

import pytest

from classes import teachers
from corpus.changes import change_project
from games.career.own_data import delete_account
from tests.classes.school import Child, Teacher, client_of
from tests.factories import make_user


@pytest.fixture
def teacher(db):
    return Teacher()


@pytest.fixture
def colleague(teacher):
    user = make_user()
    teacher.post("teachers/", username=user.username.upper())
    return user


def status(user, teacher, path, method="get", **form):
    return getattr(client_of(user), method)(f"/classes/{teacher.pk}/{path}", form).status_code


def test_a_co_teacher_sees_the_roster_and_runs_a_round(teacher, colleague):
    Child(teacher, "Ana")
    client = client_of(colleague)
    assert "5B" in client.get("/classes/").text
    assert "Ana" in client.get(f"/classes/{teacher.pk}/roster/").text
    status(colleague, teacher, "room/start/", "post", size=3, minutes=3)
    assert len(teacher.classroom.running_round().clues) == 3


def test_a_co_teacher_can_step_down_but_not_delete_the_class_or_choose_teachers(teacher, colleague):
    other = make_user()
    assert status(colleague, teacher, "teachers/", "post", username=other.username) == 403
    teacher.post("teachers/", username=other.username)
    assert status(colleague, teacher, f"teachers/{other.pk}/remove/", "post") == 403
    status(colleague, teacher, "delete/", "post")
    status(colleague, teacher, f"teachers/{colleague.pk}/remove/", "post")
    assert list(teacher.classroom.co_teachers.all()) == [other]


def test_a_co_teacher_who_is_removed_is_shut_out(teacher, colleague):
    teacher.post(f"teachers/{colleague.pk}/remove/")
    assert status(colleague, teacher, "roster/") == 404


def test_a_co_teacher_who_deletes_their_account_leaves_the_class_standing(teacher, colleague):
    delete_account(colleague)
    assert not teacher.classroom.co_teachers.exists()


def test_a_private_project_is_shared_only_with_its_curators(teacher, colleague):
    teacher.user.is_curator = True
    teacher.user.save()
    teacher.project.curators.add(teacher.user)
    change_project(teacher.project, is_public=False)
    assert status(colleague, teacher, "roster/") == 404
    assert "Only its curators" in teacher.post("teachers/", username=make_user().username).text


def test_a_name_that_cannot_be_added_is_refused_with_the_reason(teacher, colleague, monkeypatch):
    guest = Child(teacher, "Ana").pupil.player
    for name in ("nobody", guest.username, "", "a\0b"):
        assert "Nobody has signed up" in teacher.post("teachers/", username=name).text
    monkeypatch.setattr(teachers, "MOST_CO_TEACHERS", 1)
    assert "cannot have more" in teacher.post("teachers/", username=make_user().username).text
    assert list(teacher.classroom.co_teachers.all()) == [colleague]
