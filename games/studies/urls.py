from django.urls import path

from games.studies import views

urlpatterns = [
    path("study/<slug:key>/", views.arrive, name="study"),
    path("study/<slug:key>/consent/", views.consent, name="study-consent"),
    path("study/<slug:key>/work/", views.work, name="study-work"),
    path("study/<slug:key>/pulse/", views.pulse, name="study-pulse"),
    path("study/<slug:key>/resume/<str:token>/", views.resume, name="study-resume"),
]
