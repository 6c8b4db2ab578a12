from typing import ClassVar

from django.contrib.auth import models as auth
from django.core.validators import RegexValidator
from django.db import models
from django.db.models.functions import Upper

GUEST_PREFIX = "Guest-"
NAME_TAKEN = "That name is taken."


class UserManager(auth.UserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)

    def member_named(self, name: str) -> "User | None":
        return self.filter(username__iexact=name, is_active=True).first()


class User(auth.AbstractUser):
    """A member, or a guest: a visitor's account without a password, which signing up takes over."""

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

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Upper("username"), name="one_user_a_name", violation_error_message=NAME_TAKEN
            )
        ]


class FirstAdminLink(models.Model):
    """The hash of a link that `yonder serve` printed. Using one deletes them all."""

    digest = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return self.digest
