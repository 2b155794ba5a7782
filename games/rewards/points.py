"""What an answer is worth. The safe guess pays least, since it says least."""

from anaphora.evidence import Act
from anaphora.labels import Entities, Kind, Label

# The ledger's reasons, with a submission's id as the subject or, for the last, a judgment's.
ANSWERED, TRAINED, DAILY, TAKEN_BACK = "answered", "trained", "daily", "taken back"
FIXED, CONFIRMED = "fixed", "confirmed"
# Passing the passage tutorial. The subject is the player's id.
SCREENED = "screened"

FOR_ANSWERING = 1
FOR_TRAINING = 2
# Capped, so that a player cannot earn points by staying in training.
MOST_TRAINING_ANSWERS_PAID = 20
FOR_A_DAILY_CLUE = 5
FOR_THE_TUTORIAL = 100
FOR_A_PASSAGE = 10
# "New" and "agree" are right half of the time to somebody who does not read.
FOR_THE_SAFE_GUESS = 2
FOR_A_FINDING = 20
FOR_STANDING_ALONE = 10


def is_safe_guess(act: Act, label: Label) -> bool:
    return act is Act.AGREE or (act.proposes and label.kind is Kind.DN)


def is_right(act: Act, label: Label, truth: Label, entities: Entities) -> bool:
    return entities.agree(label, truth) != (act is Act.DISAGREE)


def reward(act: Act, label: Label) -> int:
    """The points for a right judgment. A disagreement is paid through its correction."""
    if act is Act.DISAGREE:
        return 0
    points = FOR_THE_SAFE_GUESS if is_safe_guess(act, label) else FOR_A_FINDING
    # A markable in a passage takes about half as long as a clue.
    return points // 2 if act is Act.GROUP else points


def player_group(player_id: int) -> str:
    return f"player.{player_id}"
