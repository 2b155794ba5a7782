from corpus.predictions import store_prediction
from tests.factories import make_document, story_labels


def test_the_desk_scores_the_resolver_on_dev_gold_and_offers_to_judge_the_rest(desk):
    make_document(desk.project)
    dev = make_document(desk.project, role="check", split="dev", name="dev")
    desk.get("resolver-runs/score/", expect=204)
    assert "Judge the 2 documents" in desk.page("resolver/")

    right = {str(number): {str(label): 1.0} for number, label in enumerate(story_labels())}
    store_prediction(dev.pk, right, "bundled")
    score = desk.get("resolver-runs/score/")
    assert (score["conll"], score["documents"], score["on_dev"]) == (1, 1, True)
    assert "1 gold document in the dev split" in desk.page("resolver/")
