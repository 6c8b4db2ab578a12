from django.urls import path

from yonder.notices import api, pages

urlpatterns = [
    path("notices/", pages.notices, name="notices"),
    path("notices/preferences/", pages.choose, name="notice-preferences"),
    path("notices/unsubscribe/<str:token>/", pages.unsubscribe, name="unsubscribe"),
    path("api/v1/notices/", api.Notices.as_view()),
    path("api/v1/notices/seen/", api.Seeing.as_view()),
    path("api/v1/preferences/", api.Choosing.as_view()),
]
