"""The resolver's prior for replay records."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Sequence

from anaphora.evidence import Distribution, Evidence
from anaphora.labels import NEW, Label, old
from benchmarks.replay.run import is_passage

GOLD_FOLDS = 2


def add_machine(records: Sequence[Evidence], gold: Sequence[Evidence]) -> None:
    """The bundled resolver, trained further on the gold. It judges no document that taught it."""
    # Deferred so that a replay without the resolver does not load torch.
    from anaphora.resolver.adapting import Labelled, adapt
    from anaphora.resolver.encodings import Encoding
    from anaphora.resolver.model import Resolver
    from anaphora.resolver.words import Words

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
        for fold in range(GOLD_FOLDS):
            others = [taught for n, taught in enumerate(material) if n % GOLD_FOLDS != fold]
            stranger = adapt(bundled, others)
            for n in range(fold, len(gold), GOLD_FOLDS):
                gold[n].machine = stranger.judge(gold[n].document, encoded=material[n].encoding)
        resolver = adapt(bundled, material)
    for evidence in records:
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
