"""How often each judge is right, and the players too, on labels that they had no part in."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping

from anaphora.judges.marks import CROWD, PLAYER, Mark, Reference
from anaphora.judges.trials import Trial, agree_in_sense, is_out_of_sight
from anaphora.labels import Entities, Label

FEWEST_AUDITORS = 3
FEWEST_TO_SETTLE = 2
SURE = 0.9


def marks_on_gold(trial: Trial) -> Iterator[Mark]:
    for markable, right in trial.known.items():
        if label := trial.verdicts[markable].label:
            yield Mark(CROWD, Reference.GOLD, trial.agree(label, right))
        for judgment in trial.judgments[markable]:
            if judgment.act.proposes and not is_out_of_sight(judgment, right):
                yield Mark(PLAYER, Reference.GOLD, trial.agree(judgment.label, right))
    yield from _judges_marks(trial, Reference.GOLD, trial.known)


def marks_on_work(trial: Trial, audited: Container[int | None]) -> Iterator[Mark]:
    """A player is compared with what the other players say."""
    audit, settled = {}, {}
    for markable, verdict in enumerate(trial.verdicts):
        if verdict.label is None:
            continue
        judgments = trial.judgments[markable]
        people = len({judgment.player for judgment in judgments})
        if people >= FEWEST_TO_SETTLE and verdict.confidence >= SURE:
            settled[markable] = verdict.label
        if people >= FEWEST_AUDITORS and markable in audited:
            audit[markable] = verdict.label
            for judgment in judgments:
                theirs = verdict.without.get(judgment.player)
                if theirs and judgment.act.proposes and not is_out_of_sight(judgment, theirs):
                    yield Mark(PLAYER, Reference.AUDIT, trial.agree(judgment.label, theirs))
    yield from _judges_marks(trial, Reference.AUDIT, audit)
    yield from _judges_marks(trial, Reference.SETTLED, settled)


def _judges_marks(
    trial: Trial, reference: Reference, labels: Mapping[int, Label]
) -> Iterator[Mark]:
    for name, judge in trial.judges.items() if labels else ():
        # Where nobody has spoken its own links stand, or a gap in a chain would count against it.
        entities = Entities([x or own for x, own in zip(trial.labels, judge.answers, strict=True)])
        for markable, right in labels.items():
            if answer := judge.answers[markable]:
                yield Mark(name, reference, agree_in_sense(answer, right, entities))
