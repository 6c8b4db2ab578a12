import secrets
from functools import cached_property
from typing import ClassVar, LiteralString

from django.contrib.auth import hashers
from django.contrib.auth import models as auth
from django.contrib.postgres.fields import ArrayField
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Upper
from django.dispatch import Signal
from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from records import prepared
from records.models import ID_LENGTH, new_match_id
from yonder.web import sizes

GUEST_PREFIX = "Guest-"
BOT_SUFFIX = "[bot]"  # no person's name can have it, so it marks a bot on every page and in every file
NAME_TAKEN = "That name is taken."


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def member_named(self, name: str) -> "User | None":
        """Never a managed pupil: `queries.member_named` finds one for their class."""
        return self.one_where("upper(username) = upper(%s) AND is_active AND manager_id IS NULL", name)

    def one_where(self, condition: LiteralString, value: str) -> "User | None":
        """For what most requests ask. The ORM takes longer to build a query than Postgres to answer it."""
        columns = [field.attname for field in self.model._meta.concrete_fields]
        found = prepared.rows(f"SELECT {', '.join(columns)} FROM accounts_user WHERE {condition}", [value])
        return self.model.from_db(self.db, columns, found[0]) if found else None


class User(auth.AbstractUser):
    """A member, a member's bot, or a guest: a visitor's account, which signing up takes over.

    It is inactive while it or its owner is suspended, and for good once it is erased.
    """

    # ASCII only, so that no name can be made to look like another.
    username = models.CharField(
        "name",
        max_length=30,
        unique=True,
        help_text="Up to 30 letters, digits, dots, dashes and underscores.",
        validators=[
            RegexValidator(
                r"\A[A-Za-z0-9][A-Za-z0-9._-]*\Z", "Use a–z, digits, and after the first . - or _."
            ),
        ],
        error_messages={"unique": NAME_TAKEN},
    )
    is_guest = models.BooleanField(default=False)
    is_organiser = models.BooleanField(
        "organiser", default=False, help_text="May run tournaments of their own."
    )
    owner = models.ForeignKey("self", models.PROTECT, null=True, editable=False, related_name="bots")
    # Of a managed pupil: the coach who made the account, until it is handed over.
    manager = models.ForeignKey("self", models.PROTECT, null=True, editable=False, related_name="pupils")
    erased_at = models.DateTimeField(null=True, editable=False)
    new_email = models.EmailField(
        blank=True, default="", db_default="", editable=False
    )  # until it is confirmed
    # By `yonder token`, which may therefore promote it.
    is_made_by_command = models.BooleanField(default=False, db_default=False, editable=False)

    # So that erasure also finds them in what people have written.
    former_names = ArrayField(models.CharField(max_length=30), default=list, db_default=[], editable=False)
    # Of a removed pupil until their erasure, as the place in the class that held it is gone.
    former_real_name = models.CharField(max_length=sizes.NAME, default="", db_default="", editable=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Upper("username"), name="one_user_a_name", violation_error_message=NAME_TAKEN
            )
        ]

    @property
    def is_bot(self) -> bool:
        return self.owner_id is not None

    @property
    def is_managed(self) -> bool:
        return self.manager_id is not None

    @cached_property
    def known_names(self) -> dict[str, str]:
        """Real names by login, for pages. A class's coaches and its managed pupils know them."""
        if self.is_guest:
            return {}
        own = self.class_places.all() if self.is_managed else self.class_places.filter(is_coach=True)
        places = ClassMember.objects.filter(school_class__in=own.values("school_class")).exclude(real_name="")
        return dict(places.order_by("pk").values_list("user__username", "real_name"))

    def known_name(self, login: str) -> str:
        return self.known_names.get(login, login)

    @property
    def runs_events(self) -> bool:
        return self.is_staff or self.is_organiser

    def check_password(self, raw_password: str | None) -> bool:
        """Django would replace the light hash of a pupil's card, and keep a whole class waiting for that."""
        if self.is_managed:
            return hashers.check_password(raw_password, self.password)
        return super().check_password(raw_password)


class PlayerManager(models.Manager["Player"]):
    def get_queryset(self) -> models.QuerySet["Player"]:
        return super().get_queryset().select_related("user")


class Player(models.Model):
    """One person, with or without an account. Entries, teams, ratings and decisions refer to them by id."""

    user = models.OneToOneField(User, models.PROTECT, null=True, related_name="player")
    own_name = models.CharField(max_length=150, blank=True)  # while they have no account
    # Once a member has claimed them. The row stays, as decisions name it and can never be changed.
    became = models.ForeignKey("self", models.PROTECT, null=True, related_name="+")

    objects = PlayerManager()

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        if self.became:
            return self.became.name
        return self.user.username if self.user else self.own_name

    @property
    def is_active(self) -> bool:
        return not self.user or self.user.is_active


