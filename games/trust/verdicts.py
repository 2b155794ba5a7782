"""What a player is told about an answer on gold, in training and in the daily case."""

from anaphora.evidence import Act, act_meant
from anaphora.labels import Label, old, parse_label
from anaphora.naming import identifies, name_among
from corpus.layout import Layout
from corpus.models import Submission
from games.kinds.answers import Json, interpretation, phrase
from games.rewards import points


def feedback_on(submission: Submission, layout: Layout) -> Json | None:
    """None if the markable has stopped being gold since it was dealt."""
    index = layout.indices.get(submission.markable_number or 0)
    markables = layout.document.markables
    if index is None or (gold := markables[index].label) is None:
        return None
    stored = submission.judgments.order_by("pk").values_list("act", "label")
    said = [(Act(act), label) for act, written in stored if (label := layout.read(written, index))]
    feedback = {
        "is_right": _is_right(said, gold, layout),
        **interpretation(layout, parse_label(layout.write(gold))),
        "names": [_shown(layout, _name(layout, each, index)) for each in gold.antecedents],
        "explanation": markables[index].explanation,
    }
    if detour := _description_picked(said, layout):
        feedback["description"] = detour
    return feedback


def _is_right(said: list[tuple[Act, Label]], gold: Label, layout: Layout) -> bool:
    """A disagreement is judged by the label that comes with it."""
    if not said:
        return False
    (_, shown), (act, label) = said[0], said[-1]
    return points.is_right(act_meant(act, label, shown, layout.gold), label, gold, layout.gold)


def _name(layout: Layout, antecedent: int, asked: int) -> int:
    """The mention that best says who is meant. A later one only if all before are pronouns."""
    entities, document = layout.gold, layout.document
    so_far = name_among(document, entities, antecedent, range(asked))
    if identifies(document, so_far):
        return so_far
    later = name_among(document, entities, antecedent, range(asked + 1, len(entities.chains)))
    return later if identifies(document, later) else so_far


def _description_picked(said: list[tuple[Act, Label]], layout: Layout) -> Json | None:
    """A description that the player's own link went through, and whom it describes."""
    for act, label in said:
        for picked in label.antecedents if act.proposes and label.refers else ():
            if (subject := layout.gold.direct(old(picked)).link) not in (None, picked):
                name = _name(layout, subject, picked)
                return {"phrase": _shown(layout, picked), "of": _shown(layout, name)}
    return None


def _shown(layout: Layout, index: int) -> Json:
    return phrase(layout, layout.numbers[index])
