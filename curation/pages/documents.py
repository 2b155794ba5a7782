"""Adding, listing and reviewing documents, and making gold of them."""

from django.db.models import Count, Q
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from corpus.layout import layout_of
from corpus.models import Markable, Project
from corpus.predictions import JUDGING, unjudged_documents
from curation.access import documents_of
from curation.api.documents import DocumentFilterSerializer, DocumentSerializer
from curation.api.fields import SPLITS, FilingSerializer
from curation.api.uploads import TextsSerializer
from curation.background import IMPORT, TITLES, jobs_under_way
from curation.gold.explanations import former_explanations
from curation.gold.making import MOST_MARKABLES, fits_editor
from curation.pages.base import Context, filters_of, page_of, project_page
from curation.pages.upload_cards import card_of, drawn, first_sample
from curation.projects.readiness import borrows_gold
from curation.review.log import reading
from curation.review.queues import in_context
from curation.texts.documents import STAGES, find_documents, genres_of, with_openings
from curation.texts.outcomes import report_of
from curation.texts.uploads import uploads_of

LATEST_UPLOADS = 5
FILES_A_PAGE = 25
CANDIDATES = 6
# Fewer markables than this would not last a newcomer one lesson.
FEWEST_FOR_GOLD = 10


@project_page("documents")
def documents(request: HttpRequest, project: Project) -> Context:
    filters = filters_of(request, DocumentFilterSerializer)
    page = page_of(request, find_documents(project, **filters))
    return {
        "page": page,
        "rows": with_openings(project, page),
        "is_filtered": any(filters.values()),
        "genres": genres_of(project),
        "splits": SPLITS,
        "form": FilingSerializer(),
        "jobs": jobs_under_way(project).filter(kind=IMPORT)[:1],
        "title": TITLES[IMPORT],
    }


@project_page("add", tab="documents")
def add_texts(request: HttpRequest, project: Project) -> Context:
    latest = project.uploads.order_by("-pk").values_list("pk", flat=True)[:LATEST_UPLOADS]
    shown = uploads_of(project).filter(Q(pk__in=list(latest)) | Q(is_held=True))
    cards = [card_of(upload) | {"sample": first_sample(upload)} for upload in shown]
    form, is_system = TextsSerializer(), "system" in request.GET
    # With no name, a system's files would be added as new texts.
    form.fields["judge"].required = is_system
    return {"form": form, "cards": cards, "is_system": is_system}


@project_page("upload", tab="documents")
def upload(request: HttpRequest, project: Project, pk: int) -> Context:
    shown = get_object_or_404(uploads_of(project), pk=pk)
    outcomes = shown.outcomes.order_by("documents", "duplicates", "-error", "position")
    page = page_of(request, outcomes, FILES_A_PAGE)
    rows = [(file, report_of(file), [drawn(sample) for sample in file.samples]) for file in page]
    return {"card": card_of(shown), "page": page, "rows": rows}


@project_page("document")
def document(request: HttpRequest, project: Project, pk: int) -> Context:
    shown = get_object_or_404(documents_of(project), pk=pk)
    return {"document": shown, "form": DocumentSerializer(shown), "fits_editor": fits_editor(shown)}


@project_page("gold")
def gold(request: HttpRequest, project: Project) -> Context:
    page = page_of(request, find_documents(project, stage="gold"), 25)
    explained = Markable.objects.filter(document__in=list(page), is_retired=False)
    counts = dict(explained.exclude(explanation="").values_list("document").annotate(Count("pk")))
    unfinished = documents_of(project).filter(STAGES["waiting"] | STAGES["playing"])
    short = unfinished.filter(markable_count__range=(1, MOST_MARKABLES))
    short = short.alias(is_tiny=Q(markable_count__lt=FEWEST_FOR_GOLD))
    finished = find_documents(project, stage="finished").filter(markable_count__gt=0)
    return {
        "page": page,
        "rows": [
            (document, counts.get(document.pk, 0), fits_editor(document))
            for document in with_openings(project, page)
        ],
        "candidates": with_openings(
            project, short.order_by("is_tiny", "markable_count")[:CANDIDATES]
        ),
        "finished": with_openings(project, finished[:CANDIDATES]),
        "borrows_gold": borrows_gold(project),
        "contradictions": project.contradictions.count(),
    }


@project_page("editor")
def editor(request: HttpRequest, project: Project, pk: int) -> Context:
    shown = get_object_or_404(documents_of(project), pk=pk)
    is_unread = not shown.is_gold and unjudged_documents(project).filter(pk=pk).exists()
    is_coming = is_unread and jobs_under_way(project).filter(kind=JUDGING).exists()
    return {"document": shown, "awaits_guess": is_coming}


@project_page("explanations", tab="gold")
def explanations(request: HttpRequest, project: Project, pk: int) -> Context:
    shown = get_object_or_404(find_documents(project, stage="gold"), pk=pk)
    layout = layout_of(shown)
    markables, former = layout.document.markables, former_explanations(shown)
    page = page_of(request, [i for i, markable in enumerate(markables) if markable.label])
    rows = (
        {
            "document": pk,
            "number": layout.numbers[index],
            "what": reading(label.kind, map(layout.words_at, label.antecedents)),
            "former": former.get(layout.numbers[index]),
            "explanation": markables[index].explanation,
        }
        for index in page
        if (label := markables[index].label)
    )
    return {"document": shown, "page": page, "rows": in_context(rows)}
