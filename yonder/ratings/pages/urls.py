from django.urls import path

from yonder.ratings.pages import views

urlpatterns = [
    path("players/", views.leaderboard, name="leaderboard"),
    path("players/<str:name>/", views.profile, name="profile"),
    path("games/<slug:slug>/leaderboard/", views.leaderboard, name="leaderboard"),
]
