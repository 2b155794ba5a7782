"""A project's finder of markables: the bundled one, tuned on its gold and its confirmed fixes.

What needs torch is imported late, since the web process imports this module.
"""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

from django.db.models import QuerySet

from anaphora.documents import Document as Text
from anaphora.documents import Span
from anaphora.resolver import Bundle, gold_level
from corpus.judges.resolver import bundle_of, folder_of, gold_labels, tuning_gold, within_reach
from corpus.layout import load_layout
from corpus.models import Document, Edit, Project

if TYPE_CHECKING:
    from anaphora.resolver.model import Resolver

# A fix is a mistake of the finder's own, so it counts as this many gold labels.
FIX_WORTH = 10
# An import waits for the tuning, so it reads no more than this.
MOST_GOLD_TOKENS, MOST_FIXES = 30_000, 200


def with_tuned_finder(project: Project, bundle: Bundle) -> Resolver:
    """Tunes it first if what it can learn from has doubled. With too little, it is the bundled."""
    from anaphora.resolver.finder_tuning import tune_finder
    from anaphora.resolver.model import Resolver

    bundled = Resolver.bundled(bundle)
    level = gold_level(gold_labels(project) + FIX_WORTH * _fixes(project).count())
    if bundle != bundle_of(project) or not level:
        return bundled
    weights = folder_of(project) / f"finder-{bundle.name}{level}.safetensors"
    if weights.exists():
        return bundled.with_finder(weights)
    resolver = tune_finder(bundled, _gold(project), _fixed(project))
    weights.parent.mkdir(parents=True, exist_ok=True)
    for older in weights.parent.glob("finder-*.safetensors"):
        older.unlink(missing_ok=True)
    resolver.save_finder(unfinished := weights.with_suffix(f".{os.getpid()}.part"))
    unfinished.replace(weights)
    return resolver


def _gold(project: Project) -> list[Text]:
    sizes = dict(tuning_gold(project).values_list("pk", "token_count"))
    before = zip(sizes, accumulate(sizes.values(), initial=0), strict=False)
    return [load_layout(pk).document for pk, read in before if read < MOST_GOLD_TOKENS]


def _fixes(project: Project) -> QuerySet[Edit]:
    work = within_reach(project).filter(role=Document.Role.WORK)
    return Edit.objects.filter(document__in=work, undoes=None, undoing=None)


def _fixed(project: Project) -> Iterator[tuple[Text, list[Span]]]:
    places = defaultdict(list)
    for edit in _fixes(project).select_related("markable", "result").order_by("-pk")[:MOST_FIXES]:
        if markable := edit.result or edit.markable:
            places[edit.document_id].append(Span(markable.start, markable.end))
    for document_id, spans in places.items():
        yield load_layout(document_id).document, spans
