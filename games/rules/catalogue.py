from corpus.models import Game
from games.rules import annotate, fix, group, validate
from games.rules.base import Rules

RULES: dict[str, Rules] = {
    Game.ANNOTATE: annotate,
    Game.VALIDATE: validate,
    Game.GROUP: group,
    Game.FIX: fix,
}
