from django.urls import include, path

from yonder.lobby.api import views

urlpatterns = [
    path("", include(views.SeekViewSet.urls() + views.PeopleViewSet.urls())),
]
