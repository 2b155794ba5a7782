"""No run of moves that the coach accepts leaves a step unsolvable."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from games.packs.library import bundled_languages
from games.tutorial.content import bundled_tutorial
from games.tutorial.pages import step_data

SEARCH = Path(__file__).parents[2] / "js" / "dead_ends.mjs"
pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="Node is not on the PATH")


# The states of a longer step are too many to try. It has no move that these lack.
MOST_PHRASES = 8


def dead_ends(steps):
    """The moves that lead to one, for each short step that has any."""
    steps = [step for step in steps if step["text"].count("[") <= MOST_PHRASES]
    sent = json.dumps([step_data(step) for step in steps])
    ended = subprocess.run(["node", SEARCH], input=sent, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stderr
    results = list(zip(steps, json.loads(ended.stdout), strict=True))
    assert sum(result["states"] for _, result in results) > 10 * len(steps)
    return [
        (step["text"], step.get("given"), result["dead_end"])
        for step, result in results
        if result["dead_end"] is not None
    ]


@pytest.mark.slow
@pytest.mark.parametrize("language", bundled_languages())
def test_no_bundled_step_has_a_dead_end(language):
    assert dead_ends(bundled_tutorial(language)["steps"]) == []


def random_phrases(chance, count):
    names, phrases = [], []
    for index in range(count):
        new = f"n{index}"
        tags = [new, new, "-", *names, *names, *(f"={name}" for name in names[:1])]
        if len(names) > 1:
            tags.append(f"{new}<{'+'.join(chance.sample(names, 2))}")
        tag = chance.choice(tags)
        if tag.startswith(new):
            names.append(new)
        phrases.append(f"[w{index}|{tag}]")
    return phrases


def test_no_step_that_a_curator_might_write_has_a_dead_end():
    chance, steps = random.Random(1), []
    for _ in range(400):
        phrases = random_phrases(chance, 4)
        step = {"title": "", "instruction": "", "hint": "", "text": " ".join(phrases)}
        if chance.random() < 0.75:
            step["given"] = " ".join(random_phrases(chance, 4))
        else:
            step |= {"earlier": " ".join(phrases[:2]), "text": " ".join(phrases[2:])}
        steps.append(step)
    assert dead_ends(steps) == []
