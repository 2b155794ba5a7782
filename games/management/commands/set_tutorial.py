from games.management.commands import set_pack
from games.tutorial.content import TUTORIAL_KEYS


class Command(set_pack.Command):
    help = "Replace the tutorial of a project's group game, which is part of its language pack."
    parts = TUTORIAL_KEYS
