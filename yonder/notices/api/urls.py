from django.urls import include, path

from yonder.notices.api import views

urlpatterns = [
    path("", include(views.NoticeViewSet.urls())),
    path("", include(views.DeviceViewSet.urls())),
]
