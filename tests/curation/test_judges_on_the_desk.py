import re

import pytest

from corpus.models import Consensus, Prediction
from corpus.predictions import store_prediction
from tests.annotators import file_of
from tests.desk import Desk, crowd, judge_all, run_jobs
from tests.factories import make_document, story_labels
from tests.judges import LONG_TALE, give_output

LABELS = story_labels(LONG_TALE)
TWO_SLIPS = LONG_TALE.replace("|DO:0]", "]").replace("|DO:2]", "|DO:0]")


def measured(desk):
    run_jobs()
    assert desk.get("judges/")["is_updating"]
    run_jobs()
    figures = desk.get("judges/")
    assert not figures["is_updating"]
    return {judge["name"]: judge for judge in figures["judges"]} | figures


def counts(figure):
    return figure and (round(figure["share"] * figure["of"]), figure["of"])


def test_a_systems_output_is_uploaded_measured_beside_the_crowd_and_removed(desk):
    gold = make_document(desk.project, LONG_TALE, role="check")
    first, *others = crowd(3)
    judge_all(gold, [first], LABELS, m1="DN")
    judge_all(gold, others, LABELS)
    upload = desk.upload({"out.conllu": file_of(TWO_SLIPS)}, judge="CorPipe-2.5")
    figures = measured(desk)

    assert "corpipe-2.5 judged 40 markables" in " ".join(
        desk.get(f"uploads/{upload['id']}/")["report"]
    )
    judge = figures["corpipe-2.5"]
    assert (judge["documents"], judge["heard"], counts(judge["gold"])) == (
        1,
        "everywhere",
        (38, 40),
    )
    assert judge["gold"]["low"] < 0.9 and judge["gold"]["high"] < 1
    assert counts(figures["crowd"]["gold"]) == (40, 40)
    assert counts(figures["player"]["gold"]) == (119, 120)
    page = desk.page("resolver/")
    assert "corpipe-2.5" in page and "95.0%" in page and "83% to 99%<br>40 labels" in page

    Desk().delete(f"{desk.url}judges/corpipe-2.5/", expect=404)
    desk.delete("judges/corpipe-2.5/")
    desk.delete("judges/corpipe-2.5/", expect=404)
    assert measured(desk)["judges"] == []


def test_a_judge_is_measured_only_on_labels_that_it_had_no_part_in(desk):
    guessed = make_document(desk.project, "[Bo] ran.", role="check", gold_began_as_guess=True)
    store_prediction(guessed.pk, {"0": {"DN": 1.0}}, "test")
    work = make_document(desk.project, "[Ann] met [Sue]. [She] left. [It] rained.")
    guesses = ["DN", "DN", "DO:1", "NR"]
    store_prediction(work.pk, {str(n): {x: 0.999} for n, x in enumerate(guesses)}, "test")
    # Only the machine has labelled the last markable.
    judge_all(work, crowd(6), ["DN", "DN", "DO:0"])
    run_jobs()
    Consensus.objects.update(is_audited=False)
    Consensus.objects.filter(markable__number=2).update(is_audited=True)

    resolver = measured(desk)["resolver"]
    assert [counts(resolver[kind]) for kind in ("gold", "audit", "settled")] == [
        None,
        (0, 1),
        (2, 3),
    ]
    page = desk.page("resolver/")
    assert "Only 3 labels" in page and "66.7%" not in page


def test_a_useless_judge_is_listed_as_having_no_say(desk):
    make_document(desk.project, LONG_TALE, role="check")
    give_output(desk.project, "lazy", re.sub(r"\|DO:\d+", "", LONG_TALE))
    assert measured(desk)["lazy"]["heard"] == "nowhere"


@pytest.mark.parametrize("options", [{"judge": "resolver"}, {"judge": "x", "gold": True}])
def test_an_upload_with_a_bad_judge_is_refused(desk, options):
    desk.upload({"out.conllu": file_of(LONG_TALE)}, expect=400, **options)


def test_the_resolver_cannot_be_removed(desk):
    store_prediction(make_document(desk.project).pk, {}, "test")
    desk.delete("judges/resolver/", expect=400)
    assert Prediction.objects.exists()
