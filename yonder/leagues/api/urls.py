from django.urls import include, path

from yonder.leagues.api import views

of_a_league = [
    path("", views.OneLeague.as_view()),
    path("organiser/", views.Organiser.as_view()),
    path("join/", views.Join.as_view()),
    path("withdraw/", views.Withdraw.as_view()),
    path("disqualify/", views.Disqualify.as_view()),
    path("team/", views.Team.as_view()),
    path("entries/<int:side_id>/", views.Entry.as_view()),
    path("draft/", views.Draft.as_view()),
    path("seasons/", views.Seasons.as_view()),
    path("seasons/<int:number>/", views.OneSeason.as_view()),
    path("seasons/<int:number>/close/", views.Close.as_view()),
    path("webhook/", views.Webhook.as_view()),
]
urlpatterns = [
    path("leagues/", views.Leagues.as_view()),
    path("leagues/<slug:league_id>/", include(of_a_league)),
]
