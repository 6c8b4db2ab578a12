from django.urls import include, path

from yonder.classes.api.views import lesson, people

urlpatterns = [
    path("", include(people.ClassViewSet.urls())),
    path("", include(lesson.LessonViewSet.urls())),
]
