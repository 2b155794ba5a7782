"""The bundled passage tutorial is taken once: a pass in one project holds in the others."""

from corpus.models import Game, Lapse, Project
from games.cases.modes import mode_of
from games.models import Screening, Standing

# Floating-point error must not fail a score that equals the pass mark.
ROUNDING = 1e-9


def carry_over_screening(standing: Standing) -> None:
    """Unlock the passage game here, if they have passed the same test elsewhere.

    Not if the project has a tutorial of its own, or has sent them back to it.
    """
    project = standing.project
    if standing.screened_at or Game.GROUP not in project.games:
        return
    # A paid study's screening is its own, with a limit on tries.
    if mode_of(project, standing.player).screening_tries_left() is not None:
        return
    passes = Screening.objects.filter(
        standing__player=standing.player_id,
        standing__screened_at__isnull=False,
        is_passed=True,
        score__gte=project.screening_b3 - ROUNDING,
    ).select_related("standing__project")
    passed = next((one for one in passes if not _has_own_test(one.standing.project)), None)
    lapses = Lapse.objects.filter(project=project, player=standing.player_id, undone_at=None)
    if passed and not _has_own_test(project) and not lapses.exists():
        standing.screened_at = passed.created_at
        standing.save(update_fields=["screened_at"])


def _has_own_test(project: Project) -> bool:
    return "screening" in (project.tutorial or {})
