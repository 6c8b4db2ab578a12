from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def mark_accounts_of_the_command(apps: Any, schema_editor: Any) -> None:
    """Signing up sets a password, so nobody signed up for a member's account that has none."""
    members = apps.get_model("accounts", "User").objects.filter(is_guest=False, owner=None, erased_at=None)
    members.filter(password__startswith="!").update(is_made_by_command=True)


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_club"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="limits",
            field=models.JSONField(db_default={}, default=dict, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="is_made_by_command",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="new_email",
            field=models.EmailField(blank=True, db_default="", default="", editable=False, max_length=254),
        ),
        migrations.CreateModel(
            name="Letter",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("mail_error", models.TextField(blank=True, db_default="")),
                ("mail_failed_at", models.DateTimeField(null=True)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("reset", "A new password"),
                            ("confirm_address", "A new address to confirm"),
                            ("address_proposed", "A request to change the address"),
                            ("address_changed", "A change of address"),
                        ],
                        max_length=20,
                    ),
                ),
                ("address", models.EmailField(max_length=254)),
                ("new_address", models.EmailField(blank=True, max_length=254)),
                ("mail_at", models.DateTimeField(default=django.utils.timezone.now, null=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RunPython(mark_accounts_of_the_command, migrations.RunPython.noop),
    ]
