from django.urls import include, path

from curation.pages import projects

urlpatterns = [
    path("api/desk/", include("curation.api.urls")),
    path("desk/", projects.home, name="desk"),
    path("desk/<slug:slug>/", projects.overview, name="desk-project"),
    path("", include("curation.studies")),
]
