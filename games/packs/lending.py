"""Puts packs' stories into the hidden projects that lend them. Doing it again changes nothing."""

from __future__ import annotations

import secrets
from collections.abc import Hashable, Iterable, Mapping
from typing import Any

from django.db import transaction

from anaphora import documents
from anaphora.formats.records import Catalogue, Record
from corpus.changes import change_documents, change_project
from corpus.importing import store_documents
from corpus.layout import layout_of
from corpus.models import Document, Project
from games.packs.files import Pack
from games.packs.library import bundled_languages, bundled_pack
from games.packs.stories import read_story

Stories = Iterable[Mapping[str, Any]]


def lend_bundled_stories(languages: Iterable[str] = ()) -> None:
    """Those of every bundled pack, unless languages are given."""
    for language in languages or bundled_languages():
        lender = _lender(borrower=None, language=language)
        _stock(lender, bundled_pack(language)["stories"], language)


@transaction.atomic
def add_to_pack(project: Project, upload: Pack) -> None:
    """Replaces the parts that a checked upload has, and leaves the project's others."""
    own = _own_parts(project)
    if "steps" in upload:
        own.pop("language", None)
    else:
        upload = {name: part for name, part in upload.items() if name != "language"}
    _use(project, own | upload)


@transaction.atomic
def remove_from_pack(project: Project, parts: Iterable[str] | None = None) -> None:
    """Goes back to the bundled version of these parts, or of all."""
    own = _own_parts(project)
    gone = set(own if parts is None else (*parts, "$schema"))
    _use(project, {name: part for name, part in own.items() if name not in gone})


def _own_parts(project: Project) -> Pack:
    # The lock keeps two uploads from stocking the lender at once.
    locked = Project.objects.select_for_update(no_key=True)
    project.refresh_from_db(fields=["tutorial"], from_queryset=locked)
    return dict(project.tutorial or {})


def _use(project: Project, own: Pack) -> None:
    had_stories = "stories" in (project.tutorial or {})
    change_project(project, tutorial=own or None)
    if had_stories or "stories" in own:
        _stock(_lender(borrower=project), own.get("stories", ()), project.language)


def _lender(**identity: Any) -> Project:
    slug = f"lender-{secrets.token_hex(4)}"
    defaults = {"slug": slug, "name": "Training stories", "is_public": False}
    return Project.objects.get_or_create(defaults, purpose=Project.Purpose.LENDER, **identity)[0]


def _stock(lender: Project, stories: Stories, language: str) -> None:
    """A story that has changed is stored anew. Its old version stays, for the answers on it."""
    wanted = {}
    for story in stories:
        record = Record(read_story(story, language), catalogue=Catalogue(role=story["use"]))
        wanted[_content(record.document, story["use"], story["title"])] = record
    for stored in lender.documents.filter(is_ready=True, is_withdrawn=False).defer(*Document.BULKY):
        if not wanted.pop(_content(layout_of(stored).document, stored.role, stored.name), None):
            change_documents([stored.pk], is_withdrawn=True, digest=secrets.token_hex())
    store_documents(lender, wanted.values(), gold=True)


def _content(story: documents.Document, use: str, title: str) -> Hashable:
    gold = tuple((m.start, m.end, m.label, m.explanation) for m in story.markables)
    return use, title, story.genre, story.language, story.text, gold
