from django.urls import path

from yonder.lobby.pages import views

urlpatterns = [
    path("seeks/", views.NewSeekPage.as_view(), name="new-seek"),
    path("seeks/<int:seek_id>/take/", views.TakeSeekPage.as_view(), name="take-seek"),
    path("seeks/<int:seek_id>/cancel/", views.CancelSeekPage.as_view(), name="cancel-seek"),
    path("people/", views.PeoplePage.as_view(), name="people"),
    path("people/<str:name>/challenge/", views.ChallengePage.as_view(), name="challenge"),
]
