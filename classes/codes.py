"""Codes that are read off a screen and typed."""

import secrets

# No vowels, so that no code spells a word, and nothing that looks like another character.
ALPHABET = "BCDFGHJKMNPQRSTVWXZ2346789"
CODE_LENGTH, KEY_LENGTH = 8, 6


def new_code() -> str:
    return _drawn(CODE_LENGTH)


def new_key() -> str:
    return _drawn(KEY_LENGTH)


def _drawn(length: int) -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(length))


def as_shown(code: str) -> str:
    half = len(code) // 2
    return f"{code[:half]}-{code[half:]}"


def as_stored(typed: str) -> str:
    """Case, spaces and dashes do not matter."""
    return "".join(filter(str.isalnum, typed)).upper()
