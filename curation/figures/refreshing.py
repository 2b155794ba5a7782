"""Brings a project's stored figures up to date, measuring only the documents that have changed."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any
from zlib import crc32

import msgspec
from django.db import transaction
from django.db.models import Count, Exists, Max, OuterRef, Q, Subquery

from anaphora.metrics import Agreement, Scores
from anaphora.planning.tallies import Tallies
from corpus.gold import answered_on_loan
from corpus.layout import cached_layout
from corpus.models import (
    Change,
    CrowdReliability,
    Document,
    Prediction,
    Project,
    Ruling,
    Submission,
    TakeBack,
)
from corpus.reliability import WRITE_BATCH, judgment_count, load_reliability, method_of
from curation.access import documents_of
from curation.figures.annotators import Pairs
from curation.figures.document import measure_document, unpacked_agreement
from curation.figures.engagement import engagement_of
from curation.figures.forecasting import curves_of
from curation.figures.play import NOT_PLAYERS, Play, follow_play, stored_plays
from curation.models import DocumentFigures, PlayerFigures, ProjectFigures
from games.cases.picking import STRONG_RATING

Json = dict[str, Any]
_COUNTERS = ("players", "days", "per_markable", "complete", "audit", "gold_sample")
# An audit decides its document several times over, so a large corpus has only a part audited.
MOST_AUDITED_JUDGMENTS = 1_000_000
FEWEST_AUDITED_DOCUMENTS = 50
# The planner's rehearsal costs more, and needs far less.
MOST_REHEARSED_JUDGMENTS, FEWEST_REHEARSED_DOCUMENTS = 100_000, 10


def refresh_figures(project: Project) -> Iterator[tuple[int, int]]:
    """Yields the documents done and their total. What is done is kept if the caller stops."""
    rows = DocumentFigures.objects.filter(project=project)
    strides = (
        _stride(project, MOST_AUDITED_JUDGMENTS, FEWEST_AUDITED_DOCUMENTS),
        _stride(project, MOST_REHEARSED_JUDGMENTS, FEWEST_REHEARSED_DOCUMENTS),
    )
    stamps, stored = _stamps(project, strides), dict(rows.values_list("document", "stamp"))
    rows.filter(document__in=stored.keys() - stamps.keys()).delete()
    stale = [pk for pk, stamp in stamps.items() if stored.get(pk) != stamp]
    strong = set(
        project.standings.filter(rating__gte=STRONG_RATING).values_list("player", flat=True)
    )
    for done, pk in enumerate(stale, 1):
        if document := Document.objects.defer(*Document.BULKY).filter(pk=pk).first():
            is_sampled = (crc32(document.digest.encode()) % stride == 0 for stride in strides)
            figures, contradictions = measure_document(project, document, strong, *is_sampled)
            with transaction.atomic():
                defaults = {"stamp": stamps[pk], "figures": figures}
                rows.update_or_create(project=project, document=document, defaults=defaults)
                project.contradictions.filter(document=document).delete()
                project.contradictions.bulk_create(contradictions, batch_size=WRITE_BATCH)
        # Nothing here is read twice, and a cache full of books would take gigabytes.
        cached_layout.cache_clear()
        yield done, len(stale)
    plays = stored_plays(project)
    for _ in follow_play(project, plays):
        yield len(stale), len(stale) + 1
    _add_up(project, plays)


def _stride(project: Project, most_judgments: int, fewest_documents: int) -> int:
    """One document in this many is sampled. A power of two, so that it seldom changes."""
    by_size = judgment_count(project) // most_judgments
    by_number = documents_of(project).count() // fewest_documents
    return 2 ** min(by_size.bit_length(), max(by_number.bit_length() - 1, 0))


def _stamps(project: Project, strides: tuple[int, int]) -> dict[int, str]:
    """For each document that has a share in the figures, a digest of what that share rests on."""
    latest = {"made": Max("created_at"), "undone": Max("undone_at")}
    shared = (
        (project.aggregator, project.vote_threshold, project.policy, project.target_confidence),
        (project.games, project.annotations_per_markable, project.players_per_passage),
        strides,
        list(CrowdReliability.objects.filter(project=project).values_list("fitted_at")),
        project.exclusions.aggregate(**latest),
    )
    own, lent = Q(project=project), answered_on_loan(project)
    documents = Document.objects.filter(own | lent, is_ready=True)
    # The router keeps no count for gold.
    on_gold = Submission.objects.filter(document__in=documents.exclude(role=Document.Role.WORK))
    answers = dict(on_gold.values_list("document").annotate(Count("pk")))
    rulings = Ruling.objects.filter(document__project=project).values_list("document")
    ruled = {pk: times for pk, *times in rulings.annotate(**latest)}
    # One answer taken back and another given leave the count of judgments as it was.
    take_backs = TakeBack.objects.filter(submission__project=project)
    taken_back = dict(take_backs.values_list("submission__document").annotate(Count("pk")))
    rows = documents.annotate(
        is_changing=Exists(Change.objects.filter(document=OuterRef("pk"))),
        predicted_at=Subquery(Prediction.heard(OuterRef("pk")).values("created_at")),
    )
    columns = ("revision", "judgment_count", "complete_count", "non_singleton_count", "is_changing")
    return {
        pk: hashlib.sha256(
            repr((state, answers.get(pk), ruled.get(pk), taken_back.get(pk), shared)).encode()
        ).hexdigest()
        for pk, *state in rows.values_list("pk", *columns, "predicted_at")
    }


def _add_up(project: Project, plays: dict[int, Play]) -> None:
    columns = ("pk", "genre", "split", "token_count", "markable_count")
    own = {pk: rest for pk, *rest in documents_of(project).values_list(*columns)}
    sums: dict[str, Counter[str]] = {name: Counter() for name in _COUNTERS}
    sizes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    agreement: dict[str, Agreement] = defaultdict(Agreement)
    compared: Counter[str] = Counter()
    pairs, tallies = Pairs(), Tallies()
    gold: dict[str, Scores] = defaultdict(Scores)
    rows = DocumentFigures.objects.filter(project=project).values_list("document", "figures")
    for pk, figures in rows.iterator(200):
        for name in _COUNTERS:
            sums[name].update(figures.get(name, {}))
        for name, scores in msgspec.convert(figures.get("gold", {}), dict[str, Scores]).items():
            gold[name] += scores
        if pk not in own:
            continue
        tallies.add_packed(figures.get("plan", {}))
        genre, split, tokens, markables = own[pk]
        sizes[genre, split].update(
            documents=1,
            tokens=tokens,
            markables=markables,
            non_singletons=figures["non_singletons"],
        )
        if "agreement" in figures:
            agreement[genre] += unpacked_agreement(figures["agreement"])
            compared[genre] += figures.get("compared", 0)
            pairs.add(figures.get("annotators", []))

    judgments = {int(player): count for player, count in sums.pop("players").items()}
    _store_players(project, judgments)
    figures = {
        **sums,
        "players": len(judgments),
        "engagement": engagement_of(project, plays, judgments),
        "plan": curves_of(project, tallies, sums["complete"], sum(judgments.values())),
        "funnel": _funnel(project),
        "sizes": [{"genre": g, "split": s, **counts} for (g, s), counts in sorted(sizes.items())],
        "agreement": _agreement_row(sum(agreement.values(), Agreement()), compared.total()),
        "agreement_by_genre": [
            {"genre": genre, **_agreement_row(one, compared[genre])}
            for genre, one in sorted(agreement.items())
        ],
        "annotator_pairs": pairs.rows(),
        "gold": {
            name: {"conll": s.conll, "precision": s.bcub.precision, "recall": s.bcub.recall}
            for name, s in gold.items()
        },
    }
    ProjectFigures.objects.update_or_create(project=project, defaults={"figures": figures})


def _agreement_row(agreement: Agreement, markables: int) -> Json:
    names = ("b3", "b3_without_singletons", "alpha")
    return {name: getattr(agreement, name).value for name in names} | {"markables": markables}


def _funnel(project: Project) -> dict[str, int]:
    """Each stage counts those who have reached it or gone beyond."""
    counted = project.player_figures.filter(player=OuterRef("player"), judgments__gt=0)
    contributed = Q(Exists(counted))
    graduated = contributed | Q(graduated_at__isnull=False) | Q(screened_at__isnull=False)
    return project.standings.exclude(player__kind__in=NOT_PLAYERS).aggregate(
        visited=Count("pk"),
        answered=Count("pk", filter=graduated | ~Q(training_results=[])),
        graduated=Count("pk", filter=graduated),
        contributed=Count("pk", filter=contributed),
    )


def _store_players(project: Project, judgments: dict[int, int]) -> None:
    skills = method_of(project).skills(load_reliability(project))
    everyone = {
        *judgments,
        *project.standings.values_list("player", flat=True),
        *project.exclusions.values_list("player", flat=True),
        *project.members.values_list("pk", flat=True),
    }
    rows = project.player_figures.values_list("player", "judgments", "skills")
    stored = {player: (count, by_kind) for player, count, by_kind in rows}
    changed = []
    for player in everyone | stored.keys():
        count = judgments.get(player, 0)
        by_kind = {str(kind): round(p, 3) for kind, p in skills.get(player, {}).items()}
        if stored.get(player) != (count, by_kind):
            changed.append(
                PlayerFigures(project=project, player_id=player, judgments=count, skills=by_kind)
            )
    for first in range(0, len(changed), WRITE_BATCH):
        PlayerFigures.objects.bulk_create(
            changed[first : first + WRITE_BATCH],
            update_conflicts=True,
            unique_fields=["project", "player"],
            update_fields=["judgments", "skills"],
        )
