from django.urls import path

from accounts import entry

urlpatterns = [path("enter/<int:user_id>/<token>/", entry.enter, name="enter")]
