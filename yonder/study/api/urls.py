from django.urls import include, path

from yonder.study.api.views import authoring, editor, files, replay, search, studies

urlpatterns = [
    path("matches/<slug:match_id>/", include(replay.ReplayViewSet.urls())),
    path("", include(replay.PositionViewSet.urls())),
    path("games/<slug:slug>/search/", include(search.SearchViewSet.urls())),
    path("account/names/", include(search.OtherNameViewSet.urls())),
    path(replay.CHAPTER, include(replay.ChapterViewSet.urls())),
    path(replay.CHAPTER, include(authoring.ExerciseAuthorViewSet.urls())),
    path("", include(editor.EditorViewSet.urls())),
    path("notes/<int:note_id>/", include(replay.NoteViewSet.urls())),
    path("studies/", include(studies.StudyListViewSet.urls())),
    path("studies/<slug:study_id>/", include(studies.StudyViewSet.urls())),
    path("consents/", include(studies.ConsentViewSet.urls())),
    path("", include(files.ExportViewSet.urls())),
    path("imports/", include(files.ImportViewSet.urls())),
    path("matches/<slug:match_id>/", include(files.ImportedMatchViewSet.urls())),
]