class Club(models.Model):
    """One row, once an admin has changed anything."""

    class SignUp(models.TextChoices):
        OPEN = "open"
        INVITATION = "invitation", "By invitation"
        CLOSED = "closed"

    name = models.CharField(max_length=sizes.CLUB_NAME, default="Yonder")
    sign_up = models.CharField("sign-up", max_length=10, choices=SignUp, default="open")
    limits = models.JSONField(default=dict, db_default={}, editable=False)  # those that are raised, by name

    def __str__(self) -> str:
        return self.name

    @property
    def is_open(self) -> bool:
        return self.sign_up == "open"


class Invitation(models.Model):
    """The hash of a link that lets one person sign up. Using it deletes it."""

    digest = models.CharField(primary_key=True, max_length=64)
    label = models.CharField(max_length=sizes.TITLE, blank=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.label or "An invitation"


def new_secret() -> str:
    return secrets.token_urlsafe(18)


class PlaceClaim(models.Model):
    """A link by which someone takes over a player who has no account. Using it deletes it.

    The secret itself is stored, as the organiser must be able to pass the link on at any time.
    """

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    secret = models.CharField(max_length=64, unique=True, default=new_secret)
    event = models.CharField(max_length=sizes.TITLE)
    path = models.CharField(max_length=sizes.URL)  # of the event's page
    mailed_at = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return reverse("claim", args=[self.secret])


class Suspension(models.Model):
    user = models.OneToOneField(User, models.CASCADE, related_name="suspension")
    reason = models.CharField(max_length=sizes.REASON)
    until = models.DateField(null=True, blank=True)  # the first day, in UTC, on which they are back
    by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        until = f" until {format_date(self.until, 'j F Y')}" if self.until else ""
        return f"This account is suspended{until}. The reason given: {self.reason}"


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_block_a_pair", fields=["blocker", "blocked"])]


class SchoolClass(models.Model):
    """Coaches and their pupils. It is here because it decides whom a managed pupil can meet."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_match_id, editable=False)
    name = models.CharField(max_length=sizes.TITLE)
    code = models.CharField(max_length=8, blank=True)  # by which members join, while that is on
    invited_coaches = models.ManyToManyField(User, related_name="class_invitations")
    # Of the latest requests that made cards, so that one which is sent again makes none.
    used_keys = ArrayField(models.CharField(max_length=sizes.KEY), default=list)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name, verbose_name_plural = "class", "classes"
        constraints = [
            models.UniqueConstraint(name="one_class_a_code", fields=["code"], condition=~models.Q(code=""))
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"/classes/{self.id}/"


class ClassMember(models.Model):
    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="members", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="class_places")
    is_coach = models.BooleanField(default=False)
    real_name = models.CharField(max_length=sizes.NAME, blank=True)  # seen only within the class

    class Meta:
        constraints = [models.UniqueConstraint(name="one_place_a_class", fields=["school_class", "user"])]

    def __str__(self) -> str:
        return self.real_name or self.user.username


class Outgoing(models.Model):
    """What `yonder.notices.mailing` sends."""

    created_at = models.DateTimeField(default=timezone.now)
    mail_at = models.DateTimeField(null=True)  # of the next attempt; None once there is nothing to send
    mail_error = models.TextField(blank=True, db_default="")  # of the last attempt
    mail_failed_at = models.DateTimeField(null=True)  # when it was given up

    class Meta:
        abstract = True


class Letter(Outgoing):
    """A mail about an account or a place, until it is sent. Its link is made only then, so none is stored."""

    class Kind(models.TextChoices):
        RESET = "reset", "A new password"
        CONFIRM_ADDRESS = "confirm_address", "A new address to confirm"
        ADDRESS_PROPOSED = "address_proposed", "A request to change the address"
        ADDRESS_CHANGED = "address_changed", "A change of address"
        CLAIM = "claim", "An invitation"

    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")
    claim = models.ForeignKey(
        PlaceClaim, models.CASCADE, null=True, related_name="+"
    )  # in the place of a user
    kind = models.CharField(max_length=20, choices=Kind)
    address = models.EmailField()
    new_address = models.EmailField(blank=True)  # of which the old one is told
    mail_at = models.DateTimeField(null=True, default=timezone.now)

    def __str__(self) -> str:
        return self.get_kind_display()


class FirstAdminLink(models.Model):
    """The hash of a link that `yonder serve` printed. Using one deletes them all."""

    digest = models.CharField(primary_key=True, max_length=64)


# With `request`, `member`, `guest` and `match_ids`, in the transaction that moved the guest's seats.
games_inherited = Signal()
login_renewed = Signal()  # with `user`, and the `old_key` and `new_key` of a session that lives on
renamed = Signal()  # with `user` and `old_name`
player_claimed = Signal()  # with `player`, and the `user` who takes them over
