from django.urls import path

from accounts import entry, guests

urlpatterns = [
    path("api/guest/", guests.become_guest, name="guest"),
    path("enter/<int:user_id>/<token>/", entry.enter, name="enter"),
]
