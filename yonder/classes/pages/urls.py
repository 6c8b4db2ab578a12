from django.urls import path

from yonder.classes.pages.views import people

urlpatterns = [
    path("classes/<slug:class_id>/", people.ClassPage.as_view(), name="class"),
]
