from django.urls import include, path

from yonder.play.api import private, views

urlpatterns = [
    path("", include(views.LobbyViewSet.urls())),
    path("matches/<slug:match_id>/", include(views.MatchViewSet.urls())),
    path("matches/<slug:match_id>/", include(views.CommandViewSet.urls())),
    path("matches/<slug:match_id>/", include(private.PrivateViewSet.urls())),
    path("", include(views.OwnPlayViewSet.urls())),
]
