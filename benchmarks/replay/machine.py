"""The resolver's prior for replay records."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from anaphora.evidence import Distribution, Evidence
from anaphora.labels import NEW, Label, old
from benchmarks.replay.run import is_passage


def add_machine(
    records: Sequence[Evidence], gold: Sequence[Evidence], weights: Path | None = None
) -> None:
    """The bundled resolver, trained further on the gold. It judges no document that taught it."""
    # Deferred so that a replay without the resolver does not load torch.
    from anaphora.resolver.adapting import labelled, tune_on_gold
    from anaphora.resolver.model import Resolver

    bundled = Resolver.load(weights) if weights else Resolver.bundled()
    with tempfile.TemporaryFile() as scratch:
        material = [labelled(bundled, scratch, each.document, _known(each)) for each in gold]
        resolver, judged = tune_on_gold(bundled, material)
    for index, evidence in enumerate([*gold, *records]):
        evidence.machine = judged.get(index) or resolver.judge(evidence.document)
    for evidence in filter(is_passage, [*records, *gold]):
        evidence.machine = [_as_clusters(*pair) for pair in enumerate(evidence.machine or ())]


def _known(evidence: Evidence) -> list[Label | None]:
    return list(map(evidence.known.get, range(len(evidence.document.markables))))


def _as_clusters(markable: int, distribution: Distribution) -> Distribution:
    """In ezCoref's scheme, where a markable either joins an earlier one or does not."""
    folded: dict[Label, float] = defaultdict(float)
    for label, chance in distribution.items():
        joins = len(label.antecedents) == 1 and label.antecedents[0] < markable
        folded[old(*label.antecedents) if joins else NEW] += chance
    return dict(folded)
