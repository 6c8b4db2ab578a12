from django.urls import include, path

from yonder.leagues.api import roster, views

urlpatterns = [
    path("leagues/", include(views.LeagueListViewSet.urls())),
    path("leagues/<slug:league_id>/", include(views.LeagueViewSet.urls())),
    path(
        "leagues/<slug:league_id>/roster/",
        include(roster.RosterViewSet.urls() + roster.InvitationViewSet.urls()),
    ),
]
