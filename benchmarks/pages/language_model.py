"""The desk's requests about the language model. Its job is never run, so nothing is sent."""

from decimal import Decimal

from django.test import override_settings

from anaphora.language_model.endpoint import Endpoint
from benchmarks.pages.visitor import Visitor
from corpus.models import Project

UNUSED = Endpoint("http://127.0.0.1/v1", "unused", reading_price=Decimal(1))


@override_settings(LANGUAGE_MODEL=UNUSED, LANGUAGE_MODEL_BUDGET=Decimal(10))
def switch_on_and_off(curator: Visitor, project: Project) -> None:
    curator.call("GET desk-language-model, with its estimates", project.slug)
    terms = curator.call("GET api-model-estimate", project.slug)["terms"]
    curator.call("PUT api-model-state", project.slug, terms=terms, agrees=True, cap="1")
    curator.call("DELETE api-model-state", project.slug)
