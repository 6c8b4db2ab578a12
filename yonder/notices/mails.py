"""What a mail says, and the link in it that stops further ones."""

from collections.abc import Sequence
from typing import cast
from urllib.parse import urlsplit

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.text import Truncator

from records.match.refusal import Refusal
from yonder.accounts.actions import addresses
from yonder.accounts.models import Letter, Outgoing, PlaceClaim, User
from yonder.accounts.phrases import in_words
from yonder.accounts.queries import password_reset_path, stored_club
from yonder.notices import queries
from yonder.notices.models import Notice

SALT = "unsubscribe"
LONGEST_SUBJECT = 150


def write(reader: User, notices: Sequence[Notice]) -> EmailMessage:
    zone = queries.zone_of(reader.pk)
    notices = sorted(
        in_words(notices), key=lambda notice: notice.kind != "time_low"
    )  # the first is the subject
    lines = [
        f"{notice.text} {notice.about.astimezone(zone):%a %-d %b %Y, %H:%M} ({zone})"
        if notice.about
        else notice.text
        for notice in notices
    ]
    subject = _subject(lines[0])
    if len(notices) > 1:
        subject += f" (and {len(notices) - 1} more)"
    unsubscribe = settings.CLUB_URL + reverse(
        "unsubscribe", args=[signing.Signer(salt=SALT).sign(str(reader.pk))]
    )
    context = {
        "items": [
            (line, settings.CLUB_URL + notice.path) for line, notice in zip(lines, notices, strict=True)
        ],
        "name": reader.username,
        "choose": settings.CLUB_URL + reverse("notice-preferences"),
        "unsubscribe": unsubscribe,
    }
    headers = _headers(notices) | {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return EmailMessage(
        subject, render_to_string("notices/mail.txt", context), to=[reader.email], headers=headers
    )


def about_account(letter: Letter) -> EmailMessage:
    if not letter.user:
        return _invitation(letter)
    if letter.kind == Letter.Kind.RESET:
        path = password_reset_path(letter.user)
    elif letter.kind == Letter.Kind.CONFIRM_ADDRESS:
        path = addresses.confirmation_path(letter.user)
    else:
        path = reverse("change-password")
    name = stored_club().name
    context = {
        "name": letter.user.username,
        "club": name,
        "link": settings.CLUB_URL + path,
        "new_address": letter.new_address,
    }
    text = render_to_string(f"accounts/letters/{letter.kind}.txt", context)
    return EmailMessage(f"{letter} for {name}", text, to=[letter.address], headers=_headers([letter]))


def _invitation(letter: Letter) -> EmailMessage:
    claim, club = cast(PlaceClaim, letter.claim), stored_club().name
    context = {"claim": claim, "club": club, "link": settings.CLUB_URL + claim.get_absolute_url()}
    text = render_to_string("accounts/letters/claim.txt", context)
    subject = _subject(f"Your place in {claim.event}")
    return EmailMessage(subject, text, to=[letter.address], headers=_headers([letter]))


def _subject(text: str) -> str:
    """A header is one line, whatever an organiser has put into a name."""
    return Truncator(" ".join(f"[{stored_club()}] {text}".split())).chars(LONGEST_SUBJECT)


def _headers(rows: Sequence[Outgoing]) -> dict[str, str]:
    """The same mail has the same Message-ID, so a mailbox can drop a repeat.

    After a restore, new rows get the ids of those that were lost, but never their times.
    """
    facts = [(row._meta.label, row.pk, row.created_at.isoformat()) for row in rows]
    identity = salted_hmac("mail", str(facts), algorithm="sha256").hexdigest()[:32]
    return {
        "Message-ID": f"<{identity}@{urlsplit(settings.CLUB_URL).hostname}>",
        "Auto-Submitted": "auto-generated",
    }


def reader_of(token: str) -> User:
    """Whom an unsubscribe link was made for."""
    try:
        return User.objects.get(pk=signing.Signer(salt=SALT).unsign(token))
    except (signing.BadSignature, User.DoesNotExist):
        raise Refusal("not_found", "This link was not copied whole, or its account is gone.") from None
