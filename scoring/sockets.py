from typing import Any

from django.urls import path

from jobs.consumers import PushConsumer
from scoring.boards import SPANS, find_board


class BoardConsumer(PushConsumer):
    def authorised_groups(self, user: Any, key: str, span: str) -> list[str]:
        board = find_board(key, user) if span in SPANS and key.isprintable() else None
        return [board.group(span)] if board else []


websocket_urlpatterns = [path("ws/boards/<key>/<span>/", BoardConsumer.as_asgi())]
