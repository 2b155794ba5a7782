"""Estimates the accuracy of the corpus and the resolver from the audit's random sample."""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import replace

from anaphora.aggregation import Method, Reliability
from anaphora.aggregation.routing import Rule
from anaphora.evidence import Evidence
from anaphora.labels import Entities, Label

# The resolver is confident when it gives its label at least this probability.
CONFIDENT = 0.9


def audit(
    evidence: Evidence,
    sample: Collection[int],
    method: Method,
    reliability: Reliability,
    rule: Rule,
) -> Counter[str]:
    """The reference is what all of a markable's judgments say without the resolver."""
    people = [
        verdict.label for verdict in method.decide(replace(evidence, machine=None), reliability)
    ]
    agree = Entities(people).agree
    references = {index: label for index in sample if (label := people[index])}
    counts = Counter(audited=len(references))
    for index, label in _ordinary_labels(evidence, references, method, reliability, rule):
        counts["right"] += label is not None and agree(label, references[index])
    for index, reference in references.items():
        guesses = evidence.machine[index] if evidence.machine else {}
        for guess in (label for label, chance in guesses.items() if chance >= CONFIDENT):
            counts["confident"] += 1
            counts["confident_and_wrong"] += not agree(guess, reference)
    return counts


def _ordinary_labels(
    evidence: Evidence,
    sample: Collection[int],
    method: Method,
    reliability: Reliability,
    rule: Rule,
) -> Iterator[tuple[int, Label | None]]:
    """The label at which the policy would have stopped, had each markable not been audited."""
    rule = replace(rule, audit_share=0)
    known = {index: label for index, label in evidence.known.items() if index not in sample}
    by_markable = evidence.by_markable()
    heard = dict.fromkeys(sample, 0)
    waiting, decide = set(sample), method.follow(evidence.document)
    while waiting:
        judgments = [j for index, own in enumerate(by_markable) for j in own[: heard.get(index)]]
        so_far = replace(evidence, judgments=judgments, known=known)
        verdicts = decide(so_far, reliability)
        adviser = rule.adviser(so_far, Entities([v.label for v in verdicts]), reliability)
        for index in sorted(waiting):
            step = adviser.step(index, verdicts[index], by_markable[index][: heard[index]])
            if step.asks and heard[index] < len(by_markable[index]):
                heard[index] += 1
            else:
                waiting.remove(index)
                yield index, verdicts[index].label
