"""What a teacher and a class of thirty send."""

from benchmarks.pages.visitor import Laps, Visitor
from classes.models import Classroom
from corpus.models import Project
from tests.factories import make_user

PUPILS = 30


def teach(laps: Laps, project: Project) -> None:
    teacher = Visitor(laps, make_user())
    teacher.call("GET class-new")
    teacher.submit("POST class-new", name="5B", project=project.pk)
    classroom = Classroom.objects.latest("pk")
    pk, code = classroom.pk, classroom.code
    teacher.submit("POST class-start-round", pk, size=2, minutes=30)
    for number in range(PUPILS):
        last = _take_part(Visitor(laps), classroom, f"Pupil {number}")
    teacher.call("GET class-room-round, running", pk, 1)
    teacher.submit("POST class-end-round", pk, 1)
    teacher.call("GET class-room-round, a clue", pk, 1, query="?clue=1")
    last.call("GET class-running-rounds")
    last.call("GET class-home", pk)

    pupil = classroom.pupils.latest("pk")
    teacher.call("GET class-list")
    for name in ("class-roster", "class-room", "class-roster-csv", "class-answers-csv"):
        teacher.call(f"GET {name}", pk)
    for name in ("class-pupil", "class-pupil-csv"):
        teacher.call(f"GET {name}", pk, pupil.pk)
    colleague = make_user()
    teacher.submit("POST class-add-teacher", pk, username=colleague.username)
    teacher.submit("POST class-remove-teacher", pk, colleague.pk)
    teacher.submit("POST class-roster", pk, name="6B")
    teacher.submit("POST class-pupil", pk, pupil.pk, nickname="Ana")
    teacher.submit("POST class-remove", pk, pupil.pk)
    teacher.submit("POST class-admit", pk, pupil=pupil.pk)

    elsewhere = Visitor(laps)
    elsewhere.call("GET class-join", code)
    elsewhere.call("GET class-come-back", code)
    elsewhere.submit("POST class-come-back", code, nickname="Ana", key=pupil.key)
    elsewhere.submit("POST class-leave", pk)
    teacher.submit("POST class-change-code", pk)
    teacher.submit("POST class-delete", pk)


def _take_part(pupil: Visitor, classroom: Classroom, nickname: str) -> Visitor:
    pupil.submit("POST class-join", classroom.code, nickname=nickname)
    pupil.call("GET class-round", classroom.pk, 1)
    seat = classroom.pupils.get(nickname=nickname).seats.get()
    task = pupil.call("POST resume-daily-case", seat.case_id)["task"]
    pupil.call("POST answer, in a round", task["id"], label="NR" if seat.pk % 2 else "DN")
    return pupil
