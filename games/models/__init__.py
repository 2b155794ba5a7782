from games.models.play import Case, Lease, Standing
from games.models.queue import Question, Queue, Routing

__all__ = ["Case", "Lease", "Question", "Queue", "Routing", "Standing"]
