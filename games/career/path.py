"""The path through a project's games, and how far along it a player is."""

from typing import NamedTuple

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from corpus.models import Game, Project, Submission
from games.models import Queue, Standing
from games.models.queue import player_list

# A veteran's whole record would be slow to read. A game that they have not played within this many
# answers is offered to them again.
LATEST_ANSWERS = 2_000


class Step(NamedTuple):
    key: str
    game: Game
    title: str | Promise
    invitation: str | Promise
    purpose: str | Promise
    # For a lesson, the field of `Standing` that says when it was passed. Any other step is taken
    # by answering in its game, and needs the lesson that comes before it.
    passed_at: str = ""
    needs: str = ""


STEPS = (
    Step(
        "training",
        Game.ANNOTATE,
        _("Training"),
        _("Go on with your training"),
        _("Solved stories, with every answer explained."),
        passed_at="graduated_at",
    ),
    Step(
        "clues",
        Game.ANNOTATE,
        _("Clues"),
        _("Follow a story"),
        _("Work out who is who in an unsolved story."),
        needs="training",
    ),
    Step(
        "validating",
        Game.VALIDATE,
        _("Validating"),
        _("Check others’ answers"),
        _("Say whether somebody else’s answers are right."),
        needs="training",
    ),
    Step(
        "tutorial",
        Game.GROUP,
        _("Passage lesson"),
        _("Learn the passage game"),
        _("A few short steps unlock whole passages, and earn points."),
        passed_at="screened_at",
    ),
    Step(
        "passages",
        Game.GROUP,
        _("Passages"),
        _("Play a whole passage"),
        _("Tie all the threads of a passage at once."),
        needs="tutorial",
    ),
    Step(
        "fixing",
        Game.FIX,
        _("Mending"),
        _("Mend some highlights"),
        _("Correct highlights that cover the wrong words."),
        needs="training",
    ),
)


class Stop(NamedTuple):
    """A step as it stands for one player."""

    step: Step
    url: str
    is_done: bool
    is_locked: bool
    # There is something for them to do in it just now.
    has_work: bool

    @property
    def is_open(self) -> bool:
        return self.has_work and not self.is_locked


class Path(NamedTuple):
    stops: list[Stop]
    # None if they have taken every step that is open.
    next: Stop | None


def steps_of(project: Project) -> list[Step]:
    return [step for step in STEPS if step.game in project.games]


def players_past(project: Project, step: Step) -> QuerySet[Standing, int]:
    """The ids of the players who have taken the step."""
    standings = project.standings.all()
    if step.passed_at:
        past = standings.exclude(**{step.passed_at: None})
    else:
        answers = _outside_training(project.submissions.filter(game=step.game))
        past = standings.filter(player__in=answers.values("player"))
    return past.values_list("player", flat=True)


def path_of(project: Project, player: User) -> Path:
    standing = Standing.objects.filter(project=project, player=player).first() or Standing()
    passed = {"training": not standing.in_training, "tutorial": standing.screened_at is not None}
    played, asking = _games_played(project, player), _games_asking(project, player)
    stops = [
        Stop(
            step,
            _url(project, step),
            is_done=passed.get(step.key, step.game in played),
            is_locked=not passed.get(step.needs, True),
            has_work=not passed[step.key] if step.passed_at else step.game in asking,
        )
        for step in steps_of(project)
    ]
    return Path(stops, next((s for s in stops if s.is_open and not s.is_done), None))


def _outside_training(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    """Hidden checks count like real work, or the path would give them away."""
    answered = submissions.filter(outcome=Submission.Outcome.ANSWERED)
    return answered.exclude(purpose=Submission.Purpose.TRAINING)


def _games_played(project: Project, player: User) -> set[str]:
    latest = player.submissions.order_by("-pk").values("pk")[:LATEST_ANSWERS]
    answers = _outside_training(Submission.objects.filter(pk__in=latest))
    rows = answers.values_list("project", "game").distinct()
    return {game for project_id, game in rows if project_id == project.pk}


def _games_asking(project: Project, player: User) -> set[str]:
    queues = Queue.objects.filter(project=project).exclude(
        barred__contains=player_list([player.pk])
    )
    return set(queues.values_list("game", flat=True).distinct())


def _url(project: Project, step: Step) -> str:
    if step.key == "tutorial":
        return reverse("tutorial", args=[project.slug])
    play = reverse("play", args=[project.slug])
    return play if step.game == Game.ANNOTATE else f"{play}?games={step.game}"
