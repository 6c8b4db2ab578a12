from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from yonder.classes import access
from yonder.classes.queries.people import class_for, pupils_of
from yonder.web.pages import MembersOnly


class ClassPage(MembersOnly):
    def get(self, request: HttpRequest, class_id: str) -> HttpResponse:
        school_class = class_for(self.user, class_id)
        context = {
            "school_class": school_class,
            "is_coach": access.is_coach(self.user, school_class),
            "pupils": pupils_of(school_class),
        }
        return render(request, "classes/class.html", context)
