from rest_framework.request import Request
from rest_framework.response import Response

from yonder.exercises import solver_serializers as solver
from yonder.exercises.actions import searching, training
from yonder.exercises.api.serializers import training as serializers
from yonder.exercises.queries import searches
from yonder.exercises.queries.training import answer_of, card_for, cards_of, summary
from yonder.exercises.search_serializers import MistakeSearchRequestSerializer, MistakeSearchSerializer
from yonder.study.queries import solving
from yonder.web import limits
from yonder.web.api import SignedInViewSet, listing, page_of, route


class OwnSearchViewSet(SignedInViewSet):
    @route("GET ", MistakeSearchSerializer)
    def get_own_mistake_search(self, request: Request) -> Response:
        """How far the latest search through your own games has come."""
        return Response(searches.own_progress(self.user))

    @route("POST ", MistakeSearchSerializer, 202, body=MistakeSearchRequestSerializer)
    def start_own_mistake_search(self, request: Request) -> Response:
        """Reviews your latest games in the background, and adds your mistakes to `training/`."""
        searching.search_own(self.user, self.body()["games"])
        return Response(searches.own_progress(self.user), 202)

    @route("DELETE ", None, 204)
    def stop_own_mistake_search(self, request: Request) -> Response:
        """What it has found stays."""
        searching.stop(self.user)
        return Response(status=204)


class TrainingViewSet(SignedInViewSet):
    @route("GET ", page_of(serializers.TrainingCardSerializer))
    def list_training(self, request: Request) -> Response:
        """All your exercises, in the order in which they fall due."""
        return listing(map(summary, cards_of(self.user).defer("content")))

    @route("GET <slug:card_id>/", serializers.TrainingExerciseSerializer)
    def get_training_exercise(self, request: Request, card_id: str) -> Response:
        """Without its answer."""
        card = card_for(self.user, card_id)
        limits.count_replay(request._request)
        return Response(summary(card) | {"exercise": solving.shown_exercise(card.exercise)})

    @route("DELETE <slug:card_id>/", None, 204)
    def drop_training_exercise(self, request: Request, card_id: str) -> Response:
        """No search brings it back."""
        training.drop(self.user, card_id)
        return Response(status=204)

    @route(
        "POST <slug:card_id>/attempts/",
        serializers.TrainingVerdictSerializer,
        body=solver.SolverTrySerializer,
    )
    def try_training_exercise(self, request: Request, card_id: str) -> Response:
        """Judges a try. The first that ends while the exercise is due decides when it comes back."""
        card, body = card_for(self.user, card_id), self.body()
        judged = training.attempt(card, body["moves"], body["only_own"])
        return Response(solving.shown_try(card.exercise, judged) | {"due": card.due})

    @route("POST <slug:card_id>/hints/", solver.SolverHintSerializer, body=solver.SolverHintRequestSerializer)
    def take_training_hint(self, request: Request, card_id: str) -> Response:
        """The exercise then comes back sooner."""
        judged = training.take_hint(card_for(self.user, card_id), self.body().get("moves", ()))
        return Response(solving.shown_hint(judged))

    @route("POST <slug:card_id>/give-up/", serializers.TrainingCardSerializer)
    def give_up_training_exercise(self, request: Request, card_id: str) -> Response:
        """Counts as a wrong try."""
        training.give_up(card := card_for(self.user, card_id))
        return Response(summary(card))

    @route("GET <slug:card_id>/answer/", solver.SolverLineSerializer, query=solver.SolverPlaceSerializer)
    def get_training_answer(self, request: Request, card_id: str) -> Response:
        """It is a 403 while the exercise is due."""
        card = card_for(self.user, card_id)
        limits.count_replay(request._request)
        return Response(answer_of(card, self.query()["at"]))
