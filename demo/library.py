"""The demo's stories. Their labels and explanations are model-labelled."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from anaphora.documents import Document
from anaphora.formats import without_gold
from games.packs.library import bundled_pack
from games.packs.stories import read_story

_FOLDER = Path(__file__).with_name("stories")


class Story(NamedTuple):
    document: Document
    gold: bool


def stories() -> list[Story]:
    """Every story with its labels, read afresh so that callers may change what they get."""
    gold = [Story(document, gold=True) for document in gold_stories()]
    return [*(Story(document, gold=False) for document in _stories_to_play()), *gold]


def gold_stories() -> list[Document]:
    """The English pack's, which are for training and for checks in turn."""
    return [read_story(story, "en") for story in bundled_pack("en")["stories"]]


def unlabelled_stories() -> list[Document]:
    """The stories to be played, without the labels that steer the simulated players."""
    return list(map(without_gold, _stories_to_play()))


def _stories_to_play() -> list[Document]:
    """Each file has a title and a genre, then a blank line, then the marked text."""
    documents = []
    for path in sorted(_FOLDER.glob("*.txt")):
        header, _, text = path.read_text(encoding="utf-8").partition("\n\n")
        about = dict(line.split(": ", 1) for line in header.splitlines())
        documents.append(read_story(about | {"text": text}, "en"))
    return documents
