"""What the project's aggregator has learnt about its players."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import Sum

from anaphora.aggregation import METHODS, Method, Reliability, ThresholdVote
from anaphora.aggregation.base import GROWTH_BEFORE_REFIT
from anaphora.aggregation.voices import heard
from anaphora.evidence import Evidence, Player
from corpus.changes import Changed, record_change
from corpus.evidence import load_evidence, project_evidence
from corpus.models import (
    FLATTERS_MACHINES,
    CrowdReliability,
    Document,
    PlayerReliability,
    Prediction,
    Project,
)

WRITE_BATCH = 500
# Unplayed documents are decided again if, in so many, confidence moves by this much on average.
DOCUMENTS_TRIED, NOTICEABLE_SHIFT = 3, 0.01


def method_of(project: Project) -> Method:
    if project.aggregator == Project.Aggregator.VOTE:
        return ThresholdVote(project.vote_threshold)
    return METHODS[project.aggregator]


def load_reliability(project: Project, players: Iterable[Player] | None = None) -> Reliability:
    """For the given players, or for all."""
    fitted = {"project": project, "aggregator": project.aggregator}
    crowd = CrowdReliability.objects.filter(**fitted).values_list("parameters", flat=True).first()
    if crowd is None:
        return Reliability()
    return Reliability(crowd["crowd"], crowd["programs"] | player_reliabilities(project, players))


def player_reliabilities(
    project: Project, players: Iterable[Player] | None
) -> dict[Player, list[float]]:
    rows = PlayerReliability.objects.filter(project=project, aggregator=project.aggregator)
    if players is not None:
        rows = rows.filter(player__in=[int(player) for player in players])
    return dict(rows.values_list("player_id", "parameters"))


def judgment_count(project: Project) -> int:
    return project.documents.aggregate(total=Sum("judgment_count", default=0))["total"]


def needs_refit(project: Project) -> bool:
    """True when the judgments have grown or shrunk by a tenth, or the last ones have come in.

    Also when there is gold that the machine has not been tested on.
    """
    count = judgment_count(project)
    fitted = CrowdReliability.objects.filter(project=project, aggregator=project.aggregator)
    tested = fitted.filter(parameters__crowd__has_key="machine")
    before, fitted_at = tested.values_list("judgment_count", "fitted_at").first() or (0, None)
    on_gold = Prediction.objects.filter(document__project=project).exclude(
        document__role=Document.Role.WORK
    )
    if (on_gold.filter(created_at__gt=fitted_at) if fitted_at else on_gold).exists():
        return True
    if count == before:
        return False
    if max(count, before) >= GROWTH_BEFORE_REFIT * min(count, before):
        return True
    return not project.documents.filter(role=Document.Role.WORK, completed_at=None).exists()


def _material(project: Project) -> Iterator[Evidence]:
    flattering = set(project.documents.filter(FLATTERS_MACHINES).values_list("pk", flat=True))
    for loaded in project_evidence(project):
        if loaded.layout.document_id in flattering:
            yield replace(loaded.evidence, machine=None)
        elif any(loaded.layout.gold.labels):
            # Every player's judgments are used, trusted or not: extra accounts cannot sway gold.
            yield loaded.evidence
        else:
            yield heard(loaded.evidence)


def _moves_unplayed_labels(project: Project, reliability: Reliability) -> bool:
    """Whether the stored confidence in the machine's labels is out of date where nobody has played.

    The planner and the budget go by it. A few documents are tried, since there may be thousands.
    """
    judged = Prediction.objects.filter(document__project=project).values("document")
    unplayed = project.documents.filter(
        role=Document.Role.WORK, is_ready=True, judgment_count=0, pk__in=judged
    )
    shifts = []
    for document in unplayed.defer(*Document.BULKY).order_by("digest")[:DOCUMENTS_TRIED]:
        with suppress(Document.DoesNotExist):
            loaded = load_evidence(document)
            verdicts = method_of(project).decide(loaded.evidence, reliability)
            for markable, stored in document.consensuses.values_list("markable", "confidence"):
                if (index := loaded.layout.judged_as.get(markable)) is not None:
                    shifts.append(abs(verdicts[index].confidence - stored))
    return sum(shifts) > NOTICEABLE_SHIFT * len(shifts)


def refit(project: Project) -> Reliability:
    """Learn every player's reliability afresh, and have each judged document decided again."""
    # Imported late because it loads SciPy's optimisers, which only a refit needs.
    from corpus.judges.pooling import weigh_judges

    count = judgment_count(project)
    weigh_judges(project, method_of(project), load_reliability(project))
    reliability = method_of(project).fit(_material(project))
    people = [
        PlayerReliability(
            project=project, player_id=player, aggregator=project.aggregator, parameters=parameters
        )
        for player, parameters in reliability.players.items()
        if isinstance(player, int)
    ]
    programs = {name: p for name, p in reliability.players.items() if isinstance(name, str)}
    for first in range(0, len(people), WRITE_BATCH):
        PlayerReliability.objects.bulk_create(
            people[first : first + WRITE_BATCH],
            update_conflicts=True,
            unique_fields=["project", "player"],
            update_fields=["aggregator", "parameters"],
        )
    stored = project.player_reliabilities.values_list("pk", "player_id")
    gone = [pk for pk, player in stored if player not in reliability.players]
    affected = project.documents.filter(judgment_count__gt=0)
    # Under `doubts`, the least change in the machine's record may hand its labels to people.
    if project.policy == Project.Policy.DOUBTS or _moves_unplayed_labels(project, reliability):
        affected = project.documents.filter(role=Document.Role.WORK, is_ready=True)
    with transaction.atomic():
        PlayerReliability.objects.filter(pk__in=gone).delete()
        CrowdReliability.objects.update_or_create(
            project=project,
            defaults={
                "aggregator": project.aggregator,
                "parameters": {"crowd": reliability.crowd, "programs": programs},
                "judgment_count": count,
            },
        )
        record_change(Changed.RELIABILITY, affected.values_list("pk", flat=True))
    return reliability
