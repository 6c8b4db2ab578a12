"""The coach's tab for homework from the pupils' own mistakes."""

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.defaultfilters import pluralize

from yonder.accounts.models import SchoolClass
from yonder.classes.actions import mistakes as actions
from yonder.classes.actions.checks import coached_class
from yonder.classes.pages.forms.homework import usual_due
from yonder.classes.pages.forms.mistakes import ClassSearchForm, PickedProposalsForm, ProposalsAsHomeworkForm
from yonder.classes.queries import mistakes
from yonder.exercises.diagrams import diagram
from yonder.web import limits
from yonder.web.errors import found
from yonder.web.forms import showing_refusals
from yonder.web.pages import SVG, MembersOnly

PAGE = 48


class MistakesPage(MembersOnly):
    def get(self, request: HttpRequest, class_id: str) -> HttpResponse:
        return self.show(coached_class(self.user, class_id))

    def post(self, request: HttpRequest, class_id: str) -> HttpResponse:
        school_class, form = coached_class(self.user, class_id), forms.Form(request.POST)
        if "assign" in request.POST:
            form = ProposalsAsHomeworkForm(request.POST)
        elif "dismiss" in request.POST:
            form = PickedProposalsForm(request.POST)
        elif "stop" not in request.POST:
            form = ClassSearchForm(mistakes.real_names(school_class), data=request.POST)
        if form.is_valid():
            with showing_refusals(form):
                self.act(school_class, form)
                return redirect("mistakes", class_id)
        return self.show(school_class, form)

    def act(self, school_class: SchoolClass, form: forms.Form) -> None:
        given = form.cleaned_data
        if isinstance(form, ProposalsAsHomeworkForm):
            is_for_all = given["whom"] == "class"
            made = actions.assign(
                self.user, school_class, given["proposals"], given["due"], is_for_all, given["title"]
            )
            whom = "the whole class" if is_for_all else f"{len(made)} pupil{pluralize(made)}"
            messages.info(self.request, f"The homework is set for {whom}.")
        elif isinstance(form, PickedProposalsForm):
            count = actions.dismiss(self.user, school_class, given["proposals"])
            messages.info(self.request, f"{count} proposal{pluralize(count, ' is,s are')} dismissed.")
        elif isinstance(form, ClassSearchForm):
            actions.search(self.user, school_class, **given)
        else:
            actions.stop(self.user, school_class)

    def show(self, school_class: SchoolClass, refused: forms.Form | None = None) -> HttpResponse:
        names, search = mistakes.real_names(school_class), mistakes.progress(self.user, school_class)
        for game in search["passed_over"]:
            game["real_name"] = names.get(game["player"])
        page = Paginator(mistakes.open_proposals(self.user, school_class), PAGE).get_page(
            self.request.GET.get("page")
        )
        blank = ProposalsAsHomeworkForm(initial={"due": usual_due(self.user)})
        context = {
            "school_class": school_class,
            "is_coach": True,
            "search": search,
            "form": refused if isinstance(refused, ClassSearchForm) else ClassSearchForm(names),
            "homework": refused if isinstance(refused, ProposalsAsHomeworkForm) else blank,
            "errors": refused.errors if isinstance(refused, PickedProposalsForm) else {},
            "ticked": self.request.POST.getlist("proposals"),
            "page": page,
            "proposals": [
                one | {"real_name": names.get(one["pupil"])} for one in map(mistakes.shown_proposal, page)
            ],
        }
        return render(self.request, "classes/mistakes.html", context, status=400 if refused else 200)


class MistakeDiagram(MembersOnly):
    def get(self, request: HttpRequest, class_id: str, proposal_id: int) -> HttpResponse:
        proposals = mistakes.open_proposals(self.user, coached_class(self.user, class_id))
        proposal = found(proposals.filter(pk=proposal_id).defer(None), "There is no such proposal.")
        limits.count_replay(request)
        return HttpResponse(diagram(proposal.mistake.exercise), content_type=f"{SVG}; charset=utf-8")
