import re
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from yonder.play.api.replies import page_of
from yonder.play.api.views import Route, described
from yonder.study import access, studies
from yonder.study.api import shapes
from yonder.study.models import Chapter, Study
from yonder.web.paging import newest


def summary(study: Study) -> dict[str, Any]:
    owner = study.owner.username if study.owner else None
    fields = {"id": study.id, "title": study.title, "visibility": study.visibility}
    return fields | {"owner": owner, "url": study.get_absolute_url()}


def shown_chapter(chapter: Chapter) -> dict[str, Any]:
    fields = {"id": chapter.pk, "title": chapter.title, "is_quiz": chapter.is_quiz, "match": chapter.match_id}
    return fields | {"game": chapter.match.game, "url": chapter.get_absolute_url()}


def shown(visit: access.Visit) -> dict[str, Any]:
    study = visit.study
    return summary(study) | {
        "contributors": sorted(member.username for member in study.contributors.all()),
        "readers": sorted(member.username for member in study.readers.all()) if visit.may_edit else [],
        "may_edit": visit.may_edit,
        "presenter": studies.presenter_of(study),
        "chapters": [shown_chapter(chapter) for chapter in study.chapters.select_related("match")],
    }


class InStudy(Route):
    def visit(self) -> access.Visit:
        return access.visit(self.request.user.pk, self.kwargs["study_id"])


class Studies(Route):
    @described("list_studies", page_of(shapes.Study))
    def get(self, request: Request) -> Response:
        """Public studies and your own, newest first."""
        listed = Study.objects.filter(visibility="public") | access.own_studies(request.user.pk)
        page, more = newest(listed.select_related("owner"), request)
        return Response({"results": [summary(study) for study in page], "next": more})

    @described("create_study", shapes.Study, 201, body=shapes.NewStudy)
    def post(self, request: Request) -> Response:
        """Makes an empty study, unlisted unless you say otherwise."""
        study = studies.create(self.user, self.body(shapes.NEW_STUDY))
        return Response(shown(access.visit(self.user.pk, study.id)), 201)


class OneStudy(InStudy):
    @described("get_study", shapes.Study)
    def get(self, request: Request, study_id: str) -> Response:
        """A study with its chapters. For a chapter's notes, add `?chapter=` to its match's routes."""
        return Response(shown(self.visit()))

    @described("change_study", shapes.Study, body=shapes.StudyChange)
    def patch(self, request: Request, study_id: str) -> Response:
        """For its owner."""
        studies.change(visit := self.visit(), self.body(shapes.STUDY_CHANGE))
        return Response(shown(visit))

    @described("delete_study", None, 204)
    def delete(self, request: Request, study_id: str) -> Response:
        """For its owner. The matches stay."""
        studies.delete(self.visit())
        return Response(status=204)


class Clone(InStudy):
    @described("clone_study", shapes.Study, 201)
    def post(self, request: Request, study_id: str) -> Response:
        """Makes a private copy that is yours."""
        return Response(shown(access.visit(self.user.pk, studies.clone(self.user, self.visit()).id)), 201)


class Presenter(InStudy):
    @described("present", shapes.Presenting, body=shapes.Presenting)
    def post(self, request: Request, study_id: str) -> Response:
        """Shows a position to those who follow the presenter."""
        studies.present(self.user, self.visit(), body := self.body(shapes.PRESENTING))
        return Response(body)


class Chapters(InStudy):
    @described("add_chapter", shapes.Chapter, 201, body=shapes.NewChapter)
    def post(self, request: Request, study_id: str) -> Response:
        """Adds a match, with a copy of your notes on it."""
        body = self.body(shapes.NEW_CHAPTER)
        match_id = re.sub(r".*/matches/(\w+).*", r"\1", body.pop("match"))
        return Response(shown_chapter(studies.add_match(self.user, self.visit(), match_id, **body)), 201)


class OneChapter(Route):
    @described("change_chapter", shapes.Chapter, body=shapes.ChapterChange)
    def patch(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Renames or moves a chapter, or makes it a quiz."""
        visit, chapter = access.visit_chapter(self.user.pk, chapter_id, study_id=study_id)
        studies.change_chapter(visit, chapter, self.body(shapes.CHAPTER_CHANGE))
        return Response(shown_chapter(chapter))

    @described("delete_chapter", None, 204)
    def delete(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Deletes a chapter and its notes, for good."""
        studies.delete_chapter(*access.visit_chapter(self.user.pk, chapter_id, study_id=study_id))
        return Response(status=204)
