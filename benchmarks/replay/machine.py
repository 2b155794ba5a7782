"""The resolver's prior for replay records."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence

from anaphora.evidence import Distribution, Evidence
from anaphora.labels import NEW, Label, old
from benchmarks.replay.run import is_passage


def add_machine(records: Sequence[Evidence], gold: Sequence[Evidence]) -> None:
    # Deferred so that a replay without the resolver does not load torch.
    from anaphora.resolver.model import Resolver

    resolver = Resolver.bundled()
    for evidence in [*records, *gold]:
        evidence.machine = resolver.judge(evidence.document)
        if is_passage(evidence):
            evidence.machine = [as_clusters(*pair) for pair in enumerate(evidence.machine)]


def as_clusters(markable: int, distribution: Distribution) -> Distribution:
    """In ezCoref's scheme, where a markable either joins an earlier one or does not."""
    folded: dict[Label, float] = defaultdict(float)
    for label, chance in distribution.items():
        joins = len(label.antecedents) == 1 and label.antecedents[0] < markable
        folded[old(*label.antecedents) if joins else NEW] += chance
    return dict(folded)
