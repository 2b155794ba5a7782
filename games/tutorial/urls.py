from django.urls import path

from games.tutorial import views

urlpatterns = [
    path("play/<slug:slug>/tutorial/", views.tutorial, name="tutorial"),
    path("play/<slug:slug>/guide/", views.guide, name="passage-guide"),
    path("api/projects/<slug:slug>/screening/", views.screening, name="screening"),
    path("schemas/pack.json", views.schema, name="pack-schema"),
    path("schemas/tutorial.json", views.schema, name="tutorial-schema"),
]
