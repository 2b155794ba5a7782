"""Tells a file's format from how it begins, and failing that from its name."""

from __future__ import annotations

import re
from pathlib import PurePath

from anaphora.formats.errors import Malformed

_OPENING = 100_000
_CONLLU_ROW = r"\d+(-\d+)?((\t[^\t\n]*){9}|( +\S+){5} +(\d+|_) +[a-z_:]+ +(_|\d\S*:\S+) +\S+ *\n)"

# Sought in lower case, with a line break before the first line. The first match decides.
_SIGNS = [
    ("json", r'\n\{ *"(format|text|doc_key|sentences|clusters)" *:'),
    ("webanno", r"\n#format=webanno tsv 3"),
    ("conll2012", r"\n[ \t]*# *begin document"),
    ("conll-ua", r"\n# *global\.columns *=.*\bidentity\b"),
    ("conll-ua", r"\(entityid="),
    ("corefud", r"\n# *(sent_id|newdoc id|global\.entity) *="),
    ("corefud", r"\n[ \t]*" + _CONLLU_ROW),
    ("masxml", r"<gnomedoc\b"),
    ("brat", r"\nt\d+\t\S+ \d+ \d+"),
]
_SUFFIXES = {
    ".conllu": "corefud",
    ".conllua": "conll-ua",
    ".jsonl": "jsonl",
    ".jsonlines": "jsonlines",
    ".ann": "brat",
}
_NOT_PROSE = (".csv", ".tsv", ".xml", ".htm", ".html", ".json")
_UNREADABLE = [
    (r"\A\s*(<\?xml|<!doctype|<html)", "this is HTML, or XML other than MAS-XML"),
    (r"\A\s*\[\s*\{\s*\"", "this is a JSON array; write one object a line"),
    (r"\A(%PDF-|\{\\rtf)", "this is PDF or RTF; save it as plain text"),
    (r"\A#FORMAT=WebAnno", "only version 3 of WebAnno TSV can be read"),
    (r"\A\W*mention_id\W+annotator_id", "judgments without their text; see `manage.py aggregate`"),
    (r"\A([^\t\n]+\t[^\t\n]+\t.*\n+){5}", "these are columns, but in no format that can be read"),
]


def recognise(text: str, name: str) -> str:
    opening = text[:_OPENING].replace("\r\n", "\n").replace("\r", "\n")
    lines = f"\n{opening.lower()}\n"
    found = next((format for format, sign in _SIGNS if re.search(sign, lines)), None)
    if found == "json" or re.match(r'\s*\{\s*"', opening):
        first = re.match(r"\s*.*", text)
        has_sentences = first and re.search(r'[{,]\s*"sentences"\s*:\s*\[', first[0])
        is_ours = re.search(r'"(markables|sentence_starts)"\s*:', first[0] if first else "")
        return "jsonlines" if has_sentences and not is_ours else "jsonl"
    suffix = PurePath(name).suffix.lower()
    if found := found or _SUFFIXES.get(suffix):
        return found
    if suffix.endswith("conll"):
        raise Malformed("expected '#begin document' or the ten columns of CoNLL-U", 1)
    for sign, cause in _UNREADABLE:
        if re.search(sign, opening, re.IGNORECASE):
            raise Malformed(cause, 1)
    if suffix in _NOT_PROSE:
        raise Malformed(
            f"this {suffix} file is in no format that can be read; name plain text .txt"
        )
    return "text"
