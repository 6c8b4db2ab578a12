from django.urls import include, path

from yonder.classes.api.views import homework, lesson, mistakes, people

urlpatterns = [
    path("", include(people.ClassViewSet.urls())),
    path("", include(lesson.LessonViewSet.urls())),
    path("", include(homework.AssignmentViewSet.urls() + homework.HomeworkSolvingViewSet.urls())),
    path("classes/<slug:class_id>/", include(mistakes.ClassMistakesViewSet.urls())),
]
