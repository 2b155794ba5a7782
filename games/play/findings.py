"""What a player's corkboard is made of: their own answers, and nobody else's."""

from collections import Counter
from collections.abc import Collection

from django.db.models import QuerySet

from anaphora.evidence import Act
from anaphora.labels import Kind, Label, close_chains, old
from anaphora.pronouns import pronouns_of
from corpus.layout import Layout
from corpus.models import Judgment, Submission
from games.kinds.answers import Json, interpretation, phrase
from games.models import Standing

# Of a long document, only the player's latest labels are read.
MOST_LABELS = 2_000
# How many of the entities from earlier parts stay on the board.
MOST_CARRIED = 6


def labels_given(project_id: int, document_id: int) -> QuerySet[Judgment]:
    """The judgments in which people gave a label or agreed with one, in real work and checks."""
    return Judgment.objects.filter(
        submission__document=document_id,
        submission__project=project_id,
        submission__take_back=None,
        act__in=[act for act in Act if act is not Act.DISAGREE],
    ).exclude(submission__purpose=Submission.Purpose.TRAINING)


def own_labels(standing: Standing, layout: Layout) -> dict[int, Label]:
    """The latest for each markable, by index, in the order of answering."""
    own = labels_given(standing.project_id, layout.document_id)
    own = own.filter(submission__player=standing.player_id).order_by("-pk")
    labels = {}
    for number, stored in reversed(own.values_list("markable__number", "label")[:MOST_LABELS]):
        index = layout.indices.get(number)
        if index is not None and (label := layout.read(stored, index)):
            labels[index] = label
    return labels


def board_of(
    standing: Standing, layout: Layout, start: int, end: int, without: Collection[int] = ()
) -> Json:
    """For this stretch. `without` are the numbers of markables that are being asked about again."""
    labels, stretch = own_labels(standing, layout), layout.starting_in(start, end)
    for number in without:
        labels.pop(layout.indices.get(number, -1), None)
    here = {index: label for index, label in labels.items() if index in stretch}
    findings = [
        {
            "markable": phrase(layout, layout.numbers[index]),
            **interpretation(layout, label.renumbered(layout.numbers)),
        }
        for index, label in (_carried(labels, here, stretch.start) | here).items()
    ]
    return {"findings": findings, "pronouns": sorted(pronouns_of(layout.document.language))}


def _carried(labels: dict[int, Label], here: dict[int, Label], first: int) -> dict[int, Label]:
    """Earlier parts in brief: links from the mentions that still matter to their first ones."""
    earlier = [labels.get(index) for index in range(first)]
    chains = close_chains([label if label and label.kind is Kind.DO else None for label in earlier])
    linked = [index for index, label in enumerate(earlier) if label and label.link is not None]
    latest = {chains[index]: index for index in linked}
    main = Counter(chains[index] for index in linked).most_common(MOST_CARRIED)
    wanted = [latest[chain] for chain, _ in main]
    wanted += [index for label in here.values() for index in label.antecedents if index < first]
    return {index: old(chains[index]) for index in wanted if chains[index] != index}
