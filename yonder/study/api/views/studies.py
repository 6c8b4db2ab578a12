import re

from rest_framework.request import Request
from rest_framework.response import Response

from yonder.study import access, visitors
from yonder.study.actions import consents, studies
from yonder.study.api.serializers.studies import (
    ChapterChangeSerializer,
    ChapterSerializer,
    ConsentRequestSerializer,
    ConsentSerializer,
    NewChapterSerializer,
    NewConsentSerializer,
    NewMembersSerializer,
    NewStudySerializer,
    PresentingSerializer,
    StudyChangeSerializer,
    StudySerializer,
)
from yonder.study.models import Study
from yonder.study.queries import readings
from yonder.study.queries.studies import consents_of, shown_chapter, shown_consent, shown_study, study_summary
from yonder.web.api import ApiViewSet, SignedInViewSet, page_of, route
from yonder.web.serializers import game_of


class StudyListViewSet(ApiViewSet):
    @route("GET", page_of(StudySerializer))
    def list_studies(self, request: Request) -> Response:
        """Public studies and your own, newest first."""
        listed = Study.objects.filter(visibility="public") | access.own_studies(request.user.pk)
        return self.page(listed.select_related("owner"), study_summary)

    @route("POST", StudySerializer, 201, body=NewStudySerializer)
    def create_study(self, request: Request) -> Response:
        """Makes an empty study, unlisted unless you say otherwise."""
        study = studies.create(self.user, self.body())
        return Response(shown_study(readings.visit_study(self.user.pk, study.id)), 201)


class StudyViewSet(ApiViewSet):
    def visit(self) -> access.Visit:
        return readings.visit_study(
            self.request.user.pk, self.kwargs["study_id"], visitors.finished_quizzes(self.request)
        )

    @route("GET", StudySerializer)
    def get_study(self, request: Request, study_id: str) -> Response:
        """A study with its chapters. Each has its notes under `chapters/ID/`."""
        return Response(shown_study(self.visit()))

    @route("PATCH", StudySerializer, body=StudyChangeSerializer)
    def change_study(self, request: Request, study_id: str) -> Response:
        """For its owner."""
        studies.change(visit := self.visit(), self.body())
        return Response(shown_study(visit))

    @route("DELETE", None, 204)
    def delete_study(self, request: Request, study_id: str) -> Response:
        """For its owner. The matches stay."""
        studies.delete(self.visit())
        return Response(status=204)

    @route("POST members/", StudySerializer, body=NewMembersSerializer)
    def add_study_members(self, request: Request, study_id: str) -> Response:
        """For its owner. Gives these members a role in place of any that they had, and tells them."""
        studies.add_members(visit := self.visit(), **self.body())
        return Response(shown_study(visit))

    @route("DELETE members/<str:name>/", None, 204)
    def remove_study_member(self, request: Request, study_id: str, name: str) -> Response:
        """For its owner. The member's notes stay."""
        studies.remove_member(self.visit(), name)
        return Response(status=204)

    @route("POST consent-requests/", StudySerializer, body=ConsentRequestSerializer)
    def ask_consent(self, request: Request, study_id: str) -> Response:
        """For contributors. Asks the players of withheld chapters for their consent."""
        consents.ask(self.user, visit := self.visit(), self.body().get("chapters"))
        return Response(shown_study(visit))

    @route("POST consents/", NewConsentSerializer, body=NewConsentSerializer)
    def give_consent(self, request: Request, study_id: str) -> Response:
        """Lets the study show matches that you played or imported."""
        body = self.body()
        consents.give(self.user, study_id, body["match_ids"], body["visibility"])
        return Response(body)

    @route("DELETE consents/<slug:match_id>/", None, 204)
    def take_back_consent(self, request: Request, study_id: str, match_id: str) -> Response:
        """The study stops showing the match at once. Its chapter and notes are kept."""
        consents.give(self.user, study_id, [match_id], "")
        return Response(status=204)

    @route("POST clone/", StudySerializer, 201)
    def clone_study(self, request: Request, study_id: str) -> Response:
        """Makes a private copy, of all that you may see, that is yours. Closed chapters are left out."""
        return Response(
            shown_study(readings.visit_study(self.user.pk, studies.clone(self.user, self.visit()).id)), 201
        )

    @route("POST presenter/", PresentingSerializer, body=PresentingSerializer)
    def present(self, request: Request, study_id: str) -> Response:
        """Shows a position to those who follow the presenter."""
        studies.present(self.user, self.visit(), body := self.body())
        return Response(body)

    @route("POST chapters/", ChapterSerializer, 201, body=NewChapterSerializer)
    def add_chapter(self, request: Request, study_id: str) -> Response:
        """Adds a position, or a match with a copy of your notes on it. Nothing becomes more visible."""
        body = self.body()
        if "game" in body:
            visit, game = self.visit(), game_of(body.pop("game"), body.pop("options", None))
            return Response(shown_chapter(studies.add_position(visit, game, **body)), 201)
        match_id = re.sub(r".*/matches/(\w+).*", r"\1", body.pop("match"))
        return Response(shown_chapter(studies.add_match(self.user, self.visit(), match_id, **body)), 201)

    @route(
        "PATCH chapters/<int:chapter_id>/",
        ChapterSerializer,
        body=ChapterChangeSerializer,
    )
    def change_chapter(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Renames or moves a chapter, makes it a quiz, or chooses its side."""
        visit, chapter = readings.visit_chapter(self.user.pk, chapter_id, study_id=study_id)
        studies.change_chapter(visit, chapter, self.body())
        return Response(shown_chapter(chapter))

    @route("DELETE chapters/<int:chapter_id>/", None, 204)
    def delete_chapter(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Deletes a chapter and its notes, for good."""
        studies.delete_chapter(self.visit(), chapter_id)
        return Response(status=204)


class ConsentViewSet(SignedInViewSet):
    @route("GET", page_of(ConsentSerializer))
    def list_consents(self, request: Request) -> Response:
        """Your matches that studies show, or have asked to show, newest first."""
        return self.page(consents_of(self.user.pk), shown_consent)
