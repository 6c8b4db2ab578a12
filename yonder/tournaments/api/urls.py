from django.urls import include, path

from yonder.tournaments.api import fixtures, views

of_a_tournament = [
    path("", views.OneTournament.as_view()),
    path("join/", views.Join.as_view()),
    path("withdraw/", views.Withdraw.as_view()),
    path("check-in/", views.CheckIn.as_view()),
    path("byes/", views.Byes.as_view()),
    path("disqualify/", views.Disqualify.as_view()),
    path("forbidden/", views.Forbidden.as_view()),
    path("entries/import/", views.ImportEntries.as_view()),
    path("entries/<int:entry_id>/", views.OneEntry.as_view()),
    path("organiser/", views.Organiser.as_view()),
    path("rounds/", views.Rounds.as_view()),
    path("rounds/<int:number>/", views.OneRound.as_view()),
    path("rounds/<int:number>/swap/", views.Swap.as_view()),
    path("standings/", views.Standings.as_view()),
    path("decisions/", views.Decisions.as_view()),
    path("export/", views.Export.as_view()),
]
of_a_pairing = [
    path("", views.OnePairing.as_view()),
    path("result/", views.Result.as_view()),
    path("time/", views.Time.as_view()),
    path("adjudicate/", views.Adjudicate.as_view()),
    path("times/", fixtures.Times.as_view()),
    path("appointment/", fixtures.Appointment.as_view()),
    path("no-show/", fixtures.NoShow.as_view()),
    path("overturn/", fixtures.Overturn.as_view()),
    path("substitute/", fixtures.Substitute.as_view()),
]
urlpatterns = [
    path("tournaments/", views.Tournaments.as_view()),
    path("tournaments/import/", views.ImportReport.as_view()),
    path("tournaments/<slug:tournament_id>/", include(of_a_tournament)),
    path("pairings/<int:pairing_id>/", include(of_a_pairing)),
]
