from django.urls import include, path

from games.web import api, fix_api

urlpatterns = [
    path("api/tasks/<uuid:task_id>/answer/", api.answer, name="answer"),
    path("api/tasks/<uuid:task_id>/flag/", api.flag, name="flag-phrase"),
    path("api/tasks/<uuid:task_id>/take-back/", api.take_answer_back, name="take-back"),
    path("api/projects/<slug:slug>/next/", api.next_task, name="next-task"),
    path("api/cases/<uuid:case_id>/daily/", api.resume_daily_case, name="resume-daily-case"),
    path("api/cases/<uuid:case_id>/text/", api.earlier_text, name="earlier-text"),
    path("api/cases/<uuid:case_id>/sentence/", fix_api.sentence, name="sentence"),
    path("", include("games.web.pages")),
    path("", include("games.web.stories")),
    path("", include("games.career.pages")),
    path("", include("games.tutorial.urls")),
]
