from django.urls import include, path

from yonder.exercises.api.views import training

urlpatterns = [
    path("mistake-search/", include(training.OwnSearchViewSet.urls())),
    path("training/", include(training.TrainingViewSet.urls())),
]
