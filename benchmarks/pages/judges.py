"""The desk's requests about machine judges."""

from benchmarks.pages.visitor import Visitor
from corpus.models import Project
from corpus.predictions import store_prediction


def remove_a_judge(curator: Visitor, project: Project) -> None:
    for document_id in project.documents.values_list("pk", flat=True)[:100]:
        store_prediction(document_id, {"0": {"DN": 1.0}}, "file", "simulated")
    curator.call("DELETE api-judge-detail", project.slug, "simulated")
