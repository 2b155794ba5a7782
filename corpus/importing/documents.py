"""Writes one document and its markables."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from anaphora import documents
from anaphora.formats import without_gold
from anaphora.formats.chains import as_gold
from anaphora.formats.records import Record
from anaphora.labels import parse_label
from anaphora.passages import cut_passages
from anaphora.resolver.training_texts import is_training_text
from corpus.importing.rows import insert_rows
from corpus.models import Document, Markable, Project
from database.prepared import create

_COLUMNS = (
    *("number", "start", "end", "head_start", "head_end", "parts", "extras", "is_doubtful"),
    *("gold", "gold_entity", "explanation", "is_retired", "successor", "passes_on_judgments"),
)


@dataclass(frozen=True)
class Filing:
    """What the curator says of an import's documents. What is left unsaid comes from the file."""

    genre: str = ""
    licence: str = ""
    priority: int | None = None
    split: str = ""


def write_document(
    project: Project, record: Record, role: str, filing: Filing, written_ids: list[int]
) -> Document:
    """The document stays hidden.

    Its id is added to `written_ids` at once, for clean-up on failure.
    """
    source, catalogue = record.document, record.catalogue
    document = Document(
        project=project,
        name=source.name[:255],
        title=(source.title or source.name.replace("_", " "))[:255],
        digest=catalogue.digest,
        role=role,
        gold_began_as_guess=catalogue.gold_began_as_guess,
        in_training_data=is_training_text(source.text),
        language=source.language,
        genre=(filing.genre or source.genre)[:100],
        licence=filing.licence or catalogue.licence,
        priority=(catalogue.priority or 0) if filing.priority is None else filing.priority,
        split=filing.split or catalogue.split or Document.Split.TRAIN,
        token_count=len(source.tokens),
        markable_count=len(source.markables),
        text=source.text,
        tokens=source.tokens,
        sentence_starts=source.sentence_starts,
        turns=source.turns,
        passages=catalogue.passages or cut_passages(source),
        extras=source.extras,
    )
    create(document)
    written_ids.append(document.pk)
    insert_rows(Markable, _COLUMNS, _rows(record, document.is_gold), document_id=document.pk)
    return document


def _rows(record: Record, is_gold: bool) -> Iterator[tuple[Any, ...]]:
    live = _gold_markables(record) if is_gold else without_gold(record.document).markables
    for number, markable in enumerate(live):
        yield (number, *_cells(markable), False, None, True)
    for number, retired in enumerate(record.retired, len(live)):
        yield (number, *_cells(retired.markable), True, *retired[1:])


def _gold_markables(record: Record) -> list[documents.Markable]:
    """The machine's guesses never become gold, and a ruling does not replace the gold under it."""
    markables = as_gold(record)
    return [
        replace(markable, label=parse_label(standing.outranked_gold))
        if (standing := record.standings.get(index)) and standing.outranked_gold
        else markable
        for index, markable in enumerate(markables)
    ]


def _cells(markable: documents.Markable) -> tuple[Any, ...]:
    return (
        markable.start,
        markable.end,
        *(markable.head or (None, None)),
        markable.parts or None,
        markable.extras or None,
        markable.doubtful,
        _stored(markable),
        markable.entity,
        markable.explanation,
    )


def _stored(markable: documents.Markable) -> str:
    """Drops a label with dozens of antecedents: it is too long to store, and no use for checks."""
    written = str(markable.label or "")
    return written if len(written) <= 255 else ""
