from django.urls import include, path

from yonder.ratings.api import views

urlpatterns = [
    path("", include(views.RatingViewSet.urls())),
]
