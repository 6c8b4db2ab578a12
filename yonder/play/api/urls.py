from django.urls import include, path

from yonder.play.api import views

urlpatterns = [
    path("", include(views.LobbyViewSet.urls())),
    path("matches/<slug:match_id>/", include(views.MatchViewSet.urls())),
    path("matches/<slug:match_id>/", include(views.CommandViewSet.urls())),
    path("", include(views.OwnPlayViewSet.urls())),
]
