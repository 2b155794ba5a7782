from django.urls import include, path

from classes.pages import entrance, pupil, room, teacher

_IN_A_CLASS = [
    path("", pupil.home, name="class-home"),
    path("leave/", pupil.leave, name="class-leave"),
    path("rounds/<int:number>/", pupil.play_round, name="class-round"),
    path("roster/", teacher.roster, name="class-roster"),
    path("roster.csv", teacher.download_roster, name="class-roster-csv"),
    path("answers.csv", teacher.download_answers, name="class-answers-csv"),
    path("admit/", teacher.admit, name="class-admit"),
    path("code/", teacher.change_code, name="class-change-code"),
    path("teachers/", teacher.add_co_teacher, name="class-add-teacher"),
    path("teachers/<int:user_id>/remove/", teacher.remove_co_teacher, name="class-remove-teacher"),
    path("delete/", teacher.delete, name="class-delete"),
    path("pupils/<int:pupil_id>/", teacher.pupil_page, name="class-pupil"),
    path("pupils/<int:pupil_id>/remove/", teacher.remove, name="class-remove"),
    path("pupils/<int:pupil_id>/answers.csv", teacher.download_answers, name="class-pupil-csv"),
    path("room/", room.lobby, name="class-room"),
    path("room/start/", room.start_round, name="class-start-round"),
    path("room/<int:number>/", room.round_view, name="class-room-round"),
    path("room/<int:number>/end/", room.end_round, name="class-end-round"),
]

urlpatterns = [
    path("c/<str:code>/", entrance.join, name="class-join"),
    path("c/<str:code>/back/", entrance.come_back, name="class-come-back"),
    path("classes/", entrance.class_list, name="class-list"),
    path("classes/new/", entrance.new_class, name="class-new"),
    path("classes/running/", pupil.running_rounds, name="class-running-rounds"),
    path("classes/<int:pk>/", include(_IN_A_CLASS)),
]
