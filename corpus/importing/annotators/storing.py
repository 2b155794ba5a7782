"""Stores one person's annotation of a document as a submission with their judgments."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import User
from anaphora import documents
from anaphora.adjudication.carrying import carry_labels, carry_mentions
from anaphora.alignment import Alignment
from anaphora.documents import Span, reading_order
from anaphora.evidence import Act
from anaphora.labels import Label, parse_label
from corpus.changes import Changed, record_change
from corpus.importing.annotators.versions import Versions
from corpus.importing.rows import insert_rows
from corpus.models import Document, Judgment, Submission, TakeBack

# Labels by markable number, in reading order.
Labels = dict[int, Label]
LONGEST_LABEL = 255


class Stored(NamedTuple):
    # 0 if the person's earlier file said the same.
    judgments: int
    replaces: bool
    # How many more markables the document has.
    growth: int
    # Mentions whose words the document lacks.
    lost: int
    # The other annotators whose files say the very same.
    twins: list[int]


def store_annotation(
    document_id: int, annotator: User, source: documents.Document, alignment: Alignment
) -> Stored:
    """The person's earlier file of this document is taken back, and stays on record."""
    while True:
        document = Document.objects.defer("extras").get(pk=document_id)
        target = documents.Document("", document.text, list(map(Span._make, document.tokens)))
        mentions = carry_mentions(source, target, alignment)
        files, versions = _labels_by_person(document), Versions(document)
        labels = carried_labels(source, versions.numbers_of(mentions), versions)
        said = _in_spans(labels, versions)
        twins = [person for person, file in files.items() if _in_spans(file, versions) == said]
        if annotator.pk in twins or not labels:
            return Stored(0, False, 0, mentions.count(None), [])
        earlier = files.pop(annotator.pk, {})
        versions.merge([_chains(file) for file in (*files.values(), labels)], earlier)
        # Merging a book takes seconds, so it is done outside the lock, and again if overtaken.
        with transaction.atomic():
            unchanged = Document.objects.filter(pk=document.pk, revision=document.revision)
            if unchanged.select_for_update().values_list("pk").first():
                growth = versions.save()
                _submit(document, annotator, labels, versions)
                record_change(Changed.MARKABLES, [document.pk])
                return Stored(len(labels), bool(earlier), growth, mentions.count(None), twins)


def _submit(document: Document, annotator: User, labels: Labels, versions: Versions) -> None:
    earlier = document.submissions.filter(game=Submission.FILE, player=annotator, take_back=None)
    TakeBack.objects.bulk_create(TakeBack(submission=submission) for submission in earlier)
    last = max(versions.span(number).start for number in labels)
    submission = document.submissions.create(
        project_id=document.project_id,
        player=annotator,
        game=Submission.FILE,
        window_end=next((end for _, end in document.passages if end > last), len(document.text)),
    )
    insert_rows(
        Judgment,
        ("markable_id", "label"),
        ((versions.rows[number].pk, str(label)) for number, label in labels.items()),
        submission_id=submission.pk,
        act=Act.GROUP.value,
    )


def carried_labels(
    source: documents.Document, numbers: Mapping[int, int], versions: Versions
) -> Labels:
    order = sorted(numbers, key=lambda i: (reading_order(versions.span(numbers[i])), numbers[i]))
    carried = carry_labels([markable.label for markable in source.markables], order)
    labels = ((numbers[index], label.renumbered(numbers)) for index, label in carried.items())
    # A plural of dozens of entities does not fit the column.
    return {number: label for number, label in labels if len(str(label)) <= LONGEST_LABEL}


def _labels_by_person(document: Document) -> dict[int, Labels]:
    standing = document.submissions.filter(game=Submission.FILE, take_back=None)
    rows = Judgment.objects.filter(submission__in=standing).order_by("pk")
    files: dict[int, Labels] = defaultdict(dict)
    for person, number, label in rows.values_list(
        "submission__player", "markable__number", "label"
    ):
        files[person][number] = parse_label(label)
    return files


def _in_spans(labels: Labels, versions: Versions) -> list[Any]:
    """For comparing, since a span that was edited and put back has another number."""
    return sorted(
        (versions.span(number), label.kind, sorted(map(versions.span, label.antecedents)))
        for number, label in labels.items()
    )


def _chains(labels: Labels) -> dict[int, int]:
    """A span that they only linked to, and said nothing of, is theirs too."""
    chains: dict[int, int] = {}
    for number, label in labels.items():
        for other in label.antecedents:
            chains.setdefault(other, other)
        chains[number] = number if label.link is None else chains[label.link]
    return chains
