from django.urls import path

from yonder.study.pages.views import archive, editor, search, solving, studies, viewer

urlpatterns = [
    path("matches/<slug:match_id>/replay/", viewer.replay, name="replay"),
    path("matches/<slug:match_id>/embed/", viewer.embed, name="embed"),
    path("matches/<slug:match_id>/position.svg", viewer.picture, name="position-picture"),
    path("games/<slug:slug>/explorer/", viewer.explorer, name="explorer"),
    path("games/<slug:slug>/search/", search.by_position, name="position-search"),
    path("accounts/names/", search.OtherNamesPage.as_view(), name="other-names"),
    path("games/<slug:slug>/editor/", editor.editor, name="editor"),
    path("studies/", studies.studies, name="studies"),
    path("studies/<slug:study_id>/", viewer.study, name="study"),
    path("studies/<slug:study_id>/<int:chapter_id>/", viewer.study, name="study"),
    path("studies/<slug:study_id>/<int:chapter_id>/solve/", solving.solve),
    path("studies/<slug:study_id>/<int:chapter_id>/embed/", viewer.embed),
    path("studies/<slug:study_id>/<int:chapter_id>/position.svg", viewer.picture),
    path("archive/", archive.archive, name="archive"),
    path("consents/", studies.own_consents, name="consents"),
    path("import/", studies.importing, name="import"),
]
