"""Shows a player where other people settled the clues of a solved story differently.

It reads only people's answers, in real work and in checks alike. So it shows no machine's guess and
no gold label, and treats a gold story like any other.
"""

from collections import Counter, defaultdict

from django.db import transaction
from django.db.models import Q

from anaphora.labels import Entities, Kind, Label
from anaphora.naming import by_name
from corpus.layout import Layout, current_layout
from corpus.models import Exclusion, Submission
from corpus.trust import is_set_aside, is_trusted
from games.kinds.answers import Json, interpretation, phrase
from games.kinds.registry import PASSAGE_GAMES
from games.models import Bookmark, Disclosure, Question, Standing
from games.play.findings import labels_given, own_labels

FEWEST_TO_SETTLE = 2
# In characters: how far back others' links are followed, and what is quoted on each side of a clue.
REACH, CONTEXT = 6_000, 60


@transaction.atomic
def compare_notes(bookmark: Bookmark) -> Json:
    """The player is never again asked about a clue that it covers, even one that they agree on."""
    # With the lock, no case is dealt between the look at their cases and the disclosure.
    standing = Standing.objects.select_for_update().get(pk=bookmark.standing_id)
    layout = current_layout(bookmark.document_id)
    own, others = own_labels(standing, layout), _others_labels(bookmark, layout)
    usual = {index: _commonest(labels) for index, labels in others.items()}
    entities = Entities([usual.get(i) or own.get(i) for i in range(len(layout.numbers))])
    unpaid, answerable = _in_hand(standing, layout)
    unsettled = unpaid | answerable | _still_asked(layout)
    clues = [i for i in layout.starting_in(bookmark.start, bookmark.end) if i in own]
    settled = {
        index: label
        for index in clues
        if index not in unsettled and (label := _settled(others[index], own[index], entities))
    }
    Disclosure.objects.bulk_create(
        (
            Disclosure(
                standing=standing,
                document_id=layout.document_id,
                number=layout.numbers[index],
                start=layout.starts[index],
            )
            for index in settled
        ),
        ignore_conflicts=True,
    )
    return {
        "differences": [
            _difference(layout, index, own[index], by_name(layout.document, entities, label, index))
            for index, label in settled.items()
            if _surely_differ(own[index], label, entities)
        ],
        "is_early": not unpaid.isdisjoint(clues),
    }


def _others_labels(bookmark: Bookmark, layout: Layout) -> dict[int, list[Label]]:
    """By index, the latest label of each trusted player."""
    standing = bookmark.standing
    excluded = Exclusion.objects.filter(project=standing.project_id, undone_at=None)
    counting = (
        Submission.objects.filter(is_trusted() & ~Q(is_set_aside()), document=layout.document_id)
        .exclude(player=standing.player_id)
        .exclude(player__in=excluded.values("player"))
    )
    judgments = labels_given(standing.project_id, layout.document_id).filter(
        submission__in=counting, markable__start__range=(bookmark.start - REACH, bookmark.end)
    )
    latest: dict[int, dict[int, Label]] = defaultdict(dict)
    rows = judgments.order_by("pk").values_list("markable", "submission__player", "label")
    for markable_id, player_id, stored in rows:
        index = layout.judged_as.get(markable_id)
        if index is not None and (label := layout.read(stored, index)):
            latest[index][player_id] = label
    return defaultdict(list, {index: list(said.values()) for index, said in latest.items()})


def _in_hand(standing: Standing, layout: Layout) -> tuple[set[int], set[int]]:
    """The markables of cases whose payday has not come, and those that still take a late answer.

    Waiting for the payday outlasts taking back, and takes as long for a check as for real work.
    """
    unpaid: set[int] = set()
    answerable: set[int] = set()
    for case in standing.cases.filter(document=layout.document_id):
        for task in case.tasks:
            about = layout.starting_in(task.start, task.end)
            if case.expires_at or case.due_at:
                unpaid.update(about)
            elif not task.is_answered:
                answerable.update(about)
    return unpaid, answerable


def _still_asked(layout: Layout) -> set[int]:
    clues = Question.objects.filter(document=layout.document_id).exclude(game__in=PASSAGE_GAMES)
    numbers = clues.values_list("subject", flat=True)
    return {layout.indices[number] for number in numbers if number in layout.indices}


def _commonest(labels: list[Label]) -> Label | None:
    """One person's slip must not cut a chain in two, and so make a difference where none is."""
    [(kind, count)] = Counter(label.kind for label in labels).most_common(1)
    if kind is not Kind.DO and (count < FEWEST_TO_SETTLE or 2 * count <= len(labels)):
        return None
    return Counter(label for label in labels if label.kind is kind).most_common(1)[0][0]


def _settled(others: list[Label], own: Label, entities: Entities) -> Label | None:
    """The label of at least two other people who, counting the player, are a majority."""
    for label in others:
        backers = sum(entities.agree(label, other) for other in others)
        if backers >= FEWEST_TO_SETTLE and 2 * (backers + entities.agree(label, own)) > 1 + len(
            others
        ):
            return label
    return None


def _surely_differ(own: Label, settled: Label, entities: Entities) -> bool:
    """Two links may yet prove to be one, while either chain begins at no known entity."""
    if entities.agree(own, settled):
        return False
    firsts = (*entities.sense(own).antecedents, *entities.sense(settled).antecedents)
    is_known = all((label := entities.labels[first]) and label.refers for first in firsts)
    return own.kind is not settled.kind or is_known


def _difference(layout: Layout, index: int, own: Label, settled: Label) -> Json:
    markable, text = phrase(layout, layout.numbers[index]), layout.document.text
    return {
        "markable": markable,
        "before": text[max(0, markable["start"] - CONTEXT) : markable["start"]],
        "after": text[markable["end"] : markable["end"] + CONTEXT],
        "yours": interpretation(layout, own.renumbered(layout.numbers)),
        "theirs": interpretation(layout, settled.renumbered(layout.numbers)),
    }
