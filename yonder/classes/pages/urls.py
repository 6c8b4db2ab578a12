from django.urls import path

from yonder.classes.pages.views import lesson, people

urlpatterns = [
    path("classes/<slug:class_id>/", people.ClassPage.as_view(), name="class"),
    path("classes/<slug:class_id>/lesson/", lesson.LessonPage.as_view(), name="lesson"),
    path("classes/<slug:class_id>/lesson/pair/", lesson.LessonPairingPage.as_view(), name="lesson-pairing"),
    path("classes/<slug:class_id>/lesson/games/", lesson.EarlierBoardsPage.as_view(), name="lesson-boards"),
]
