"""The entities mentioned before a passage, as far as people have said."""

import re
from collections import defaultdict

from anaphora.evidence import Act
from anaphora.labels import Entities, Label
from anaphora.naming import best_name
from anaphora.turns import speaker_at
from corpus.layout import Layout
from corpus.models import Consensus, Judgment
from games.kinds.answers import Json, phrase
from games.kinds.group.task import CastMember, GroupTask

# More than anyone reads; it bounds what a book's passage sends and stores.
LARGEST_CAST = 400
PICKABLE_MENTIONS = 12
# Characters on each side of a member's latest mention.
CONTEXT = 40


def passage_task(layout: Layout, number: int, player_id: int) -> GroupTask:
    passage = layout.passages[number]
    markables = layout.starting_in(*passage)
    return GroupTask(
        subject=number,
        start=passage.start,
        end=passage.end,
        markables=[layout.numbers[index] for index in markables],
        cast=_cast(layout, markables, player_id) if markables.start else [],
    )


def present_member(member: CastMember, layout: Layout) -> Json:
    """Its latest mention comes with a few words on each side, to tell one "he" from another."""
    latest, text = phrase(layout, member.id), layout.document.text
    before = text[max(0, latest["start"] - CONTEXT) : latest["start"]]
    name = phrase(layout, member.name)["text"]
    wordings = {phrase(layout, number)["text"] for number in member.markables}
    return {
        **latest,
        "name": name,
        "aliases": sorted(wordings - {name}),
        "mentions": member.mentions,
        "markables": member.markables,
        "speaker": speaker_at(layout.document.turns, latest["start"]),
        "before": re.sub(r"\s+", " ", before),
        "after": re.sub(r"\s+", " ", text[latest["end"] : latest["end"] + CONTEXT]),
    }


def _cast(layout: Layout, passage: range, player_id: int) -> list[CastMember]:
    labels = _labels_before(layout, passage.start, player_id)
    mentions = defaultdict(list)
    for index, (label, chain) in enumerate(zip(labels, Entities(labels).reached, strict=True)):
        if label is not None and label.refers:
            mentions[chain].append(index)
    heads = {layout.head_word(index) for index in passage}

    def salience(entity: list[int]) -> float:
        echo = (
            len(head := layout.head_word(best_name(layout.document, entity))) > 3 and head in heads
        )
        return (len(entity) + 20 * echo) / (passage.start - entity[-1] + 20) ** 0.5

    likeliest = sorted(mentions.values(), key=salience, reverse=True)[:LARGEST_CAST]
    return [
        CastMember(
            id=layout.numbers[entity[-1]],
            name=layout.numbers[best_name(layout.document, entity)],
            mentions=len(entity),
            markables=[layout.numbers[index] for index in entity[-PICKABLE_MENTIONS:]],
        )
        for entity in likeliest
    ]


def _labels_before(layout: Layout, first: int, player_id: int) -> list[Label | None]:
    """The consensus, overlaid with the player's own answers, which it may not have seen yet."""
    agreed = Consensus.objects.filter(document=layout.document_id).exclude(
        backing=Consensus.Backing.MACHINE
    )
    own = Judgment.objects.filter(
        submission__document=layout.document_id,
        submission__player=player_id,
        submission__take_back=None,
        act__in=[act for act in Act if act.proposes],
    ).order_by("pk")
    labels: list[Label | None] = [None] * first
    for rows in (agreed, own):
        for number, stored in rows.values_list("markable__number", "label"):
            index = layout.indices.get(number, first)
            label = layout.read(stored, index) if index < first else None
            if label is not None and (label.link or 0) < first:
                labels[index] = label
    return labels
