import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from yonder.accounts.actions import passwords
from yonder.accounts.models import User


class Command(changepassword.Command):
    help = "Set a member's password, and end their API tokens."

    def handle(self, *args: Any, **options: Any) -> str:
        done = super().handle(*args, **options)
        passwords.revoke_all(User.objects.get(username=options["username"] or getpass.getuser()))
        return f"{done}. Their API tokens have ended."
