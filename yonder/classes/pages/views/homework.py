"""A class's homework, and one assignment with its grid."""

from contextlib import suppress

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from records.match.refusal import Refusal
from yonder.accounts.models import SchoolClass
from yonder.classes import access, withholding
from yonder.classes.actions import homework
from yonder.classes.actions.checks import coached_assignment, coached_class
from yonder.classes.models import Assignment
from yonder.classes.pages.forms.homework import AssignForm, DueForm, usual_due
from yonder.classes.queries import homework as queries
from yonder.classes.queries import progress
from yonder.classes.queries.freezing import LeftOut
from yonder.classes.queries.people import class_for
from yonder.spreadsheets import writing
from yonder.study.access import own_studies
from yonder.study.models import Study
from yonder.study.queries import readings
from yonder.web.forms import showing_refusals
from yonder.web.pages import MembersOnly
from yonder.web.paging import newest

MOST_STUDIES = 200  # to choose from. Any other can be set from its own page.


def _say(request: HttpRequest, done: str, left_out: list[LeftOut]) -> None:
    messages.info(request, " ".join([done, *map(str, left_out)]))


class HomeworkList(MembersOnly):
    def get(self, request: HttpRequest, class_id: str) -> HttpResponse:
        study_id = request.GET.get("study", "")
        form = AssignForm(self._studies(study_id), initial={"study": study_id, "due": usual_due(self.user)})
        return self._page(class_for(self.user, class_id), form)

    def post(self, request: HttpRequest, class_id: str) -> HttpResponse:
        school_class = coached_class(self.user, class_id)
        form = AssignForm(self._studies(request.POST.get("study", "")), request.POST)
        if form.is_valid():
            with showing_refusals(form):
                fields = form.cleaned_data
                assignment, left_out = homework.assign(
                    self.user, school_class, fields["study"], fields["due"]
                )
                _say(request, "The homework is set.", left_out)
                return redirect(assignment)
        return self._page(school_class, form)

    def _studies(self, chosen: str) -> list[Study]:
        studies = list(own_studies(self.user.pk).order_by("-created_at")[:MOST_STUDIES])
        with suppress(Refusal):
            studies.insert(0, readings.visit_study(self.user.pk, chosen).study)
        return list(dict.fromkeys(studies))

    def _page(self, school_class: SchoolClass, form: AssignForm) -> HttpResponse:
        is_coach = access.is_coach(self.user, school_class)
        page, more = newest(
            queries.assignments_for(self.user).filter(school_class=school_class), self.request
        )
        tallies = (
            progress.class_tallies(school_class, page) if is_coach else progress.own_tallies(self.user, page)
        )
        context = {
            "school_class": school_class,
            "is_coach": is_coach,
            "tallies": tallies,
            "more": more,
            "form": form,
        }
        return render(
            self.request, "classes/homework/list.html", context, status=400 if form.is_bound else 200
        )


class AssignmentPage(MembersOnly):
    def get(self, request: HttpRequest, assignment_id: str) -> HttpResponse:
        assignment = queries.assignment_for(self.user, assignment_id)
        if access.is_coach(self.user, assignment.school_class):
            return self._grid(assignment, DueForm(initial={"due": assignment.due}))
        marks = progress.own_marks(self.user, assignment)
        left = [mark.assigned for mark in marks if mark.standing == "open"]
        context = {
            "assignment": assignment,
            "school_class": assignment.school_class,
            "marks": marks,
            "left": left,
        }
        return render(request, "classes/homework/own.html", context)

    def post(self, request: HttpRequest, assignment_id: str) -> HttpResponse:
        assignment = coached_assignment(self.user, assignment_id)
        if "delete" in request.POST:
            homework.delete(self.user, assignment)
            messages.info(request, "The homework is deleted.")
            return redirect("homework", assignment.school_class_id)
        if "update" in request.POST:
            _say(
                request,
                "The homework now follows the study.",
                homework.update_from_study(self.user, assignment),
            )
        elif (form := DueForm(request.POST)).is_valid():
            homework.change_due(self.user, assignment, form.cleaned_data["due"])
            messages.info(request, "The date is changed.")
        else:
            return self._grid(assignment, form)
        return redirect(assignment)

    def _grid(self, assignment: Assignment, form: DueForm) -> HttpResponse:
        columns, rows = progress.grid(assignment)
        solvers = [
            sum(row.marks[index].standing == "solved" for row in rows) for index in range(len(columns))
        ]
        context = {"assignment": assignment, "school_class": assignment.school_class, "form": form}
        context |= {"columns": columns, "rows": rows, "solvers": solvers}
        context["closes_study"] = withholding.closing_to_others().filter(assignment=assignment).exists()
        return render(
            self.request, "classes/homework/grid.html", context, status=400 if form.is_bound else 200
        )


class ResultsFile(MembersOnly):
    def get(self, request: HttpRequest, assignment_id: str) -> HttpResponse:
        assignment = coached_assignment(self.user, assignment_id)
        headers = {"Content-Disposition": f'attachment; filename="homework-{assignment.due:%Y-%m-%d}.csv"'}
        return HttpResponse(
            writing.write(progress.as_table(assignment)), "text/csv; charset=utf-8", headers=headers
        )
