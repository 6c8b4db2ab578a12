from django.urls import include, path

from yonder.study.api import files, replay, studies

of_a_match = [
    path("tree/", replay.Tree.as_view()),
    path("position/", replay.Position.as_view()),
    path("verification/", replay.Verification.as_view()),
    path("notes/", replay.Notes.as_view()),
    path("export/", files.ExportMatch.as_view()),
    path("import/", files.ImportedMatch.as_view()),
]
of_a_study = [
    path("", studies.OneStudy.as_view()),
    path("members/", studies.Members.as_view()),
    path("members/<str:name>/", studies.OneMember.as_view()),
    path("consent-requests/", studies.ConsentRequests.as_view()),
    path("consents/", studies.Consents.as_view()),
    path("consents/<slug:match_id>/", studies.OneConsent.as_view()),
    path("clone/", studies.Clone.as_view()),
    path("presenter/", studies.Presenter.as_view()),
    path("export/", files.ExportStudy.as_view()),
    path("chapters/", studies.Chapters.as_view()),
    path("chapters/<int:chapter_id>/", studies.OneChapter.as_view()),
]
urlpatterns = [
    path("matches/<slug:match_id>/", include(of_a_match)),
    path("notes/<int:note_id>/", replay.OneNote.as_view()),
    path("notes/<int:note_id>/restore/", replay.Restore.as_view()),
    path("notes/<int:note_id>/split/", replay.Split.as_view()),
    path("games/<slug:slug>/position/", replay.GamePosition.as_view()),
    path("studies/", studies.Studies.as_view()),
    path("studies/<slug:study_id>/", include(of_a_study)),
    path("consents/", studies.OwnConsents.as_view()),
    path("archive/export/", files.ExportSearch.as_view()),
    path("imports/", files.Imports.as_view()),
    path("imports/<slug:import_id>/", files.OneImport.as_view()),
    path("players/<str:name>/export/", files.ExportPlayer.as_view()),
]
