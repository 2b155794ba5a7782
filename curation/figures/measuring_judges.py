"""Counts how often each machine judge and the players are right. A worker does it."""

from collections import defaultdict
from collections.abc import Iterator

from django.db.models import Q

from anaphora.judges.accuracy import marks_on_gold, marks_on_work
from anaphora.judges.marks import Mark
from corpus.gold import answered_on_loan
from corpus.judges.opinions import CAN_TEST, trials_on
from corpus.models import Document, Project
from corpus.reliability import load_reliability, method_of


def measure_judges(project: Project) -> dict[str, dict[str, list[int]]]:
    """By judge and by reference: how many labels are right, and of how many."""
    tallies: dict[str, dict[str, list[int]]] = defaultdict(dict)
    for who, reference, is_right in _marks(project):
        tally = tallies[who].setdefault(reference.value, [0, 0])
        tally[0] += is_right
        tally[1] += 1
    return dict(tallies)


def _marks(project: Project) -> Iterator[Mark]:
    documents = Document.objects.filter((Q(project=project) & CAN_TEST) | answered_on_loan(project))
    trials = trials_on(documents, project, method_of(project), load_reliability(project))
    for document, layout, trial in trials:
        if not document.is_gold:
            sample = document.consensuses.filter(is_audited=True).values_list("markable", flat=True)
            yield from marks_on_work(trial, {layout.judged_as.get(pk) for pk in sample})
        elif not document.flatters_machines:
            yield from marks_on_gold(trial)
