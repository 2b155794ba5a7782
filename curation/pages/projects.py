"""A project's overview, settings, resolver and releases."""

from typing import cast

from django.http import HttpRequest

from accounts.models import User
from anaphora.resolver import FEWEST_GOLD_LABELS
from anaphora.resolver.rounds import BUNDLED_ROUND
from corpus.judges.resolver import gold_labels
from corpus.models import Project
from corpus.predictions import unjudged_documents
from corpus.resolution.measuring import score_on_gold
from corpus.resolution.runs import reports, resolver_trouble
from curation.api.exports import ExportChoiceSerializer
from curation.api.projects import CuratorSerializer, PackFileSerializer
from curation.api.releases import NewReleaseSerializer
from curation.api.settings import ProjectSerializer
from curation.background import RELEASE, TITLES, jobs_under_way
from curation.figures.dashboard import dashboard_of
from curation.figures.judges import judges_of
from curation.pages.base import Context, page_of, project_page
from curation.people.curators import owner_of
from curation.people.players import open_holds
from curation.projects.readiness import borrows_gold, lacks_of
from curation.projects.removal import may_remove
from curation.projects.setup import totals_of
from curation.projects.weights import weights_in_use
from curation.releases.downloads import exports_of
from curation.releases.ordering import releases_of
from curation.review.queues import QUEUES, queue_sizes
from curation.texts.documents import genres_of
from games.packs.library import has_bundled_pack

LATEST_EXPORTS = 3


@project_page("overview")
def overview(request: HttpRequest, project: Project) -> Context:
    sizes, lacks = queue_sizes(project), lacks_of(project)
    return {
        "dashboard": dashboard_of(project),
        "form": _settings_form(request, project),
        "lacks": lacks,
        "is_blocked": any(lack.blocks_play for lack in lacks),
        "borrows_gold": borrows_gold(project),
        "trouble": resolver_trouble(project),
        "jobs": [(job, TITLES[job.kind]) for job in jobs_under_way(project)[:10]],
        "queues": [(name, queue.title, sizes[name]) for name, queue in QUEUES.items()],
        "holds": open_holds(project).count(),
    }


@project_page("settings")
def settings(request: HttpRequest, project: Project) -> Context:
    return {
        "form": _settings_form(request, project),
        "curators": project.curators.order_by("pk"),
        "owner": owner_of(project),
        "curator_form": CuratorSerializer(),
        "pack_form": PackFileSerializer(),
        "has_bundled_pack": has_bundled_pack(project),
        "may_remove": may_remove(cast(User, request.user), project),
        "totals": totals_of(project),
        "releases": project.releases.exclude(number=None).count(),
        "studies": project.studies.count(),
    }


@project_page("resolver")
def resolver(request: HttpRequest, project: Project) -> Context:
    return {
        "form": _settings_form(request, project),
        "genres": genres_of(project),
        "panel": judges_of(project),
        "reports": reports(project),
        "trouble": resolver_trouble(project),
        "measured": score_on_gold(project),
        "tuning_labels": gold_labels(project),
        "fewest_labels": FEWEST_GOLD_LABELS,
        "unjudged": unjudged_documents(project).count(),
        "has_weights": weights_in_use(project) is not None,
        "bundled_round": BUNDLED_ROUND,
        "dashboard": dashboard_of(project),
    }


@project_page("releases")
def releases(request: HttpRequest, project: Project) -> Context:
    last = releases_of(project).first()
    return {
        "page": page_of(request, releases_of(project), 10),
        "title": TITLES[RELEASE],
        "form": NewReleaseSerializer(
            last or {"formats": ["corefud", "conll2012", "jsonlines"], "notes": ""}
        ),
        "export_form": ExportChoiceSerializer(),
        "exports": exports_of(project)[:LATEST_EXPORTS],
    }


def _settings_form(request: HttpRequest, project: Project) -> ProjectSerializer:
    return ProjectSerializer(project, context={"request": request})
