"""What the project's aggregator has learnt about its players."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Sum

from anaphora.aggregation import METHODS, Method, Reliability, ThresholdVote
from anaphora.aggregation.voices import heard
from anaphora.evidence import Player
from corpus.changes import Changed, record_change
from corpus.evidence import project_evidence
from corpus.models import CrowdReliability, Document, PlayerReliability, Project

# A refit reads the whole project, so it waits until there is this much more to learn from.
GROWTH_BEFORE_REFIT = 1.1
WRITE_BATCH = 500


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
    """True when the judgments have grown or shrunk by a tenth, or the last ones have come in."""
    count = judgment_count(project)
    fitted = CrowdReliability.objects.filter(project=project, aggregator=project.aggregator)
    before = fitted.values_list("judgment_count", flat=True).first() or 0
    if count == before:
        return False
    if max(count, before) >= GROWTH_BEFORE_REFIT * min(count, before):
        return True
    return not project.documents.filter(role=Document.Role.WORK, completed_at=None).exists()


def refit(project: Project) -> Reliability:
    """Learn every player's reliability afresh, and have each judged document decided again."""
    # Imported late because it loads SciPy's optimisers, which only a refit needs.
    from corpus.judges.pooling import weigh_judges

    count = judgment_count(project)
    weigh_judges(project, method_of(project), load_reliability(project))
    # On gold, every player's judgments are used, trusted or not: extra accounts cannot sway it.
    material = (
        d.evidence if any(d.layout.gold.labels) else heard(d.evidence)
        for d in project_evidence(project)
    )
    reliability = method_of(project).fit(material)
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
        judged = project.documents.filter(judgment_count__gt=0)
        record_change(Changed.RELIABILITY, judged.values_list("pk", flat=True))
    return reliability
