"""One document's share of the figures, as JSON that adds up over a project."""

from collections import Counter
from collections.abc import Container
from functools import partial
from typing import Any

import msgspec
from django.db.models import TextField
from django.db.models.functions import Cast, Left

from anaphora.evidence import Act, Evidence
from anaphora.labels import close_chains
from anaphora.metrics import Agreement, measure_agreement
from anaphora.metrics.alpha import Alpha
from anaphora.metrics.tally import Mean
from corpus.evidence import LoadedEvidence, load_evidence
from corpus.models import Consensus, Document, Project
from corpus.reliability import load_reliability, method_of
from curation.figures.against_gold import contradictions, scores_against_gold
from curation.figures.annotators import measure_pairs
from curation.figures.audit import audit
from curation.figures.dashboard import MOST_JUDGMENTS
from curation.figures.forecasting import history_of, present_of
from curation.models import Contradiction
from curation.review.labelling import load_labelling
from games.routing.policies.adaptive import rule_of

Json = dict[str, Any]


def measure_document(
    project: Project,
    document: Document,
    strong: Container[int],
    is_audited: bool,
    is_rehearsed: bool,
) -> tuple[Json, list[Contradiction]]:
    """`document` may be gold that the project has borrowed.

    The planner learns how answers move labels from the gold, and from the work that is rehearsed.
    """
    loaded = load_evidence(document, project)
    evidence = loaded.evidence
    labelling = load_labelling(document)
    players = Counter(judgment.player for judgment in evidence.judgments)
    method, reliability = method_of(project), load_reliability(project, players)
    chains = close_chains(labelling.labels)
    figures: Json = {"non_singletons": sum(size for size in Counter(chains).values() if size > 1)}
    history = partial(history_of, project, loaded.layout, evidence, method, reliability)
    if document.is_gold:
        if players:
            figures["gold"] = msgspec.to_builtins(
                scores_against_gold(evidence, method, reliability)
            )
            scored = [j.markable for j in evidence.judgments if j.markable in evidence.known]
            figures["gold_sample"] = {"markables": len(set(scored)), "judgments": len(scored)}
        if document.project_id != project.pk:
            return figures, []
        if (players or evidence.machine) and not document.flatters_machines:
            figures["plan"] = history(is_gold=True).packed()
        return figures, list(contradictions(project, labelling.layout, strong, labelling.ruled))

    counts = Counter(judgment.markable for judgment in evidence.judgments)
    complete = {
        index: row
        for index, row in labelling.consensus.items()
        if row.status == Consensus.Status.COMPLETE
    }
    tallies = present_of(document, labelling, counts)
    if players and is_rehearsed:
        tallies += history(is_gold=False)
    figures |= {
        "plan": tallies.packed(),
        "players": players,
        "days": _judgments_by_day(document, loaded),
        "compared": _compared_markables(evidence),
        "per_markable": Counter(min(counts[i], MOST_JUDGMENTS) for i in range(len(chains))),
        "agreement": _packed(measure_agreement(evidence, chains)),
        "annotators": measure_pairs(project.pk, labelling.layout) if len(players) > 1 else [],
        "complete": {
            "markables": len(complete),
            "judgments": sum(counts[index] for index in complete),
            "confidence": sum(row.confidence for row in complete.values()),
        },
    }
    if not is_audited:
        return figures, []
    audited = document.consensuses.filter(is_audited=True).values_list("markable", flat=True)
    rule, indices = rule_of(project), labelling.layout.judged_as
    sample = [indices[pk] for pk in audited if pk in indices]
    if sample := [index for index in sample if counts[index] >= rule.audit_judgments]:
        figures["audit"] = audit(evidence, sample, method, reliability, rule)
    return figures, []


def _judgments_by_day(document: Document, loaded: LoadedEvidence) -> Counter[str]:
    # Both databases write the time in UTC, and cutting it is far quicker than parsing it.
    day = Left(Cast("created_at", TextField()), len("2027-01-01"))
    days = dict(document.submissions.annotate(day=day).values_list("pk", "day"))
    return Counter(days[pk] for pk in loaded.submission_ids if pk in days)


def _compared_markables(evidence: Evidence) -> int:
    """Those that agreement rests on: two or more players gave each a label of their own."""
    own = {(j.markable, j.player) for j in evidence.judgments if j.act in (Act.ANNOTATE, Act.GROUP)}
    return sum(players > 1 for players in Counter(markable for markable, _ in own).values())


def _packed(agreement: Agreement) -> Json:
    alpha = agreement.alpha
    categories = {str(label): count for label, count in alpha.categories.items()}
    return {
        "b3": vars(agreement.b3),
        "b3_without_singletons": vars(agreement.b3_without_singletons),
        "alpha": vars(alpha) | {"categories": categories},
    }


def unpacked_agreement(packed: Json) -> Agreement:
    alpha = packed["alpha"] | {"categories": Counter(packed["alpha"]["categories"])}
    return Agreement(Mean(**packed["b3"]), Mean(**packed["b3_without_singletons"]), Alpha(**alpha))
