"""How play differs between players. A mode is worked out once, and dealing then asks it."""

import random
from collections.abc import Callable
from typing import Any, NamedTuple

from django.conf import settings
from django.utils.module_loading import import_string

from accounts.models import User
from corpus.models import Game, Project
from games.cases.picking import Run, Search, find_clues, find_passage
from games.kinds.registry import PASSAGE_GAMES, are_passages
from games.models import Standing

# What a player asks for: `games`, a `genre`, to `stay` with a document, and to `follow` stories.
Wishes = dict[str, Any]

# Of a player's cases, the share that are passages once they have unlocked them.
PASSAGE_SHARE = 1 / 3


class Source(NamedTuple):
    """Where to look for work, and in which games."""

    find: Callable[[Search], Run | None]
    games: set[str]


class Mode:
    """The usual mode: a volunteer plays whichever of the project's games they like."""

    # They get hidden checks and samples of finished work, and can be sent back to training.
    is_checked = True

    def __init__(self, project: Project, player: User) -> None:
        self.project, self.player = project, player
        # The demo's simulated players never come back, so no markable should wait for them.
        self.is_awaited = player.kind != User.Kind.SIMULATED

    def games(self, standing: Standing, wishes: Wishes) -> set[str]:
        # Doubtful joins are asked as clues, even where passages are the only game.
        playable = {*self.project.games, Game.ANNOTATE}
        return playable & set(wishes.get("games") or playable)

    def sources(self, standing: Standing, games: set[str], wishes: Wishes) -> list[Source]:
        """In the order to try."""
        clues, passages = games - PASSAGE_GAMES, games & PASSAGE_GAMES
        sources = [Source(find_clues, clues)] if clues else []
        if passages and standing.screened_at:
            is_first = random.random() < PASSAGE_SHARE
            sources.insert(0 if is_first else 1, Source(find_passage, passages))
        return sources

    def follows_stories(self, games: set[str], wishes: Wishes) -> bool:
        """The other games ask too little of a story to carry a player through it."""
        is_playable = Game.ANNOTATE in games and Game.ANNOTATE in self.project.games
        return is_playable and bool(wishes.get("follow"))

    def screening_tries_left(self) -> int | None:
        """None if they may try for as long as they like."""
        return None


class PassagePlayer(Mode):
    """In a project without the annotate game, the screening takes the place of training."""

    def games(self, standing: Standing, wishes: Wishes) -> set[str]:
        games = super().games(standing, wishes)
        return games & PASSAGE_GAMES if standing.in_training and not wishes.get("games") else games

    def sources(self, standing: Standing, games: set[str], wishes: Wishes) -> list[Source]:
        """They also clear up, as clues, what the passages leave open."""
        sources = super().sources(standing, games, wishes)
        if are_passages(games) and not wishes.get("games"):
            sources.append(Source(find_clues, {Game.ANNOTATE, Game.VALIDATE}))
        return sources


def mode_of(project: Project, player: User) -> Mode:
    if path := settings.PLAYER_MODES.get(player.kind):
        return import_string(path)(project, player)
    return (PassagePlayer if project.is_passages_only else Mode)(project, player)
