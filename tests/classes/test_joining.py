import json

import pytest
from django.core.exceptions import ValidationError
from django.test import Client
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from classes import membership, nicknames
from classes.models import Classroom, Pupil
from corpus.changes import change_project
from corpus.privacy import People
from curation.projects.removal import erase_project
from games.career.own_data import delete_account
from scoring import ledger
from tests.classes.school import Child, Teacher, client_of
from tests.factories import judge, make_document, make_project, make_user


@pytest.fixture
def teacher(db):
    return Teacher()


@pytest.fixture
def curator(db):
    """Teaches on a private project."""
    project, user = make_project(is_public=False), make_user(is_curator=True)
    project.curators.add(user)
    make_document(project, role="training")
    return Teacher(project, user)


def come_back(teacher, nickname, key):
    client = Client()
    reply = client.post(f"/c/{teacher.classroom.code}/back/", {"nickname": nickname, "key": key})
    return client if reply.status_code == 302 else None


def may_read(child, project):
    return child.client.get(f"/play/{project.slug}/").status_code == 200


def test_thirty_pupils_at_one_address_land_in_the_game_and_on_the_roster(teacher):
    children = [Child(teacher, f"Pupil {n}") for n in range(30)]
    assert {child.reply.url for child in children} == {f"/play/{teacher.project.slug}/"}
    assert teacher.figures("points") == {f"Pupil {n}": ["0"] for n in range(30)}


def test_a_teacher_needs_an_account_and_a_form_sent_twice_makes_one_class(teacher):
    guest = client_of(make_user(kind="guest"))
    assert guest.get("/classes/new/").url == "/accounts/signup/?next=/classes/new/"
    assert Teacher(teacher.project, teacher.user).pk == teacher.pk


def test_a_code_may_be_typed_carelessly(teacher, client):
    typed = " " + teacher.classroom.shown_code.lower().replace("-", " ")
    assert "Join and play" in client.get("/classes/", {"code": typed}, follow=True).text


def test_only_wrong_codes_count_towards_the_limit(teacher, client, settings):
    settings.WRONG_CODES_PER_ADDRESS = "2/minute"
    right = f"/c/{teacher.classroom.code}/"
    tried = [right, right, right, "/c/BBBB/", "/c/CCCC/", right]
    assert [client.get(path).status_code for path in tried] == [200, 200, 200, 404, 404, 429]


def test_joining_again_and_again_is_limited_like_any_new_guest(teacher, settings):
    settings.GUESTS_PER_ADDRESS = "2/hour"
    client = Client()
    assert [Child(teacher, name, client).reply.status_code for name in "ABC"] == [302, 302, 429]


def test_a_new_code_ends_the_old_link_but_keeps_the_pupils(teacher, client):
    ana, old = Child(teacher, "Ana"), teacher.classroom.code
    teacher.post("code/")
    assert client.get(f"/c/{old}/").status_code == 404
    assert "Keep playing" in ana.get().text


@pytest.mark.parametrize("twin", ["ana b", "ANA-B.", "Ａｎａ\u200b B", "Ana\u3164B"])
def test_a_nickname_is_taken_however_it_is_dressed_up(teacher, twin):
    Child(teacher, "Ana B")
    accounts = User.objects.count()
    assert "has that nickname already" in Child(teacher, twin).reply.text
    assert User.objects.count() == accounts


@pytest.mark.parametrize("nickname", ["علی\u200cرضا", "张伟", "Zoë 🧵", "अनुष्का"])
def test_a_nickname_may_be_in_any_script(nickname):
    assert nicknames.tidy(nickname) == nickname


@given(st.text("aZ9 -\n\t\0\u0301\u200b\u200d\u2028\u202e\u2066\u3164\ufe0f\uff9eﷺ🧵", max_size=30))
def test_a_tidy_nickname_is_one_visible_line(typed):
    try:
        nickname = nicknames.tidy(typed)
    except ValidationError:
        return
    assert nicknames.folded(nickname)
    assert nickname.splitlines() == [nickname.strip()]
    assert not set(nickname) & set("\0\u202e\u2066")


def test_a_full_class_says_so(teacher, monkeypatch):
    monkeypatch.setattr(membership, "MOST_PUPILS", 1)
    Child(teacher, "Ana")
    assert "This class is full." in Child(teacher, "Bo").reply.text


