import secrets

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from accounts.models import User


class Game(models.TextChoices):
    """The registry of games. Each has a folder in games/kinds/ and a script in static/js/games/."""

    ANNOTATE = "annotate"
    VALIDATE = "validate"
    GROUP = "group"
    FIX = "fix"


def every_game() -> list[str]:
    return list(Game.values)


def new_invitation() -> str:
    return secrets.token_urlsafe(18)


def between(low: float, high: float) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(low), MaxValueValidator(high)]


class ProjectQuerySet(models.QuerySet["Project"]):
    def visible_to(self, user: User | AnonymousUser) -> "ProjectQuerySet":
        allowed = Q(is_public=True)
        if isinstance(user, User):
            excluded = user.exclusions.filter(undone_at=None).values("project")
            allowed |= Q(pk__in=user.joined_projects.exclude(pk__in=excluded).values("pk"))
            allowed |= Q(pk__in=self.curated_by(user).values("pk"))
        return self.filter(allowed).exclude(purpose=Project.Purpose.LENDER)

    def curated_by(self, user: User | AnonymousUser) -> "ProjectQuerySet":
        """The operator, a superuser, curates every project."""
        if not isinstance(user, User):
            return self.none()
        projects = self.exclude(purpose=Project.Purpose.LENDER)
        return projects if user.is_superuser else projects.filter(curators=user)


class Project(models.Model):
    class State(models.TextChoices):
        ACTIVE = "active"
        PAUSED = "paused"
        ARCHIVED = "archived"

    class Purpose(models.TextChoices):
        CORPUS = "corpus"
        DEMO = "demo"
        # Holds a language pack's stories, which projects borrow; nobody sees or plays it.
        LENDER = "lender"

    class Policy(models.TextChoices):
        """The registry of policies. Each has a module in games/routing/policies/."""

        ADAPTIVE = "adaptive", _("Adaptive: ask until a label is sure enough")
        DOUBTS = "doubts", _("Doubts: ask only where the machine is unsure")
        FIXED = "fixed", _("Fixed: ask a set number of players")

    class Aggregator(models.TextChoices):
        ENTITY = "entity"
        MPA = "mpa"
        VOTE = "vote"

    slug = models.SlugField(max_length=60, unique=True)
    name = models.CharField(max_length=200)
    description = models.TextField(max_length=2_000, blank=True)
    guidelines = models.TextField(max_length=50_000, blank=True)
    language = models.CharField(max_length=20, default="en")
    licence = models.CharField(max_length=200, default="CC BY 4.0")
    purpose = models.CharField(max_length=10, choices=Purpose, default=Purpose.CORPUS)
    # Of a lender: the project whose own pack it holds. None for a bundled pack.
    borrower = models.OneToOneField("self", models.CASCADE, null=True, blank=True, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.ACTIVE)
    created_at = models.DateTimeField(auto_now_add=True)

    is_public = models.BooleanField(default=True)
    # Set by the operator: while it is public, its points count on the site's board.
    is_listed = models.BooleanField(default=False)
    invitation = models.CharField(max_length=40, unique=True, default=new_invitation)
    curators = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="curated_projects")
    members = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="joined_projects")

    games = models.JSONField(default=every_game)
    links_appositions = models.BooleanField(default=False)
    # Imports get a zero for each finite verb that has no subject.
    proposes_zeros = models.BooleanField(default=False)
    # With no gold of its own, it trains and checks on its language pack's stories.
    borrows_training = models.BooleanField(default=True)
    graduation_accuracy = models.FloatField(default=0.75, validators=between(0.5, 1))
    screening_b3 = models.FloatField(default=0.9, validators=between(0, 1))
    # The parts of a language pack that its curators have uploaded.
    tutorial = models.JSONField(null=True, blank=True)
    fix_confirmations = models.PositiveSmallIntegerField(default=2, validators=between(1, 20))

    policy = models.CharField(max_length=10, default=Policy.ADAPTIVE)
    annotations_per_markable = models.PositiveSmallIntegerField(
        default=8, validators=between(1, 50)
    )
    validations_per_interpretation = models.PositiveSmallIntegerField(
        default=4, validators=between(0, 50)
    )
    players_per_passage = models.PositiveSmallIntegerField(default=5, validators=between(1, 50))
    # The level at which `adaptive` and `doubts` stop asking; None takes the rule's default.
    target_confidence = models.FloatField(null=True, blank=True, validators=between(0.5, 0.999))
    # No real work is dealt once the project has this many judgments on it.
    budget = models.PositiveIntegerField(null=True, blank=True)
    # Derived: under a budget, questions that are worth less than this wait.
    least_value = models.FloatField(default=0, editable=False)

    aggregator = models.CharField(max_length=10, choices=Aggregator, default=Aggregator.ENTITY)
    # Threshold voting's τ; None is a majority.
    vote_threshold = models.PositiveSmallIntegerField(
        null=True, blank=True, validators=between(1, 50)
    )
    # The resolver's encoder, from the operator's list; blank is the bundled one.
    encoder = models.CharField(max_length=200, blank=True)
    # How often resolve-and-aggregate runs by itself; 0 is never.
    resolve_every_hours = models.PositiveIntegerField(default=0, validators=between(0, 8_760))

    objects = ProjectQuerySet.as_manager()

    # Large fields that play does not need, and so does not load.
    BULKY = ("description", "guidelines", "tutorial")

    def __str__(self) -> str:
        return self.name

    def admits(self, user: User | AnonymousUser) -> bool:
        """Whether they may read its texts."""
        return self.is_public or Project.objects.visible_to(user).filter(pk=self.pk).exists()

    @property
    def is_passages_only(self) -> bool:
        """With no annotate game there is no training, and passage players get the joins."""
        return Game.ANNOTATE not in self.games
