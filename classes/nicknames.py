"""What pupils are called within their class."""

import unicodedata

import regex
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

LONGEST = 24
# Invisible characters, but for the two joiners that Persian, Indic scripts and emoji need.
_UNSEEN = regex.compile(r"(?![\u200c\u200d\ufe0f])[\p{C}\p{Default_Ignorable_Code_Point}]")
# More accents than any script puts on one letter would run into the lines above and below.
_STACKED = regex.compile(r"(\p{M}{4})\p{M}+")


def tidy(typed: str) -> str:
    spaced = " ".join(unicodedata.normalize("NFKC", typed).split())
    nickname = " ".join(_STACKED.sub(r"\1", _UNSEEN.sub("", spaced)).split())
    if not any(map(str.isalnum, nickname)):
        raise ValidationError(_("A nickname needs a letter or a digit."))
    if len(nickname) > LONGEST:
        raise ValidationError(_("Keep it to %(most)d characters.") % {"most": LONGEST})
    return nickname


def folded(nickname: str) -> str:
    """Nicknames that differ only in case, spaces or punctuation count as the same."""
    plain = unicodedata.normalize("NFKC", nickname).casefold()
    return regex.sub(r"[^\p{L}\p{M}\p{N}]|\p{Default_Ignorable_Code_Point}", "", plain)
