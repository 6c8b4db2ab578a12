from django.urls import path

from yonder.reviews.api import views

urlpatterns = [
    path("matches/<slug:match_id>/review/", views.Review.as_view()),
    path("matches/<slug:match_id>/advice/", views.NewAdvice.as_view()),
    path("matches/<slug:match_id>/hint/", views.Hint.as_view()),
    path("advice/<slug:advice_id>/", views.OneAdvice.as_view()),
]
