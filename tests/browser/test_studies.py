"""Paid studies, against a local stand-in that speaks as Prolific and Mechanical Turk do."""

import threading
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from games.studies.platforms import link_query
from games.tutorial.content import bundled_tutorial
from tests.browser.grouping import take_screening, take_steps
from tests.browser.playing import Mouse, button, on_screen
from tests.factories import make_user
from tests.studies import make_study


class Platform(BaseHTTPRequestHandler):
    """`/task?url=` links to a study, `/hit?url=` frames one, and anything else is a submission."""

    def do_GET(self):
        address = urlsplit(self.path)
        query = dict(parse_qsl(address.query))
        url = escape(query.get("url", ""))
        pages = {
            "/task": f'<a href="{url}">Take part</a>',
            "/hit": f'<iframe src="{url}" width="900" height="700"></iframe>',
            "/favicon.ico": "",
        }
        if address.path not in pages:
            self.server.received.append((address.path, query))
        self.reply(pages.get(address.path, "Submission received"))

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"])).decode()
        self.server.received.append((self.path, dict(parse_qsl(body))))
        self.reply("Submission received")

    def reply(self, body):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def platform(settings):
    # The site is on localhost, so to the browser 127.0.0.1 is another site, with its cookie rules.
    with ThreadingHTTPServer(("127.0.0.1", 0), Platform) as server:
        server.received = []
        server.url = settings.STUDY_STAND_IN = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


def short_study(**fields):
    study = make_study(**fields)
    study.project.tutorial = bundled_tutorial() | {"steps": bundled_tutorial()["steps"][:1]}
    study.project.save()
    return study


def qualify(page, project):
    hand = Mouse(page)
    hand.press("I agree")
    take_steps(hand, project)
    take_screening(hand, project)
    hand.press("Start on real passages")
    return hand


def hand_in(hand):
    assert on_screen(hand.page) == "group"
    for name in ("The rest stand alone", "Hand in", "Go on"):
        hand.press(name)


def test_a_prolific_worker_is_returned_with_the_completion_code(
    page, platform, live_server, check_accessibility
):
    study = short_study()
    link = f"{live_server.url}/study/{study.key}/{link_query(study)}"
    for name, value in {"PROLIFIC_PID": "5fa1", "STUDY_ID": "6b", "SESSION_ID": "7c"}.items():
        link = link.replace(f"{{{{%{name}%}}}}", value)
    page.goto(f"{platform.url}/task?{urlencode({'url': link})}")
    page.get_by_role("link", name="Take part").click()
    expect(page.get_by_text(study.consent)).to_be_visible()
    check_accessibility(page)
    hand = qualify(page, study.project)
    hand_in(hand)
    expect(page.locator("#count")).to_have_text("Passage 2 of 2")

    Session.objects.all().delete()
    hand.press("The rest stand alone")
    hand.press("Hand in")
    page.get_by_role("link", name="Carry on with the study").click()
    hand.press("Carry on")

    page.get_by_label("Was anything unclear").fill("Good stories.")
    check_accessibility(page)
    hand.press("Finish the study")
    page.get_by_role("link", name="Return to Prolific").click()
    expect(page.get_by_text("Submission received")).to_be_visible()
    assert platform.received == [("/submissions/complete", {"cc": "DONE42"})]
    enrolment = study.enrolments.get(worker_id="5fa1", submission_id="7c")
    assert (enrolment.outcome, enrolment.feedback) == ("completed", "Good stories.")
    assert enrolment.player.submissions.count() == 2
    assert enrolment.active_seconds > 0


def test_a_turk_worker_who_runs_out_of_work_submits_from_the_frame(page, platform, live_server):
    study = short_study(platform="mturk", documents=1)
    frame = page.frame_locator("iframe")

    def open_hit(**query):
        link = f"{live_server.url}/study/{study.key}/?{urlencode({'hitId': 'H1', **query})}"
        page.goto(f"{platform.url}/hit?{urlencode({'url': link})}")

    open_hit(assignmentId="ASSIGNMENT_ID_NOT_AVAILABLE")
    expect(frame.get_by_text("Accept the HIT to begin.")).to_be_visible()
    open_hit(assignmentId="A1", workerId="W1", turkSubmitTo=platform.url)
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open the study").click()
    tab = opened.value
    hand = qualify(tab, study.project)
    hand_in(hand)
    hand.press("Finish now")
    hand.press("Finish the study")
    code = tab.get_by_label("Completion code").input_value()

    frame.get_by_label("Completion code").fill(code)
    button(frame, "Check the code").click()
    button(frame, "Submit the HIT").click()
    expect(frame.get_by_text("Submission received")).to_be_visible()
    assert platform.received == [("/mturk/externalSubmit", {"assignmentId": "A1", "code": code})]
    assert study.enrolments.get().outcome == "out_of_work"


def test_a_curator_makes_a_study_and_downloads_its_work(open_page, check_accessibility):
    project, curator = make_study().project, make_user(is_curator=True)
    project.curators.add(curator)
    page = open_page(curator, phone=True)
    page.goto(f"/desk/{project.slug}/studies/")
    page.get_by_role("link", name="New study").click()
    fields = {"Name": "Pilot", "Consent form": "Agree?", "Reward": "3", "Hourly rate": "12"}
    for label, value in (fields | {"Completion code": "C0DE"}).items():
        page.get_by_label(label, exact=True).fill(value)
    check_accessibility(page)
    button(page, "Save the study").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Work and bonuses").click()
    check_accessibility(page)
    assert download.value.suggested_filename == "pilot-work.csv"
