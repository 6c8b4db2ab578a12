"""Every relation to a user: what a download gives of it, and what erasure does to it.

A new model with a relation to `User` needs a line here. A test fails until it has one.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.apps import apps
from django.contrib.admin.models import LogEntry
from django.db.models import Model, QuerySet
from knox.models import AuthToken

from records.models import Match, Seat, Vacation
from yonder.accounts.models import Block, Letter, Suspension, User
from yonder.club.data import writings
from yonder.club.models import Report
from yonder.leagues.models import CalendarKey, League, Side
from yonder.notices.models import Notice, Preferences
from yonder.play.models import ChatMessage
from yonder.ratings.models import Change, Rating, Score
from yonder.reviews.models import Review
from yonder.study.models import Audience, Consent, DeletedImport, Import, Note, Study
from yonder.tournaments.models import Decision, Entry, Tournament

Rows = QuerySet[Any]


def delete(rows: Rows) -> None:
    rows.delete()


def keep(rows: Rows) -> None:
    """They point at the tombstone from now on."""


class Holding(NamedTuple):
    model: type[Model]
    relation: str
    on_erasure: Callable[[Rows], None]
    file: str = ""  # in the download, if it is there
    columns: str = ""  # as `values` takes them, between spaces

    def of(self, user: User) -> Rows:
        is_in_a_list = self.relation.endswith("__contains")
        return self.model._default_manager.filter(**{self.relation: [user.pk] if is_in_a_list else user})


ENTRY = "tournament tournament__name name number rating status byes"
SIDE = "league league__name team status"
NOTE = "id match chapter seq parent ply moves text glyphs marks credit visibility deleted_with"

# Erasure goes down this list, so a member's studies are gone before their imports are looked at.
HOLDINGS = [
    Holding(AuthToken, "user", delete, "tokens", "created"),
    Holding(User, "owner", keep, "bots", "username date_joined"),  # each is erased before its owner
    Holding(User.groups.through, "user", delete),
    Holding(User.user_permissions.through, "user", delete),
    Holding(LogEntry, "user", keep, "admin-log", "action_time object_repr change_message"),
    Holding(Suspension, "user", delete, "suspension", "reason until at"),
    Holding(Suspension, "by", keep),
    Holding(Block, "blocker", delete, "blocks", "blocked__username at"),
    Holding(Block, "blocked", delete),  # who blocks them is the blocker's own business
    Holding(Report, "reporter", delete, "reports", "message__match message__text remark at"),
    Holding(ChatMessage, "author", delete, "chat", "match text at"),
    Holding(Letter, "user", delete, "unsent-mail", "kind address new_address created_at mail_error"),
    Holding(Notice, "user", delete, "notices", "kind text path about created_at"),
    Holding(Preferences, "user", delete, "preferences", "zone browser_zone off_in_page off_by_mail"),
    Holding(Seat, "user", keep, "seats", "match match__game match__status match__created_at number"),
    Holding(Vacation, "user", delete, "vacations", "began until"),
    Holding(Study, "owner", writings.hand_on_or_delete, "studies", "id title visibility created_at"),
    Holding(Study.contributors.through, "user", delete, "studies-contributed-to", "study study__title"),
    Holding(Study.readers.through, "user", delete, "studies-shared-with-you", "study study__title"),
    Holding(Import, "owner", delete, "imports", "id status games errors created_at"),
    Holding(Match, "creator", writings.give_up_imports),  # the download has them as records
    Holding(DeletedImport, "owner", keep, "deleted-imports", "match visibility"),
    Holding(Consent, "user", keep, "consents", "study match visibility"),  # others' studies stay as they are
    Holding(Note, "author", writings.blank, "notes", NOTE),
    Holding(Audience, "author", delete, "audiences-of-notes", "match visibility"),
    Holding(Review, "asked_by", keep, "reviews", "match status"),
    Holding(Rating, "user", keep, "ratings", "game mu sigma games"),
    Holding(Change, "user", keep, "rating-history", "game mu sigma games at"),
    Holding(Score, "user", keep),  # the download has the matches that it adds up
    Holding(Entry, "user", keep, "entries", ENTRY),
    Holding(Entry, "partner", keep, "entries-as-partner", ENTRY),
    Holding(Tournament, "organiser", keep, "tournaments-organised", "id name game format created_at"),
    Holding(
        Tournament.arbiters.through, "user", delete, "tournaments-arbitrated", "tournament tournament__name"
    ),
    Holding(Decision, "by", keep, "decisions", "tournament at kind summary reason"),
    Holding(League, "organiser", keep, "leagues-organised", "id name game created_at"),
    Holding(League.arbiters.through, "user", delete, "leagues-arbitrated", "league league__name"),
    Holding(Side, "captain", keep, "leagues", SIDE),
    Holding(Side, "players__contains", keep, "leagues-played-in", SIDE),
    Holding(Entry, "squad__contains", keep, "entries-in-a-team", ENTRY),
    Holding(CalendarKey, "user", delete),
]


def uncovered() -> list[str]:
    """A many-to-many field is found by its own table's key."""
    covered = {(holding.model, holding.relation) for holding in HOLDINGS}
    return [
        str(field)
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.local_fields
        if field.related_model is User and (model, field.name) not in covered
    ]
