"""People only where the machine doubts. It differs from the adaptive policy only in its rule."""

from games.routing.policies.adaptive import policy

__all__ = ["policy"]
