from rest_framework.routers import SimpleRouter

from curation.api import (
    adjudication,
    documents,
    exports,
    jobs,
    judges,
    language_model,
    operating,
    people,
    players,
    projects,
    releases,
    review,
    studies,
    uploads,
)

router = SimpleRouter()
router.register("", people.Entrances, "api-my")
router.register("site/invitations", operating.Invitations, "api-invitation")
router.register("site/applications", operating.Applications, "api-application")
router.register("site/accounts", operating.Accounts, "api-account")
router.register("site/listings", operating.Listings, "api-listing")
router.register("projects", projects.Projects, "api-project")
router.register(r"projects/(?P<slug>[-\w]+)", language_model.LanguageModel, "api-model")
for path, view, name in (
    ("curators", projects.Curators, "curator"),
    ("jobs", jobs.Jobs, "job"),
    ("resolver-runs", jobs.ResolverRuns, "run"),
    ("judges", judges.Judges, "judge"),
    ("uploads", uploads.Uploads, "upload"),
    ("documents", documents.Documents, "document"),
    ("rulings", review.Rulings, "ruling"),
    ("edits", review.Edits, "edit"),
    ("adjudications", adjudication.Adjudications, "adjudication"),
    ("queues", review.Queues, "queue"),
    ("players", players.Players, "player"),
    ("exclusions", players.Exclusions, "exclusion"),
    ("holds", players.Holds, "hold"),
    ("studies", studies.Studies, "study"),
    ("exports", exports.Exports, "export"),
    ("releases", releases.Releases, "release"),
):
    router.register(rf"projects/(?P<slug>[-\w]+)/{path}", view, f"api-{name}")

urlpatterns = router.urls
