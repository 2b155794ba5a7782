"""A project of generated stories for `tests.crowd` to play. This runs inside `Site.shell`.

In these stories a phrase refers to the last one spelt like it, "It" refers to nothing, and
"a ..." describes the phrase before it.
"""

import itertools
import random

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.utils import timezone

from accounts.models import User
from corpus.models import Document, Project
from games.models import Standing
from tests.factories import make_document, make_project

QUALITIES = "old young tall quiet pale late kind grim proud idle wary rich lame shy"
THINGS = "baker miller clerk nurse judge mare hound boat letter lamp vicar aunt"
NAMES = [f"the {quality} {thing}" for quality in QUALITIES.split() for thing in THINGS.split()]
VERBS = ["spoke at length to", "had never once seen", "was found close by", "waited there for"]
ON_STAGE = 4


def generate_story(markables, seed):
    """Marked text for `make_document`: about four words to a markable, half of them new."""
    dice = random.Random(seed)
    fresh = (
        f"{name} {n or ''}".strip() for n in itertools.count() for name in dice.sample(NAMES, 99)
    )
    names, sentences = [], []

    def phrase():
        recent = [name for name in names[-ON_STAGE:] if name.startswith("the")]
        if recent and dice.random() < 0.45:
            name = dice.choice(recent)
            label = f"DO:{len(names) - 1 - names[::-1].index(name)}"
        else:
            name, label = next(fresh), "DN"
        return marked(name, label)

    def marked(name, label):
        names.append(name)
        return f"[{name}|{label}]"

    while len(names) < markables:
        chance = dice.random()
        if chance < 0.06:
            sentences.append(f"{marked('It', 'NR')} rained all day on {phrase()}.")
        elif chance < 0.14:
            sentences.append(f"Now {phrase()} was {marked('a wonder', f'PR:{len(names) - 1}')}.")
        else:
            sentences.append(f"Then {phrase()} {dice.choice(VERBS)} {phrase()}.")
    return " ".join(sentences)


@transaction.atomic
def make_crowd_project(slug, documents, markables, **fields):
    """`documents` stories of `markables` each to work on, and gold for training and checks."""
    project = make_project(slug=slug, **fields)
    for seed, role in enumerate([Document.Role.TRAINING] * 2 + [Document.Role.CHECK] * 10):
        make_document(project, generate_story(150, f"gold {seed}"), role)
    for seed in range(documents):
        make_document(project, generate_story(markables, seed))
    return project.pk


@transaction.atomic
def graduate_sessions(slug, usernames):
    """Session keys for these players, created if need be, as graduates of the project."""
    project = Project.objects.get(slug=slug)
    graduated = {"in_training": False, "graduated_at": timezone.now()}
    keys = []
    for username in usernames:
        player, _ = User.objects.get_or_create(username=username)
        Standing.objects.get_or_create(project=project, player=player, defaults=graduated)
        keys.append(session_key(player))
    return keys


def session_key(user):
    session = SessionStore()
    session[auth.SESSION_KEY] = str(user.pk)
    session[auth.BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[auth.HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key
