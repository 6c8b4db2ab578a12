from django.urls import path

from yonder.notices.pages import home_screen, views

urlpatterns = [
    path("notices/", views.notices, name="notices"),
    path("notices/preferences/", views.choose, name="notice-preferences"),
    path("notices/unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
    path("manifest.webmanifest", home_screen.manifest, name="manifest"),
    path("service-worker.js", home_screen.service_worker),
    path("offline/", home_screen.offline, name="offline"),
]
