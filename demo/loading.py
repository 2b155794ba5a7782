"""Puts the bundled stories into the database. Doing it again adds nothing."""

import secrets

from corpus.importing import store_documents
from corpus.models import Project
from demo.library import gold_stories, unlabelled_stories
from demo.miscuts import with_miscuts
from demo.regulars import give_head_start

DEMO_SLUG = "demo"
_ABOUT = (
    "Short mysteries to try the game on. The stories and their answers were written by a "
    "language model, and the players marked as simulated are programs."
)


def load_demo() -> Project:
    is_taken = Project.objects.filter(slug=DEMO_SLUG).exists()
    project, _ = Project.objects.get_or_create(
        purpose=Project.Purpose.DEMO,
        defaults={
            "slug": _unguessable(DEMO_SLUG) if is_taken else DEMO_SLUG,
            "name": "Little Mysteries",
            "description": _ABOUT,
            "is_listed": True,
            # Under the adaptive policy the simulated players would leave a visitor nothing to do.
            "policy": Project.Policy.FIXED,
            # Half of the usual numbers, so that one visitor can see a story through.
            "annotations_per_markable": 4,
            "validations_per_interpretation": 2,
        },
    )
    store_documents(project, gold_stories(), gold=True)
    *stories, last = unlabelled_stories()
    # By title, since a demo that was loaded before may have the last story with other highlights.
    stored = set(project.documents.filter(is_ready=True).values_list("title", flat=True))
    store_documents(project, [s for s in (*stories, with_miscuts(last)) if s.title not in stored])
    give_head_start(project)
    return project


def _unguessable(stem: str) -> str:
    return f"{stem}-{secrets.token_hex(4)}"
