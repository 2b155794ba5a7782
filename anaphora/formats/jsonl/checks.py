"""A jsonl line states what other formats leave us to work out, so all of it is checked."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from anaphora.documents import Document, Markable, Span, reading_order
from anaphora.formats import conllu
from anaphora.formats.errors import Malformed, quoted
from anaphora.formats.records import YEARS, Natural, Record, Submission
from anaphora.formats.tokenized import tokenize
from anaphora.labels import parse_label
from anaphora.turns import check_turns

Line = Annotated[str, Meta(pattern=r"^[^\r\n]*\Z")]
Attribute = Annotated[str, Meta(pattern=r"^[^()|\t\r\n]*\Z")]
# This many misplaced tokens are no accident of one tokeniser.
_TELLING = 3


class _Conll2012(Struct):
    title: Line = ""
    columns: list[Line] = []


class _DocumentExtras(Struct):
    conllu: list[str] = []
    conll2012: _Conll2012 = msgspec.field(default_factory=_Conll2012)
    speakers: list[str] = []
    side: list[tuple[Natural, str, str, str, str]] = msgspec.field(default=[], name="conll-ua")


class _MarkableExtras(Struct):
    nodes: list[tuple[Natural, Natural]] = []
    head_node: Natural = 0
    split: list[Natural] = []
    bridges: list[tuple[Natural, str]] = []
    attributes: dict[str, str] = {}
    identity: dict[Attribute, Attribute] = msgspec.field(default={}, name="conll-ua")


def check_record(record: Record) -> None:
    """Raises ValueError. Fills in the tokens and submissions that a hand-made line leaves out."""
    document = record.document
    markables = [*document.markables, *(retired.markable for retired in record.retired)]
    for markable in markables:
        _check_span(markable, len(document.text))
    if any(reading_order(a) > reading_order(b) for a, b in pairwise(document.markables)):
        raise Malformed("markables must be in reading order: by start, and the longer first")
    if markables and not document.tokens:
        tokenize(document)
    _check_tokens(document)
    check_turns(document)
    _check_passages(record)
    _check_times(record)
    _check_extras(document, markables)
    _check_judgments(record)
    _check_undoings(record)
    for index in _markables_named(record, markables):
        if index is not None and index >= len(markables):
            raise Malformed(f"there is no markable {index}")
    for index, markable in enumerate(document.markables):
        if markable.label and any(
            other == index or other >= len(document.markables)
            for other in markable.label.antecedents
        ):
            raise Malformed(f"markable {index} cannot have the label {markable.label}")
    _check_successors(record)


def _check_successors(record: Record) -> None:
    first = len(record.document.markables)
    successors = {index: one.successor for index, one in enumerate(record.retired, first)}
    while successors:
        index, heir = successors.popitem()
        line = {index}
        while heir is not None and heir in successors:
            line.add(heir)
            heir = successors.pop(heir)
        if heir in line:
            raise Malformed(f"markable {heir} is its own successor")


def _check_span(markable: Markable, length: int) -> None:
    edges = [
        markable.start,
        *(edge for part in markable.parts for edge in part),
        markable.end,
        length,
    ]
    head = markable.head or Span(0, 0)
    if edges != sorted(edges) or not head.start <= head.end <= length:
        raise Malformed(f"the markable at {markable.start}-{markable.end} does not fit the text")


def _check_tokens(document: Document) -> None:
    edges = [*(edge for token in document.tokens for edge in token), len(document.text)]
    if edges != sorted(edges):
        raise Malformed("tokens must be in order, must not overlap and must lie within the text")
    if _has_slipped(document.text, edges):
        raise Malformed("the tokens no longer fit the words; has the text been edited?")
    if document.tokens and not document.sentence_starts:
        document.sentence_starts = [0]
    starts = [*document.sentence_starts, len(document.tokens)]
    if starts[0] != 0 or any(a >= b for a, b in pairwise(starts)):
        raise Malformed("sentence_starts must rise from 0 and stay within the tokens")


def _has_slipped(text: str, edges: list[int]) -> bool:
    """Shifted offsets take spaces into some tokens, and leave letters out between others."""
    gaps = (text[start:end] for start, end in zip(edges[1::2], edges[2::2], strict=True))
    tokens = (text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=False))
    return (
        sum(bool(gap.strip()) for gap in gaps) >= _TELLING
        and sum(token != token.strip() for token in tokens) >= _TELLING
    )


def _check_passages(record: Record) -> None:
    passages = record.catalogue.passages
    edges = [0, *(edge for passage in passages for edge in passage), len(record.document.text)]
    if passages and (edges != sorted(edges) or edges[::2] != edges[1::2]):
        raise Malformed("passages must follow one another and cover the text")


def _check_times(record: Record) -> None:
    decisions = [*record.rulings, *record.exclusions]
    for moment in (
        *(at for s in record.submissions for at in (s.at, s.taken_back_at)),
        *(at for decision in decisions for at in (decision.at, decision.undone_at)),
        *(edit.at for edit in record.edits),
    ):
        if moment and moment.year not in YEARS:
            raise Malformed(f"the time {moment} is out of range")


def _known_extras(extras: dict[str, Any], shape: type[Struct]) -> None:
    known = {field.encode_name for field in msgspec.structs.fields(shape)} if extras else set()
    for key, value in extras.items():
        if key not in known and isinstance(value, dict | list):
            raise Malformed(f"extras cannot hold {quoted(key)}")


def _check_extras(document: Document, markables: list[Markable]) -> None:
    _known_extras(document.extras, _DocumentExtras)
    extras = msgspec.convert(document.extras, _DocumentExtras)
    for per_token in (extras.speakers, extras.conll2012.columns):
        if len(per_token) not in (0, len(document.tokens)):
            raise Malformed("extras must have an entry for each token, or none")
    if "conll2012" in document.extras:
        document.extras["conll2012"] = {
            key: value
            for key, value in msgspec.structs.asdict(extras.conll2012).items()
            if value or key == "title"
        }
    node_count = len(document.tokens)
    if "conllu" in document.extras:
        sections = list(conllu.sections("\n\n".join(extras.conllu)))
        parsed, nodes = conllu.document_of(sections[0], "") if sections else (Document("", ""), [])
        shape = parsed.sentence_starts, len(parsed.tokens)
        if shape != (document.sentence_starts, len(document.tokens)):
            raise Malformed("the CoNLL-U in extras does not match the tokens and sentences")
        document.extras["conllu"], node_count = parsed.extras.get("conllu", []), len(nodes)
    for markable in markables:
        if markable.extras:
            _known_extras(markable.extras, _MarkableExtras)
            ranges = msgspec.convert(markable.extras, _MarkableExtras).nodes
            edges = [edge for pair in ranges for edge in pair]
            if edges != sorted(edges) or max(edges, default=-1) >= node_count:
                raise Malformed("a markable's nodes do not fit the document")


def _check_judgments(record: Record) -> None:
    for index, judgments in record.judgments.items():
        for judgment in judgments:
            if judgment.label is None and judgment.given is None:
                raise Malformed(f"a judgment of markable {index} has no label")
            if judgment.simulated:
                record.simulated.add(judgment.player)
            if judgment.submission is None:
                judgment.submission = len(record.submissions)
                submission = Submission(judgment.player, "annotate", markable=index)
                submission.game = "annotate" if judgment.act.proposes else "validate"
                record.submissions.append(submission)
            elif judgment.submission >= len(record.submissions):
                raise Malformed(f"there is no submission {judgment.submission}")


def _check_undoings(record: Record) -> None:
    undone = set()
    for index, edit in enumerate(record.edits):
        if edit.undoes is not None and (edit.undoes >= index or edit.undoes in undone):
            raise Malformed(f"edit {index} must undo an earlier edit that no other has undone")
        undone.add(edit.undoes)


def _markables_named(record: Record, markables: list[Markable]) -> Iterator[int | None]:
    labels = {str(markable.label) for markable in markables if markable.label}
    for judgments in record.judgments.values():
        for judgment in judgments:
            labels.add(judgment.label or "")
            if judgment.given:
                labels.add(judgment.given.label)
                yield judgment.given.markable
    for submission in record.submissions:
        yield submission.markable
        yield from submission.cast or ()
        if submission.proposal and (submission.proposal.end or 0) > len(record.document.text):
            raise Malformed("a proposed span does not fit the text")
    for standing in record.standings.values():
        labels.update(standing.distribution, [standing.outranked_gold or ""])
    for ruling in record.rulings:
        labels.add(ruling.label)
        yield ruling.markable
    for edit in record.edits:
        yield from (edit.markable, edit.result)
    for prediction in filter(None, (record.prediction, *record.judges.values())):
        yield from prediction.distributions
        labels.update(*prediction.distributions.values())
    yield from (retired.successor for retired in record.retired)
    for label in filter(None, labels):
        yield from parse_label(label).antecedents
