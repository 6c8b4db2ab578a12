"""Each account gets a player with its own id, so that stored lists of ids stay right."""

import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

# Later players count on from far above the accounts, so that a mix-up of the two ids shows at once.
FILL = """
INSERT INTO accounts_player (id, user_id, own_name) SELECT id, id, '' FROM accounts_user;
SELECT setval(pg_get_serial_sequence('accounts_player', 'id'), coalesce(max(id), 0) + 1000000) FROM accounts_user;
SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED
"""


class Migration(migrations.Migration):
    dependencies = [("accounts", "0004_letters")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="former_names",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.CharField(max_length=30),
                db_default=[],
                default=list,
                editable=False,
                size=None,
            ),
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("own_name", models.CharField(blank=True, max_length=150)),
                (
                    "user",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="player",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.RunSQL([FILL]),
    ]
