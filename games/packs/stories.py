"""A pack's story as a document with its gold."""

from collections.abc import Mapping

from anaphora.documents import Document
from games.packs.markup import read_marked_text

MOST_PHRASES = 1_000


def read_story(story: Mapping[str, str], language: str) -> Document:
    """Raises ValueError with a message for the story's author."""
    document = read_marked_text(story["text"], MOST_PHRASES)
    if not document.tokens:
        raise ValueError("the story has no words")
    document.name = story["title"]
    document.genre = story.get("genre", "")
    document.language = language
    return document
