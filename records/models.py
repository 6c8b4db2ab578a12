import secrets
from datetime import UTC, datetime

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import HashIndex
from django.db import models
from django.db.models import Q

from records.match.clocks import DAY, SECOND

ID_ALPHABET = "abcdefghijkmnpqrstuvwxyz23456789"
ID_LENGTH = 12  # 60 bits, so that an unlisted match cannot be guessed


class Visibility(models.TextChoices):
    PUBLIC = "public"
    UNLISTED = "unlisted"
    PRIVATE = "private"


class MatchStatus(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    PAUSED = "paused"
    FINISHED = "finished"
    ABORTED = "aborted"
    UNFINISHED = "unfinished"


BY_CORRESPONDENCE = Q(clock__has_key="days") | Q(clock__initial__gte=DAY // SECOND)  # as `is_correspondence`
IMPORTED = ~Q(fingerprint="")
IN_EVENT = Q(fingerprint="") & ~Q(event="")  # not imports, whose events can be too long for a B-tree
AT_ONCE = datetime(1970, 1, 1, tzinfo=UTC)
ARCHIVED = Q(status__in=("finished", "unfinished"))


def new_match_id() -> str:
    return "".join(secrets.choice(ID_ALPHABET) for _ in range(ID_LENGTH))


class Match(models.Model):
    """Who may see a match, and a projection of its log for lists. Positions come from replay alone."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    seed = models.BinaryField()
    visibility = models.CharField(max_length=10, choices=Visibility)
    creator = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    rematch_of = models.OneToOneField("self", models.SET_NULL, null=True, related_name="rematch")
    created_at = models.DateTimeField()
    event = models.TextField(blank=True, default="", help_text="The tournament or occasion.")
    event_round = models.TextField(blank=True, default="")
    event_path = models.TextField(blank=True, default="")
    played_on = models.DateField(null=True)
    # Only an import has these. Its creator is its owner, and its seats have aliases instead of users.
    fingerprint = models.CharField(max_length=64, blank=True, default="")
    tags = models.JSONField(null=True)  # as pairs, which keep their order
    plan_changes = models.PositiveIntegerField(db_default=0)  # see `records.planning`

    # The projection
    game = models.CharField(max_length=40)
    options = models.JSONField()
    clock = models.JSONField(null=True)
    rated = models.BooleanField()
    status = models.CharField(max_length=10, choices=MatchStatus, default="waiting")
    seq = models.PositiveIntegerField(default=0)
    head = models.CharField(max_length=64)
    to_move = ArrayField(models.SmallIntegerField(), default=list)
    outcome = models.JSONField(null=True)
    updated_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)
    awaits_worker = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(name="match_newest", fields=["-created_at"]),
            models.Index(name="match_by_status", fields=["status", "-created_at"]),
            models.Index(name="match_by_event", fields=["event"], condition=IN_EVENT),
            HashIndex(name="import_by_event", fields=["event"], condition=IMPORTED),
            # These leave out matches in play, so that a move does not write to them.
            models.Index(name="match_last_ended", fields=["-updated_at"], condition=Q(status="finished")),
            models.Index(name="match_archived", fields=["game", "-created_at"], condition=ARCHIVED),
            models.Index(name="match_by_day", fields=["played_on"], condition=ARCHIVED),
            models.Index(name="match_due", fields=["due_at"], condition=Q(due_at__isnull=False)),
            models.Index(
                name="match_awaiting_worker", fields=["updated_at"], condition=Q(awaits_worker=True)
            ),
        ]
        constraints = [
            models.UniqueConstraint(
                name="one_import_of_a_game", fields=["creator", "fingerprint"], condition=IMPORTED
            )
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"

    def get_absolute_url(self) -> str:
        return f"/matches/{self.id}/"


class Seat(models.Model):
    """Who sits where. The log names only seats, so that an account can be erased."""

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    bot = models.PositiveSmallIntegerField(null=True)
    joined = models.BooleanField(default=False)
    alias = models.TextField(blank=True, default="")
    by_link = models.BooleanField(db_default=False)  # an open seat that only the invitation's link can take

    class Meta:
        ordering = ["number"]
        indexes = [HashIndex(name="seat_by_alias", fields=["alias"], condition=~Q(alias=""))]
        constraints = [models.UniqueConstraint(name="one_row_a_seat", fields=["match", "number"])]

    def __str__(self) -> str:
        return f"Seat {self.number} of {self.match_id}"


class StoredPlan(models.Model):
    """A seat's conditional moves. Only its own player is ever shown them, so the admin has no page for it."""

    seat = models.OneToOneField(Seat, models.CASCADE, primary_key=True, related_name="+")
    seq = models.PositiveIntegerField()
    lines = models.JSONField()

    def __str__(self) -> str:
        return "A plan"


class Event(models.Model):
    """Triggers refuse every change, but for deleting a whole import. Only `records.append` writes here."""

    match = models.ForeignKey(Match, models.DO_NOTHING, related_name="events", db_index=False)
    seq = models.PositiveIntegerField()
    kind = models.CharField(max_length=20)
    actor = models.JSONField(null=True)
    data = models.JSONField()
    at = models.DateTimeField()
    hash = models.CharField(max_length=64)
    key = models.TextField(blank=True)
    request = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_event_a_seq", fields=["match", "seq"])]

    def __str__(self) -> str:
        return f"Event {self.seq} of {self.match_id}"


class Snapshot(models.Model):
    """A cache of a long match's fold. See `records.snapshots`."""

    match = models.OneToOneField(Match, models.CASCADE, primary_key=True, related_name="+")
    content = models.BinaryField()
    signature = models.CharField(max_length=64)

    def __str__(self) -> str:
        return f"Snapshot of {self.match_id}"


class Backlog(models.Model):
    """A match that a follower of the log has yet to read. See `records.followers`."""

    follower = models.CharField(max_length=20)
    match = models.ForeignKey(Match, models.CASCADE, related_name="backlog")
    due_at = models.DateTimeField(db_default=AT_ONCE)

    class Meta:
        indexes = [models.Index(name="backlog_due", fields=["follower", "due_at", "id"])]

    def __str__(self) -> str:
        return f"{self.match_id} for {self.follower}"


class Vacation(models.Model):
    """Counts against a member's allowance. Each match has it in its own log too, so no replay needs this."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    began = models.DateTimeField()
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"Vacation from {self.began} to {self.until}"


class Heartbeat(models.Model):
    """One row: when the service was last known to take moves."""

    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Heartbeat at {self.at}"


class WebProcess(models.Model):
    """A web process's own last beat. The club's heartbeat goes no further than the oldest of these."""

    name = models.TextField(primary_key=True)
    at = models.DateTimeField()
    backend = models.IntegerField()  # the pid of its connection, which outlasts a hang but not a death
    waits = models.JSONField()  # by match, when the oldest command arrived that it has yet to answer

    def __str__(self) -> str:
        return f"Web process {self.name}"


class Outage(models.Model):
    """A gap in the heartbeat. Running clocks get this time back."""

    began = models.DateTimeField()
    ended = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Outage from {self.began} to {self.ended}"
