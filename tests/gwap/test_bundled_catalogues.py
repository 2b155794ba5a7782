"""The bundled translations are complete. If not, `manage.py translations` lists the gaps."""

import json
import os
import re
import shutil
from functools import cache
from html.parser import HTMLParser

import polib
import pytest
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.template.base import Lexer, TokenType
from django.utils import translation
from rest_framework.test import APIClient

from games.packs.library import bundled_pack
from gwap import catalogues
from gwap.environment import BUNDLED_LANGUAGES
from tests.factories import make_user

TAUGHT_BUTTONS = (
    *("Several", "Done", "Agree", "Disagree", "Next", "Back", "Undo"),
    *("Refers to nothing", "Describes", "Met before?", "Jump to", "In one go"),
)

every_language = pytest.mark.parametrize("language", BUNDLED_LANGUAGES)
every_domain = pytest.mark.parametrize("domain", catalogues.DOMAINS)
strings_of = cache(catalogues.players_strings)


def stored(language, domain):
    return polib.pofile(catalogues.catalogue_path(language, domain))


@every_language
@every_domain
def test_every_string_of_the_source_is_translated_and_compiled(language, domain):
    if not shutil.which("xgettext") and not os.environ.get("CI"):
        pytest.skip("GNU gettext is not installed")
    catalogue = catalogues.updated_catalogue(language, domain, strings_of(domain))

    problems = {entry.msgid: catalogues.problem_of(entry) for entry in catalogue}
    assert {string: problem for string, problem in problems.items() if problem} == {}
    compiled = catalogues.catalogue_path(language, domain).with_suffix(".mo").read_bytes()
    assert compiled == catalogues.compiled(catalogue), "run `manage.py translations`"


@every_language
@every_domain
def test_no_sentence_is_left_in_english(language, domain):
    for entry in stored(language, domain):
        if len(re.findall(r"(?<!\()\b\w\w+", entry.msgid)) > 1:
            assert entry.msgid not in (entry.msgstr, *entry.msgstr_plural.values())


@every_language
def test_a_pack_names_the_buttons_as_the_pages_do(language):
    pack, strings = bundled_pack(language), stored(language, "djangojs")
    teaching = json.dumps([pack["lessons"], pack["steps"]], ensure_ascii=False)
    quoted = set(re.findall(r"[«„]\s*(.*?)\s*[»“]", teaching))

    assert {strings.find(name).msgstr for name in TAUGHT_BUTTONS} <= quoted


class Wording(HTMLParser):
    """The words of a template that no translation tag covers."""

    def __init__(self, source):
        super().__init__()
        self.words, is_marked = set(), False
        # These blocks hold the names of classes, and these tags get their names from variables.
        source = re.sub(r"{% block (body_class|width) %}\w*", "", source)
        source = re.sub(r"(</?)(?={[{%])", r"\1x", source)
        for token in Lexer(source).tokenize():
            if token.token_type is TokenType.BLOCK and "blocktranslate" in token.contents:
                is_marked = not token.contents.startswith("end")
            elif token.token_type is TokenType.TEXT and not is_marked:
                self.feed(token.contents)
        self.close()

    def handle_data(self, data):
        self.words.update(re.findall(r"[A-Za-z]{2,}", data))

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("alt", "aria-label", "placeholder", "title"):
                self.handle_data(value)


def test_no_template_has_wording_that_is_not_marked():
    assert Wording('<a title="Go {{ x }}">{% translate "On" %} in</a>').words == {"Go", "in"}
    unmarked = {
        name: words
        for name, path in catalogues.players_files()
        if name.startswith("templates/")
        if (words := Wording(path.read_text()).words - {"Red", "Thread", "Esc"})
    }
    assert unmarked == {}


@pytest.mark.django_db
def test_what_the_libraries_leave_in_english_is_translated():
    client = APIClient(headers={"Accept-Language": "es"})
    client.force_authenticate(make_user())
    with translation.override("ar"):
        with pytest.raises(ValidationError, match=r"كلمة المرور قصيرة.* 8"):
            validate_password("x7#")
        assert client.post("/api/projects/gone/next/").json() == {"detail": "No encontrado."}
