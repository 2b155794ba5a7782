"""Takes in a coreference system's files as a machine judge's predictions."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from django.db import transaction

from anaphora import documents
from anaphora.adjudication.carrying import carry_mentions
from anaphora.formats.errors import Malformed, quoted
from anaphora.formats.records import JUDGE_NAME, Record
from anaphora.judges.mentions import same_mentions
from anaphora.labels import Label, parse_label
from corpus.changes import Changed, record_change
from corpus.concerns import can_be_added
from corpus.importing.annotators.shelf import Match, Shelf
from corpus.importing.annotators.storing import carried_labels
from corpus.importing.annotators.versions import Versions
from corpus.importing.staging import Imported
from corpus.judges.found import found_mentions, withdraw_unclaimed
from corpus.layout import Layout, layout_of
from corpus.models import Document, Prediction, Project
from corpus.predictions import Stored, further_predictions, store_prediction

LONGEST_JUDGE_NAME = 50
# The judges that the site runs itself.
BUILT_IN = (Prediction.RESOLVER, "language-model")
MOST_JUDGES = 10
# In `Prediction.model`.
FROM_A_FILE = "file"
# So that a bad system cannot flood the fix game, this share of a document's number of markables
# may wait there, or this many.
SHARE_OFFERED, FEWEST_OFFERED = 0.2, 10


def checked_judge(name: str) -> str:
    """Names are folded, so that CorPipe and corpipe are one judge."""
    name = name.strip().lower()
    if not re.fullmatch(JUDGE_NAME, name):
        raise Malformed(
            f"a judge's name has up to {LONGEST_JUDGE_NAME} letters from a to z, digits, dots, "
            "hyphens and underscores, and starts with a letter or a digit"
        )
    if name in BUILT_IN:
        raise Malformed(f"the name {name} belongs to one of the site's own judges")
    return name


class _Kept(NamedTuple):
    judged: int
    replaces: bool
    # Its mentions that are no markables, and how many of those wait for the fix game.
    unknown: int
    offered: int


class Outputs:
    """For one run of one judge's files."""

    def __init__(self, project: Project, judge: str) -> None:
        self._project, self._judge, self._shelf = project, checked_judge(judge), Shelf(project)
        # By document, the file that judged it in this run.
        self._given: dict[int, str] = {}

    def rehearse(self, file_name: str, records: Iterable[Record]) -> Imported:
        """Says which documents it would judge, and stores nothing."""
        found, notes = self._find(file_name, records)
        notes += [f"{self._judge} would judge {quoted(match.title)}." for _, match in found]
        return Imported(notes=notes)

    def store(self, file_name: str, records: Iterable[Record]) -> Imported:
        """Nothing is stored until the whole file has been read. Raises `Malformed`."""
        found, notes = self._find(file_name, records)
        imported = Imported(notes=notes)
        for record, match in found:
            if kept := _store_output(self._judge, record, match):
                imported.judged += 1
                imported.judgments += kept.judged
                notes.extend(self._told(match, kept))
        return imported

    def _find(
        self, file_name: str, records: Iterable[Record]
    ) -> tuple[list[tuple[Record, Match]], list[str]]:
        others = further_predictions(self._project).exclude(judge__in=(self._judge, *BUILT_IN))
        if others.values("judge").distinct().count() >= MOST_JUDGES:
            raise Malformed(f"a project can have {MOST_JUDGES} systems' output. Remove one first")
        self._shelf.take_in_new()
        found, notes, taken = [], [], set[int]()
        for record in records:
            source = record.document
            if not source.tokens:
                raise Malformed(f"{quoted(source.name)} is raw text, with no coreference in it")
            match = self._shelf.find(source, taken)
            if not (match and match.is_same):
                notes.append(_not_found(source, match))
            elif not any(markable.label for markable in source.markables):
                notes.append(f"{self._judge} has marked nothing in {quoted(source.name)}.")
            else:
                if (first := self._given.get(match.document_id, file_name)) != file_name:
                    raise Malformed(
                        f"{self._judge} has just judged {quoted(match.title)} in {first}. If this "
                        "is another system's file, import it under that system's name"
                    )
                matches = [match, *self._gold_twin(source, match, taken)]
                taken.update(each.document_id for each in matches)
                found += [(record, each) for each in matches]
        if not found:
            raise Malformed(f"nothing in it can be used. {' '.join(notes[:1])}".rstrip(". "))
        self._given |= dict.fromkeys(taken, file_name)
        return found, notes

    def _gold_twin(self, source: documents.Document, match: Match, taken: set[int]) -> list[Match]:
        """A text that is both in play and gold is judged in both: the gold tests the judge."""
        twin = None if match.is_gold else self._shelf.find(source, {*taken, match.document_id})
        return [twin] if twin and twin.is_same and twin.is_gold else []

    def _told(self, match: Match, kept: _Kept) -> Iterator[str]:
        judge, alignment = self._judge, match.alignment
        markables = f"{kept.judged:,} markable{'s' * (kept.judged != 1)}"
        instead = ", in place of its earlier output" if kept.replaces else ""
        yield f"{judge} judged {markables} of {quoted(match.title)}{instead}."
        if count := len(alignment.differences):
            places = f"{count:,} place{'s' * (count > 1)}"
            yield f"{judge}'s text differs from the document's in {places}: {alignment.examples()}."
        if kept.unknown:
            yield (
                f"Mentions of {quoted(match.title)} that only {judge} has found: {kept.unknown:,}, "
                f"of which the fix game will ask about {kept.offered:,}."
            )


