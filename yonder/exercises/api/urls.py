from django.urls import include, path

from yonder.exercises.api.views import quizzes, training

urlpatterns = [
    path(quizzes.CHAPTER, include(quizzes.QuizViewSet.urls())),
    path(quizzes.CHAPTER, include(quizzes.QuizGoalViewSet.urls())),
    path("mistake-search/", include(training.OwnSearchViewSet.urls())),
    path("training/", include(training.TrainingViewSet.urls())),
]
