from django.urls import include, path

from yonder.classes.api.views import people

urlpatterns = [
    path("", include(people.ClassViewSet.urls())),
]
