from django.urls import include, path

from yonder.tournaments.api import rating_report, register, rewinds, room, scoresheets, series, talk, views

urlpatterns = [
    path("tournaments/", include(views.UploadViewSet.urls())),  # first, as "import" could be an id
    path("tournaments/", include(views.TournamentListViewSet.urls())),
    path("tournaments/<slug:tournament_id>/", include(views.TournamentViewSet.urls())),
    path("tournaments/<slug:tournament_id>/", include(views.EntryViewSet.urls())),
    path("tournaments/<slug:tournament_id>/rounds/", include(views.RoundViewSet.urls())),
    path("pairings/<int:pairing_id>/", include(views.PairingViewSet.urls() + talk.ThreadViewSet.urls())),
    path("pairings/<int:pairing_id>/", include(scoresheets.ScoresheetViewSet.urls())),
    path("tournaments/<slug:tournament_id>/posts/", include(talk.TournamentPostViewSet.urls())),
    path("tournaments/<slug:tournament_id>/", include(room.RoomViewSet.urls())),
    path("", include(room.SlipViewSet.urls())),
    path("tournaments/<slug:tournament_id>/walk-ins/", include(register.WalkInViewSet.urls())),
    path("register/", include(register.RegisterViewSet.urls())),
    path("series/", include(series.SeriesViewSet.urls())),
    path("matches/<slug:match_id>/", include(rewinds.RewindViewSet.urls())),
    path(
        "tournaments/<slug:tournament_id>/rating-report/", include(rating_report.RatingReportViewSet.urls())
    ),
    path("free-hours/", include(talk.FreeHoursViewSet.urls())),
]
