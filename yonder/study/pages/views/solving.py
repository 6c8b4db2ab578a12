"""A chapter for someone who is to solve it, or who may not look into it yet."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from yonder.study import visitors, withholding
from yonder.study.access import Visit
from yonder.study.models import Chapter
from yonder.study.queries import readings, solving, studies
from yonder.study.queries.exercises import quiz_in
from yonder.web import limits
from yonder.web.pages import page_view


def render_exercise(
    request: HttpRequest, visit: Visit, chapter: Chapter, is_embedded: bool = False
) -> HttpResponse:
    limits.count_replay(request)
    chapters, closed = studies.listed_chapters(visit), visit.closed().get(chapter.pk)
    place = [one["id"] for one in chapters].index(chapter.pk)
    setup = {"study": visit.study.pk, "chapter": chapter.pk, "is_embedded": is_embedded}
    setup["may_play"] = visit.user_id is not None
    context: dict[str, Any] = {
        "study": visit.study,
        "may_edit": visit.may_edit,
        "chapters": chapters,
        "here": chapters[place],
        "following": next(iter(chapters[place + 1 :]), None),
        "setup": setup,
    }
    if closed and not closed.may_solve:
        homework = visit.user_id and withholding.homework.address(visit.user_id, chapter.pk)
        return render(request, "study/closed.html", context | {"closed": closed, "homework": homework})
    if not (exercise := quiz_in(visit, chapter)):
        return render(request, "study/closed.html", context)
    return render(
        request, "study/quiz.html", context | {"setup": solving.solver_setup(exercise, "open", **setup)}
    )


@page_view
def solve(request: HttpRequest, study_id: str, chapter_id: int) -> HttpResponse:
    """Also for its author, and for a reader to whom it is open already."""
    finished = visitors.finished_quizzes(request)
    return render_exercise(
        request, *readings.find_chapter(request.user.pk, chapter_id, finished, study_id=study_id)
    )
