from django.urls import include, path

from curation.pages import (
    dashboard,
    documents,
    language_model,
    people,
    players,
    projects,
    review,
    studies,
)

of_a_project = [
    path("", projects.overview, name="desk-project"),
    path("documents/", documents.documents, name="desk-documents"),
    path("documents/add/", documents.add_texts, name="desk-add"),
    path("documents/<int:pk>/", documents.document, name="desk-document"),
    path("documents/<int:pk>/adjudicate/", review.adjudicate, name="desk-adjudicate"),
    path("uploads/<int:pk>/", documents.upload, name="desk-upload"),
    path("gold/", documents.gold, name="desk-gold"),
    path("gold/<int:pk>/", documents.editor, name="desk-editor"),
    path("gold/<int:pk>/explanations/", documents.explanations, name="desk-explanations"),
    path("dashboard/", dashboard.dashboard, name="desk-dashboard"),
    path("review/", review.queue, name="desk-review"),
    path("review/<slug:name>/", review.queue, name="desk-queue"),
    path("log/<slug:name>/", review.log, name="desk-log"),
    path("players/", review.players, name="desk-players"),
    path("players/<int:pk>/", players.player, name="desk-player"),
    path("resolver/", projects.resolver, name="desk-resolver"),
    path("language-model/", language_model.language_model, name="desk-language-model"),
    path("studies/", studies.studies, name="desk-studies"),
    path("studies/new/", studies.study_form, name="desk-study-new"),
    path("studies/<int:pk>/", studies.study, name="desk-study"),
    path("studies/<int:pk>/edit/", studies.study_form, name="desk-study-edit"),
    path("releases/", projects.releases, name="desk-releases"),
    path("settings/", projects.settings, name="desk-settings"),
]

urlpatterns = [
    path("api/desk/", include("curation.api.urls")),
    path("invited/<slug:key>/", people.invited, name="invited"),
    path("desk/", people.home, name="desk"),
    # No project's slug is a hyphen.
    path("desk/-/people/", people.people, name="desk-people"),
    path("desk/-/welcome/<slug:key>/", people.welcome, name="desk-welcome"),
    path("desk/<slug:slug>/", include(of_a_project)),
]
