"""The bundled packs, and the pack that a project plays with."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from django.utils.translation import get_language

from anaphora.languages import base_language
from corpus.models import Project
from games.packs.files import Pack, parse
from games.packs.stories import read_story

FOLDER = Path(__file__).with_name("bundled")
# A file has all of these or none. Its `language` is theirs.
TUTORIAL_PARTS = ("steps", "screening", "guidelines")


@cache
def bundled_languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.yaml")))


@cache
def bundled_pack(language: str = "en") -> Pack:
    """Shared, so do not modify it."""
    return parse((FOLDER / f"{language}.yaml").read_text(encoding="utf-8"))


@cache
def languages_with_zeros() -> tuple[str, ...]:
    """Those whose bundled stories teach dropped pronouns."""
    return tuple(
        language
        for language in bundled_languages()
        if any(
            markable.is_zero
            for story in bundled_pack(language)["stories"]
            for markable in read_story(story, language).markables
        )
    )


def has_bundled_pack(project: Project) -> bool:
    return base_language(project.language) in bundled_languages()


def pack_of(project: Project) -> Pack:
    """The parts that its curators have uploaded, and the rest from a bundled pack.

    If none is in the project's language, the player is taught in the language of their pages.
    """
    wanted = map(base_language, (project.language, get_language() or "", "en"))
    bundled = bundled_pack(next(code for code in wanted if code in bundled_languages()))
    own = project.tutorial or {}
    language = own.get("language", project.language) if "steps" in own else bundled["language"]
    lessons = bundled["lessons"] | own.get("lessons", {})
    return bundled | own | {"language": language, "lessons": lessons}


def lessons_of(project: Project) -> dict[str, str]:
    """What a player is told on first meeting each idea."""
    lessons = pack_of(project)["lessons"]
    if project.links_appositions:
        lessons["PR"] = lessons["PR_if_appositions_link"]
    del lessons["PR_if_appositions_link"]
    return lessons
