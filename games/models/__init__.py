from games.models.career import Career
from games.models.play import Case, Lease, Standing
from games.models.queue import Question, Queue, Routing
from games.models.studies import Enrolment, Screening, Study

__all__ = [
    "Career",
    "Case",
    "Enrolment",
    "Lease",
    "Question",
    "Queue",
    "Routing",
    "Screening",
    "Standing",
    "Study",
]
