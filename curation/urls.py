from django.urls import include, path

urlpatterns = [path("", include("curation.studies"))]
