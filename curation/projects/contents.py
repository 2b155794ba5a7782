"""What deleting a project would destroy."""

from corpus.models import Project, Ruling
from curation.access import documents_of
from curation.projects.setup import totals_of


def contents_of(project: Project) -> dict[str, int | None]:
    totals, documents = totals_of(project), documents_of(project)
    return {
        **{name: totals[name] for name in ("documents", "gold_documents", "judgments")},
        # The count alone would miss one document that has replaced another.
        "latest_document": documents.order_by("pk").values_list("pk", flat=True).last(),
        "rulings": Ruling.objects.filter(document__project=project).count(),
        "releases": project.releases.exclude(number=None).count(),
        "studies": project.studies.count(),
    }