def _not_found(source: documents.Document, match: Match | None) -> str:
    if match is None:
        return f"The project lacks the text of {quoted(source.name)}. Import the text first."
    return (
        f"{quoted(source.name)} is left out. It is much like {quoted(match.title)}, but "
        f"{match.alignment.changed_count:,} of its words differ: {match.alignment.examples()}."
    )


def _store_output(judge: str, record: Record, match: Match) -> _Kept | None:
    """None if the document has been deleted meanwhile."""
    ready = Document.objects.filter(pk=match.document_id, is_ready=True)
    while document := ready.defer("extras").first():
        layout, versions = layout_of(document), Versions(document)
        mentions = [
            # Storing a zero would let players add zeros to a document that has none.
            mention if mention and (layout.has_zeros or not mention.is_zero) else None
            for mention in carry_mentions(record.document, layout.document, match.alignment)
        ]
        numbers = _numbers_of(mentions, layout, versions)
        for number in versions.rows.keys() - layout.versions.keys() - set(numbers.values()):
            del versions.rows[number]
        labels = carried_labels(record.document, numbers, versions)
        if not document.is_gold:
            _offer(labels, layout, versions)
        stored = {str(number): {str(label): 1.0} for number, label in labels.items()}
        stored |= _probabilities(record, numbers)
        # Matching a book takes seconds, so it is done outside the lock, and again if overtaken.
        with transaction.atomic():
            if ready.filter(revision=document.revision).select_for_update().values_list("pk"):
                replaces = document.predictions.filter(judge=judge).exists()
                if len(versions.rows) > len(layout.versions):
                    versions.save()
                    record_change(Changed.MARKABLES, [document.pk])
                store_prediction(document.pk, stored, FROM_A_FILE, judge)
                withdraw_unclaimed([document.pk])
                unknown = [versions.rows[n] for n in labels if n not in layout.indices]
                offered = sum(row.is_doubtful for row in unknown)
                return _Kept(len(labels) - len(unknown), replaces, len(unknown), offered)
    return None


def _numbers_of(
    mentions: list[documents.Markable | None], layout: Layout, versions: Versions
) -> dict[int, int]:
    """For each mention, its markable if it has one, and otherwise a retired version of its own."""
    numbers = versions.numbers_of(mentions)
    free = dict(zip(layout.numbers, layout.document.markables, strict=True))
    placed, loose = {}, {}
    for index in sorted(numbers, key=lambda index: not layout.is_live(numbers[index])):
        number = numbers[index]
        if number not in layout.indices and (mention := mentions[index]):
            placed[index], loose[number] = number, mention
        elif free.pop(heir := layout.numbers[layout.indices[number]], None):
            placed[index] = heir
    same = same_mentions(layout.document.text, free, loose)
    return {index: same.get(number, number) for index, number in placed.items()}


def _offer(labels: Mapping[int, Label], layout: Layout, versions: Versions) -> None:
    """Mark its new mentions for the fix game, first those that are in a chain."""
    linked = {n for own, x in labels.items() if x.antecedents for n in (own, *x.antecedents)}
    new = sorted((n for n in labels if n not in layout.versions), key=lambda n: n not in linked)
    most = max(FEWEST_OFFERED, int(SHARE_OFFERED * len(layout.numbers)))
    room = max(0, most - len(found_mentions(layout)))
    for number in [n for n in new if can_be_added(layout, versions.span(n))][:room]:
        versions.rows[number].is_doubtful = True


def _probabilities(record: Record, numbers: Mapping[int, int]) -> Stored:
    """Those that a file in our own format gives, where all their antecedents have been placed."""
    stored = {}
    for index, standing in record.standings.items():
        chances = {parse_label(label): chance for label, chance in standing.distribution.items()}
        named = {index, *(antecedent for label in chances for antecedent in label.antecedents)}
        if len(chances) > 1 and named <= numbers.keys():
            stored[str(numbers[index])] = {
                str(label.renumbered(numbers)): chance for label, chance in chances.items()
            }
    return stored
