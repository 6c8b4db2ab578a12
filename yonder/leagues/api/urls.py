from django.urls import include, path

from yonder.leagues.api import views

urlpatterns = [
    path("leagues/", include(views.LeagueListViewSet.urls())),
    path("leagues/<slug:league_id>/", include(views.LeagueViewSet.urls())),
]
