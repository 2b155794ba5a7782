"""What the tutorial's page and the guide are drawn from."""

from __future__ import annotations

from typing import Any

from django.urls import reverse

from accounts.models import User
from anaphora.quoting import BLANK
from corpus.models import Project
from games.cases.modes import mode_of
from games.kinds.answers import Json
from games.kinds.group.cast import CONTEXT
from games.models import Screening
from games.packs.exercises import Exercise, read_exercise, step_text
from games.play.state import direction_of
from games.tutorial.content import step_hints, tutorial_of
from games.tutorial.screening import note_shown, points_for_passing, screening_passage

COLOURS = 10


def tutorial_data(project: Project, player: User, *, again: str, onward: str) -> Json:
    """The browser goes to `again` for another try, and to `onward` after passing."""
    tutorial = tutorial_of(project)
    tries = Screening.objects.filter(standing__project=project, standing__player=player)
    passed = list(tries.values_list("is_passed", flat=True))
    is_unlocked = project.standings.filter(player=player, screened_at__isnull=False).exists()
    passage = screening_passage(project, len(passed))
    exercise = read_exercise(passage["text"])
    return {
        "scope": f"tutorial:{project.pk}:{player.pk}",
        "language": tutorial.get("language", project.language),
        "steps": [step_data(step) for step in tutorial["steps"]],
        "screening": {
            "title": passage["title"],
            "excerpt": exercise.excerpt(),
            "direction": direction_of(exercise.text),
            "passage": note_shown(project, player, passage["text"]),
            "attempt": len(passed),
            "is_passed": is_unlocked or any(passed),
            "is_unlocked": is_unlocked,
            "points": 0 if is_unlocked else points_for_passing(project, player),
            "is_last_try": mode_of(project, player).screening_tries_left() == 1,
        },
        "urls": {
            "screening": reverse("screening", args=[project.slug]),
            "guide": reverse("passage-guide", args=[project.slug]),
            "again": again,
            "onward": onward,
        },
    }


def step_data(step: dict[str, Any]) -> Json:
    exercise = read_exercise(step_text(step))
    earlier = read_exercise(step["earlier"]) if "earlier" in step else Exercise("", [], [])
    return {
        "start": len(earlier.text),
        "cast": [
            _member(earlier, entity["markables"]) for entity in earlier.solution()["entities"]
        ],
        "title": step["title"],
        "instruction": step["instruction"],
        "direction": direction_of(exercise.text),
        # A tutorial may teach in one language about a text in another.
        "prose_direction": direction_of(f"{step['instruction']} {step['hint']}"),
        "praise": step.get("praise", ""),
        "hints": step_hints(step, exercise),
        "excerpt": exercise.excerpt(),
        "solution": exercise.solution(),
        "given": read_exercise(step["given"]).solution() if "given" in step else None,
    }


def _member(earlier: Exercise, mentions: list[int]) -> Json:
    """One of the cast, shaped as in the play API."""
    text, first, latest = earlier.text, earlier.spans[mentions[0]], earlier.spans[mentions[-1]]
    return {
        "id": mentions[-1],
        "markables": mentions,
        "mentions": len(mentions),
        "name": text[first.start : first.end],
        "aliases": [],
        "before": " " + text[: latest.start][-CONTEXT:],
        "text": text[latest.start : latest.end],
        "after": text[latest.end :][:CONTEXT] + " ",
    }


def guide_entries(project: Project) -> list[Json]:
    return [
        {**entry, "direction": direction_of(entry["rule"]), "example": _example(entry)}
        for entry in tutorial_of(project)["guidelines"]
    ]


def _example(entry: dict[str, Any]) -> Json | None:
    if "example" not in entry:
        return None
    exercise = read_exercise(entry["example"])
    return {"direction": direction_of(exercise.text), "pieces": _pieces(exercise)}


def _pieces(exercise: Exercise) -> list[Json]:
    """An example as runs of `text`, each followed by a frame that `opens` or one that `closes`."""
    solution = exercise.solution()
    badges: dict[int, str] = dict.fromkeys(solution["non_referring"], "∅")
    colours = {}
    named = {part for entity in solution["entities"] for part in entity.get("parts", ())}
    named |= {item["of"] for item in solution["predicative"]}
    # As in the game, a phrase that stands alone has no number, unless another's badge needs it.
    threads = [
        entity
        for entity in solution["entities"]
        if len(entity["markables"]) > 1 or "parts" in entity or entity["markables"][0] in named
    ]
    for index, entity in enumerate(threads):
        parts = "+".join(badges[part] for part in entity.get("parts", ()) if part in badges)
        for phrase in entity["markables"]:
            badges[phrase], colours[phrase] = parts or str(index + 1), index % COLOURS
    for item in solution["predicative"]:
        badges[item["markable"]] = f"={badges.get(item['of'], '')}"

    edges: list[tuple[int, int, int, Json]] = []
    for phrase, (start, end) in enumerate(exercise.spans):
        edges.append((start, 1, phrase, {"opens": True, "colour": colours.get(phrase, "")}))
        if start == end:
            edges.append((end, 2, phrase, {"text": BLANK, "closes": badges[phrase]}))
            edges.append((end, 3, phrase, {"text": " "}))
        else:
            edges.append((end, 0, -phrase, {"closes": True, "badge": badges.get(phrase, "")}))
    pieces, written = [], 0
    for offset, _closing_first, _outer_first, edge in sorted(edges):
        pieces.append({"text": exercise.text[written:offset], **edge})
        written = offset
    return [*pieces, {"text": exercise.text[written:]}]
