from django.urls import path

from scoring import teams, views

urlpatterns = [
    path("boards/", views.board_page, name="boards"),
    path("boards/teams/new/", teams.found_team, name="found-team"),
    path("boards/teams/<slug:code>/join/", teams.join_team, name="join-team"),
    path("boards/teams/<slug:code>/leave/", teams.leave_team, name="leave-team"),
    path("boards/<str:key>/<str:span>/", views.board_page, name="board"),
    path("boards/<str:key>/<str:span>/room/", views.board_page, {"is_room": True}, name="room"),
    path("api/boards/<str:key>/<str:span>/", views.board_json, name="board-json"),
]
