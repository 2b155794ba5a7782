"""The schema that a model must answer in, and the reading of its replies."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping
from typing import Any

from jsonschema import Draft202012Validator

from anaphora.labels import Kind, Label, is_possible
from anaphora.language_model.excerpts import Excerpt

KINDS = {"new": Kind.DN, "old": Kind.DO, "predicative": Kind.PR, "nonreferring": Kind.NR}
_NAMES = {kind: name for name, kind in KINDS.items()}
# Servers that do not enforce the schema pass on a model's reasoning, or its code fence.
_FENCED = re.compile(r"```(?:json)?(.*)```", re.DOTALL)
_END_OF_THINKING = "</think>"

# Labels over an excerpt's own numbers.
Answers = dict[int, Label]


class BadReply(ValueError):
    """Its message never quotes the reply."""


def schema_of(excerpt: Excerpt) -> dict[str, Any]:
    """One answer for each asked number. It keeps to what strict structured output allows."""
    answer = {
        "label": {"type": "string", "enum": list(KINDS)},
        "points_at": {"type": "array", "items": {"type": "integer"}},
    }
    asked = {str(number): {"$ref": "#/$defs/answer"} for number in excerpt.asked}
    return _exactly(asked) | {"$defs": {"answer": _exactly(answer)}}


def _exactly(properties: Mapping[str, Any]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def write_reply(answers: Answers) -> str:
    return json.dumps(
        {
            number: {"label": _NAMES[label.kind], "points_at": label.antecedents}
            for number, label in answers.items()
        }
    )


def read_reply(excerpt: Excerpt, reply: str) -> Answers:
    """Raises `BadReply` unless it fits the schema. An impossible answer within it is left out."""
    reply = reply.rpartition(_END_OF_THINKING)[2].strip()
    try:
        given = json.loads(fenced[1] if (fenced := _FENCED.fullmatch(reply)) else reply)
        fits = Draft202012Validator(schema_of(excerpt)).is_valid(given)
    except (ValueError, RecursionError):
        raise BadReply("It is not JSON.") from None
    if not fits:
        raise BadReply("It does not fit the schema.")
    answers = {}
    for number in excerpt.asked:
        answer = given[str(number)]
        label = Label(KINDS[answer["label"]], tuple(sorted(set(map(int, answer["points_at"])))))
        if _can_be(label, number, excerpt):
            answers[number] = label
    if not answers:
        raise BadReply("None of its answers is possible.")
    return answers


def _can_be(label: Label, number: int, excerpt: Excerpt) -> bool:
    if label.antecedents and (label.kind in (Kind.DN, Kind.NR) or label.antecedents[0] < 1):
        return False
    return is_possible(label, number, len(excerpt.shown) + 1)


def labels_of(excerpt: Excerpt, answers: Answers) -> dict[int, Label]:
    """Over the document's indices."""
    indices = dict(enumerate(excerpt.shown, 1))
    return {indices[number]: label.renumbered(indices) for number, label in answers.items()}