def test_two_pupils_take_turns_at_one_computer(teacher):
    ana = Child(teacher, "Ana")
    first = ana.pupil
    assert "Go on as <bdi>Ana</bdi>" in ana.client.get(f"/c/{teacher.classroom.code}/").text
    assert Child(teacher, "Bo", ana.client, keeps_account="on").pupil.player != first.player
    assert come_back(teacher, "ana", first.shown_key).session["_auth_user_id"] == str(
        first.player_id
    )


def test_a_key_signs_in_its_own_pupil_and_signs_them_out_elsewhere(teacher):
    ana, bo = Child(teacher, "Ana"), Child(teacher, "Bo")
    key = ana.pupil.shown_key
    assert key in teacher.get(f"pupils/{ana.pupil.pk}/").text
    assert key not in teacher.get("roster/").text + teacher.get("room/").text + bo.get().text
    assert come_back(teacher, "Bo", key) is None
    assert come_back(teacher, "Ana", key.lower()).get(f"/classes/{teacher.pk}/").status_code == 200
    assert ana.get().status_code == 404


@pytest.mark.parametrize("step", ["signs up", "is invited", "joins another class"])
def test_a_key_opens_nothing_beyond_the_class(teacher, step):
    ana = Child(teacher, "Ana")
    pupil = ana.pupil
    if step == "signs up":
        form = {"username": "ana", "password1": "a long red thread", "consent": "on"}
        ana.client.post("/accounts/signup/", form)
    elif step == "is invited":
        make_project(is_public=False).members.add(pupil.player)
    else:
        membership.join(Teacher(teacher.project).classroom, "Ana", pupil.player)
    assert come_back(teacher, "Ana", pupil.key) is None


def test_a_member_keeps_their_account_and_gets_no_key(teacher):
    member = make_user()
    pupil = Child(teacher, "Ana", client_of(member), keeps_account="on").pupil
    assert (pupil.player, pupil.key) == (member, "")
    assert come_back(teacher, "Ana", "-") is None


def test_a_removed_pupil_is_out_whether_they_come_as_themselves_or_as_another(curator):
    ana = Child(curator, "Ana")
    assert may_read(ana, curator.project)
    curator.post(f"pupils/{ana.pupil.pk}/remove/")
    round = curator.start_round()

    ana.client.post(f"/classes/{curator.pk}/leave/")
    ana.client.post(f"/c/{curator.classroom.code}/", {"resume": ""})
    disguised = Child(curator, "Not Ana")
    assert [child.pupil.state for child in (ana, disguised)] == ["removed", "waiting"]
    for child in (ana, disguised):
        assert not may_read(child, curator.project)
        assert child.get(f"rounds/{round.number}/").status_code == 302
        assert child.client.get("/classes/running/").json() == {"rounds": []}
    curator.end_round()
    assert "Ana" not in curator.get("room/").text

    curator.post("admit/", pupil=disguised.pupil.pk)
    assert may_read(disguised, curator.project)
    assert list(curator.figures()) == ["Not Ana"]


def test_a_stale_settings_form_does_not_reopen_the_door(teacher):
    teacher.post(f"pupils/{Child(teacher, 'Ana').pupil.pk}/remove/")
    teacher.post("roster/", name="6B", **{"initial-name": "5B", "initial-asks_teacher": "False"})
    assert (teacher.classroom.name, teacher.classroom.asks_teacher) == ("6B", True)


def test_the_teacher_renames_a_pupil_but_not_to_a_taken_name(teacher):
    Child(teacher, "Ana")
    path = f"pupils/{Child(teacher, 'Rude').pupil.pk}/"
    assert "has that nickname already" in teacher.post(path, nickname="ana").text
    teacher.post(path, nickname="Bo")
    assert list(teacher.figures()) == ["Ana", "Bo"]


def test_a_mere_member_of_a_private_project_cannot_open_it_with_a_class(curator):
    member = make_user()
    curator.project.members.add(member)
    client_of(member).post("/classes/new/", {"name": "Leak", "project": curator.project.pk})
    assert not member.classrooms.exists()


