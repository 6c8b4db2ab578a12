from django.urls import path

from yonder.ratings import views

urlpatterns = [
    path("players/", views.leaderboard, name="leaderboard"),
    path("players/<str:name>/", views.profile, name="profile"),
    path("games/<slug:slug>/leaderboard/", views.leaderboard, name="leaderboard"),
    path("api/v1/players/<str:name>/", views.Player.as_view()),
    path("api/v1/games/<slug:slug>/leaderboard/", views.Leaders.as_view()),
]
