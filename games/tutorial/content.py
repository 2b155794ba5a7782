"""The part of a language pack that teaches the passage game."""

from __future__ import annotations

from typing import Any

from corpus.models import Project
from games.packs.exercises import Exercise
from games.packs.files import Pack
from games.packs.library import TUTORIAL_PARTS, bundled_pack, pack_of

Tutorial = dict[str, Any]
TUTORIAL_KEYS = ("language", *TUTORIAL_PARTS)


def bundled_tutorial(language: str = "en") -> Tutorial:
    return _tutorial_in(bundled_pack(language))


def tutorial_of(project: Project) -> Tutorial:
    return _tutorial_in(pack_of(project))


def _tutorial_in(pack: Pack) -> Tutorial:
    return {name: pack[name] for name in TUTORIAL_KEYS}


def step_hints(step: dict[str, Any], exercise: Exercise) -> list[str]:
    """The hint for each phrase. A numbered name outranks a bare one."""
    hints = [step["hint"]] * len(exercise.spans)
    for name, hint in sorted(step.get("hints", {}).items()):
        for phrase in exercise.phrases_named(name):
            hints[phrase] = hint
    return hints
