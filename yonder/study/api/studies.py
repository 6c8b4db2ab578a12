import re
from typing import Any

from rest_framework.request import Request
from rest_framework.response import Response

from yonder.play import lists, presenting
from yonder.play.api.replies import page_of
from yonder.play.api.views import OwnRoute, Route, described
from yonder.study import access, consents, studies
from yonder.study.api import study_shapes as shapes
from yonder.study.models import Chapter, Consent, Study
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
        "chapters": [shown_chapter(chapter) for chapter in visit.chapters()],
        "withheld": [_shown_withheld(one) for one in consents.withheld(visit)],
    }


def _shown_withheld(withheld: consents.Withheld) -> dict[str, Any]:
    chapter = withheld.chapter
    return {
        "id": chapter.pk,
        "url": chapter.get_absolute_url(),
        "match": chapter.match_id if withheld.is_seen else None,
        "title": chapter.title if withheld.is_seen else None,
        "awaits_you": withheld.awaits_visitor,
        "awaits_others": bool(withheld.others),
        "is_asked": withheld.is_asked,
    }


def shown_consent(consent: Consent) -> dict[str, Any]:
    return {
        "study": summary(consent.study),
        "match": consent.match_id,
        "game": consent.match.game,
        "players": [presenting.name_of(sitter) for sitter in lists.sitters(consent.match)],
        "visibility": consent.visibility or None,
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


class Members(InStudy):
    @described("add_study_members", shapes.Study, body=shapes.NewMembers)
    def post(self, request: Request, study_id: str) -> Response:
        """For its owner. Gives these members a role in place of any that they had, and tells them."""
        studies.add_members(visit := self.visit(), **self.body(shapes.NEW_MEMBERS))
        return Response(shown(visit))


class OneMember(InStudy):
    @described("remove_study_member", None, 204)
    def delete(self, request: Request, study_id: str, name: str) -> Response:
        """For its owner. The member's notes stay."""
        studies.remove_member(self.visit(), name)
        return Response(status=204)


class OwnConsents(OwnRoute):
    @described("list_consents", page_of(shapes.Consent))
    def get(self, request: Request) -> Response:
        """Your matches that studies show, or have asked to show, newest first."""
        page, more = newest(consents.of(self.user.pk), request)
        return Response({"results": [shown_consent(consent) for consent in page], "next": more})


class ConsentRequests(InStudy):
    @described("ask_consent", shapes.Study, body=shapes.ConsentRequest)
    def post(self, request: Request, study_id: str) -> Response:
        """For contributors. Asks the players of withheld chapters for their consent."""
        consents.ask(self.user, visit := self.visit(), self.body(shapes.CONSENT_REQUEST).get("chapters"))
        return Response(shown(visit))


class Consents(Route):
    @described("give_consent", shapes.NewConsent, body=shapes.NewConsent)
    def post(self, request: Request, study_id: str) -> Response:
        """Lets the study show matches that you played or imported."""
        body = self.body(shapes.NEW_CONSENT)
        consents.give(self.user, study_id, body["match_ids"], body["visibility"])
        return Response(body)


class OneConsent(Route):
    @described("take_back_consent", None, 204)
    def delete(self, request: Request, study_id: str, match_id: str) -> Response:
        """The study stops showing the match at once. Its chapter and notes are kept."""
        consents.give(self.user, study_id, [match_id], "")
        return Response(status=204)


class Clone(InStudy):
    @described("clone_study", shapes.Study, 201)
    def post(self, request: Request, study_id: str) -> Response:
        """Makes a private copy, of all that you may see, that is yours."""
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
        """Adds a match, with a copy of your notes on it. Neither becomes more visible by that."""
        body = self.body(shapes.NEW_CHAPTER)
        match_id = re.sub(r".*/matches/(\w+).*", r"\1", body.pop("match"))
        return Response(shown_chapter(studies.add_match(self.user, self.visit(), match_id, **body)), 201)


class OneChapter(InStudy):
    @described("change_chapter", shapes.Chapter, body=shapes.ChapterChange)
    def patch(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Renames or moves a chapter, or makes it a quiz."""
        visit, chapter = access.visit_chapter(self.user.pk, chapter_id, study_id=study_id)
        studies.change_chapter(visit, chapter, self.body(shapes.CHAPTER_CHANGE))
        return Response(shown_chapter(chapter))

    @described("delete_chapter", None, 204)
    def delete(self, request: Request, study_id: str, chapter_id: int) -> Response:
        """Deletes a chapter and its notes, for good."""
        studies.delete_chapter(self.visit(), chapter_id)
        return Response(status=204)
