from django.urls import path

from yonder.exercises.pages.views import training

urlpatterns = [
    path("train/", training.TrainPage.as_view(), name="train"),
    path("train/next/", training.NextExercisePage.as_view(), name="train-next"),
    path("train/<slug:card_id>/", training.TrainingExercisePage.as_view()),
    path("train/<slug:card_id>/drop/", training.DropExercisePage.as_view(), name="drop-exercise"),
]
