from django.urls import include, path

from yonder.classes.api.views import homework, lesson, people

urlpatterns = [
    path("", include(people.ClassViewSet.urls())),
    path("", include(lesson.LessonViewSet.urls())),
    path("", include(homework.AssignmentViewSet.urls() + homework.HomeworkSolvingViewSet.urls())),
]
