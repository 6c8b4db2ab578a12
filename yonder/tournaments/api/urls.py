from django.urls import include, path

from yonder.tournaments.api import views

of_a_tournament = [
    path("", views.OneTournament.as_view()),
    path("join/", views.Join.as_view()),
    path("withdraw/", views.Withdraw.as_view()),
    path("check-in/", views.CheckIn.as_view()),
    path("byes/", views.Byes.as_view()),
    path("disqualify/", views.Disqualify.as_view()),
    path("forbidden/", views.Forbidden.as_view()),
    path("entries/import/", views.ImportEntries.as_view()),
    path("rounds/", views.Rounds.as_view()),
    path("rounds/<int:number>/", views.OneRound.as_view()),
    path("rounds/<int:number>/swap/", views.Swap.as_view()),
    path("standings/", views.Standings.as_view()),
    path("decisions/", views.Decisions.as_view()),
    path("export/", views.Export.as_view()),
]
urlpatterns = [
    path("tournaments/", views.Tournaments.as_view()),
    path("tournaments/import/", views.ImportReport.as_view()),
    path("tournaments/<slug:tournament_id>/", include(of_a_tournament)),
    path("pairings/<int:pairing_id>/result/", views.Result.as_view()),
    path("pairings/<int:pairing_id>/time/", views.Time.as_view()),
    path("pairings/<int:pairing_id>/adjudicate/", views.Adjudicate.as_view()),
]
