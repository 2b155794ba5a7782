"""Sends every request that the site takes, and times it. This runs inside `Site.call`.

The operator, who sees the most, is also the `veteran`, who at full size has 100,000 answers. Each
round begins with empty caches and is rolled back, so a commit's wait for the disk is not counted.
The quickest round counts, which leaves out the process's first imports.
"""

from django.core.cache import cache
from django.db import transaction

from accounts.entry import curator_entry_path
from accounts.models import User
from benchmarks.deployments import PROJECT
from benchmarks.pages import adjudication, classes, curators, judges, language_model, players
from benchmarks.pages.coverage import every_request
from benchmarks.pages.visitor import Laps, Visitor
from corpus.layout import cached_layout
from corpus.models import Document, Project
from curation.figures.refreshing import refresh_figures
from gwap.collector import relax_collector
from tests.addresses import every_address
from tests.crowd_site import graduate_sessions

ROUNDS = 3
# Lists are slowest at their end, or when searched.
VARIANTS = {
    "?page=1000000": ("desk-documents", "desk-players", "desk-queue"),
    "?search=a": ("desk-documents", "desk-players", "desk-people", "api-account-list"),
}


def time_requests() -> tuple[Laps, list[str]]:
    relax_collector()
    return tour(ROUNDS)


def tour(rounds: int) -> tuple[Laps, list[str]]:
    """Return the timings, and the requests that were not timed."""
    graduate_sessions(PROJECT, ["veteran"])
    User.objects.filter(username="veteran").update(is_superuser=True, is_curator=True)
    for _step in refresh_figures(Project.objects.get(slug=PROJECT)):
        pass
    all_laps = [_round() for _ in range(rounds)]
    best = {title: min(laps[title] for laps in all_laps) for title in all_laps[-1]}
    timed = {" ".join(title.replace(",", "").split()[:2]) for title in best}
    return best, sorted(set(every_request()) - timed)


@transaction.atomic
def _round() -> Laps:
    cache.clear()
    cached_layout.cache_clear()
    laps: Laps = {}
    project = Project.objects.get(slug=PROJECT)
    work = project.documents.filter(role=Document.Role.WORK).order_by("-judgment_count", "-pk")
    busiest, second = work[:2]
    veteran = Visitor(laps, User.objects.get(username="veteran"))

    curators.publish_a_story(veteran)
    ids = players.play(veteran, project)
    study_id = veteran.call("POST api-study-list", PROJECT, **curators.STUDY)["id"]
    veteran.call("PATCH api-study-detail", PROJECT, study_id, places=60)
    study = project.studies.get(pk=study_id)
    players.work_for_pay(laps, study)
    receipt = veteran.call("GET api-study-bonuses", PROJECT, study_id)["receipt"]
    veteran.call("POST api-study-bonuses", PROJECT, study_id, receipt=receipt)
    _read_everything(veteran, busiest, ids | {"of_study": {"pk": study.pk, "key": study.key}})
    players.take_part(veteran, project)
    players.keep_an_account(laps, project)
    classes.teach(laps, project)
    Visitor(laps).time("GET enter", curator_entry_path())

    curators.admit_curators(veteran, project)
    adjudication.adjudicate(veteran, busiest)
    curators.review(veteran, busiest)
    curators.make_gold(veteran, busiest)
    language_model.switch_on_and_off(veteran, project)
    judges.remove_a_judge(veteran, project)
    curators.run_the_project(veteran, project)
    veteran.call("DELETE api-document-detail", PROJECT, second.pk)
    veteran.call("DELETE api-project-detail", PROJECT, query=f"?confirm={PROJECT}")
    name = User.objects.get(pk=veteran.user.pk).username
    veteran.submit("POST delete-account", name=name)
    transaction.set_rollback(True)
    return laps


def _read_everything(operator: Visitor, document: Document, ids: dict) -> None:
    """GET every route that these ids fit. Other routes are timed where their ids are created."""
    project = document.project
    gold = {"pk": project.documents.earliest("pk").pk}
    ids = ids | {"slug": PROJECT, "key": "site", "span": "all", "pk": document.pk, "number": 9}
    ids |= {"of_editor": gold, "of_explanations": gold}
    paths = every_address(ids) | {"invited": f"/invited/{project.invitation}/"}
    for name, path in paths.items():
        operator.time(f"GET {name}", path)
        for query, routes in VARIANTS.items():
            if name.split()[0] in routes:
                operator.time(f"GET {name}", path + query)
