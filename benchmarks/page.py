"""The pages' weight, and how soon the play page answers a click in a long document.

    python -m benchmarks.page FILE...

The files' documents, which must have markables, are joined into one of 14,000 tokens. The page is
the real site's. For the clicks, the reply that deals the case is replaced by one that holds the
whole document, as if the player had scrolled back to its start.
"""

import argparse
import statistics
import tempfile
import uuid
from itertools import pairwise
from pathlib import Path

from playwright.sync_api import sync_playwright

from anaphora.formats import read_documents
from tests.browser.conftest import CHROMIUM, DESKTOP, HEADLESS_SHELL, launch_chromium
from tests.site import Site

CLICKS = 30
PAGES = {
    "/play/demo/": "#panel[data-game=annotate] h2",
    "/play/demo/?games=group": "#panel[data-game=group] h2",
    "/play/demo/tutorial/": "#panel h2",
    "/": "h1",
    "/boards/": "h1",
    "/profile/": "h1",
}
UNLOCK_PASSAGES = """from django.utils.timezone import now
Standing.objects.create(
    project=Project.objects.get(slug="demo"),
    player=User.objects.get(is_superuser=True),
    screened_at=now(),
)"""
# From the press to the end of the frame that shows its effect.
STOPWATCH = """() => addEventListener("pointerdown", ({ timeStamp }) => {
    window.lap = new Promise((resolve) => addEventListener("click", () => {
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
    }, { once: true }));
})"""


def joined(paths, wanted_tokens):
    text, markables, tokens = "", [], 0
    for document in (document for path in paths for document in read_documents(path)):
        kept = document.tokens[: wanted_tokens - tokens]
        if not kept:
            break
        spans = [(m.start, m.end) for m in document.markables if m.end <= kept[-1].end]
        markables += [{"start": len(text) + start, "end": len(text) + end} for start, end in spans]
        text += document.text[: kept[-1].end] + "\n\n"
        tokens += len(kept)
    for number, markable in enumerate(markables):
        markable.update(id=number, text=text[markable["start"] : markable["end"]])
    print(f"{tokens:,} tokens, {len(markables):,} markables")
    return {"start": 0, "end": len(text), "text": text, "markables": markables}


def state_with(tasks, excerpt):
    task, *upcoming = ({"id": str(uuid.uuid4()), **task} for task in tasks)
    case = {"id": "case", "title": "Long", "language": "en", "direction": "ltr"}
    case["board"] = {"findings": [], "pronouns": []}
    return {
        "task": task,
        "upcoming": upcoming,
        "case": case | {"is_training": False, "done": 0, "total": len(tasks), "excerpt": excerpt},
        "standing": {"in_training": False},
        "result": {"points": 1},
    }


def weigh(page, path, ready):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(path)
    page.wait_for_selector(ready)
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate(
        """() => ["navigation", "resource"].flatMap((kind) => performance.getEntriesByType(kind))
            .map((entry) => entry.encodedBodySize)"""
    )
    print(f"{path}: {sum(sizes) / 1000:.0f} KB in {len(sizes)} responses, with an empty cache")


class Clicker:
    def __init__(self, page, state):
        self.page, self.laps = page, {}
        page.unroute_all()
        page.route("**/api/**", lambda route: route.fulfill(json=state))
        page.goto("/play/demo/")
        page.wait_for_selector("#panel h2")
        page.evaluate(STOPWATCH)
        self.devtools = page.context.new_cdp_session(page)
        self.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def cpu_ms(self):
        metrics = self.devtools.send("Performance.getMetrics")["metrics"]
        return next(m["value"] for m in metrics if m["name"] == "TaskDuration") * 1000

    def click(self, name, selector):
        target = self.page.locator(selector).first
        target.scroll_into_view_if_needed()
        box = target.evaluate("element => element.getClientRects()[0].toJSON()")
        self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        self.page.wait_for_timeout(500)
        before = self.cpu_ms()
        self.page.mouse.down()
        self.page.mouse.up()
        wall = self.page.evaluate("lap")
        self.laps.setdefault(name, []).append((wall, self.cpu_ms() - before))

    def report(self):
        for name, laps in self.laps.items():
            wall, cpu = (
                f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
                for times in zip(*laps, strict=True)
            )
            print(f"{name}: to the next frame {wall}; main-thread CPU {cpu}")


def innermost(markables):
    pairs = pairwise(markables)
    return [one["id"] for one, after in pairs if one["start"] < one["end"] <= after["start"]]


def time_clues(page, excerpt):
    markables = excerpt["markables"]
    tasks = [{"game": "annotate", "markable": markable} for markable in markables[-CLICKS - 1 :]]
    clicker = Clicker(page, state_with(tasks, excerpt))
    for number in innermost(markables[: -CLICKS - 1])[-CLICKS:]:
        clicker.click("Choose an answer that needs a pick", ".choice:nth-child(3)")
        clicker.click("Pick, pin and show the next clue", f'.markable[data-id="{number}"]')
    clicker.report()


def time_passage(page, excerpt):
    markables = excerpt["markables"][-100:]
    task = {
        "game": "group",
        "passage": {"start": markables[0]["start"], "end": excerpt["end"]},
        "markables": [markable["id"] for markable in markables],
        "cast": [],
    }
    clicker = Clicker(page, state_with([task], excerpt))
    for number in innermost(markables)[1 : CLICKS + 1]:
        clicker.click("Pick in a passage of 100 markables", f'.markable[data-id="{number}"]')
    clicker.report()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--tokens", type=int, default=14_000)
    parser.add_argument("--language", default="en", help="of the browser, and so of the pages")
    arguments = parser.parse_args()
    excerpt = joined(arguments.files, arguments.tokens)
    with tempfile.TemporaryDirectory() as folder, Site(folder) as site, sync_playwright() as driver:
        site.start("demo")
        browser = launch_chromium(driver, (*CHROMIUM, HEADLESS_SHELL))
        context = browser.new_context(base_url=site.url, locale=arguments.language, **DESKTOP)
        context.request.get(site.curator_url)
        page = context.new_page()
        site.shell(UNLOCK_PASSAGES)
        for path, ready in PAGES.items():
            weigh(page, path, ready)
        time_clues(page, excerpt)
        time_passage(page, excerpt)


if __name__ == "__main__":
    main()
