"""Reads a curator's pack, and says what is wrong with it."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import Any

from anaphora.formats.errors import Malformed, quoted
from anaphora.languages import base_language
from games.packs.exercises import Exercise, read_exercise, step_text
from games.packs.files import BadPack, Pack, parse
from games.packs.library import TUTORIAL_PARTS, bundled_languages, bundled_pack
from games.packs.stories import read_story

MOST_BYTES = 500_000
MOST_PROBLEMS = 20
_PARTS = ("lessons", *TUTORIAL_PARTS, "stories")
_ITEM_NAMES = {
    "steps": "step",
    "screening": "screening passage",
    "guidelines": "guideline",
    "stories": "story",
}
_TYPE_NAMES = {"object": "an object, {…}", "array": "a list, […]", "string": "text in quotes"}


@cache
def schema() -> dict[str, Any]:
    return json.loads(Path(__file__).with_name("schema.json").read_bytes())


def read_pack(data: bytes, language: str = "en") -> Pack:
    """A checked pack for a project in this language, from a file's bytes. Raises BadPack."""
    # Deferred, since only an upload needs the encoding detector.
    from anaphora.formats.decoding import decode

    if len(data) > MOST_BYTES:
        raise BadPack(f"The file is larger than {MOST_BYTES // 1000} KB.")
    try:
        pack = parse(decode(data, language))
    except Malformed as error:
        raise BadPack(f"The file cannot be read: {error}.") from None
    _refuse(_shape_problems(pack))
    if not any(part in pack for part in _PARTS):
        raise BadPack(f"The file has none of a pack's parts: {', '.join(_PARTS)}.")
    stories = chain(_foreign_stories(pack, language), _story_problems(pack, language))
    _refuse(chain(_tutorial_problems(pack), stories))
    return pack


def _refuse(problems: Iterable[str]) -> None:
    if found := list(dict.fromkeys(islice(problems, MOST_PROBLEMS))):
        raise BadPack(*found)


def _place(*path: str | int) -> str:
    if len(path) > 1 and isinstance(path[1], int) and path[0] in _ITEM_NAMES:
        path = (f"{_ITEM_NAMES[str(path[0])]} {path[1] + 1}", *path[2:])
    return f"In {', '.join(map(str, path)) or 'the file'}"


def _shape_problems(pack: object) -> Iterator[str]:
    # Deferred, since it is slow to import and only an upload needs it.
    from jsonschema import Draft202012Validator

    try:
        errors = list(islice(Draft202012Validator(schema()).iter_errors(pack), MOST_PROBLEMS))
    except RecursionError:
        raise BadPack("The file nests too deeply.") from None
    for error in errors:
        limit = error.validator_value
        causes = {
            "type": f"this should be {_TYPE_NAMES.get(str(limit))}",
            "minItems": "this needs at least one entry",
            "minLength": "this is empty",
            "maxItems": f"there may be {limit} entries at most",
            "maxProperties": f"there may be {limit} entries at most",
            "maxLength": f"this is longer than {limit} characters",
            "dependentRequired": "steps, screening and guidelines must be given together",
            "pattern": "this should be a language code, such as en or pt-BR",
        }
        cause = causes.get(str(error.validator), error.message[:200])
        if error.validator == "type" and isinstance(error.instance, list) and limit == "string":
            cause += ", since it begins with a bracket"
        yield f"{_place(*error.absolute_path)}: {cause}."


def _foreign_stories(pack: Pack, language: str) -> Iterator[str]:
    """Those left over from a pack that was downloaded as a pattern."""
    texts = [story["text"].strip() for story in pack.get("stories", ())]
    for other in bundled_languages() if texts else ():
        theirs = {story["text"].strip() for story in bundled_pack(other)["stories"]}
        numbers = [str(number) for number, text in enumerate(texts, 1) if text in theirs]
        if numbers and other != base_language(language):
            yield (
                f"The project is in {quoted(language)}, but these stories are still the bundled "
                f"ones in {quoted(other)}: {', '.join(numbers)}. Replace them, or delete them."
            )


def _story_problems(pack: Pack, language: str) -> Iterator[str]:
    texts: dict[str, int] = {}
    for position, story in enumerate(pack.get("stories", ())):
        try:
            text = read_story(story, language).text
        except ValueError as error:
            yield f"{_place('stories', position, 'text')}: {error}."
        else:
            if (twin := texts.setdefault(text, position)) != position:
                yield f"{_place('stories', position)}: the text is the same as story {twin + 1}'s."


def _tutorial_problems(pack: Pack) -> Iterator[str]:
    for section in TUTORIAL_PARTS:
        for position, item in enumerate(pack.get(section, ())):
            read = {}
            for field in ("earlier", "text", "given", "example"):
                try:
                    if field in item:
                        read[field] = read_exercise(
                            step_text(item) if field == "text" else item[field]
                        )
                except ValueError as error:
                    yield f"{_place(section, position, field)}: {error}."
            if "text" in read:
                for cause in _mismatches(section, item, read["text"], read.get("given")):
                    yield f"{_place(section, position)}: {cause}."


def _mismatches(
    section: str, item: dict[str, Any], exercise: Exercise, given: Exercise | None
) -> Iterator[str]:
    if "earlier" in item and (given or "[" not in item["text"]):
        yield "with 'earlier', there can be no 'given', and 'text' needs phrases of its own"
    elif given and (given.text, given.spans) != (exercise.text, exercise.spans):
        yield "'given' must have the same words and brackets as 'text'"
    for name in item.get("hints", {}):
        if not exercise.phrases_named(name):
            yield f"there is a hint for {quoted(name)}, but no phrase has exactly those words"
    if section == "screening" and all(label.link is None for label in exercise.labels):
        yield "no two phrases share a name, so there is nothing to group"
