"""Gold with feedback: one idea at a time, then more of whatever this player gets wrong."""

import math
import random
from collections import defaultdict

from django.utils import timezone

from anaphora.labels import Kind, parse_label
from corpus.gold import gold_documents
from corpus.layout import Layout, layout_of
from corpus.models import Document, Game, Project, Submission
from games.cases.picking import Run
from games.kinds.answers import Json, interpretation
from games.kinds.registry import KINDS
from games.models import Standing
from games.models.tasks import Task

# Graduation looks at this many of the latest answers.
WINDOW = 16
CLUES_PER_LESSON = 8
FIRST_LESSON = (Kind.DO, Kind.DO, Kind.DN, Kind.DN, Kind.NR, Kind.NR, Kind.PR, Kind.PR)
# The extra weight of a kind of label that the player always gets wrong.
DWELLING = 3
# A lesson keeps within this many characters, and an easy antecedent is this close.
LONGEST_STRETCH = 12_000
NEARBY = 400
LONGEST_PRONOUN = 4


def answers_needed(project: Project) -> int:
    return math.ceil(round(project.graduation_accuracy * WINDOW, 6))


def answers_right(standing: Standing) -> int:
    return sum(right for _, right in standing.training_results)


def answers_to_go(standing: Standing) -> int:
    """How many right answers in a row would graduate them. Each right answer lowers it by one.

    The plain count of right answers would not move when one of them leaves the window.
    """
    rights, needed = (
        [right for _, right in standing.training_results],
        answers_needed(standing.project),
    )
    return next(
        more for more in range(WINDOW + 1) if sum([*rights, *[True] * more][-WINDOW:]) >= needed
    )


def kinds_unmastered(standing: Standing) -> list[str]:
    """Those that they have met lately and never got right, which also keep them in training."""
    results = standing.training_results
    return sorted({kind for kind, _ in results} - {kind for kind, right in results if right})


def progress(standing: Standing) -> Json:
    return {
        "in_training": standing.in_training,
        "right": answers_right(standing),
        "needed": answers_needed(standing.project),
        "to_go": answers_to_go(standing) if standing.in_training else 0,
    }


def training_run(standing: Standing) -> Run | None:
    """None if the project has nothing to train on."""
    documents = list(gold_documents(standing.project, Document.Role.TRAINING))
    shown = Submission.objects.filter(player=standing.player_id, document__in=documents)
    times_seen: dict[int, dict[int | None, int]] = defaultdict(lambda: defaultdict(int))
    for document_id, number in shown.values_list("document_id", "markable_number"):
        times_seen[document_id][number] += 1
    for document in sorted(documents, key=lambda d: sum(times_seen[d.pk].values())):
        layout = layout_of(document)
        if tasks := _lesson(standing, layout, times_seen[document.pk]):
            return Run(layout, tasks)
    return None


def _lesson(standing: Standing, layout: Layout, times_seen: dict[int | None, int]) -> list[Task]:
    # The first lesson is repeated for a player who left it before it was half over.
    is_first = (
        len(standing.training_results) < FIRST_LESSON.index(Kind.NR)
        and standing.graduated_at is None
    )
    pools = _pools(layout, times_seen, easy_first=is_first)
    if not pools:
        return []
    tasks, taught = [], set()
    for kind in FIRST_LESSON if is_first else _kinds_to_practise(standing, list(pools)):
        if pools.get(kind):
            task = KINDS[Game.ANNOTATE].clue(layout, pools[kind].pop())
            if is_first and kind not in taught:
                task.lesson = kind
                taught.add(kind)
            tasks.append(task)
    return tasks if is_first else sorted(tasks, key=lambda task: layout.indices[task.subject])


def _pools(
    layout: Layout, times_seen: dict[int | None, int], easy_first: bool
) -> dict[Kind, list[int]]:
    """For each kind, its markables, with the best last. Unseen and early ones are best."""
    markables = layout.document.markables
    labelled = {i: m.label for i, m in enumerate(markables) if m.label is not None}
    if not labelled:
        return {}
    anchor = layout.starts[min(labelled, key=lambda i: times_seen[layout.numbers[i]])]

    def awkwardness(index: int) -> tuple[int, bool, bool, int]:
        markable, label = markables[index], labelled[index]
        is_far = any(markable.start - layout.starts[a] > NEARBY for a in label.antecedents)
        is_pronoun = label.link is not None and markable.end - markable.start <= LONGEST_PRONOUN
        return times_seen[layout.numbers[index]], is_far, easy_first and not is_pronoun, index

    pools = defaultdict(list)
    within = (i for i in labelled if abs(layout.starts[i] - anchor) < LONGEST_STRETCH)
    for index in sorted(within, key=awkwardness, reverse=True):
        pools[labelled[index].kind].append(index)
    return pools


def _kinds_to_practise(standing: Standing, kinds: list[Kind]) -> list[Kind]:
    """Each kind once, so that no fixed answer can pass. The rest favour the player's weak kinds."""

    def weight(kind: Kind) -> float:
        results = [right for seen, right in standing.training_results if seen == kind]
        return 1 + DWELLING * (1 - sum(results) / len(results) if results else 0.5)

    return kinds + random.choices(kinds, list(map(weight, kinds)), k=CLUES_PER_LESSON - len(kinds))


def feedback_on(submission: Submission, layout: Layout) -> Json | None:
    """None if the markable has stopped being gold since it was dealt."""
    index = layout.indices.get(submission.markable_number or 0)
    markables = layout.document.markables
    if index is None or (gold := markables[index].label) is None:
        return None
    stored = submission.judgments.values_list("label", flat=True).first()
    given = layout.read(stored, index) if stored else None
    return {
        "is_right": given is not None and layout.gold.agree(given, gold),
        **interpretation(layout, parse_label(layout.write(gold))),
        "explanation": markables[index].explanation,
    }


def mark_answer(standing: Standing, submission: Submission, layout: Layout) -> Json | None:
    """Note the result in `standing`, graduating the player if it is time, and give the feedback."""
    feedback = feedback_on(submission, layout)
    if feedback and standing.in_training and submission.outcome == Submission.Outcome.ANSWERED:
        results = [*standing.training_results, [feedback["label"], feedback["is_right"]]][-WINDOW:]
        standing.training_results = results
        to_go, unmastered = answers_to_go(standing), kinds_unmastered(standing)
        feedback["training"] = {
            "to_go": to_go,
            "unmastered": unmastered,
            "needed": answers_needed(standing.project),
            "window": WINDOW,
        }
        if not (to_go or unmastered):
            graduate(standing)
        standing.save()
    return feedback


def graduate(standing: Standing) -> None:
    """The first check comes soon, and at once for somebody who was sent back."""
    standing.cases_until_check = 0 if standing.graduated_at else random.randint(0, 2)
    standing.in_training = False
    standing.graduated_at = standing.graduated_at or timezone.now()


def carry_over_training(standing: Standing) -> bool:
    """Excuse a graduate of another project from the bundled stories, and copy their rating."""
    if standing.project.documents.filter(role=Document.Role.TRAINING, is_ready=True).exists():
        return False
    graduates = Standing.objects.filter(player=standing.player_id, in_training=False)
    other = graduates.exclude(training_results=[]).order_by("graduated_at").last()
    if other:
        standing.check_results, standing.rating = other.check_results, other.rating
    return other is not None
