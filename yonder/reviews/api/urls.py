from django.urls import include, path

from yonder.reviews.api import views

urlpatterns = [
    path("matches/<slug:match_id>/", include(views.ReviewViewSet.urls())),
    path("", include(views.PositionAdviceViewSet.urls())),
    path("advice/", include(views.AdviceViewSet.urls())),
]
