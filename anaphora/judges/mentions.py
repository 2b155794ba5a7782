"""A system finds its own mentions. These functions fit what it says to our markables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Container, Mapping, Sequence

from anaphora.adjudication.merging import Marked, merge_spans
from anaphora.documents import Markable, Span
from anaphora.labels import NEW, Kind, Label


def same_mentions(
    text: str, ours: Mapping[int, Markable], theirs: Mapping[int, Markable]
) -> dict[int, int]:
    """For those of theirs that are one of ours with other edges, which one. Names must differ."""
    by_head = {markable.head: name for name, markable in ours.items() if _has_head(markable)}
    same = {
        name: by_head.pop(mention.head)
        for name, mention in theirs.items()
        if _has_head(mention) and mention.head in by_head
    }
    taken = set(same.values())
    spans = {
        name: Marked(Span(m.start, m.end), m.head, is_fixed=name in ours)
        for name, m in {**ours, **theirs}.items()
        if name not in same and name not in taken
    }
    rest = {name: name for name in theirs if name not in same}
    merged = merge_spans(text, spans, [rest])
    return same | {name: merged[name] for name in rest if merged[name] != name}


def _has_head(markable: Markable) -> bool:
    """A zero's head is its verb, which two of them may share."""
    return markable.head is not None and not markable.is_zero


def bridged(
    said: Mapping[int, Mapping[Label, float]], order: Sequence[int], present: Container[int]
) -> dict[int, dict[Label, float]]:
    """What is said of the markables in `order`, with its links passing over those not `present`.

    If a system links *she* to *the girl* and that to *Ann*, and *the girl* is no markable, then it
    has linked *she* to *Ann*. A link to a mention that began its entity becomes "new".
    """

    def nearest(mention: int) -> Label | None:
        passed = set()
        while mention not in present:
            own = said.get(mention)
            if not own or mention in passed:
                return None
            passed.add(mention)
            label = max(own, key=own.__getitem__)
            if label.link is None:
                return NEW
            mention = label.link
        return Label(Kind.DO, (mention,))

    def through(label: Label) -> Label | None:
        if label.link is not None:
            return nearest(label.link)
        links = [(nearest(antecedent) or NEW).link for antecedent in label.antecedents]
        reached = tuple(sorted({link for link in links if link is not None}))
        is_whole = len(reached) == len(label.antecedents)
        return Label(label.kind, reached) if is_whole or label.kind is Kind.PR else None

    result = {}
    for markable in order:
        chances: dict[Label, float] = defaultdict(float)
        for label, chance in said.get(markable, {}).items():
            if meant := through(label):
                chances[meant] += chance
        result[markable] = dict(chances)
    return result
