from django.urls import path

from yonder.classes.pages.views import exercises, handover, homework, lesson, mistakes, people

EXERCISE = "assignments/<slug:assignment_id>/exercises/<slug:exercise_id>/"

urlpatterns = [
    path("classes/", people.ClassesPage.as_view(), name="classes"),
    path("classes/<slug:class_id>/", people.ClassPage.as_view(), name="class"),
    path("classes/<slug:class_id>/settings/", people.ClassSettingsPage.as_view(), name="class-settings"),
    path("classes/<slug:class_id>/members/<str:name>/", people.PupilPage.as_view(), name="pupil"),
    path("accounts/handover/<int:pk>/<token>/", handover.HandoverPage.as_view(), name="handover"),
    path("classes/<slug:class_id>/lesson/", lesson.LessonPage.as_view(), name="lesson"),
    path("classes/<slug:class_id>/lesson/pair/", lesson.LessonPairingPage.as_view(), name="lesson-pairing"),
    path("classes/<slug:class_id>/lesson/games/", lesson.EarlierBoardsPage.as_view(), name="lesson-boards"),
    path("classes/<slug:class_id>/homework/", homework.HomeworkList.as_view(), name="homework"),
    path("assignments/<slug:assignment_id>/", homework.AssignmentPage.as_view(), name="assignment"),
    path("assignments/<slug:assignment_id>/results.csv", homework.ResultsFile.as_view(), name="homework-csv"),
    path(EXERCISE, exercises.ExercisePage.as_view(), name="homework-exercise"),
    path(f"{EXERCISE}<str:login>/", exercises.TriesPage.as_view(), name="homework-tries"),
    path("classes/<slug:class_id>/mistakes/", mistakes.MistakesPage.as_view(), name="mistakes"),
    path("classes/<slug:class_id>/mistakes/<int:proposal_id>.svg", mistakes.MistakeDiagram.as_view()),
]
