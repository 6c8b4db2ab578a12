from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone

from yonder.exercises.actions import searching, training
from yonder.exercises.queries import searches
from yonder.exercises.queries.training import card_for, cards_of, due_of, next_due
from yonder.exercises.search_forms import MistakeSearchForm
from yonder.study.queries.solving import solver_setup
from yonder.web import limits
from yonder.web.forms import showing_refusals
from yonder.web.pages import MembersOnly

PAGE = 50


class TrainPage(MembersOnly):
    def get(self, request: HttpRequest, form: MistakeSearchForm | None = None) -> HttpResponse:
        cards = Paginator(cards_of(self.user).defer("content"), PAGE).get_page(request.GET.get("page"))
        context = {
            "form": form or MistakeSearchForm(),
            "search": searches.own_progress(self.user),
            "cards": cards,
            "due": due_of(self.user).count(),
            "now": timezone.now(),
        }
        return render(request, "exercises/train.html", context, status=400 if form else 200)

    def post(self, request: HttpRequest) -> HttpResponse:
        if "stop" in request.POST:
            searching.stop(self.user)
            return redirect("train")
        if (form := MistakeSearchForm(request.POST)).is_valid():
            with showing_refusals(form):
                searching.search_own(self.user, form.cleaned_data["games"])
                return redirect("train")
        return self.get(request, form)


class NextExercisePage(MembersOnly):
    def get(self, request: HttpRequest) -> HttpResponse:
        if card := next_due(self.user):
            return redirect(card)
        if due_of(self.user).exists():
            messages.info(request, "What is due is also in your homework. Do that first.")
        return redirect("train")


class TrainingExercisePage(MembersOnly):
    def get(self, request: HttpRequest, card_id: str) -> HttpResponse:
        card = card_for(self.user, card_id)
        limits.count_replay(request)
        context = {
            "card": card,
            "is_due": card.due <= timezone.now(),
            "others": due_of(self.user).exclude(pk=card.pk).count(),
            "setup": solver_setup(card.exercise, card=card.pk),
        }
        return render(request, "exercises/training.html", context)


class DropExercisePage(MembersOnly):
    def post(self, request: HttpRequest, card_id: str) -> HttpResponse:
        training.drop(self.user, card_id)
        messages.info(request, "The exercise is dropped.")
        return redirect("train-next" if "onward" in request.POST else "train")
