from django.urls import include, path

from yonder.club.api import views

urlpatterns = [
    path("", include(views.AccountViewSet.urls() + views.MessageReportViewSet.urls())),
    path("matches/<slug:match_id>/", include(views.ReportViewSet.urls())),
]
