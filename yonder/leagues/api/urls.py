from django.urls import include, path

from yonder.leagues.api import history, roster, season_file, solo, views, week

urlpatterns = [
    path("leagues/", include(views.LeagueListViewSet.urls())),
    path("leagues/<slug:league_id>/", include(views.LeagueViewSet.urls() + week.WeekViewSet.urls())),
    path("leagues/<slug:league_id>/posts/", include(week.LeaguePostViewSet.urls())),
    path("leagues/<slug:league_id>/seasons/<int:number>/", include(season_file.SeasonFileViewSet.urls())),
    path("", include(week.OwnWeekViewSet.urls())),
    path("leagues/<slug:league_id>/solo/", include(solo.SoloViewSet.urls())),
    path(
        "leagues/<slug:league_id>/roster/",
        include(roster.RosterViewSet.urls() + roster.InvitationViewSet.urls()),
    ),
    path(
        "leagues/<slug:league_id>/history/",
        include(history.HistoryUploadViewSet.urls() + history.HistoryViewSet.urls()),
    ),
]
