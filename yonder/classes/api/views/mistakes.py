from rest_framework.request import Request
from rest_framework.response import Response

from yonder.classes.actions import mistakes as actions
from yonder.classes.actions.checks import coached_class
from yonder.classes.api.serializers import mistakes as serializers
from yonder.classes.queries import mistakes
from yonder.exercises.search_serializers import MistakeSearchSerializer
from yonder.web.api import SignedInViewSet, listing, page_of, route


class ClassMistakesViewSet(SignedInViewSet):
    @route("GET mistake-search/", MistakeSearchSerializer)
    def get_class_mistake_search(self, request: Request, class_id: str) -> Response:
        """How far the latest search through the pupils' games has come."""
        return Response(mistakes.progress(self.user, coached_class(self.user, class_id)))

    @route(
        "POST mistake-search/", MistakeSearchSerializer, 202, body=serializers.ClassSearchRequestSerializer
    )
    def start_class_mistake_search(self, request: Request, class_id: str) -> Response:
        """Reviews the latest games of a pupil or of all, in the background, and adds to `proposals/`."""
        actions.search(self.user, school_class := coached_class(self.user, class_id), **self.body())
        return Response(mistakes.progress(self.user, school_class), 202)

    @route("DELETE mistake-search/", None, 204)
    def stop_class_mistake_search(self, request: Request, class_id: str) -> Response:
        """What it has found stays."""
        actions.stop(self.user, coached_class(self.user, class_id))
        return Response(status=204)

    @route("GET proposals/", page_of(serializers.MistakeProposalSerializer))
    def list_proposals(self, request: Request, class_id: str) -> Response:
        """All that are neither set nor dismissed."""
        return listing(
            map(
                mistakes.shown_proposal,
                mistakes.open_proposals(self.user, coached_class(self.user, class_id)),
            )
        )

    @route(
        "POST proposals/assign/",
        serializers.AssignedProposalsSerializer,
        201,
        body=serializers.ProposalsAsHomeworkSerializer,
    )
    def assign_proposals(self, request: Request, class_id: str) -> Response:
        """Sets them as homework. It is a 409 if one of them is no longer open."""
        school_class, body = coached_class(self.user, class_id), self.body()
        made = actions.assign(self.user, school_class, body.pop("proposals"), **body)
        return Response({"assignments": [assignment.pk for assignment in made]}, 201)

    @route("POST proposals/dismiss/", None, 204, body=serializers.PickedProposalsSerializer)
    def dismiss_proposals(self, request: Request, class_id: str) -> Response:
        """No later search proposes them again."""
        actions.dismiss(self.user, coached_class(self.user, class_id), self.body()["proposals"])
        return Response(status=204)
