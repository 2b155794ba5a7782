"""The translations of the players' pages: finding their strings, checking them, compiling them."""

import re
import subprocess
import tempfile
from collections.abc import Iterator
from fnmatch import fnmatch
from pathlib import Path

import django
import polib
from django.apps import apps
from django.conf import settings
from django.utils.translation import templatize, to_locale

from gwap.environment import BUNDLED_LANGUAGES, BUNDLED_LOCALES

DOMAINS = ("django", "djangojs")
# Every other file's strings are taken to be for players.
DESK_FILES = (
    *("curation/*", "templates/curation/*", "static/js/desk/*", "templates/api_docs.html"),
    *("corpus/*", "jobs/*", "studies/models.py", "*/management/*", "*/migrations/*"),
)
# Players see these too: a refused fix, and the page that an invitation leads to.
SHARED_FILES = ("corpus/edits.py", "templates/curation/invited.html")
HEADER = "Red Thread's pages for players. `manage.py translations` updates this file."
MODEL_MADE = "\nTranslated by a language model. No native speaker has checked it."

_KEYWORDS = (
    *("gettext_noop", "gettext_lazy", "ngettext_lazy:1,2"),
    *("pgettext:1c,2", "pgettext_lazy:1c,2", "npgettext:1c,2,3", "npgettext_lazy:1c,2,3"),
)
_PLACEHOLDER = re.compile(r"%\(\w+\)\w|%[sd]|\{\w*\}")
_TAG = re.compile(r"<[^>]*>?")


def catalogue_path(language: str, domain: str) -> Path:
    """A language that is not bundled is the site's own, and is kept in its data folder."""
    folder = BUNDLED_LOCALES if language in BUNDLED_LANGUAGES else Path(settings.LOCALE_PATHS[0])
    return folder / to_locale(language) / "LC_MESSAGES" / f"{domain}.po"


def players_strings(domain: str) -> polib.POFile:
    """What the source marks for translation. Needs GNU gettext's xgettext."""
    sources = {
        name: path for name, path in players_files() if (path.suffix == ".js") == ("js" in domain)
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, path in sources.items():
            text = path.read_text(encoding="utf-8")
            copy = Path(folder, name)
            copy.parent.mkdir(parents=True, exist_ok=True)
            is_template = name.startswith("templates/")
            copy.write_text(templatize(text, origin=name) if is_template else text, "utf-8")
        command = [
            *("xgettext", "--from-code=UTF-8", "--add-comments=Translators", "--output=-"),
            f"--language={'JavaScript' if 'js' in domain else 'Python'}",
            *(f"--keyword={keyword}" for keyword in _KEYWORDS),
            *("--add-location=file", *sorted(sources)),
        ]
        found = subprocess.run(command, cwd=folder, capture_output=True, check=True)
    return polib.pofile(found.stdout.decode())


def players_files() -> Iterator[tuple[str, Path]]:
    ours = (Path(app.path) for app in apps.get_app_configs())
    packages = [path for path in ours if path.parent == settings.PACKAGE_DIR.parent]
    folders = {
        **dict.fromkeys(packages, "*.py"),
        settings.ASSETS_DIR / "templates": "*.*",
        settings.ASSETS_DIR / "static": "*.js",
    }
    for folder, pattern in folders.items():
        for path in folder.rglob(pattern):
            name = path.relative_to(folder.parent).as_posix()
            if name in SHARED_FILES or not any(fnmatch(name, desk) for desk in DESK_FILES):
                yield name, path


def updated_catalogue(language: str, domain: str, strings: polib.POFile) -> polib.POFile:
    """The translations so far, of just these strings. Nothing is written."""
    path = catalogue_path(language, domain)
    earlier = {_key(entry): entry for entry in polib.pofile(path)} if path.exists() else {}
    catalogue = polib.POFile(wrapwidth=0)
    catalogue.header = HEADER + (MODEL_MADE if language in BUNDLED_LANGUAGES else "")
    rule = _plural_rule(language)
    catalogue.metadata = {
        "Language": to_locale(language),
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": rule,
    }
    forms = range(int(re.findall(r"\d+", rule)[0]))
    for string in strings:
        entry = earlier.get(_key(string)) or polib.POEntry(
            msgctxt=string.msgctxt, msgid=string.msgid, msgid_plural=string.msgid_plural
        )
        entry.occurrences, entry.comment, entry.obsolete = string.occurrences, string.comment, False
        if string.msgid_plural:
            entry.msgstr_plural = {form: entry.msgstr_plural.get(form, "") for form in forms}
        catalogue.append(entry)
    return catalogue


def _key(entry: polib.POEntry) -> tuple[str | None, str, str]:
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def _plural_rule(language: str) -> str:
    """Django's own, since it merges our catalogue with its own."""
    folder = Path(django.__file__).parent / "conf" / "locale" / to_locale(language)
    return polib.mofile(folder / "LC_MESSAGES" / "django.mo").metadata["Plural-Forms"]


def compiled(catalogue: polib.POFile) -> bytes:
    """Leaves out each string that has a problem, so that it shows in English and breaks no page."""
    sound = polib.POFile()
    sound.metadata = catalogue.metadata
    sound.extend(entry for entry in catalogue if not problem_of(entry))
    return sound.to_binary()


def problem_of(entry: polib.POEntry) -> str:
    """Blank if the translation can be used."""
    forms = [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
    if not all(map(str.strip, forms)):
        return "is not translated"
    if entry.fuzzy:
        return "is marked fuzzy"
    source = entry.msgid_plural or entry.msgid
    wanted = set(_PLACEHOLDER.findall(source))
    for position, text in enumerate(forms, 1):
        given = set(_PLACEHOLDER.findall(text))
        # A form for exactly one or two things may say so without its number.
        may_omit = position < len(forms) and "%(" in source
        if not given <= wanted or len(wanted - given) > may_omit:
            return f"must have the placeholders {' '.join(sorted(wanted)) or '(none)'}"
        if wanted and _lone_percents(text) > _lone_percents(source):
            return "has a stray %"
        # Templates put translations into pages and attributes as they are.
        if sorted(_TAG.findall(text)) != sorted(_TAG.findall(source)):
            return "must have the same HTML tags"
        if text.count('"') > source.count('"'):
            return "must use curly quotation marks"
    return ""


def _lone_percents(text: str) -> int:
    return _PLACEHOLDER.sub("", text.replace("%%", "")).count("%")
