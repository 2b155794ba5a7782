"""Training: lessons on gold, with feedback, until the player graduates."""

import math
import random
from collections import defaultdict

from django.db.models import F, Q
from django.utils import timezone

from anaphora.languages import base_language
from corpus.gold import gold_documents
from corpus.layout import Layout, layout_of
from corpus.models import Document, Project, Submission
from games.cases.picking import Run
from games.kinds.answers import Json
from games.models import Standing
from games.trust.lessons import lesson_in
from games.trust.verdicts import feedback_on

# Graduation looks at this many of the latest answers.
WINDOW = 16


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
        if tasks := lesson_in(layout, standing, times_seen[document.pk]):
            return Run(layout, tasks)
    return None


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
    """Excuse a graduate of another project from the bundled stories, and copy their rating.

    The other project must be in the same language, since each has hard cases of its own.
    """
    project = standing.project
    gold = gold_documents(project, Document.Role.TRAINING)
    if gold.filter(Q(project=project) | Q(project__borrower=project)).exists():
        return False
    graduates = Standing.objects.filter(player=standing.player_id, in_training=False)
    graduates = graduates.exclude(training_results=[]).order_by("-graduated_at")
    alike = (
        other
        for other in graduates.annotate(language=F("project__language"))
        if base_language(other.language) == base_language(project.language) or not gold.exists()
    )
    other = next(alike, None)
    if other:
        standing.check_results, standing.rating = other.check_results, other.rating
    return other is not None
