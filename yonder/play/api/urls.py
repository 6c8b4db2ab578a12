from django.urls import include, path

from yonder.play.api import views

of_a_match = [
    path("", views.OneMatch.as_view()),
    path("join/", views.Join.as_view()),
    path("moves/", views.Moves.as_view()),
    path("actions/", views.Actions.as_view()),
    path("rematch/", views.Rematch.as_view()),
    path("events/", views.Events.as_view()),
    path("chat/", views.Chat.as_view()),
]
urlpatterns = [
    path("games/", views.Games.as_view()),
    path("matches/", views.Matches.as_view()),
    path("matches/<slug:match_id>/", include(of_a_match)),
    path("next-match/", views.NextMatch.as_view()),
    path("started-matches/", views.StartedMatches.as_view()),
    path("vacation/", views.Vacation.as_view()),
]
