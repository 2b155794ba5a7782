import pytest
from django.test import Client
from django.utils import translation
from rest_framework.test import APIClient

from accounts.models import User
from games.career.own_data import delete_account
from tests.factories import make_user

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def languages(settings):
    settings.LANGUAGES = [(code, code) for code in ("en", "es", "de", "ar")]


@pytest.fixture(autouse=True)
def english_afterwards():
    with translation.override("en"):
        yield


def browser(accepts, user=None):
    client = Client(headers={"Accept-Language": accepts})
    if user:
        user.set_password("a long secret")
        user.save(update_fields=["password"])
        client.post("/accounts/login/", {"login": user.username, "password": "a long secret"})
    return client


def root_of(client, path="/"):
    return client.get(path).text.split("<html ")[1].split(" data-")[0]


@pytest.mark.parametrize(
    ("accepts", "root"),
    [
        ("es-MX,es;q=0.9,en;q=0.8", 'lang="es" dir="ltr"'),
        ("fi,ar-EG;q=0.7", 'lang="ar" dir="rtl"'),
        ("he", 'lang="en" dir="ltr"'),
    ],
)
def test_the_browser_picks_the_language_and_its_direction(accepts, root):
    assert root_of(browser(accepts)) == root_of(browser(accepts), "/no-such-page/") == root


def test_a_choice_outranks_the_browser_outlasts_the_session_and_leads_back():
    client = browser("es")
    reply = client.post("/i18n/setlang/", {"language": "de", "next": "/boards/?a=1"})

    assert reply["Location"] == "/boards/?a=1"
    assert reply.cookies["django_language"]["max-age"] == 365 * 24 * 3600
    assert 'lang="de"' in root_of(client)


def test_a_language_that_the_site_lacks_changes_nothing_and_leads_nowhere_else():
    user = make_user(language="de")
    client = browser("es", user)
    reply = client.post("/i18n/setlang/", {"language": "fi", "next": "https://example.org/"})

    assert (reply["Location"], list(reply.cookies)) == ("/", [])
    assert 'lang="de"' in root_of(client)


def test_a_choice_follows_its_account_to_another_browser_until_it_is_deleted():
    user = make_user()
    browser("es", user).post("/i18n/setlang/", {"language": "ar"})
    assert 'lang="ar"' in root_of(browser("de", user))

    delete_account(user)
    assert User.objects.get(pk=user.pk).language == ""


def test_a_choice_made_before_there_was_an_account_is_kept_in_it():
    client = browser("es")
    client.post("/i18n/setlang/", {"language": "de"})
    client.post("/api/guest/")
    assert User.objects.get().language == "de"


def test_the_players_api_is_translated_and_the_desk_is_not():
    curator = browser("ar", make_user(is_curator=True, language="es"))
    assert root_of(curator, "/desk/") == 'lang="en" dir="ltr"'
    assert "language-dialog" not in curator.get("/desk/").text
    assert "catalog.js?language=en" in curator.get("/desk/").text
    assert "language-dialog" in curator.get("/").text

    stranger = APIClient(headers={"Accept-Language": "es"})
    assert "credenciales" in stranger.post("/api/projects/x/next/").json()["detail"]
    assert "credentials" in stranger.get("/api/desk/projects/").json()["detail"]


def test_the_scripts_catalogue_is_the_pages_and_is_sent_once():
    client = browser("es")
    german = client.get("/i18n/catalog.js?language=de")
    assert '"DECIMAL_SEPARATOR": "."' in client.get("/i18n/catalog.js?language=en").text
    assert '"DECIMAL_SEPARATOR": ","' in german.text

    again = client.get("/i18n/catalog.js?language=de", headers={"If-None-Match": german["ETag"]})
    assert again.status_code == 304
