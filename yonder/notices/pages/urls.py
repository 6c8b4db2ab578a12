from django.urls import path

from yonder.notices.pages import views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("notices/preferences/", views.choose, name="notice-preferences"),
    path("notices/unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
