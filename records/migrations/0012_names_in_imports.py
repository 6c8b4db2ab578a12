"""Imports can be looked up by a player's name and by their event."""

import django.contrib.postgres.indexes
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("records", "0011_no_followers_columns"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="match",
            index=django.contrib.postgres.indexes.HashIndex(
                condition=models.Q(("fingerprint", ""), _negated=True),
                fields=["event"],
                name="import_by_event",
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=django.contrib.postgres.indexes.HashIndex(
                condition=models.Q(("alias", ""), _negated=True), fields=["alias"], name="seat_by_alias"
            ),
        ),
    ]
