"""A lesson, with no sockets: the pages must also work on a school network that blocks them."""

import io
import re

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from anaphora.labels import parse_label
from classes.models import Pupil, Round
from tests.browser.playing import Mouse, button, clue_number, on_screen
from tests.factories import make_document, make_project, make_user, story_labels


def scan(page):
    [found] = zxingcpp.read_barcodes(Image.open(io.BytesIO(page.screenshot())))
    return found.text


def join(page, link, nickname):
    page.goto(link)
    page.get_by_label("Nickname").fill(nickname)
    button(page, "Join and play").click()
    on_screen(page)


def play_round(page, clues, wrong=()):
    page.wait_for_url("**/rounds/1/")
    for number in clues:
        expect(page.locator(f'.markable[data-state=target][data-id="{number}"]')).to_be_visible()
        assert clue_number(page) == number
        right = story_labels()[number]
        miss = "DN" if right == "NR" else "NR"
        Mouse(page).answer(parse_label(miss if number in wrong else right))
    expect(page.get_by_text("All handed in.")).to_be_visible()


def test_a_teacher_takes_three_pupils_through_a_round(open_page, check_accessibility):
    project = make_project(slug="mill", games=["annotate"])
    make_document(project, role="training")
    teacher = open_page(make_user())
    teacher.goto("/classes/")
    teacher.get_by_role("link", name="Make a class").click()
    teacher.get_by_label("Class name").fill("5B")
    button(teacher, "Make the class").click()
    teacher.get_by_role("link", name="Show it to the room").click()
    expect(teacher.get_by_text("Waiting for the first detective")).to_be_visible()
    link = scan(teacher)
    assert link == f"http://{teacher.locator('.way-in bdi').text_content()}/"

    ana, bo, cy = (open_page(phone=True) for _ in range(3))
    join(ana, link, "Ana")
    join(bo, link, "Bo")
    assert ana.url.endswith("/play/mill/")
    expect(teacher.locator(".nickname")).to_have_text(["Ana", "Bo"])

    button(teacher, "Start a round").click()
    teacher.get_by_label("Clues").fill("3")
    button(teacher, "Start the clock").click()
    expect(teacher.get_by_role("timer")).to_have_text(re.compile(r"[45]:\d\d"))
    join(cy, link, "Cy")
    clues = Round.objects.get().clues
    play_round(ana, clues)
    play_round(bo, clues)
    play_round(cy, clues, wrong=clues[1:2])
    expect(teacher.get_by_text("Finished: 3 of 3")).to_be_visible()

    button(teacher, "End the round now").click()
    expect(teacher.locator(".board td.number")).to_have_text(["3", "3", "2"])
    expect(cy.get_by_role("heading", name="Round 1: 2 of 3 right")).to_be_visible()
    teacher.get_by_role("link", name="Discuss the clues").click()
    expect(teacher.locator(".votes li strong")).to_have_text(["2", "1"])
    expect(teacher.get_by_text(f"Secret reason {clues[1]}.")).to_be_hidden()
    teacher.get_by_text("Show the answer").click()
    expect(teacher.get_by_text(f"Secret reason {clues[1]}.")).to_be_visible()
    check_accessibility(teacher)
    check_accessibility(cy)

    button(cy, "Leave the class").click()
    assert Pupil.objects.count() == 3
    assert cy.get_by_role("dialog").bounding_box()["y"] > 0
    cy.get_by_role("dialog").get_by_role("button", name="Leave").click()
    expect(cy.get_by_text("You have left the class.")).to_be_visible()
    teacher.get_by_role("link", name="Roster").click()
    expect(teacher.locator(".roster tbody th")).to_have_text(["Ana", "Bo"])
    check_accessibility(teacher)
