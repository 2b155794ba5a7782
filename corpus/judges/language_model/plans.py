"""Which documents and markables the model is asked about, and with which prompts."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from zlib import crc32

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.models import Q, QuerySet

from anaphora.evidence import Distribution
from anaphora.language_model.endpoint import Endpoint
from anaphora.language_model.excerpts import Excerpt, excerpts
from anaphora.language_model.prompts import Message, Prompt, briefing, prompt_for
from corpus.evidence import read_distributions
from corpus.gold import gold_documents
from corpus.judges import resolver
from corpus.layout import Layout, layout_of
from corpus.models import Document, ModelUse, Prediction, Project

NAME = "language-model"
MOST_EXAMPLES = 2
# The resolver doubts a markable if its likeliest label has less than this probability.
SURE = 0.9
# One in this many of the others is asked too, so that the model is not measured on hard ones alone.
SAMPLE = 10
# Gold only measures the model, so it is asked about this much and no more.
MEASURING_TOKENS = 4000


def connected_endpoint() -> Endpoint:
    """For callers that have already seen that the site has a model."""
    if (endpoint := settings.LANGUAGE_MODEL) is None:
        raise ImproperlyConfigured("GWAP_LLM_URL is not set.")
    return endpoint


def terms_of(endpoint: Endpoint) -> str:
    return sha256(f"{endpoint.url} {endpoint.model}".encode()).hexdigest()[:16]


def agreed_uses() -> QuerySet[ModelUse]:
    """A curator's agreement lapses when the operator changes the address or the model."""
    if (endpoint := settings.LANGUAGE_MODEL) is None:
        return ModelUse.objects.none()
    return ModelUse.objects.filter(is_on=True, terms=terms_of(endpoint))


def choose_examples(project: Project) -> list[Document]:
    """Training gold comes first, and half of the gold is left to measure the model."""
    if own := list(_own_gold(project).order_by("-role", "pk")[: 2 * MOST_EXAMPLES]):
        return own[: max(1, len(own) // 2)]
    return list(gold_documents(project, Document.Role.TRAINING)[:MOST_EXAMPLES])


@dataclass(frozen=True)
class Plan:
    project: Project
    endpoint: Endpoint
    doubts_only: bool
    examples: list[Document]

    @classmethod
    def of(cls, use: ModelUse) -> "Plan":
        examples = use.examples.filter(is_ready=True).defer(*Document.BULKY).order_by("pk")
        return cls(use.project, connected_endpoint(), use.doubts_only, list(examples))

    def scope(self) -> Q:
        """Real work and the measuring gold, but never an example."""
        work = Q(role=Document.Role.WORK) & ~Q(pk__in=self._example_ids)
        if self.doubts_only:
            work &= ~Q(pk__in=self.awaiting_resolver().values("pk"))
        return work | Q(pk__in=list(self.measuring_gold))

    def awaiting_resolver(self) -> QuerySet[Document]:
        """Real work whose doubts are not known yet."""
        if (judgeable := resolver.scope(self.project)) is None:
            return Document.objects.none()
        work = self.project.documents.filter(judgeable, role=Document.Role.WORK, is_ready=True)
        return work.exclude(prediction__judge=Prediction.RESOLVER)

    @cached_property
    def measuring_gold(self) -> dict[int, int]:
        """For each of these documents, how many of its first tokens are asked about."""
        gold = _own_gold(self.project).exclude(pk__in=self._example_ids).order_by("pk")
        chosen, left = {}, MEASURING_TOKENS
        for document_id, tokens in gold.values_list("pk", "token_count"):
            if left > 0:
                chosen[document_id] = min(tokens, left)
            left -= tokens
        return chosen

    def unanswered(self, layout: Layout) -> list[int]:
        """The markables that it should be asked about, and has no judgment of."""
        if tokens := self.measuring_gold.get(layout.document_id):
            wanted = list(layout.starting_in(0, layout.document.tokens[tokens - 1].end))
        elif self.doubts_only:
            guesses = _said(layout, judge=Prediction.RESOLVER)
            wanted = [
                index
                for index, number in enumerate(layout.numbers)
                if max(guesses[index].values(), default=0) < SURE
                or crc32(f"{layout.document_id}:{number}".encode()) % SAMPLE == 0
            ]
        else:
            wanted = list(range(len(layout.numbers)))
        answered = _said(layout, judge=NAME, model=self.endpoint.model)
        return [index for index in wanted if not answered[index]]

    def prompts(self, layout: Layout, asked: list[int]) -> Iterator[tuple[Excerpt, Prompt]]:
        for excerpt in excerpts(layout.document, asked):
            yield excerpt, prompt_for(self._briefing, excerpt, layout.document.language)

    @cached_property
    def _briefing(self) -> list[Message]:
        gold = [layout_of(example).document for example in self.examples]
        return briefing(self.project.guidelines, gold, self.project.links_appositions)

    @property
    def _example_ids(self) -> list[int]:
        return [example.pk for example in self.examples]


def _own_gold(project: Project) -> QuerySet[Document]:
    gold = project.documents.filter(is_ready=True).exclude(role=Document.Role.WORK)
    return gold.defer(*Document.BULKY)


def _said(layout: Layout, **whose: str) -> list[Distribution]:
    found = Prediction.objects.filter(document=layout.document_id, **whose)
    return read_distributions(layout, found.values_list("distributions", flat=True).first() or {})
