from typing import Any

from django.contrib import messages
from django.dispatch import receiver
from django.http import HttpRequest

from yonder.accounts.models import User, games_inherited
from yonder.play.actions import chat, guest_seats, notepads, vacations


@receiver(games_inherited)
def take_over(member: User, guest: User, request: HttpRequest, **_: Any) -> None:
    vacations.cover(member)
    chat.pass_on(guest, member)
    notepads.pass_on(guest, member)
    for sentence in guest_seats.free(guest, member):
        messages.info(request, sentence)
