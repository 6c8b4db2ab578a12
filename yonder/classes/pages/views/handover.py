"""The page on which a pupil takes their account over."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.decorators import method_decorator
from django.views import View
from django.views.decorators.cache import never_cache

from yonder.accounts.actions.logins import log_in
from yonder.classes.actions import handover
from yonder.classes.pages.forms.people import HandoverForm
from yonder.web import limits
from yonder.web.forms import showing_refusals


@method_decorator(never_cache, name="dispatch")
class HandoverPage(View):
    def get(
        self, request: HttpRequest, pk: int, token: str, form: HandoverForm | None = None
    ) -> HttpResponse:
        pupil = handover.offered(pk, token)
        context = {"pupil": pupil, "form": form or HandoverForm(pupil)}
        return render(request, "classes/handover.html", context, status=400 if form else 200)

    def post(self, request: HttpRequest, pk: int, token: str) -> HttpResponse:
        form = HandoverForm(handover.offered(pk, token), request.POST)
        limits.LOGINS.hit("link", pk)  # or one link could queue any number of hashes
        if form.is_valid():
            given = form.cleaned_data
            with showing_refusals(form):
                log_in(
                    request,
                    handover.accept(pk, token, given["username"], given["password"], given.get("email", "")),
                )
                messages.success(request, "The account is yours now.")
                return redirect("lobby")
        return self.get(request, pk, token, form)