def test_a_class_closes_when_its_project_turns_private_over_the_teachers_head(teacher):
    ana = Child(teacher, "Ana")
    ana.play_round(teacher.start_round(), m3="DN")
    teacher.end_round()
    change_project(teacher.project, is_public=False)
    for path in ("room/1/?clue=1", "answers.csv"):
        assert "The class is closed" in teacher.get(path).text
    assert Child(teacher, "Bo").reply.status_code == 404
    assert "no longer open to you" in ana.get().text
    assert not may_read(ana, teacher.project)


def test_nobody_but_the_teacher_reaches_the_teachers_pages(teacher):
    ana, rival = Child(teacher, "Ana"), Teacher(teacher.project)
    own = f"pupils/{ana.pupil.pk}/"
    teacher.start_round()
    for client in (ana.client, rival.client):
        for path in ("roster/", "roster.csv", "answers.csv", "room/", "room/1/", own):
            assert client.get(f"/classes/{teacher.pk}/{path}").status_code == 404
        for path in ("admit/", "code/", "room/start/", "room/1/end/", own + "remove/"):
            assert client.post(f"/classes/{teacher.pk}/{path}").status_code == 404
        client.post(f"/classes/{teacher.pk}/delete/")
    assert [rival.get(path).status_code for path in (own, own + "answers.csv")] == [404, 404]
    assert list(teacher.figures()) == ["Ana"]


def test_a_class_number_too_big_for_the_database_is_no_server_error(teacher):
    client, path = Child(teacher, "Ana").client, f"/classes/{'9' * 30}/"
    assert [client.get(path).status_code, client.post(path + "leave/").status_code] == [404, 302]


def test_a_pupil_is_on_no_public_board_until_they_choose_and_never_by_nickname(teacher, client):
    player = Child(teacher, "Zanzibar").pupil.player
    ledger.pay(teacher.project, player, 5, "test", 1)
    keys = ("site", f"project.{teacher.project.slug}")

    def names():
        boards = (client.get(f"/api/boards/{key}/all/").json() for key in keys)
        return [row["name"] for board in boards for row in board["top"]]

    assert names() == []
    settings = {"initial-hides_from_boards": "True"}
    client_of(player).post("/profile/settings/", settings)
    assert names() == [player.username] * 2
    assert "Zanzibar" not in player.username + player.pseudonym


def test_a_nickname_in_a_comment_reaches_no_export(teacher):
    ana = Child(teacher, "Zanzibar")
    player = ana.pupil.player
    judge(player, make_document(teacher.project), 0, "DN")
    player.submissions.update(comment="zanzibar was here")
    membership.join(Teacher(teacher.project).classroom, "Quito", player)
    people = People()
    people.meet([player.pk])
    assert people.redacted("zanzibar is Quito", player.pk) == "[…] is […]"
    ana.client.post(f"/classes/{teacher.pk}/leave/")
    assert player.submissions.get().comment == ""


def test_a_players_own_data_names_their_classes(teacher):
    def records(client, kind):
        lines = map(json.loads, b"".join(client.get("/profile/data/")).splitlines())
        return [line for line in lines if line["record"] == kind]

    [place] = records(Child(teacher, "Ana").client, "pupil")
    assert (place["name"], place["nickname"]) == ("5B", "Ana")
    assert [line["name"] for line in records(teacher.client, "class")] == ["5B"]


@pytest.mark.parametrize("end", ["leaves", "is erased", "class", "teacher", "project"])
def test_the_nickname_and_the_way_into_the_project_go_with_the_place(curator, end):
    ana = Child(curator, "Ana")
    ana.play_round(curator.start_round())
    player = ana.pupil.player
    if end == "leaves":
        ana.client.post(f"/classes/{curator.pk}/leave/")
    elif end == "is erased":
        delete_account(player)
    elif end == "class":
        curator.post("delete/")
    elif end == "teacher":
        delete_account(curator.user)
    else:
        list(erase_project(curator.project))
    assert (player.joined_projects.count(), Pupil.objects.count()) == (0, 0)
    assert Classroom.objects.exists() == (end in ("leaves", "is erased"))


def test_leaving_keeps_a_membership_that_the_class_did_not_give(curator):
    member = make_user()
    curator.project.members.add(member)
    ana = Child(curator, "Ana", client_of(member), keeps_account="on")
    ana.client.post(f"/classes/{curator.pk}/leave/")
    assert may_read(ana, curator.project)
