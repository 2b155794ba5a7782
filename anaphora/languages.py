"""Language tags, as curators and files write them."""

import re

# ISO 639-2 codes and English names of the languages that have bundled packs.
_OTHER_NAMES = {
    "ar": ("ara", "arb", "arabic"),
    "de": ("deu", "ger", "german"),
    "en": ("eng", "english"),
    "es": ("spa", "spanish"),
    "fr": ("fra", "fre", "french"),
}
_CODES = {name: code for code, names in _OTHER_NAMES.items() for name in names}


def base_language(tag: str) -> str:
    """`es` for `es-MX`, `es_ES` or `spa`."""
    code = re.split("[-_]", tag.lower())[0]
    return _CODES.get(code, code)
