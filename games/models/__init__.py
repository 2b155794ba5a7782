from games.models.career import Career
from games.models.play import Case, Lease, Standing
from games.models.queue import Question, Queue, Routing
from games.models.stories import Bookmark, Disclosure
from games.models.tutorial import Screening, ShownPassage

__all__ = [
    "Bookmark",
    "Career",
    "Case",
    "Disclosure",
    "Lease",
    "Question",
    "Queue",
    "Routing",
    "Screening",
    "ShownPassage",
    "Standing",
]
