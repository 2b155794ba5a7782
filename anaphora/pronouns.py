"""The words that point at something without naming it, as `pronouns.toml` lists them."""

import tomllib
from functools import cache
from pathlib import Path

from anaphora.languages import base_language


def is_pronoun(words: str, language: str) -> bool:
    """Always false in a language that is not listed."""
    return words.casefold().replace("’", "'") in pronouns_of(language)


def pronouns_of(language: str) -> frozenset[str]:
    return _pronouns().get(base_language(language), frozenset())


@cache
def _pronouns() -> dict[str, frozenset[str]]:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {language: frozenset(words.casefold().split()) for language, words in lists.items()}
