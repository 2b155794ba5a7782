"""What players send."""

from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from allauth.account.utils import user_pk_to_url_str
from django.utils import timezone

from accounts.models import User
from benchmarks.pages.visitor import Laps, Visitor
from corpus.models import Project
from curation.people.trust import vouch
from games.career.daily import open_daily_case
from games.cases.lifecycle import open_case, set_aside
from games.models import Standing
from games.routing.router import route_changed
from scoring.models import Team
from studies.enrolling import private_link
from studies.models import Study
from tests.factories import make_user
from tests.stories import solved_bookmark
from tests.workers import all_alone, screening_answer

PASSWORDS = ("thread the first needle", "thread the second needle", "thread the third needle")


def play(player: Visitor, project: Project) -> dict[str, str]:
    """Send every kind of answer. Returns the ids of a task and its case."""

    def deal(to: Visitor, game: str) -> dict:
        standing = Standing.objects.get(project=project, player=to.user)
        if case := open_case(standing):
            set_aside(case)
        Standing.objects.filter(pk=standing.pk).update(cases_until_check=1_000)
        return to.call("POST next-task", project.slug, games=[game])

    def answer(who: Visitor, note: str, state: dict, **body) -> dict:
        return who.call(f"POST answer, {note}", state["task"]["id"], **body)

    # Only a trusted player's flag reaches the fix game.
    vouch(project, player.user, player.user)
    first = deal(player, "annotate")
    answer(player, "a clue", first, label="DN")
    state = player.call("POST take-back", first["task"]["id"])
    state = answer(player, "a flag", state, flag="span")
    state = answer(player, "a skip", state, skip=True)
    for _ in range(state["case"]["total"] - state["case"]["done"]):
        state = answer(player, "with the next case", state, label="NR")
    set_aside(open_case(Standing.objects.get(project=project, player=player.user)))
    route_changed()

    other = Visitor(player.laps, make_user())
    project.standings.create(player=other.user, in_training=False, graduated_at=timezone.now())
    answer(other, "a fix", deal(other, "fix"), fix="keep")
    player.call("POST screening", project.slug, **screening_answer(project, 0))
    state = deal(player, "group")
    phrase = state["task"]["markables"][0]
    player.call("POST flag-phrase", state["task"]["id"], markable=phrase, flag="span")
    answer(player, "a passage", state, **all_alone(state["task"]["markables"]))
    daily = open_daily_case(project, player.user, timezone.localdate())
    player.call("POST resume-daily-case", daily.pk)
    standing = Standing.objects.get(project=project, player=player.user)
    player.call("POST next-task, following a story", project.slug, follow=True)
    story = solved_bookmark(standing, project.documents.latest("judgment_count")).pk
    for name in ("POST story-ending", "POST story-notes", "POST leave-story", "GET solved-story"):
        player.call(name, story)
    state = deal(player, "annotate")
    player.call("GET earlier-text", state["case"]["id"], query="?before=5000")
    player.call("GET sentence", state["case"]["id"], query="?at=5000")
    return {"task_id": state["task"]["id"], "case_id": state["case"]["id"]}


def take_part(player: Visitor, project: Project) -> None:
    """Teams, and the player's own settings."""
    player.submit("POST found-team", name="Sleuths", project=project.pk)
    code = Team.objects.latest("pk").code
    player.call("GET join-team", code)
    player.submit("POST join-team", code)
    player.submit("POST leave-team", code)
    player.submit("POST settings", time_zone="Europe/London")
    player.submit("POST dismiss-news")
    player.submit("POST set_language", language="en")


def keep_an_account(laps: Laps, project: Project) -> None:
    """Sign a guest up, then use each way of setting a password."""
    visitor, (first, second, third) = Visitor(laps), PASSWORDS
    visitor.call("POST guest")
    state = visitor.call("POST next-task", project.slug)
    visitor.call("POST answer, in training", state["task"]["id"], label="DN")
    visitor.call("POST api-my-join", project.invitation)
    address = "newcomer@example.org"
    visitor.submit(
        "POST account_signup", username="newcomer", email=address, password1=first, consent="on"
    )
    visitor.call("GET account_logout")
    visitor.submit("POST account_logout")
    visitor.submit("POST account_login", login="newcomer", password=first)
    visitor.submit("POST account_reauthenticate", password=first)
    visitor.submit(
        "POST account_change_password", oldpassword=first, password1=second, password2=second
    )
    visitor.submit("POST account_email", email="another@example.org", action_add="")
    key = EmailConfirmationHMAC(EmailAddress.objects.get(email=address)).key
    visitor.call("GET account_confirm_email", key)
    visitor.submit("POST account_confirm_email", key)

    visitor, user = Visitor(laps), User.objects.get(username="newcomer")
    visitor.submit("POST account_reset_password", email=address)
    link = user_pk_to_url_str(user), default_token_generator.make_token(user)
    visitor.call("GET account_reset_password_from_key", *link)
    visitor.submit(
        "POST account_reset_password_from_key",
        *(link[0], "set-password"),
        password1=third,
        password2=third,
    )
    passwordless = Visitor(laps, make_user())
    passwordless.submit("POST account_set_password", password1=first, password2=first)


def work_for_pay(laps: Laps, study: Study) -> None:
    worker, ids = Visitor(laps), "?PROLIFIC_PID=w1&SESSION_ID=s1"
    worker.call("GET study", study.key, query=ids)
    worker.submit("POST study", study.key, query=ids, agree="")
    worker.call("GET study-work", study.key)
    worker.call("POST study-pulse", study.key)
    token = private_link(study.enrolments.get()).split("/")[-2]
    worker = Visitor(laps)
    worker.call("GET study-resume", study.key, token)
    worker.submit("POST study-resume", study.key, token)
    worker.submit("POST study-work", study.key, feedback="Good stories.")
