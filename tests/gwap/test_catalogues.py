import gettext
import io
import shutil

import polib
import pytest
from django.core.management import call_command

from gwap.catalogues import catalogue_path, compiled, problem_of

POINTS = {"msgid": "%(n)s point for %(who)s", "msgid_plural": "%(n)s points for %(who)s"}


@pytest.mark.parametrize(
    ("source", "translation", "problem"),
    [
        ("%(a)s of %(b)s", "%(b)s: %(a)s", ""),
        ("%(a)s%% right", "%(a)s %% bien", ""),
        ("Next", " ", "is not translated"),
        ("%(a)s of %(b)s", "%(a)s de", "must have the placeholders %(a)s %(b)s"),
        ("%(a)s", "%(á)s", "must have the placeholders %(a)s"),
        ("Next", "%(a)s", "must have the placeholders (none)"),
        ("%(a)s%% right", "%(a)s % bien", "has a stray %"),
        ('<a href="%(u)s">Go</a>', '<a href="%(u)s">Ir', "must have the same HTML tags"),
        ("Press “Next”", 'Pulsa "Sigue"', "must use curly quotation marks"),
    ],
)
def test_a_translation_must_keep_what_the_page_relies_on(source, translation, problem):
    assert problem_of(polib.POEntry(msgid=source, msgstr=translation)) == problem


def test_only_a_form_before_the_last_may_leave_out_a_placeholder():
    def problem(*forms):
        return problem_of(polib.POEntry(**POINTS, msgstr_plural=dict(enumerate(forms))))

    assert problem("un punto para %(who)s", "%(n)s para %(who)s") == ""
    assert "placeholders" in problem("un punto", "%(n)s para %(who)s")
    assert "placeholders" in problem("%(n)s para %(who)s", "puntos para %(who)s")
    assert problem("%(n)s para %(who)s", "") == "is not translated"


def test_a_doubtful_translation_is_not_compiled():
    catalogue = polib.POFile()
    catalogue.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalogue.append(polib.POEntry(msgid="Yes", msgstr="Sí"))
    catalogue.append(polib.POEntry(msgid="Back", msgstr="Espalda", flags=["fuzzy"]))
    catalogue.append(polib.POEntry(msgid="%(n)s left", msgstr="Quedan %(m)s"))

    translate = gettext.GNUTranslations(io.BytesIO(compiled(catalogue))).gettext

    assert list(map(translate, ("Yes", "Back", "%(n)s left"))) == ["Sí", "Back", "%(n)s left"]


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("xgettext"), reason="GNU gettext is not installed")
def test_a_site_adds_a_language_in_its_data_folder_and_keeps_what_is_translated(settings, tmp_path):
    settings.LOCALE_PATHS = [tmp_path]
    path = catalogue_path("it", "django")
    path.parent.mkdir(parents=True)
    path.write_text('msgid "Sign in"\nmsgstr "Entra"\n\nmsgid "Gone"\nmsgstr "Via"\n')

    call_command("translations", "it")

    strings = {entry.msgid for entry in polib.pofile(path)}
    assert strings >= {"Sign in", "Sleuth", "That name is reserved."}
    assert strings.isdisjoint({"Gone", "Save the settings"})
    assert gettext.translation("django", tmp_path, ["it"]).gettext("Sign in") == "Entra"
    assert polib.pofile(catalogue_path("it", "djangojs")).find("Something broke on our side.")
