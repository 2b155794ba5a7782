"""A stored document as the science library sees it.

The database names markables by number, which survives edits; `anaphora` names them by index in
reading order. A layout translates between the two.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from anaphora import documents
from anaphora.chapters import Part, cut_parts
from anaphora.documents import Span, Turn, reading_order
from anaphora.labels import Entities, Kind, Label, parse_label
from anaphora.quoting import BLANK, quote
from anaphora.zeros import word_beside
from corpus.models import Document, Markable
from database.prepared import Rows, prepared


class Version(NamedTuple):
    id: int
    start: int
    end: int


@dataclass(frozen=True)
class Layout:
    """Cached and shared between requests, so never modify a layout or its document."""

    document_id: int
    title: str
    # With the live markables, labelled if it is gold.
    document: documents.Document
    passages: list[Span]
    # The number of the markable at each index.
    numbers: list[int]
    # The index for each number, including retired ones that have a live successor.
    indices: dict[int, int]
    # The same by database id, for the versions whose own judgments still count.
    judged_as: dict[int, int]
    # Every version that there has been, by number.
    versions: dict[int, Version]
    # The verb of every zero that there has been, by the zero's offset.
    verbs: dict[int, Span | None]

    @cached_property
    def starts(self) -> list[int]:
        return [markable.start for markable in self.document.markables]

    @cached_property
    def gold(self) -> Entities:
        return Entities([markable.label for markable in self.document.markables])

    @cached_property
    def parts(self) -> list[Part]:
        return cut_parts(self.document)

    @cached_property
    def head_words(self) -> list[str]:
        return list(map(self.head_word, range(len(self.numbers))))

    def starting_in(self, start: int, end: int) -> range:
        return range(bisect_left(self.starts, start), bisect_left(self.starts, self.reach(end)))

    def reach(self, end: int) -> int:
        """A stretch that ends with the text takes in a zero that stands after the last word."""
        return end + (end == len(self.document.text))

    def passage_at(self, offset: int) -> int:
        return max(0, bisect_right(self.passages, offset, key=lambda span: span.start) - 1)

    def part_at(self, offset: int) -> Part:
        return self.parts[max(0, bisect_right(self.parts, offset, key=lambda part: part.start) - 1)]

    def is_live(self, number: int | None) -> bool:
        return number in self.indices and self.numbers[self.indices[number]] == number

    def id_at(self, index: int) -> int:
        return self.versions[self.numbers[index]].id

    def words_at(self, index: int) -> str:
        markable = self.document.markables[index]
        return self.words(markable.start, markable.end)

    def words(self, start: int, end: int) -> str:
        """A span as it is quoted to people."""
        verb = self.verbs.get(start) or word_beside(self.document, start) if start == end else None
        return quote(self.document, Span(start, end), verb)

    @property
    def has_zeros(self) -> bool:
        """If the document has any zeros, players may add more."""
        return bool(self.verbs)

    def head_word(self, index: int) -> str:
        """Folded for comparison; the last word where the head is not known."""
        if self.document.markables[index].is_zero:
            return BLANK
        if head := self.document.markables[index].head:
            return self.document.text[head.start : head.end].casefold()
        return self.words_at(index).rpartition(" ")[2].casefold()

    def write(self, label: Label) -> str:
        """A label over indices, as it is stored."""
        return str(label.renumbered(self.numbers))

    def read(self, stored: str, index: int) -> Label | None:
        """The stored label of the markable at `index`; None if an edit has made it meaningless."""
        try:
            label = parse_label(stored).renumbered(self.indices)
        except KeyError:
            return None
        return None if index in label.antecedents else label


def layout_of(document: Document) -> Layout:
    return cached_layout(document.pk, document.revision)


@prepared
def _revisions(document_id: int) -> Rows:
    return Document.objects.filter(pk=document_id).values_list("revision")


def current_layout(document_id: int) -> Layout:
    for (revision,) in _revisions(document_id):
        return cached_layout(document_id, revision)
    raise Document.DoesNotExist


@lru_cache(maxsize=128)
def cached_layout(document_id: int, revision: UUID) -> Layout:
    return load_layout(document_id)


def load_layout(document_id: int) -> Layout:
    """Bypasses the cache, which a pass over a whole project would only churn."""
    stored = Document.objects.defer("extras").get(pk=document_id)
    rows = list(Markable.objects.filter(document_id=document_id).values_list(*_COLUMNS, named=True))
    live = sorted(
        (row for row in rows if not row.is_retired),
        key=lambda row: (reading_order(Span(row.start, row.end)), row.number),
    )
    indices = {row.number: index for index, row in enumerate(live)}
    judged_as = {row.id: index for index, row in enumerate(live)}
    retired = {row.number: row for row in rows if row.is_retired}
    for row in retired.values():
        heir, carries = row.number, True
        while heir in retired:
            heir, carries = retired[heir].successor, carries and retired[heir].passes_on_judgments
        if heir in indices:
            indices[row.number] = indices[heir]
            if carries:
                judged_as[row.id] = indices[heir]

    layout = Layout(
        document_id=document_id,
        title=stored.title,
        document=documents.Document(
            name=stored.name,
            text=stored.text,
            tokens=list(map(Span._make, stored.tokens)),
            sentence_starts=stored.sentence_starts,
            markables=[
                documents.Markable(
                    start=row.start,
                    end=row.end,
                    head=_head(row),
                    parts=tuple(map(Span._make, row.parts or ())),
                    entity=row.gold_entity,
                    explanation=row.explanation,
                    doubtful=row.is_doubtful,
                )
                for row in live
            ],
            language=stored.language,
            genre=stored.genre,
            turns=list(map(Turn._make, stored.turns)),
        ),
        passages=list(map(Span._make, stored.passages)),
        numbers=[row.number for row in live],
        indices=indices,
        judged_as=judged_as,
        versions={row.number: Version(row.id, row.start, row.end) for row in rows},
        verbs={row.start: _head(row) for row in rows if row.start == row.end},
    )
    if stored.is_gold:
        golds = {row.number: row.gold for row in rows}
        for index, row in enumerate(live):
            layout.document.markables[index].label = _gold_label(layout, golds, index, row.gold)
    return layout


def _head(row: Any) -> Span | None:
    return None if row.head_start is None else Span(row.head_start, row.head_end)


def _gold_label(layout: Layout, golds: dict[int, str], index: int, stored: str) -> Label | None:
    """A link to a removed markable is redirected to that markable's own antecedent."""
    passed = set()
    while stored and (label := layout.read(stored, index)) is None:
        link = parse_label(stored).link
        if link is None or link in passed:
            return None
        passed.add(link)
        stored = golds.get(link, "")
    if not stored or label is None:
        return None
    return None if passed and label.kind in (Kind.PR, Kind.NR) else label


_COLUMNS = (
    "id",
    "number",
    "start",
    "end",
    "head_start",
    "head_end",
    "parts",
    "is_doubtful",
    "is_retired",
    "successor",
    "passes_on_judgments",
    "gold",
    "gold_entity",
    "explanation",
)
