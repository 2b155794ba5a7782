"""A pack as a YAML file. JSON is read too."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import yaml

from anaphora.formats.errors import quoted

Pack = dict[str, Any]

MOST_DEPTH = 10
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
# The parser in C, where PyYAML has it, is about twenty times as fast.
_PARSER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_HEADING = """\
# A Red Thread language pack. Edit it, save it as UTF-8, and upload it in the project's settings.
# Keep the indentation. Put a text on indented lines after "|", as below, or else in 'quotes'.
#
#   [Ann|ann] [she|ann]   the same name means the same person or thing
#   [a fox]               stands alone
#   [a baker|=ann]        describes ann
#   [They|<ann+bo]        ann and bo together
#   [It|-]                refers to nothing
#   [_|ann] llegó         a dropped pronoun, before its verb
#
# A story has one sentence a line. A line that is indented further explains a phrase above it.

"""


class BadPack(ValueError):
    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = list(problems)


def parse(text: str) -> Any:
    """Objects, lists and strings, in any shape. Raises BadPack."""
    return _parse_json(text) if text.lstrip().startswith(("{", "[")) else _parse_yaml(text)


def as_yaml(pack: Pack) -> str:
    options: dict[str, Any] = {"allow_unicode": True, "sort_keys": False, "width": 2**20}
    parts = (yaml.dump({name: part}, Dumper=_Writer, **options) for name, part in pack.items())
    return _HEADING + "\n".join(parts)


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_object)
    except json.JSONDecodeError as error:
        place = f"Line {error.lineno}, column {error.colno}"
        raise BadPack(f"{place}: this is not JSON ({error.msg}).") from None
    except BadPack:
        raise
    except (RecursionError, ValueError):
        raise BadPack("The file nests too deeply, or holds an enormous number.") from None


def _parse_yaml(text: str) -> Any:
    """Built from the parser's events, so that `no` stays a word and nothing expands or recurses."""
    try:
        events = yaml.parse(text, _PARSER)
        starts = (event for event in events if isinstance(event, yaml.DocumentStartEvent))
        documents = [value for _ in starts for value in _values(events, 0)]
    except yaml.MarkedYAMLError as error:
        raise BadPack(_not_yaml(error, text)) from None
    except (yaml.YAMLError, UnicodeError):
        raise BadPack("The file holds a character that is not text.") from None
    documents = [document for document in documents if document != ""]
    if len(documents) != 1:
        raise BadPack("The file is empty, or is cut in two by a line of dashes.")
    return documents[0]


def _not_yaml(error: yaml.MarkedYAMLError, text: str) -> str:
    """The parser's own words do not point to characters that an editor hides."""
    mark: Any = error.problem_mark
    line = next(islice(text.splitlines(), mark.line, None), "")
    if "\t" in line[: mark.column + 1]:
        remedy = "Indent it with spaces, not tabs."
    elif line.startswith("```"):
        remedy = "Delete the lines of backticks."
    elif re.search(r"(?m)^ *(\xa0|[\w-]+:\xa0)", text):
        remedy = "The file has no-break spaces, as from a web page. Replace them with plain ones."
    else:
        remedy = (
            "Check the indentation, and put quotes round a text that begins with a bracket or has "
            "a colon."
        )
    return f"{_place(mark)}: this is not YAML ({error.problem}). {remedy}"


def _values(events: Iterator[yaml.Event], depth: int) -> Iterator[Any]:
    """The values up to the end of the list, object or document that has just begun."""
    if depth > MOST_DEPTH:
        raise BadPack("The file nests too deeply.")
    for event in events:
        if isinstance(event, yaml.ScalarEvent):
            yield event.value
        elif isinstance(event, yaml.SequenceStartEvent):
            yield list(_values(events, depth + 1))
        elif isinstance(event, yaml.MappingStartEvent):
            items = list(_values(events, depth + 1))
            if not all(isinstance(name, str) for name in items[::2]):
                raise BadPack(f"{_place(event.start_mark)}: put quotes round a name with brackets.")
            yield _object(zip(items[::2], items[1::2], strict=True))
        elif isinstance(event, yaml.AliasEvent):
            raise BadPack(
                f"{_place(event.start_mark)}: put quotes round a text that starts with *."
            )
        else:
            return


def _place(mark: Any) -> str:
    return f"Line {mark.line + 1}, column {mark.column + 1}"


def _object(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            raise BadPack(f"{quoted(name)} is given twice in the same object.")
        if _UNSTORABLE.search(name + value if isinstance(value, str) else name):
            raise BadPack(f"{quoted(name)} holds a character that is not text.")
        found[name] = value
    return found


class _Writer(yaml.SafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        """Marked text goes in a block, where an editor need not think about quotes."""
        is_block = "\n" in text or "[" in text
        # PyYAML would read this line break back as another, unless it is escaped.
        style = '"' if "\x85" in text else "|" if is_block else None
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Writer.add_representer(str, _Writer.represent_text)
