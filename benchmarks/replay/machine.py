"""The resolver's prior for replay records."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Sequence

from anaphora.evidence import Distribution, Evidence
from anaphora.labels import NEW, Label, old
from anaphora.resolver import FEWEST_GOLD_LABELS
from benchmarks.replay.run import is_passage


def add_machine(records: Sequence[Evidence], gold: Sequence[Evidence]) -> None:
    """The bundled resolver, trained further on the gold. It judges no document that taught it."""
    # Deferred so that a replay without the resolver does not load torch.
    from anaphora.resolver.adapting import Labelled, tune_on_gold
    from anaphora.resolver.encodings import Encoding
    from anaphora.resolver.model import Resolver
    from anaphora.resolver.words import Words

    is_enough = sum(len(evidence.known) for evidence in gold) >= FEWEST_GOLD_LABELS
    bundled = Resolver.bundled()
    with tempfile.TemporaryFile() as scratch:
        material = [
            Labelled(
                evidence.document,
                Encoding(scratch, bundled.encoder.read(Words.of(evidence.document))),
                [evidence.known.get(m) for m in range(len(evidence.document.markables))],
            )
            for evidence in gold
        ]
        resolver, judged = tune_on_gold(bundled, material if is_enough else [])
    for evidence, distributions in zip(gold, judged, strict=False):
        evidence.machine = distributions
    for evidence in [*records, *gold[len(judged) :]]:
        evidence.machine = resolver.judge(evidence.document)
    for evidence in filter(is_passage, [*records, *gold]):
        evidence.machine = [_as_clusters(*pair) for pair in enumerate(evidence.machine or ())]


def _as_clusters(markable: int, distribution: Distribution) -> Distribution:
    """In ezCoref's scheme, where a markable either joins an earlier one or does not."""
    folded: dict[Label, float] = defaultdict(float)
    for label, chance in distribution.items():
        joins = len(label.antecedents) == 1 and label.antecedents[0] < markable
        folded[old(*label.antecedents) if joins else NEW] += chance
    return dict(folded)
